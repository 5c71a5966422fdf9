"""Synthetic players. A voice is `engine:name`. What it says is cached, as Piper never repeats itself."""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from partyhost.errors import InputError
from partyhost.models.store import ModelStore
from partyhost.paths import cache_dir
from partyhost.sound.hearing.recogniser import RATE, Samples
from partyhost.sound.recordings import read_recording
from simulation.kokoro import kokoro
from simulation.mixing import at_level, seed

_SILENCE = RATE // 2


def speak(text: str, voice: str) -> Samples:
    """With half a second of silence on each side."""
    path = cache_dir() / "bench" / f"{seed(text, voice):016x}.flac"
    if not path.exists():
        voice, _, speed = voice.partition("@")
        engine, name = voice.split(":")
        engines = {"espeak": _espeak, "flite": _flite, "kokoro": kokoro, "pico": _pico, "piper": _piper}
        samples, rate = engines[engine](text, name)
        samples = soxr.resample(samples, rate * float(speed or 1), RATE)
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.flac")
        soundfile.write(unfinished, samples * (0.5 / max(np.abs(samples).max(), 1e-3)), RATE)
        unfinished.replace(path)
    return np.pad(read_recording(path), _SILENCE)


def player_voice(text: str, voice: str = "flite:slt", level: float = 0.1) -> Samples:
    """With no silence around it."""
    return at_level(speak(text, voice), level)


def _flite(text: str, name: str) -> tuple[Samples, int]:
    return _written_by(["flite", "-voice", name, "-t", text, "-o"])


def _espeak(text: str, name: str) -> tuple[Samples, int]:
    return _written_by(["espeak-ng", "-v", name, "-s", "150", f" {text}", "-w"])


def _written_by(command: list[str]) -> tuple[Samples, int]:
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder, "said.wav")
        try:
            subprocess.run([*command, wav], check=True)
        except FileNotFoundError as error:
            raise InputError(f"The synthetic players need {command[0]}: apt-get install it.") from error
        return read_recording(wav), RATE


def _pico(text: str, name: str) -> tuple[Samples, int]:
    from py_nanotts import NanoTTS

    return np.frombuffer(NanoTTS().speak(text, voice=name), "<i2").astype(np.float32) / 32768, RATE


def _piper(text: str, name: str) -> tuple[Samples, int]:
    chunks = list(_piper_voice(name).synthesize(text))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@cache
def _piper_voice(name: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    name, _, language = name.partition("/")  # "en_US-john-medium/fr" speaks French, with his accent
    voice = PiperVoice.load(ModelStore().fetch(name) / f"{name}.onnx")
    voice.config.espeak_voice = language or voice.config.espeak_voice
    return voice
