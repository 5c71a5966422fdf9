"""The child process that holds one sound device, or lists them all.

PortAudio freezes its list of devices as it loads, and can hang or abort when one of them goes. A process of
its own gives a fresh list, can be killed at once, and does not stutter while the game thinks.
"""

import contextlib
import dataclasses
import json
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from partyhost.errors import DeviceError
from partyhost.sound.devices.choice import Device
from partyhost.sound.devices.listing import portaudio, present_devices
from partyhost.sound.devices.pulse_stream import PulseStream
from partyhost.sound.playout import BLOCKS_PER_SECOND, Playout

_LATENCY = {"input": 0.08, "output": 0.04}  # the output's delays every reply; less stutters on a busy machine
_WAKING_BLOCKS = 30  # Bluetooth and HDMI outputs swallow their first half second
_BLOCKS_IN_HAND = 2  # of the latency: a write has waited for one, and a mark comes with the block after it

Block = tuple[float, bytes, list[int]]  # when the device had dealt with it, its sound, and the marks reached
Send = Callable[[str | Block], None]


def _open(device: Device, channels: int) -> Any:
    latency = _LATENCY[device.direction]
    # Through ALSA a sound server would mix an array's channels, by names that mean nothing for one.
    if not device.portaudio or (device.served and channels > 2):
        return PulseStream(device, channels, latency)
    sounddevice = portaudio()
    api = sounddevice.query_hostapis(sounddevice.default.hostapi)
    named = [
        info
        for info in map(sounddevice.query_devices, api["devices"])
        if info["name"] == device.portaudio and info[f"max_{device.direction}_channels"]
    ]
    if device.place >= len(named):
        raise OSError("it is gone, or another program holds it")
    info = named[device.place]
    kind = sounddevice.RawInputStream if device.direction == "input" else sounddevice.RawOutputStream
    stream = kind(
        device=info["index"],
        samplerate=device.rate,
        channels=channels,
        dtype="int16",
        blocksize=device.rate // BLOCKS_PER_SECOND,
        latency=max(latency, info[f"default_low_{device.direction}_latency"]),  # or Windows crackles
    )
    stream.start()
    return stream


def _take_orders(playout: Playout) -> None:
    """Until the pipe ends, as it does however the host ends."""
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            playout.take(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _play(stream: Any, size: int, playout: Playout, send: Send) -> None:
    silence = bytes(size)
    playout.blocks_in_device = max(0, round(stream.latency * BLOCKS_PER_SECOND) - _BLOCKS_IN_HAND)
    for _ in range(_WAKING_BLOCKS):
        stream.write(silence)
        send((time.monotonic(), b"", []))
    while True:
        sound, marks = playout.next_block()
        stream.write(sound or silence)
        send((time.monotonic(), sound, marks))


def _record(stream: Any, frames: int, send: Send) -> None:
    while True:
        sound, _ = stream.read(frames)
        send((time.monotonic(), bytes(sound), []))


def _hold(device: Device, channels: int, send: Send) -> None:
    playout = Playout()
    threading.Thread(target=_take_orders, args=(playout,), daemon=True).start()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.nice(-10)
    try:
        stream = _open(device, channels)
    except Exception as error:  # sounddevice's own cannot be named before it loads
        send(str(error) or type(error).__name__)
        return
    send("")
    frames = device.rate // BLOCKS_PER_SECOND
    if device.direction == "input":
        _record(stream, frames, send)
    else:
        _play(stream, frames * channels * 2, playout, send)


def _main(task: str, *arguments: str) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for a reply

    def send(message: str | Block) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    if task == "hold":
        _hold(Device(**json.loads(arguments[0])), int(arguments[1]), send)
        return
    try:
        listing: object = [dataclasses.asdict(device) for device in present_devices()]
    except DeviceError as error:
        listing = str(error)
    replies.write(json.dumps(listing).encode())
    replies.flush()


if __name__ == "__main__":
    try:
        _main(*sys.argv[1:])
    finally:
        os._exit(0)  # PortAudio's clean-up can hang on a device that is gone
