"""Rate limits."""

import time
from collections.abc import Callable

_MAX_KEYS = 1024


class Allowance:
    """A token bucket for each key: `burst` at once, then `per_second`."""

    def __init__(self, burst: float, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}  # what was left, and when; oldest first

    def left(self, key: str = "") -> float:
        now = self._clock()
        left, then = self._buckets.get(key, (self._burst, now))
        return min(self._burst, left + (now - then) * self._per_second)

    def spend(self, key: str = "", amount: float = 1) -> bool:
        """False, and nothing is spent, if not enough is left."""
        left = self.left(key)
        if left < amount:
            return False
        self._buckets.pop(key, None)
        self._buckets[key] = (left - amount, self._clock())
        if len(self._buckets) > _MAX_KEYS:
            del self._buckets[next(iter(self._buckets))]
        return True
