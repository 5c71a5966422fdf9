"""The cards of both games. Saved games store these fields by name."""

from dataclasses import dataclass
from typing import Literal

LEVELS = (1, 2, 3, 4)


@dataclass(frozen=True, slots=True)
class Song:
    title: str
    excerpt: str
    clue1: str
    clue2: str
    level: int | None = None  # None: fits any level
    artist: str = ""
    also: tuple[str, ...] = ()
    say: str = ""  # the title respelled for the voice
    say_artist: str = ""


@dataclass(frozen=True, slots=True)
class MoniqueCard:
    word: str  # the word, a gap's letter, or a Monique card's name
    # A blank stands for a printed card that the host cannot see; no deck file holds one.
    kind: Literal["word", "gap", "monique", "blank"] = "word"
    adult: bool = False
    text: str = ""
    effect: str = ""  # see rules/effects.py
