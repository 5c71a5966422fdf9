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
_WAVEFORMS_ALIKE, _SYLLABLES_ALIKE = 0.22, 0.47  # two unrelated voices reach 0.14 and 0.42
_REVERBERATION = 24
_FADED = 10  # when what rings on is too faint to be words
_BEFORE_PLAYER, _AFTER_PLAYER = 4, 15
_FIRST_PROOF = 75  # of the host's sound with no leak, before anything is let through
_HISTORY = 200  # checks by which cancelling is judged: twenty seconds of speech
_REMEMBERED = 3000
_AUDIBLE = 1e-7
_TRACE, _LEAK = 0.003, 0.04  # shares of the microphone's power that are echo after the filter
_FAINT = 0.002  # of the host's loudness: under it, a sound is taken for the last of the echo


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
        self._rough_lags: deque[int] = deque(maxlen=15)
        self._played = np.zeros(LONGEST_LAG + _WAVEFORM_SPAN * BLOCK, np.float32)
        self._heard = np.zeros(_WAVEFORM_SPAN * BLOCK, np.float32)
        self._rest = self._heard.copy()  # what the filter left of it
        self._sounding = deque([False] * (_LAGS + _REVERBERATION), _LAGS + _REVERBERATION)
        silence = bands(self._heard[:BLOCK])
        self._played_bands: deque[Bands] = deque([silence] * (_LAGS + _SYLLABLE_SPAN), _LAGS + _SYLLABLE_SPAN)
        self._heard_bands: deque[Bands] = deque([silence] * _SYLLABLE_SPAN, _SYLLABLE_SPAN)
        self._rest_bands = self._heard_bands.copy()
        self._powers: deque[float] = deque(maxlen=250)
        self._residues: deque[float] = deque([1.0], 150)
        self._echo_power = 0.0
        self._loudness = 0.0  # of the host's louder syllables, at the microphone
        self._held: deque[_Held] = deque()
        self._player_at = -_SYLLABLE_SPAN
        self._unproven = _FIRST_PROOF
        self._ringing = False
        self._checks: deque[bool] = deque(maxlen=_HISTORY)
        self._players = np.ones(_REMEMBERED, bool)  # by position: whether the sound was not the host's

    @property
    def lag(self) -> int | None:
        """In samples. None while the microphone has not heard the host."""
        if self._path:
            return round(self._path.lag)
        return sorted(self._rough_lags)[len(self._rough_lags) // 2] if len(self._rough_lags) > 10 else None

    @property
    def trusted(self) -> bool:
        return not self._unproven and not self.failing

    def was_echo(self, first: int, last: int) -> bool:
        """Whether what got through between these positions has since turned out to be the host."""
        players = self._players[np.arange(first, min(last, self.position) + 1) % _REMEMBERED]
        return bool(players.sum() < min(4, len(players)))

    def clean(self, heard: Samples, played: Samples) -> list[Samples | None]:
        """A block from each side in; out, the blocks that are ready, with None for one that is withheld."""
        self.position += 1
        self._sounding.append(_power(played) > _AUDIBLE)
        self._played, self._heard = _rolled(self._played, played), _rolled(self._heard, heard)
        self._played_bands.append(bands(played))
        if self._path and self._echoing(_REVERBERATION):
            rest = self._cancel(self._path, heard)
        else:
            rest = heard
            self._players[self.position % _REMEMBERED] = True
            self._held.append(_Held(heard, heard))
            self._powers.append(_power(heard))
            if self._path:
                self._path.idle()
        self._rest = _rolled(self._rest, rest)
        self._heard_bands.append(bands(heard))
        self._rest_bands.append(self._heard_bands[-1] if rest is heard else bands(rest))
        if self.position % _CHECK_EVERY == 0 and any(self._sounding):
            self._check()
        if not self.trusted and self._too_soon(heard):
            self._held.clear()
            self._disown(0)
            return [None]
        return self._release(_BEFORE_PLAYER if rest is not heard else 0)

    def _echoing(self, tail: int) -> bool:
        """Whether the host's sound may be reaching the microphone now."""
        sounding, lag = list(self._sounding)[::-1], self.lag
        return any(sounding if lag is None else sounding[max(0, lag // BLOCK - 2) : lag // BLOCK + tail])

    def _too_soon(self, heard: Samples) -> bool:
        """With no cancelling to rely on: the host is heard, or rings on and no player has begun."""
        if self._echoing(_FADED):
            self._ringing = True
        elif self._ringing:
            self._ringing = self._echoing(_REVERBERATION) and _power(heard) < max(self._powers) / 100
        return self._ringing

    def _cancel(self, path: EchoPath, heard: Samples) -> Samples:
        echo = path.echo_in(heard, self._played)
        rest = heard - echo
        power = _power(rest)
        self._powers.append(power)
        room = sorted(self._powers)[len(self._powers) // 4]
        self._echo_power = max(_power(echo), 0.7 * self._echo_power)
        self._loudness = max(self._echo_power, 0.99 * self._loudness)
        if _power(echo) > 4 * room + 1e-10:
            self._residues.append(max(0.0, power - 2 * room) / self._echo_power)
        residue = self._echo_power * max(sorted(self._residues)[len(self._residues) // 3], 1e-4)
        left = self._webrtc.power_left(heard, path.aligned(self._played, BLOCK))
        least = 2 * room + 10 * residue + self._loudness * _FAINT
        goes_on = self.position - self._player_at <= _AFTER_PLAYER
        if power > least and (left > power / 10 or power > (4 if goes_on else 16) * least):
            self._player_at = self.position
        # Even a faint residue is words to a recogniser, so with no player it is sunk into the room's noise.
        quieted = rest * np.float32(min(1.0, np.sqrt(2 * room / (power + 1e-20))))
        self._held.append(_Held(rest, quieted))
        self._players[self.position % _REMEMBERED] = power > least + 5 * _FAINT * self._loudness
        return rest

    def _release(self, keep: int) -> list[Samples | None]:
        player = self.position - self._player_at <= _AFTER_PLAYER + _BEFORE_PLAYER
        ready = [self._held.popleft() for _ in range(len(self._held) - keep)]
        return [held.samples if player else held.quieted for held in ready]

    def _check(self) -> None:
        span = _WAVEFORM_SPAN if self._waveform_leaks() else _SYLLABLE_SPAN if self._syllables_leak() else 0
        if span:
            self._disown(span + _WAVEFORM_SPAN)
            self._unproven = max(self._unproven, span + _CHECK_EVERY)
        elif self._echoing(1):
            self._unproven = max(0, self._unproven - _CHECK_EVERY)
        else:
            return
        self._checks.append(bool(span))
        if len(self._checks) > _HISTORY // 2:
            self.failing = sum(self._checks) > (0.05 if self.failing else 0.4) * len(self._checks)

    def _waveform_leaks(self) -> bool:
        _, likeness = waveform_match(self._rest, self._played)
        share = likeness**2 * _power(self._rest) / (_power(self._heard) + 1e-20)
        if likeness < _WAVEFORMS_ALIKE or share < _TRACE:
            return False
        if likeness > 2 * _WAVEFORMS_ALIKE:
            self._disown(_WAVEFORM_SPAN)
        self._find_path()
        return share > _LEAK or not self.trusted and share > _LEAK / 4 or not self._path

    def _find_path(self) -> None:
        lag, likeness = waveform_match(self._heard, self._played)
        source = self._played[-lag - len(self._heard) :][: len(self._heard)]
        gain = min(30.0, float(np.sqrt(_power(self._heard) / (_power(source) + _AUDIBLE))))
        if likeness < _WAVEFORMS_ALIKE:
            if _power(self._rest) > 2 * _power(self._heard):  # the echo is gone, and the filter makes one up
                self._path = None
        elif self._path:
            self._path.relearn(lag, gain)
        else:
            self._path = EchoPath(lag, gain)

    def _syllables_leak(self) -> bool:
        rest, heard = np.array(self._rest_bands), np.array(self._heard_bands)
        if rest.sum() < heard.sum() / 4:  # the filter is at work, and its faint residue has syllables too
            return False
        lag, likeness = syllable_match(rest, np.array(self._played_bands))
        if likeness < (_SYLLABLES_ALIKE + 0.1 if self.trusted else _SYLLABLES_ALIKE):
            return False
        self._rough_lags.append(lag)
        return True

    def _disown(self, blocks: int) -> None:
        for position in range(self.position - blocks, self.position + 1):
            self._players[position % _REMEMBERED] = False


def _power(samples: Samples) -> float:
    return float(np.dot(samples, samples)) / len(samples)


def _rolled(recent: Samples, block: Samples) -> Samples:
    return np.concatenate([recent[len(block) :], block])


def _pcm(samples: Samples) -> bytearray:
    return bytearray((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
