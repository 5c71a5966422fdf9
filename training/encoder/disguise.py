"""Makes one speaker pass for many. The French that is trained on has one human voice."""

import contextlib

import numpy as np
import parselmouth
import soxr

from partyhost.sound.hearing.recogniser import RATE, Samples

_SPEEDS = (0.8, 1.18)  # as on a tape: pitch, throat and pace move together
_TAPE_SHARE = 0.4
_PITCH_SOUGHT = (70, 600)  # Hz
_PITCHES = (85, 300)
_THROAT = 0.25  # formants follow the pitch to this power, from a man's voice to a child's
_LILTS = (0.6, 1.0)  # a wider one can take the pitch below zero, and Praat then hangs
_LENGTHS = (0.8, 1.35)


def disguised(samples: Samples, chance: np.random.Generator) -> Samples:
    if chance.random() > _TAPE_SHARE:
        with contextlib.suppress(parselmouth.PraatError):  # it cannot follow every voice
            return _in_another_throat(samples, chance)
    return np.asarray(soxr.resample(samples, RATE * chance.uniform(*_SPEEDS), RATE))


def _in_another_throat(samples: Samples, chance: np.random.Generator) -> Samples:
    sound = parselmouth.Sound(samples, RATE)
    melody = sound.to_pitch(None, *_PITCH_SOUGHT)
    was = parselmouth.praat.call(melody, "Get quantile", 0, 0, 0.5, "Hertz")
    pitch = np.exp(chance.uniform(*np.log(_PITCHES)))
    formants = np.clip((pitch / was) ** _THROAT * chance.uniform(0.94, 1.06), 0.78, 1.25)
    changes = formants, pitch, chance.uniform(*_LILTS), chance.uniform(*_LENGTHS)
    changed = parselmouth.praat.call([sound, melody], "Change gender", *map(float, changes))
    return np.asarray(changed.values[0], np.float32)
