"""Finds how a request was worded, by ear: "could we have the score, please" from "score".

There are too many wordings to try them all. So the speller spots a phrase in the speech, and the wording
grows outwards from it, a few of the best at a time.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from partyhost.awaited import Expected
from partyhost.sound.hearing.whisper.speller import Fit

_MOST_ANSWERS = 5
_MOST_WAYS = 300  # of one answer
_KEPT = 4  # after each step
_SPOTTED = 0.0  # log odds
_AROUND = 3.0  # log odds against each addition

Suits = Callable[[Sequence[str]], Sequence[Fit]]  # log odds, for texts in the table's language


class Wording(NamedTuple):
    key: str
    text: str
    additions: int = 0


def wordings(
    expected: Expected, spotted: Iterable[tuple[float, str]], suits: Suits
) -> list[tuple[float, Wording]]:
    """Each with its log odds of being the whole speech, the best first.

    `spotted` gives keys, each with the log odds that one of its usual phrases is somewhere in the speech.
    """
    keys = list(dict.fromkeys(key for odds, key in sorted(spotted, reverse=True) if odds > _SPOTTED))
    whole: dict[Wording, float] = {}

    def best_of(tried: Sequence[Wording]) -> list[Wording]:
        inside = {}
        for one, fit in zip(tried, suits([one.text for one in tried]), strict=True):
            whole[one], inside[one] = (odds - _AROUND * one.additions for odds in fit)
        return sorted(inside, key=inside.__getitem__, reverse=True)[:_KEPT]

    best = best_of(
        [Wording(key, way) for key in keys[:_MOST_ANSWERS] for way in expected.ways(key)[:_MOST_WAYS]]
    )
    for additions in (
        [(f"{opening} ", "") for opening in expected.openings],
        [(f"{expected.host_name}, ", "")],
        [("", f", {closing}") for closing in (*expected.closings, expected.host_name)],
    ):
        grown = (
            Wording(key, f"{before}{text}{after}", count + 1)
            for key, text, count in best
            for before, after in additions
        )
        best = best_of([*best, *grown])
    return sorted(((odds, one) for one, odds in whole.items()), key=lambda pair: -pair[0])
