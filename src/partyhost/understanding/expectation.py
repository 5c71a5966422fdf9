"""Turns the open question into what a recogniser needs: phrases to listen for, and what is at stake."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from partyhost.awaited import Expected, Pace, Stakes
from partyhost.language.phrasebook import Phrasebook
from partyhost.messages import Intent, Listening, Question

Phrases = Mapping[str, tuple[str, ...]]

_PACES: dict[Listening, Pace] = {"title": "race", "dictation": "dictation", "wake": "asleep"}
_PRIZE = "correct"
_SAMPLED, _MOST_SAMPLED = ("card", "team", "player"), 12  # slots, and their values


def expectation(
    question: Question,
    book: Phrasebook,
    host_name: str,
    *,
    interpret: Callable[[str], Intent | None],
    phrases: Callable[[tuple[str, ...], bool], Phrases],
    commands: tuple[str, ...],
    titles: tuple[str, ...],
    votes: Phrases,
    fillers: tuple[str, ...],
) -> Expected:
    """`phrases` gives the ways to say some meanings, in full or not.

    `titles` and `votes` are empty unless asked for.
    """

    @lru_cache(maxsize=256)
    def understand(text: str) -> str:
        intent = interpret(text)
        return _key(intent) if intent else ""

    prize = {_PRIZE: titles} if titles else {}
    awaited = question.accepts + (question.open if question.direct else ())
    unasked = () if question.listening == "wake" else (*commands, *question.requests)

    @cache
    def in_full(name: str) -> Phrases:
        return phrases(tuple(one for one in (*awaited, *unasked) if _meaning(one) == name), True)

    asked = {**prize, **votes, **phrases(awaited, False)}
    if question.listening == "wake":  # nothing counts without the name
        asked = {key: (*(f"{host_name}, {one}" for one in said), *said) for key, said in asked.items()}
    answers = {**asked, **{key: said for key, said in phrases(unasked, False).items() if key not in asked}}
    own = {*map(_meaning, (*question.accepts, *question.open)), *votes}
    examples = [
        line for meaning, line in _table()["meanings"]["examples"].items() if meaning in question.open
    ]
    song = question.answer
    return Expected(
        question,
        book.code,
        _PACES.get(question.listening, "brisk"),
        answers,
        understand,
        partial(_stakes, question, own),
        host_name,
        names=_names(question, book),
        fillers=fillers,
        ways=lambda key: (*votes.get(key, ()), *in_full(_meaning(key)).get(key, ())),
        openings=tuple(book.table("requests")["openings"]),
        closings=tuple(book.table("requests")["closings"]),
        prize=_PRIZE if titles else "",
        respelt=song.pronounced if song else "",
        rivals=song.rivals if song else (),
        borrowed=tuple(book.table("titles")["borrowed"]) if song else (),
        lookalikes=_table()["lookalikes"].get(book.code, {}),
        sample=_sample(question, book, host_name),
        example=book.table("dictation")[examples[0]] if examples else "",
    )


def filled_in(
    ways: Callable[[str], Iterable[tuple[str, str]]],
    known: Callable[[str], Mapping[str, Sequence[str]]],
    meanings: tuple[str, ...],
) -> Phrases:
    """Per distinct answer, its phrases. A phrase with one slot comes once for each `known` value of it."""
    phrases: dict[str, list[str]] = {}
    for meaning in meanings:
        name = _meaning(meaning)
        listed = list(ways(meaning))
        # "I play {card} because" waits for a reason, and the shorter phrase is there too.
        whole = tuple(f"{phrase} " for _, phrase in listed if phrase.endswith("}") and " " in phrase)
        for kind, phrase in listed:
            slots = re.findall(r"\{(\w+)\}", phrase)
            if not slots:
                phrases.setdefault(f"{name}:{kind}" if kind else name, []).append(phrase)
            elif len(slots) == 1 and not phrase.startswith(whole):
                for value, forms in known(slots[0]).items():
                    filled = (phrase.replace(f"{{{slots[0]}}}", form) for form in forms)
                    phrases.setdefault(f"{name}:{value}", []).extend(filled)
    return {answer: tuple(dict.fromkeys(said)) for answer, said in phrases.items()}


def _key(intent: Intent) -> str:
    """A right guess is the same answer whoever signs it."""
    if intent.meaning == _PRIZE:
        return _PRIZE
    key = ":".join([intent.meaning, *sorted(intent.slots.values())])
    return f"unsure:{key}" if intent.unsure else key


def _meaning(key: str) -> str:
    return re.split("[:/]", key)[0]


def _stakes(question: Question, own: set[str], key: str) -> Stakes:
    table, meaning = _table(), _meaning(key)
    if meaning == _PRIZE:
        part = "prize"
    elif meaning in own:
        part = "asked" if question.direct else "possible"
    elif question.listening == "wake":
        part = "asked"
    else:
        part = "seldom" if meaning in table["meanings"]["seldom"] else "command"
    return Stakes(
        table["awaited"][part],
        table["cost"].get(meaning, table["cost"]["usual"]),
        ask_again=meaning == _PRIZE or (question.direct and meaning in own),
        catch_all=meaning in (*question.open, *table["meanings"]["catch_all"]),
        last_resort=meaning in table["meanings"]["last_resort"],
    )


def _sample(question: Question, book: Phrasebook, host_name: str) -> str:
    named = (forms[0] for slot in _SAMPLED for forms in question.slots.get(slot, {}).values() if forms)
    names = ", ".join(islice(named, _MOST_SAMPLED))
    return f"{names}. {host_name}, {book.table('requests')['sample']}".removeprefix(". ")


def _names(question: Question, book: Phrasebook) -> tuple[str, ...]:
    """What fills the question's slots. A thing that has a number may be called by it."""
    numbers = book.table("numbers")
    usual = (
        known for slot, known in question.slots.items() if slot not in _table()["meanings"]["rare_slots"]
    )
    values = [pair for known in usual for pair in known.items()]
    said = (form for value, forms in values for form in (*forms, *numbers.get(value, ())[:1]))
    return tuple(dict.fromkeys(said))


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("stakes.toml").read_text("utf-8"))
