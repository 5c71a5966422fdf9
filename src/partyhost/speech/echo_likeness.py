"""Two ways to find the host's voice in a sound: by its waveform, which is quick, and by its syllables."""

import numpy as np
from numpy.typing import NDArray

from partyhost.speech.echo_path import BLOCK
from partyhost.speech.recogniser import Samples

LONGEST_LAG = 50 * BLOCK  # one second, the devices' own buffers included
_SIZE = 32_768
_VOICE_BAND = slice(_SIZE // 80, _SIZE * 3 // 8)  # 200 to 6000 Hz
_BAND_EDGES = np.unique(np.geomspace(4, 120, 17).astype(int))  # the same, in a block's spectrum
_WINDOW = np.hanning(BLOCK)

Bands = NDArray[np.float64]


def waveform_match(heard: Samples, played: Samples) -> tuple[int, float]:
    """The lag at which `heard` is most like `played`, and how like, from 0 to 1 (GCC-PHAT).

    Both end at the same instant, and `played` is longer by LONGEST_LAG.
    """
    # Tapered, or the cut ends of the two would match each other.
    ours = np.fft.rfft(heard * _taper(len(heard)), _SIZE)
    cross = (np.fft.rfft(played * _taper(len(played)), _SIZE) * ours.conj())[_VOICE_BAND]
    phases = np.zeros(_SIZE // 2 + 1, np.complex64)
    phases[_VOICE_BAND] = cross / (np.abs(cross) + 1e-20)
    likeness = np.abs(np.fft.irfft(phases)[: LONGEST_LAG + 1]) * (_SIZE / 2 / len(cross))
    best = int(likeness.argmax())
    return LONGEST_LAG - best, float(likeness[best])


def bands(block: Samples) -> Bands:
    powers = np.abs(np.fft.rfft(block * _WINDOW)[: _BAND_EDGES[-1]]) ** 2
    return np.add.reduceat(powers, _BAND_EDGES[:-1])


def syllable_match(heard: Bands, played: Bands) -> tuple[int, float]:
    """The same from each block's `bands`, which still agree when a codec has scrambled the waveform."""
    ours = _changes(heard)
    theirs = np.lib.stride_tricks.sliding_window_view(_changes(played), len(ours), axis=0)
    scale = np.sqrt(np.square(theirs).sum(axis=(1, 2)) * np.square(ours).sum()) + 1e-9
    likeness = np.einsum("lbt,tb->l", theirs, ours) / scale
    best = int(likeness.argmax())
    return (len(likeness) - 1 - best) * BLOCK, float(likeness[best])


def _changes(powers: Bands) -> Bands:
    """How each band rises and falls. Any two voices agree on more than that: loud lows, faint highs."""
    levels = np.log(powers + powers.mean(axis=0) / 30 + 1e-12)
    return np.asarray(levels[3:] - levels[:-3])


def _taper(length: int) -> Samples:
    steps = np.arange(length, dtype=np.float32)
    return np.asarray(np.minimum(1, np.minimum(steps, steps[::-1]) / 160), np.float32)
