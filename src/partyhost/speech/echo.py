"""Takes the host's own voice out of what the microphone hears, or withholds the sound when it cannot."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from partyhost.speech.echo_likeness import LONGEST_LAG, Bands, bands, syllable_match, waveform_match
from partyhost.speech.echo_path import BLOCK, EchoPath
from partyhost.speech.recogniser import RATE, Samples

# Lengths are in blocks of 20 ms.
_LAGS = LONGEST_LAG // BLOCK
_CHECK_EVERY = 5
_WAVEFORM_SPAN, _SYLLABLE_SPAN = 20, 75
_WAVEFORMS_ALIKE, _SYLLABLES_ALIKE = 0.12, 0.5
_REVERBERATION = 24
_FADED = 10  # when what rings on is too faint to be words
_BEFORE_PLAYER, _AFTER_PLAYER = 4, 15
_FIRST_PROOF, _PROOF = 75, 25  # of the host's sound with no leak, before anything is let through
_HISTORY = 200  # checks by which cancelling is judged: twenty seconds of speech
_AUDIBLE = 1e-7


class _WebRtc:
    """WebRTC's canceller. It deals with a distorting speaker too, so what it lets through is a player."""

    def __init__(self) -> None:
        from livekit import rtc

        self._frame = lambda samples: rtc.AudioFrame(_pcm(samples), RATE, 1, len(samples))
        self._module = rtc.AudioProcessingModule(echo_cancellation=True)

    def power_left(self, heard: Samples, played: Samples) -> float:
        power = 0.0
        for ours, theirs in zip(np.split(heard, 2), np.split(played, 2), strict=True):  # 10 ms at a time
            frame = self._frame(ours)
            self._module.process_reverse_stream(self._frame(theirs))
            self._module.set_stream_delay_ms(0)
            self._module.process_stream(frame)
            power += _power(np.frombuffer(frame.data, "<i2") / np.float32(32768)) / 2
        return power


@dataclass(slots=True)
class _Held:
    samples: Samples
    quieted: Samples


