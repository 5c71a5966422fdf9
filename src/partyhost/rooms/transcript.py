"""`--transcript`: the evening as JSON Lines, written as it happens."""

import contextlib
import json
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from partyhost.errors import InputError
from partyhost.ports import Display


class Transcript(Display):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._began = time.monotonic()
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise InputError(
                f"{path} cannot be written: {error.strerror}. Name another transcript."
            ) from error

    def said(self, text: str) -> None:
        self._write("said", {"text": text})

    def heard(self, text: str, meaning: str, typed: bool) -> None:
        self._write("heard", {"text": text, "meaning": meaning or None})

    def changed(self, state: Mapping[str, object]) -> None:
        self._write("state", state)

    def close(self) -> None:
        self._file.close()

    def _write(self, event: str, fields: Mapping[str, object]) -> None:
        if self._file.closed:
            return
        entry = {"t": round(time.monotonic() - self._began, 3), "event": event, **fields}
        try:
            self._file.write(json.dumps(entry, ensure_ascii=False).encode(errors="replace") + b"\n")
        except OSError as error:
            self.close()
            with contextlib.suppress(OSError):
                print(
                    f"partyhost: the transcript {self._path} stops here: {error.strerror}.", file=sys.stderr
                )
