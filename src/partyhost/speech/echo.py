"""Takes the host's own voice out of what the microphone hears, or withholds the sound when it cannot."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from partyhost.speech.echo_likeness import LONGEST_LAG, Bands, bands, syllable_match, waveform_match
from partyhost.speech.echo_path import BLOCK, EchoPath
from partyhost.speech.echo_residue import Residue, power_of
from partyhost.speech.recogniser import Samples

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
_CONVERGED = 0.05  # of its power, all told: the filter plainly works


@dataclass(slots=True)
class _Held:
    samples: Samples
    quieted: Samples


class EchoCanceller:
    """Positions count the blocks given to `clean`."""

    def __init__(self) -> None:
        self.position = 0
        self.failing = False  # so it listens only between the host's lines
        self._residue = Residue()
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
        self._powers: deque[float] = deque(maxlen=_LAGS)
        self._held: deque[_Held] = deque()
        self._player_at = -_SYLLABLE_SPAN
        self._unproven = _FIRST_PROOF
        self._leaked = self._ringing = False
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
        return bool(players.sum() < np.clip(len(players) / 5, min(4, len(players)), 10))

    def clean(self, heard: Samples, played: Samples) -> list[Samples | None]:
        """A block from each side in; out, the blocks that are ready, with None for one that is withheld."""
        self.position += 1
        self._sounding.append(power_of(played) > _AUDIBLE)
        self._played, self._heard = _rolled(self._played, played), _rolled(self._heard, heard)
        self._played_bands.append(bands(played))
        self._powers.append(power_of(heard))
        if self._path and self._echoing(_REVERBERATION):
            rest = self._cancel(self._path, heard)
        else:
            rest = heard
            self._players[self.position % _REMEMBERED] = True
            self._held.append(_Held(heard, heard))
            if not self._echoing(_REVERBERATION) or self.trusted:
                self._residue.hear_room(heard)
            if self._path:
                self._path.idle()
        self._rest = _rolled(self._rest, rest)
        self._heard_bands.append(bands(heard))
        self._rest_bands.append(self._heard_bands[-1] if rest is heard else bands(rest))
        if self.position % _CHECK_EVERY == 0 and any(self._sounding):
            self._check()
        if not self.trusted and self._too_soon(heard):
            if not self._leaked:  # there may be no echo at all, and then these blocks count
                return []
            self._disown(len(self._held) - 1)
            return [None for _ in self._release(0)]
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
            self._ringing = self._echoing(_REVERBERATION) and power_of(heard) < max(self._powers) / 100
        return self._ringing

    def _cancel(self, path: EchoPath, heard: Samples) -> Samples:
        echo = path.echo_in(heard, self._played)
        rest = heard - echo
        player_is_on = self.position - self._player_at <= _AFTER_PLAYER
        verdict = self._residue.judge(heard, echo, path.aligned(self._played, BLOCK), player_is_on)
        if verdict.may_be_player:
            self._player_at = self.position
        self._held.append(_Held(rest, self._residue.sunk(rest)))
        self._players[self.position % _REMEMBERED] = verdict.is_player
        return rest

    def _release(self, keep: int) -> list[Samples | None]:
        player = self.position - self._player_at <= _AFTER_PLAYER + _BEFORE_PLAYER
        ready = [self._held.popleft() for _ in range(len(self._held) - keep)]
        return [held.samples if player else held.quieted for held in ready]

    def _check(self) -> None:
        span = _WAVEFORM_SPAN if self._waveform_leaks() else _SYLLABLE_SPAN if self._syllables_leak() else 0
        if span:
            self._disown(span + _WAVEFORM_SPAN)
            self._leaked, self._unproven = True, span + _CHECK_EVERY
        elif self._path and power_of(self._rest) < _CONVERGED * power_of(self._heard):
            self._unproven = 0
        elif self._echoing(1):
            self._unproven = max(0, self._unproven - _CHECK_EVERY)
        else:
            return
        self._checks.append(bool(span))
        if len(self._checks) > _HISTORY // 2:
            self.failing = sum(self._checks) > (0.05 if self.failing else 0.4) * len(self._checks)

    def _waveform_leaks(self) -> bool:
        _, likeness = waveform_match(self._rest, self._played)
        share = likeness**2 * power_of(self._rest) / (power_of(self._heard) + 1e-20)
        if likeness < _WAVEFORMS_ALIKE or share < _TRACE:
            return False
        if likeness > 2 * _WAVEFORMS_ALIKE:
            self._disown(_WAVEFORM_SPAN)
        self._find_path()
        return share > _LEAK or not self.trusted and share > _LEAK / 4 or not self._path

    def _find_path(self) -> None:
        lag, likeness = waveform_match(self._heard, self._played)
        source = self._played[-lag - len(self._heard) :][: len(self._heard)]
        gain = min(30.0, float(np.sqrt(power_of(self._heard) / (power_of(source) + _AUDIBLE))))
        if likeness < _WAVEFORMS_ALIKE:
            if power_of(self._rest) > 2 * power_of(
                self._heard
            ):  # the echo is gone, and the filter makes one up
                self._path = None
        elif self._path:
            self._path.relearn(lag, gain, _WAVEFORM_SPAN // 2)
        else:
            self._path = EchoPath(
                lag, gain, float(np.dot(self._heard, source) / (np.dot(source, source) + 1e-9))
            )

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


def _rolled(recent: Samples, block: Samples) -> Samples:
    return np.concatenate([recent[len(block) :], block])
