"""Hands freed memory back to the system."""

import contextlib
import ctypes
import sys


def trim_heap() -> None:
    """glibc would keep what a model's loading, or its longest sentence, once needed."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):  # musl has no such call, nor the habit
            ctypes.CDLL(None).malloc_trim(0)
