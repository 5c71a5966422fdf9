"""An open microphone or output, as the host sees the process that holds it."""

import contextlib
import dataclasses
import itertools
import json
import pickle
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import soxr

from partyhost.errors import DeviceError
from partyhost.sound.channels import ChannelPicker
from partyhost.sound.devices.choice import Device, device_process
from partyhost.sound.devices.process import Block
from partyhost.sound.hearing.recogniser import RATE, Samples
from partyhost.sound.outlet import Outlet
from partyhost.sound.playout import BLOCKS_PER_SECOND, Order

_OPENING_SECONDS = 15.0
_STALLED_SECONDS = 4.0  # a sound server that was idle can take two to begin
_RINGING_SECONDS = 1.0  # for which the host's sound may still reach the microphone
_ANY_NUMBER_OF_CHANNELS = 32  # what an ALSA plug-in offers, made up from the real device's
_BLOCKS_AT_REST = 8  # taken at a time: waking for each costs more than all the work on it


@dataclasses.dataclass(frozen=True, slots=True)
class Feed:
    """Where a stream's sound goes."""

    # Mono at 16 kHz, and the time.monotonic() at which the device had dealt with the last of it.
    take: Callable[[Samples, float], None]
    is_at_rest: Callable[[], bool]  # so that sound may come a moment late


class Stream:
    """Opens in the background. Once it is not `alive` it stays so, and a new one takes its place."""

    def __init__(self, device: Device, channels: int, feed: Feed | None) -> None:
        self.device, self.channels = device, channels
        self.flowing = False  # sound has passed: opening alone proves little
        self._feed = feed
        self._resampler = soxr.ResampleStream(device.rate, RATE, 1, quality="MQ")
        self._process = device_process("hold", json.dumps(dataclasses.asdict(device)), str(channels))
        self.pid = self._process.pid
        self._opened = threading.Event()
        self._failure = ""
        self._last_block = time.monotonic()
        self._reader = threading.Thread(target=self._read, name=f"sound_{device.direction}", daemon=True)
        self._reader.start()

    @property
    def alive(self) -> bool:
        return not self._failure and time.monotonic() - self._last_block < _STALLED_SECONDS

    def wait_until_open(self) -> None:
        if not self._opened.wait(_OPENING_SECONDS) or self._failure:
            cause = self._failure or "it does not answer"
            self.close()
            raise DeviceError(
                f'The sound device "{self.device.name}" cannot be opened: {cause}. '
                "Close any program that holds it, or choose another: `partyhost doctor` lists them."
            )

    def close(self) -> None:
        self._failure = self._failure or "it was closed"
        self._process.kill()
        # A driver can hold even a killed process for a while.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)
            self._reader.join(0.2)

    def _take(self, blocks: list[Block]) -> None:
        raise NotImplementedError

    def _pass_on(self, mono: Samples, blocks: list[Block]) -> None:
        if self._feed:
            # A stamp can be late but never early, so the one that puts the end earliest is believed.
            when = min(at + after / BLOCKS_PER_SECOND for after, (at, _, _) in enumerate(blocks[::-1]))
            samples = self._resampler.resample_chunk(mono)
            self._feed.take(samples, when - self._resampler.delay() / RATE)

    def _decoded(self, sound: bytes) -> Samples:
        return np.frombuffer(sound, "<i2").reshape(-1, self.channels).astype(np.float32) / np.float32(32768)

    def _read(self) -> None:
        try:
            messages = self._messages()
            failure = next(messages, "it stopped")
            self._failure = self._failure or failure
            self._last_block = time.monotonic()
            self._opened.set()
            while not self._failure and (blocks := self._next_blocks(messages)):
                self._last_block, self.flowing = time.monotonic(), True
                self._take(blocks)
        finally:
            self._failure = self._failure or "it stopped"
            self._opened.set()
            del self._resampler  # soxr complains on the terminal of one that is still held at exit
            for pipe in (self._process.stdin, self._process.stdout):
                with contextlib.suppress(OSError):
                    if pipe:
                        pipe.close()

    def _next_blocks(self, messages: Iterator[Any]) -> list[Block]:
        if not (self._feed and self._feed.is_at_rest()):
            return list(itertools.islice(messages, 1))
        time.sleep((_BLOCKS_AT_REST - 1) / BLOCKS_PER_SECOND)
        return list(itertools.islice(messages, _BLOCKS_AT_REST))

    def _messages(self) -> Iterator[Any]:
        """Why it cannot be opened, which is empty if it is open, and then its blocks."""
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while self._process.stdout:
                yield pickle.load(self._process.stdout)


class Microphone(Stream):
    def __init__(self, device: Device, feed: Feed, is_host_sounding: Callable[[], bool]) -> None:
        is_made_up = device.is_alias or (device.channels >= _ANY_NUMBER_OF_CHANNELS and not device.served)
        channels = min(2, device.channels) if is_made_up else device.channels
        self._picker, self._is_host_sounding = ChannelPicker(channels), is_host_sounding
        super().__init__(device, channels, feed)

    def _take(self, blocks: list[Block]) -> None:
        frames = self._decoded(b"".join(sound for _, sound, _ in blocks))
        self._pass_on(self._picker.pick(frames, self._is_host_sounding()), blocks)


class Output(Stream):
    """Plays what it is given in order, and silence in between so that the device never sleeps."""

    def __init__(
        self,
        device: Device,
        on_mark: Callable[[int], None],
        feed: Feed | None = None,
        audible_side: int | None = None,
    ) -> None:
        self.audible_side = audible_side  # set when the other channel is an earbud
        self._on_mark = on_mark
        self._sounded, channels = float("-inf"), min(2, device.channels)
        self._silence = bytes(2 * channels * (device.rate // BLOCKS_PER_SECOND))
        super().__init__(device, channels, feed)

    @property
    def is_sounding(self) -> bool:
        return self._last_block - self._sounded < _RINGING_SECONDS

    def outlet(self, side: int | None) -> Outlet:
        return Outlet(self._send, self.device.rate, self.channels, side)

    def _send(self, order: Order) -> None:
        with contextlib.suppress(OSError, ValueError):  # `alive` tells of it
            if self._process.stdin:
                self._process.stdin.write(pickle.dumps(order))
                self._process.stdin.flush()

    def _take(self, blocks: list[Block]) -> None:
        for _, sound, marks in blocks:
            for mark in marks:
                self._on_mark(mark)
            if sound:
                self._sounded = self._last_block
        frames = self._decoded(b"".join(sound or self._silence for _, sound, _ in blocks))
        self._pass_on(np.ascontiguousarray(frames[:, self.audible_side or 0]), blocks)
