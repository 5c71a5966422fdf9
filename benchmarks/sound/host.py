"""The real `partyhost play`, watched from outside."""

import contextlib
import json
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import psutil


class Host(contextlib.AbstractContextManager):
    def __init__(self, folder: Path, env: Mapping[str, str], *flags: object, **options: Any) -> None:
        """`options` are those of Popen."""
        self.transcript = folder / f"{time.monotonic_ns()}.jsonl"
        self.printed: list[tuple[float, str]] = []  # on either stream, with its time.monotonic()
        self._events: list[dict[str, Any]] = []
        self._bytes_read = 0
        self.launched = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "partyhost", "play", *map(str, flags), "--transcript", self.transcript],
            env=env,
            text=True,
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __exit__(self, *_: object) -> None:
        with self.process:
            self.process.kill()
            self._reader.join()

    def wait(self) -> tuple[int, str]:
        """The exit status, and all that was printed."""
        status = self.process.wait(60)
        self._reader.join()
        return status, "".join(line for _, line in self.printed)

    def type(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def events(self, kind: str) -> list[dict[str, Any]]:
        with contextlib.suppress(FileNotFoundError), self.transcript.open("rb") as file:
            file.seek(self._bytes_read)
            for line in file.read().split(b"\n")[:-1]:  # the last may be unfinished
                self._bytes_read += len(line) + 1
                self._events.append(json.loads(line))
        return [event for event in self._events if event["event"] == kind]

    def has_said(self, words: str) -> bool:
        return any(words in event["text"] for event in self.events("said"))

    def tree(self) -> list[psutil.Process]:
        root = psutil.Process(self.process.pid)
        return [root, *root.children(recursive=True)]

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self.printed.append((time.monotonic(), line))
