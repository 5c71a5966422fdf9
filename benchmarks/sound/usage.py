"""What the host and all its children take from the machine."""

import contextlib
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import psutil

from benchmarks.sound.host import Host


@dataclass(frozen=True, slots=True)
class Usage:
    megabytes: float = 0  # resident, so a library that two processes share counts twice
    proportional: float = 0  # megabytes too, with what is shared split among its users (PSS)
    threads: int = 0
    files: int = 0


def usage(host: Host) -> Usage:
    megabytes, proportional, threads, files = 0.0, 0.0, 0, 0
    root, *children = host.tree()
    for process in (root, *children):
        with contextlib.suppress(psutil.Error):
            if process is not root and process.cmdline() == root.cmdline():
                continue  # caught between fork and exec, with the host's own memory
            memory = process.memory_full_info()
            megabytes += memory.rss / 1e6
            proportional += memory.pss / 1e6
            threads += process.num_threads()
            files += process.num_fds()
    return Usage(megabytes, proportional, threads, files)


def share_of_a_core(host: Host, seconds: float) -> float:
    def spent() -> float:
        total = 0.0
        for process in host.tree():
            with contextlib.suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])  # with the children that have ended
        return total

    before = spent()
    time.sleep(seconds)
    return (spent() - before) / seconds


class Watch(contextlib.AbstractContextManager):
    """Looks twice a second."""

    def __init__(self, host: Host) -> None:
        self.seen: list[Usage] = []
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._look, args=(host,), daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _look(self, host: Host) -> None:
        while not self._done.wait(0.5):
            self.seen.append(usage(host))


def memory(seen: Sequence[Usage]) -> str:
    resident, proportional = [one.megabytes for one in seen], [one.proportional for one in seen]
    return (
        f"RSS {median(resident):.0f} MB, at most {max(resident):.0f}; "
        f"PSS {median(proportional):.0f} MB, at most {max(proportional):.0f}"
    )
