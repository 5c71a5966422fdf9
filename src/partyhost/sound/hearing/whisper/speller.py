"""A second opinion that knows no words: a small network that spells out the sounds in what was encoded.

The decoder hears what it expects, and is slow. This one is as ready for a rare title as for "thank you", and
tries hundreds of phrases in the time that the decoder takes for one. It is taught with the encoder, by CTC.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from partyhost.sound.hearing.recogniser import Samples

ALPHABET = "-abdefgiklmnoprstuvwyzhAINOSTUVWYZ"  # a blank, then those of language/sounds.py
POSITIONS = 2  # of the encoder, to a frame
REACH = 5  # frames that a layer sees
LAYERS = ("near", "far")
CHANCE_COST = 1.5  # a sound, between what a phrase costs the speller when it was said and when it was not
_NEVER = -1e4


class Fit(NamedTuple):
    """How much less likely than the speller's own spelling it is, as a log, that a phrase was said."""

    alone: float
    somewhere: float  # with anything before and after


def numbered(sounds: str) -> list[int]:
    return [place for sound in sounds if (place := ALPHABET.find(sound)) > 0]


def spell(encoded: Samples, weights: Mapping[str, NDArray[Any]]) -> Samples:
    """For each frame, the log probability of each sound."""

    def layer(name: str, state: Samples) -> Samples:
        return np.asarray(state @ weights[f"speller.{name}.weight"].T + weights[f"speller.{name}.bias"])

    frames = len(encoded) // POSITIONS
    state = np.maximum(0, layer("first", encoded[: frames * POSITIONS].reshape(frames, -1)))
    for name in LAYERS:
        padded = np.pad(state, ((REACH // 2, REACH // 2), (0, 0)))
        around = np.concatenate([padded[shift : shift + frames] for shift in range(REACH)], axis=1)
        state = state + np.maximum(0, layer(name, around))
    scores = layer("last", state)
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True), np.float32)


def fits(spelt: Samples, phrases: Sequence[str]) -> list[Fit]:
    """The best path of each phrase, given in sounds, through what was spelt. All go at once."""
    rows = [numbered(phrase) for phrase in phrases]
    lengths = np.array([len(row) for row in rows], int)
    states = np.zeros((len(rows), 2 * lengths.max(initial=1) + 1), int)  # a blank around each sound
    for state, row in zip(states, rows, strict=True):
        state[1 : 2 * len(row) : 2] = row
    jumps = np.where(states[:, 2:] != states[:, :-2], 0, _NEVER).astype(np.float32)
    ends = np.arange(len(rows))[:, None], np.maximum(0, 2 * lengths[:, None] - (0, 1))
    paths = np.full((2, *states.shape), _NEVER, np.float32)
    paths[:, :, 0] = 0
    alone, somewhere = paths
    best = np.full(len(rows), _NEVER)
    for frame in spelt - spelt.max(axis=1, keepdims=True):
        somewhere[:, 0] = 0
        jumped = paths[:, :, :-2] + jumps
        paths[:, :, 1:] = np.maximum(paths[:, :, 1:], paths[:, :, :-1])
        np.maximum(paths[:, :, 2:], jumped, out=paths[:, :, 2:])
        paths += frame[states]
        best = np.maximum(best, somewhere[ends].max(axis=1))
    return [Fit(*pair) for pair in zip(alone[ends].max(axis=1).tolist(), best.tolist(), strict=True)]
