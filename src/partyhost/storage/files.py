"""Writing files so that a crash leaves the old or the new, never a mixture."""

import contextlib
import os
import shutil
import time
from pathlib import Path

_MOST_KEPT_ASIDE = 20


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.new")
    try:
        write_through(draft, content, "wb")
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)


def write_through(path: Path, content: bytes, mode: str) -> None:
    """On the disk when it returns, as a box is switched off at the wall. Only its owner can read it."""
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def keep_aside(path: Path) -> None:
    """Copy a damaged file before it is replaced."""
    with contextlib.suppress(OSError):
        shutil.copy(path, path.with_name(f"{path.name}.{time.time_ns()}.damaged"))
        for old in sorted(path.parent.glob("*.damaged"), key=os.path.getmtime)[:-_MOST_KEPT_ASIDE]:
            old.unlink()
