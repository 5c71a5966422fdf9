"""Finds which of a language's templates some words are, however politely they are put."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice

from partyhost.messages import Intent
from partyhost.understanding import patterns
from partyhost.understanding.lexicon import Lexicon
from partyhost.understanding.patterns import Found, Matcher, Pattern
from partyhost.understanding.sentence import Sentence
from partyhost.understanding.slots import FREE_SLOTS, Known, SlotReader

_PHRASES_PER_PATTERN, _IN_FULL = 6, 200
_SHORTEST_HOMOPHONE = 3
_ONLY_IF_ASKED = "?"


@dataclass(frozen=True, slots=True, eq=False)
class _Template:
    key: str
    pattern: Pattern
    only_if_asked: bool
    needs: list[frozenset[str]]  # to rule most templates out at a glance


class Phrasings:
    """A key of `[hear]` is a meaning, or `meaning/kind`; the kind reaches the game as a slot."""

    def __init__(self, lexicon: Lexicon, slots: SlotReader) -> None:
        self._lexicon, self._slots = lexicon, slots
        self._fillers = lexicon.phrases("fillers")
        self._choosing = self._fillers | lexicon.phrases("choosing")
        self._longest_filler = max(map(len, self._choosing))
        self._greetings = lexicon.phrases("greetings")
        self._negations = lexicon.folded("negations")
        self._templates = cache(self._parse)
        self._needed_sounds = cache(lambda words: frozenset(map(self._sound, words)))

    def find(
        self,
        sentence: Sentence,
        lists: Mapping[str, Known],
        asked: Iterable[str] = (),
        unasked: Iterable[str] = (),
        *,
        tail: bool = False,
        choosing: bool = False,
        bare: bool = False,
    ) -> Intent | None:
        """The first meaning that is the whole sentence or, with `tail`, its beginning.

        `choosing` allows the words that go around a choice: "let's go with", "sounds good". `bare` allows no
        lead-in of several words: where any word would do, "can we eat" must not be "eat", nor "level two" add
        a player, as "Level too" would.
        """
        words, size = sentence.words, len(sentence)
        starts = sorted(self._past_fillers(words, 0, choosing, bare) - {size})
        ends = {end for end in range(size + 1) if tail or size in self._past_fillers(words, end, choosing)}
        if tail:  # "n'annule pas"
            ends = {end for end in ends if not self._negations.intersection(words[end : end + 1])}
        templates = [each for meaning in asked for each in self._templates(meaning)]
        templates += [
            each for meaning in unasked for each in self._templates(meaning) if not each.only_if_asked
        ]
        for by_ear in (False, True):
            # A lone word that merely sounds like a command is more often talk.
            by_sound = by_ear and size > 1 and not bare
            matcher = self._matcher(sentence, lists, by_ear, by_sound)
            candidates = list(self._candidates(templates, words, by_sound))
            for start in starts:
                for template in candidates:
                    fits = matcher.ends(template.pattern, start, {})
                    if whole := [(end, found) for end, found in fits if end in ends and end > start]:
                        return intent_for(template.key, self._fullest(whole, sentence))
        return None

    def opening(self, sentence: Sentence, meaning: str, lists: Mapping[str, Known]) -> tuple[int, Found]:
        """How many of the first words are this phrasing, and its slots."""
        matcher = self._matcher(sentence, lists, by_ear=True, by_sound=True)
        starts = sorted(self._past_fillers(sentence.words, 0))
        templates = list(self._candidates(self._templates(meaning), sentence.words, by_sound=True))
        fits = (fit for at in starts for each in templates for fit in matcher.ends(each.pattern, at, {}))
        return max(fits, key=operator.itemgetter(0), default=(0, {}))

    def is_filler(self, sentence: Sentence) -> bool:
        return len(sentence) in self._past_fillers(sentence.words, 0)

    def without_negation(self, sentence: Sentence) -> Sentence | None:
        """What follows a "don't" that opens it, or comes before a "pas" that closes it."""
        if self._negations.intersection(sentence.words[-1:]):
            return sentence.part(0, -1)
        return sentence.part(2) if self._negations.intersection(sentence.words[1:2]) else None

    def is_greeting(self, sentence: Sentence) -> bool:
        return self.is_filler(sentence) or any(
            sentence.words[start : start + len(greeting)] == greeting
            and self.is_filler(sentence.part(start + len(greeting)))
            for start in self._past_fillers(sentence.words, 0)
            for greeting in self._greetings
        )

    def phrases(self, meaning: str, is_asked: bool = True, *, in_full: bool = False) -> list[tuple[str, str]]:
        """Usual ways to say it, each with its kind. Slots stay as `{name}`."""
        most = _IN_FULL if in_full else _PHRASES_PER_PATTERN
        return [
            (template.key.partition("/")[2], phrase)
            for template in self._templates(meaning)
            if is_asked or not template.only_if_asked
            for phrase in islice(patterns.spell_out(template.pattern, in_full=in_full), most)
            if phrase
        ]

    def _fullest(self, fits: list[tuple[int, Found]], sentence: Sentence) -> Found:
        """A name may end in what looks like a filler: "Ana et Ben", "Fray-uh"."""
        shortest, found = fits[0]
        if not found.keys() & {"names", "players", "say"}:
            return found
        names = self._lexicon.folded("also_names")
        longer = (
            more
            for end, more in fits
            if end > shortest and (sentence.words[end - 1] in names or sentence.after(end - 2) == "-")
        )
        return next(longer, found)

    def _parse(self, meaning: str) -> list[_Template]:
        book, templates = self._lexicon.book, []
        for key, sources in book.table("hear").items():
            for source in sources if meaning in (key, key.partition("/")[0]) else ():
                text = source.removeprefix(_ONLY_IF_ASKED)
                pattern = patterns.parse(
                    text, book.table("macros"), lambda part: self._lexicon.cut(part).words
                )
                templates.append(_Template(key, pattern, text != source, patterns.needs(pattern)))
        return templates

    def _candidates(
        self, templates: Iterable[_Template], words: tuple[str, ...], by_sound: bool
    ) -> Iterator[_Template]:
        said = set(map(self._sound, words) if by_sound else words)
        for template in templates:
            needs = map(self._needed_sounds, template.needs) if by_sound else template.needs
            if not any(map(said.isdisjoint, needs)):
                yield template

    def _past_fillers(
        self, words: tuple[str, ...], start: int, choosing: bool = False, bare: bool = False
    ) -> set[int]:
        fillers, reached = self._choosing if choosing else self._fillers, {start}
        for at in range(start, len(words)):
            if at in reached:
                ends = range(at + 1, min(at + (1 if bare else self._longest_filler), len(words)) + 1)
                reached.update(end for end in ends if words[at:end] in fillers)
        return reached

    def _matcher(
        self, sentence: Sentence, lists: Mapping[str, Known], by_ear: bool, by_sound: bool
    ) -> Matcher:
        @cache
        def fill(slot: str, start: int, end: int) -> str | None:
            if slot in FREE_SLOTS and not by_ear:
                return None  # a known name that sounds right comes before any word at all
            # A lone "for" or "to" is talk, not a number.
            lone_number = slot == "number" and start == 0
            return self._slots.read(slot, sentence.part(start, end), lists, by_ear and not lone_number)

        return Matcher(sentence.words, self._sound_same if by_sound else operator.eq, fill)

    def _sound_same(self, word: str, other: str) -> bool:
        return word == other or self._sound(word) == self._sound(other)

    def _sound(self, word: str) -> str:
        return self._slots.sound(word) if len(word) >= _SHORTEST_HOMOPHONE else f"={word}"


def intent_for(key: str, found: Found) -> Intent:
    meaning, _, kind = key.partition("/")
    slots = {**found, "kind": kind} if kind else dict(found)
    return Intent(meaning, slots, by=slots.pop("by", ""))
