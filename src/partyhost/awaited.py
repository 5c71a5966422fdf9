"""What a recogniser is told: which answers are awaited, and what a mistake would cost.

An answer is known by a key that means nothing to the recogniser. Texts with one key do the same thing.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from partyhost.messages import Question

# race: the first right answer wins. dictation: people pause between words. asleep: little but a call counts.
Pace = Literal["race", "brisk", "dictation", "asleep"]


@dataclass(frozen=True, slots=True)
class Stakes:
    awaited: float = 1  # how much likelier than usual it is that somebody says this now
    cost: float = 1  # of taking it when it was not said, where missing it costs 1
    ask_again: bool = False  # a doubtful hearing is worth a second question
    catch_all: bool = False  # almost any words could mean this, so any other answer that holds comes first
    last_resort: bool = False  # it says only that the host was spoken to, so it is nobody's rival

    @property
    def is_grave(self) -> bool:
        """Asked for, and dear to get wrong."""
        return self.ask_again and self.cost > 1

    @property
    def bar(self) -> float:
        """The log odds, from the sound alone, at which taking it is the smaller risk."""
        return math.log(self.cost / self.awaited)


@dataclass(frozen=True, slots=True, eq=False)
class Expected:
    """A question as a recogniser needs it. Phrases are written naturally, the most usual first."""

    question: Question  # only to be handed back with what was heard
    language: str
    pace: Pace
    answers: Mapping[str, tuple[str, ...]]  # the phrases of each key
    understand: Callable[[str], str]  # the key that a text would have, or none; thread-safe
    stakes: Callable[[str], Stakes]  # of a key
    host_name: str
    names: tuple[str, ...] = ()  # of people and things, which may stand anywhere in a sentence
    fillers: tuple[str, ...] = ()  # what people say around an answer: "is it", "please"
    ways: Callable[[str], Sequence[str]] = lambda key: ()  # a key's phrases with their optional words too
    openings: tuple[str, ...] = ()  # what most often comes before a request, and after
    closings: tuple[str, ...] = ()
    prize: str = ""  # the key of the answer that wins a race, even from inside a sentence
    respelt: str = ""  # the prize as this table would pronounce it
    rivals: tuple[str, ...] = ()  # what people may well say in place of the prize
    borrowed: tuple[str, ...] = ()  # other languages that the prize may be in
    lookalikes: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of a key's one-word phrases
    sample: str = ""  # of how people talk to the host, with the names at this table
    example: str = ""  # of what is dictated, where ordinary words would be the wrong guess

    @property
    def topic(self) -> str:
        """While this stays the same, speech that began earlier still applies."""
        return self.question.topic

    def wins(self, text: str) -> bool:
        return bool(self.prize) and self.understand(text) == self.prize
