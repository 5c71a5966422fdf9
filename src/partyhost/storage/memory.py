"""What the host remembers from one evening to the next: cards heard, regulars and best scores."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from filelock import FileLock

from partyhost.paths import data_dir
from partyhost.storage.files import keep_aside, write_whole

VERSION = 1
_MOST_REGULARS = 200


@dataclass
class _Version:
    version: int


@dataclass
class _Remembered(_Version):
    heard: dict[str, dict[str, int]] = field(default_factory=dict)  # by group and card: in which round
    wins: dict[str, int] = field(default_factory=dict)  # of every regular, the latest to play last
    best: dict[str, int] = field(default_factory=dict)


def memory_path() -> Path:
    return data_dir() / "memory.json"


class Memory:
    """Several hosts may share it. When it cannot be written, it still serves this evening."""

    def __init__(self) -> None:
        self._is_newer = False
        self._unsaved = False
        self._data = self._read() or _Remembered(VERSION)

    def round_heard(self, group: str, card: str) -> int:
        """0 for never. A round is one pass through a group of cards, so the lowest are due."""
        return self._data.heard.get(group, {}).get(card, 0)

    def note_heard(self, group: str, card: str) -> None:
        def note(data: _Remembered) -> None:
            rounds = data.heard.setdefault(group, {})
            rounds[card] = max([rounds.get(card, 0) + 1, *rounds.values()])

        self._update(note)

    def regulars(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name in self._data.wins)

    def note_players(self, names: Iterable[str]) -> None:
        def note(data: _Remembered) -> None:
            for name in names:
                data.wins[name] = data.wins.pop(name, 0)
            data.wins = dict(list(data.wins.items())[-_MOST_REGULARS:])

        self._update(note)

    def wins(self, name: str) -> int:
        return self._data.wins.get(name, 0)

    def note_win(self, name: str) -> None:
        self._update(lambda data: data.wins.update({name: data.wins.get(name, 0) + 1}))

    def best(self, game: str) -> int:
        return self._data.best.get(game, 0)

    def note_score(self, game: str, score: int) -> None:
        self._update(lambda data: data.best.update({game: max(score, data.best.get(game, 0))}))

    def forget_people(self) -> bool:
        """Whether they are gone from the disk too."""

        def forget(data: _Remembered) -> None:
            data.wins, data.best = {}, {}

        self._update(forget)
        return not self._unsaved

    def _update(self, change: Callable[[_Remembered], None]) -> None:
        path = memory_path()
        with contextlib.ExitStack() as held:
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(path.with_suffix(".lock"), timeout=1))
            if not self._unsaved:
                self._data = self._read() or self._data
            change(self._data)
            self._unsaved = True
            if not self._is_newer:
                with contextlib.suppress(OSError):
                    write_whole(path, msgspec.json.encode(self._data))
                    self._unsaved = False

    def _read(self) -> _Remembered | None:
        try:
            content = memory_path().read_bytes()
            self._is_newer = msgspec.json.decode(content, type=_Version).version > VERSION
            return None if self._is_newer else msgspec.json.decode(content, type=_Remembered)
        except OSError:
            return None
        except (msgspec.DecodeError, UnicodeDecodeError):
            keep_aside(memory_path())
            with contextlib.suppress(OSError):
                memory_path().unlink()
            return None
