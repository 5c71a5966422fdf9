"""Every group of rows by name, for the benchmark and for fitting the verdict."""

from collections.abc import Sequence

from benchmarks.hearing.calls import Calls
from benchmarks.hearing.clips import Corpus
from benchmarks.hearing.conditions import Rooms
from benchmarks.hearing.evening import Evening
from benchmarks.hearing.split import Part
from benchmarks.hearing.trials import Row, Trial

_OF_CALLS = ("right", "wrong", "clean", "decks")
GROUPS = (*_OF_CALLS, "votes", "commands", "sayings", "dictation", "chatter")


def rows(corpus: Corpus, part: Part, groups: Sequence[str]) -> list[Row]:
    rooms = Rooms(corpus, part)
    calls, evening = Calls(corpus, rooms, part), Evening(corpus, rooms, part)
    return [row for group in groups for row in getattr(calls if group in _OF_CALLS else evening, group)()]


def sample(row: Row, most: int | None) -> list[Trial]:
    """At even steps, so that every part of the row is there."""
    size = min(len(row.trials), most or len(row.trials))
    return [row.trials[step * len(row.trials) // size] for step in range(size)]


def by_sound(trials: Sequence[Trial]) -> list[Trial]:
    """Each once, and those of one sound together: a recogniser then encodes it once."""
    return sorted(dict.fromkeys(trials), key=lambda trial: (trial.language, trial.sound.name))
