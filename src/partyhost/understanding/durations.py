"""A timer is set in seconds, and people also say it in minutes."""

from dataclasses import replace

from partyhost.messages import Intent
from partyhost.understanding.lexicon import Lexicon
from partyhost.understanding.mentions import Spotter
from partyhost.understanding.sentence import Sentence

_NEAR = 3  # words, as in "and a half"


def in_seconds(intent: Intent, sentence: Sentence, lexicon: Lexicon, spotter: Spotter) -> Intent:
    intent = replace(intent, also=tuple(in_seconds(each, sentence, lexicon, spotter) for each in intent.also))
    grammar, words = lexicon.book.table("grammar"), sentence.words
    unit = next((place for place, word in enumerate(words) if word in grammar["minutes"]), None)
    if intent.meaning != "timer" or unit is None or intent.slots.get("kind") != "set":
        return intent
    before, after = words[max(0, unit - _NEAR) : unit], words[unit + 1 :][:_NEAR]
    numbers = spotter.find(sentence, {})
    minutes = [int(number.value) for number in numbers if 0 <= unit - number.end <= _NEAR] or [1]
    extra = [int(number.value) for number in numbers if 0 < number.start - unit < _NEAR] or [0]
    seconds = 60 * minutes[-1] + extra[0]
    if set(grammar["half"]) & {*before, *after}:
        seconds = 60 * minutes[-1] + 30 if grammar["and"] in (*before, *after) else 30
    return replace(intent, slots={**intent.slots, "number": str(seconds)})
