"""Which entries of a long list are worth comparing: judging every pair of 10,000 would take a day."""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz import fuzz, process

_LEAST_LIKENESS = 60  # fuzz.ratio; well under anything that the host would confuse
_ROWS_AT_ONCE = 500


def nearest(keys: Sequence[str], most: int) -> Iterator[list[tuple[int, int]]]:
    """For each key in turn, the others that are most like it: their likeness and place, the closest first."""
    for start in range(0, len(keys), _ROWS_AT_ONCE):
        some = keys[start : start + _ROWS_AT_ONCE]
        table = process.cdist(some, keys, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, dtype=np.uint8)
        for place, scores in enumerate(table, start):
            scores[place] = 0
            close = np.flatnonzero(scores)
            closest = close[np.argsort(255 - scores[close], kind="stable")[:most]]
            yield [(int(scores[other]), int(other)) for other in closest]
