"""What the host and all its children take from the machine."""

import contextlib
import threading
import time
from dataclasses import dataclass

import psutil

from benchmarks.sound.host import Host


@dataclass(frozen=True, slots=True)
class Usage:
    megabytes: float = 0  # resident, so a library that two processes share counts twice
    threads: int = 0
    files: int = 0


def usage(host: Host) -> Usage:
    megabytes, threads, files = 0.0, 0, 0
    for process in host.tree():
        with contextlib.suppress(psutil.Error):
            megabytes += process.memory_info().rss / 1e6
            threads += process.num_threads()
            files += process.num_fds()
    return Usage(megabytes, threads, files)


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

    @property
    def most_megabytes(self) -> float:
        return max(usage.megabytes for usage in self.seen)

    def _look(self, host: Host) -> None:
        while not self._done.wait(0.5):
            self.seen.append(usage(host))
