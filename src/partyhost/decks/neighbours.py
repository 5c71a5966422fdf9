"""Which entries of a long list are worth comparing: judging every pair of 10,000 would take a day."""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz import fuzz, process

_LEAST_LIKENESS = 60  # fuzz.ratio; well under anything that the host would confuse
_PAIRS_JUDGED = 20_000  # in all, so that a deck of look-alikes ("Song 1", "Song 2") is still checked quickly
_ROWS_AT_ONCE = 500


def nearest(keys: Sequence[str]) -> Iterator[list[int]]:
    """For each key in turn, the places of the others that are most like it."""
    most = min(len(keys), max(2, _PAIRS_JUDGED // max(1, len(keys))))
    for start in range(0, len(keys), _ROWS_AT_ONCE):
        some = keys[start : start + _ROWS_AT_ONCE]
        table = process.cdist(some, keys, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, dtype=np.uint8)
        for place, scores in enumerate(table, start):
            scores[place] = 0
            close = np.flatnonzero(scores)
            yield close[np.argsort(255 - scores[close], kind="stable")[:most]].tolist()
