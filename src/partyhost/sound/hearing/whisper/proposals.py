"""A text to test against the sound, and how long it takes to say."""

from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import fuzz

from partyhost.language.phrasebook import load
from partyhost.language.sounds import Sounds
from partyhost.language.text import fold

ENDING = " .,!?…"
_STRETCH = (0.3, 2.8)  # beyond these, nobody said that text in that time


@dataclass(frozen=True, slots=True)
class Proposal:
    key: str  # what it would mean; empty for a rival, which only takes the others' chances away
    phrase: str
    language: str
    before: str = ""  # the words around it, as they were read
    after: str = ""
    rank: int = field(default=0, compare=False)  # among the ways to give its answer, the most usual first
    is_improvised: bool = field(default=False, compare=False)  # put together to suit this sound

    @property
    def text(self) -> str:
        return f"{self.before}{self.phrase}{self.after or '.'}"


@lru_cache(maxsize=4)
def _sounds(language: str) -> Sounds:
    return Sounds(load(language))


@lru_cache(maxsize=16384)
def sound_key(text: str, language: str) -> str:
    return _sounds(language).key(text)


def stretch(text: str, language: str, seconds: float) -> float:
    """The length of the speech, over the time that it takes to say this."""
    return (seconds + 0.1) / _usual_seconds(text, language)


def _usual_seconds(text: str, language: str) -> float:
    return 0.25 + 0.07 * len(sound_key(text, language))


def slowest(text: str, language: str) -> float:
    """In seconds."""
    return _STRETCH[1] * _usual_seconds(text, language)


def may_be_all(phrase: str, language: str, reading: str, seconds: float) -> bool:
    """A phrase that was read among other words is judged with them: "stop" in "we stop at ten"."""
    said, read = fold(phrase), fold(reading)
    is_among_others = f" {said} " in f" {read} " and set(said.split()) != set(read.split())
    return not is_among_others and _STRETCH[0] < stretch(phrase, language, seconds) < _STRETCH[1]


def likeness(one: str, other: str, language: str) -> float:
    """Of their sounds, from 0 to 100."""
    return fuzz.ratio(sound_key(one, language), sound_key(other, language))