class EchoCanceller:
    """Positions count the blocks given to `clean`."""

    def __init__(self) -> None:
        self.position = 0
        self.failing = False  # so it listens only between the host's lines
        self._webrtc = _WebRtc()
        self._path: EchoPath | None = None
        self._rough_lag: int | None = None
        self._played = np.zeros(LONGEST_LAG + _WAVEFORM_SPAN * BLOCK, np.float32)
        self._heard = np.zeros(_WAVEFORM_SPAN * BLOCK, np.float32)
        self._rest = self._heard.copy()  # what the filter left of it
        self._sounding = deque([False] * (_LAGS + _REVERBERATION), _LAGS + _REVERBERATION)
        silence = bands(self._heard[:BLOCK])
        self._played_bands: deque[Bands] = deque([silence] * (_LAGS + _SYLLABLE_SPAN), _LAGS + _SYLLABLE_SPAN)
        self._passed_bands: deque[Bands] = deque([silence] * _SYLLABLE_SPAN, _SYLLABLE_SPAN)
        self._powers: deque[float] = deque(maxlen=250)
        self._residues: deque[float] = deque([1.0], 150)
        self._echo_power = 0.0
        self._held: deque[_Held] = deque()
        self._player_at = -_SYLLABLE_SPAN
        self._unproven = _FIRST_PROOF
        self._checks: deque[bool] = deque(maxlen=_HISTORY)
        self._leaks: deque[tuple[int, int]] = deque(maxlen=100)

    @property
    def lag(self) -> int | None:
        """In samples. None while the microphone has not heard the host."""
        return round(self._path.lag) if self._path else self._rough_lag

    @property
    def trusted(self) -> bool:
        return not self._unproven and not self.failing

    def leaked(self, first: int, last: int) -> bool:
        """Whether the host's voice got through between these positions, before it was noticed."""
        return any(start < last and first < end for start, end in list(self._leaks))

    def clean(self, heard: Samples, played: Samples) -> list[Samples | None]:
        """A block from each side in; out, the blocks that are ready, with None for one that is withheld."""
        self.position += 1
        self._sounding.append(_power(played) > _AUDIBLE)
        self._played, self._heard = _rolled(self._played, played), _rolled(self._heard, heard)
        self._played_bands.append(bands(played))
        if self._path and self._echoing(_REVERBERATION):
            rest, passed = self._cancel(self._path, heard)
        else:
            rest = passed = heard
            self._held.append(_Held(heard, heard))
            self._powers.append(_power(heard))
            if self._path:
                self._path.idle()
        self._rest = _rolled(self._rest, rest)
        self._passed_bands.append(bands(passed))
        if self.position % _CHECK_EVERY == 0 and any(self._sounding):
            self._check()
        if not self.trusted and self._echoing(_FADED):
            self._held.clear()
            return [None]
        return self._release(_BEFORE_PLAYER if rest is not heard else 0)

    def _echoing(self, tail: int) -> bool:
        """Whether the host's sound may be reaching the microphone now."""
        sounding, lag = list(self._sounding)[::-1], self.lag
        return any(sounding if lag is None else sounding[max(0, lag // BLOCK - 2) : lag // BLOCK + tail])

    def _cancel(self, path: EchoPath, heard: Samples) -> tuple[Samples, Samples]:
        echo = path.echo_in(heard, self._played)
        rest = heard - echo
        power = _power(rest)
        self._powers.append(power)
        room = sorted(self._powers)[len(self._powers) // 4]
        self._echo_power = max(_power(echo), 0.7 * self._echo_power)
        if _power(echo) > 4 * room + 1e-10:
            self._residues.append(max(0.0, power - 2 * room) / self._echo_power)
        residue = self._echo_power * max(sorted(self._residues)[len(self._residues) // 3], 1e-4)
        left = self._webrtc.power_left(heard, path.aligned(self._played, BLOCK))
        if power > 2 * room + 10 * residue and left > max(power / 10, self._echo_power / 1000):
            self._player_at = self.position
        # Even a faint residue is words to a recogniser, so with no player it is sunk into the room's noise.
        quieted = rest * np.float32(min(1.0, np.sqrt(2 * room / (power + 1e-20))))
        self._held.append(_Held(rest, quieted))
        return rest, rest if self.position - self._player_at <= _AFTER_PLAYER else quieted

    def _release(self, keep: int) -> list[Samples | None]:
        player = self.position - self._player_at <= _AFTER_PLAYER + _BEFORE_PLAYER
        ready = [self._held.popleft() for _ in range(len(self._held) - keep)]
        return [held.samples if player else held.quieted for held in ready]

    def _check(self) -> None:
        span = _WAVEFORM_SPAN if self._waveform_leaks() else _SYLLABLE_SPAN if self._syllables_leak() else 0
        if span:
            if self.trusted:
                self._leaks.append((self.position - span, self.position))
            self._unproven = max(self._unproven, _PROOF)
        elif self._echoing(1):
            self._unproven = max(0, self._unproven - _CHECK_EVERY)
        else:
            return
        self._checks.append(bool(span))
        if len(self._checks) > _HISTORY // 2:
            self.failing = sum(self._checks) > (0.05 if self.failing else 0.4) * len(self._checks)

    def _waveform_leaks(self) -> bool:
        _, likeness = waveform_match(self._rest, self._played)
        if likeness < _WAVEFORMS_ALIKE or likeness**2 * _power(self._rest) < 0.003 * _power(self._heard):
            return False
        lag, likeness = waveform_match(self._heard, self._played)
        source = self._played[-lag - len(self._heard) :][: len(self._heard)]
        if _power(source) < _AUDIBLE:
            return False
        gain = min(30.0, float(np.sqrt(_power(self._heard) / _power(source))))
        if likeness < _WAVEFORMS_ALIKE:
            if _power(self._rest) > 2 * _power(self._heard):  # the echo is gone, and the filter makes one up
                self._path = None
        elif self._path:
            self._path.relearn(lag, gain)
        else:
            self._path = EchoPath(lag, gain)
        return True

    def _syllables_leak(self) -> bool:
        if self._path and self.position - self._player_at > _AFTER_PLAYER:
            return False
        lag, likeness = syllable_match(np.array(self._passed_bands), np.array(self._played_bands))
        if likeness > _SYLLABLES_ALIKE:
            self._rough_lag = lag
        return likeness > _SYLLABLES_ALIKE


def _power(samples: Samples) -> float:
    return float(np.dot(samples, samples)) / len(samples)


def _rolled(recent: Samples, block: Samples) -> Samples:
    return np.concatenate([recent[len(block) :], block])


def _pcm(samples: Samples) -> bytearray:
    return bytearray((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
