"""The listening half of the core: the microphone and what was played go in, and utterances come out."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from partyhost.awaited import Expected
from partyhost.messages import Event, Notice, Post, Utterance
from partyhost.sound.echo.canceller import EchoCanceller
from partyhost.sound.echo.pairing import Pairing
from partyhost.sound.echo.path import BLOCK
from partyhost.sound.hearing.listener import Listener
from partyhost.sound.hearing.recogniser import RATE, Recogniser, Samples
from partyhost.sound.levels import Levels, Loudness
from partyhost.sound.task import Task

_MICROPHONE_GONE = 1.0  # seconds without a block, after which a word that was under way is over


@dataclass(frozen=True, slots=True)
class Soundings:
    loudness: Loudness
    echo_ms: int | None  # None: the microphone does not hear the host
    barge_in: bool  # whether players can talk over the host; known after some seconds of speech


class Ears:
    """Sound is mono at RATE, in pieces of any length, each stamped with the time of its last sample."""

    def __init__(self, post: Post, recogniser: Recogniser) -> None:
        self._post = post
        self.canceller = EchoCanceller()
        self._levels = Levels()
        self._pairing = Pairing()
        self._listener = Listener(self._post_in_time, recogniser, self.canceller.was_echo)
        self._is_listening = self._has_told_of_echo = False

    @property
    def is_at_rest(self) -> bool:
        """Nobody is speaking, nor the host, so nothing is lost if sound comes in larger pieces."""
        return self._listener.is_at_rest and self.canceller.is_at_rest

    def listen(self, expected: Expected) -> None:
        """Speech that begins from now on answers this."""
        self._listener.listen(expected, self.canceller.position)
        self._is_listening = True

    def played(self, samples: Samples, when: float) -> None:
        self._pairing.played(samples, when)
        self._go_on()
        if self._pairing.microphone_silent_for > _MICROPHONE_GONE:
            self.end()

    def heard(self, samples: Samples, when: float) -> None:
        self._pairing.heard(samples, when)
        self._go_on()

    def learn_room(self, samples: Samples) -> None:
        """For a recording, which has no past: take the room's level from this sound."""
        self._listener.learn_room(samples)

    def end(self) -> None:
        """The sound stops here, so what was being said is over."""
        self._listener.gap(0)

    def soundings(self, seconds: float) -> Soundings:
        """Of the microphone's last so many."""
        lag = self.canceller.lag
        echo_ms = None if lag is None else lag * 1000 // RATE
        return Soundings(self._levels.over(seconds), echo_ms, self.canceller.trusted)

    def next_task(self) -> Task[Any] | None:
        return self._listener.next_task()

    def _go_on(self) -> None:
        cleaned: list[Samples | None] = []
        for pair in self._pairing.pairs():
            if pair.heard is not None:
                self._levels.measure(pair.heard)
                if self._is_listening and self._levels.has_just_proved_dead():
                    self._post(Notice("microphone_silent"))
            cleaned += self.canceller.clean(pair)
        # Together, as a run of blocks costs the listener little more than one.
        for is_withheld, run in groupby(cleaned, lambda block: block is None):
            if is_withheld:
                self._listener.gap(BLOCK * len(list(run)))
            else:
                self._listener.hear(np.concatenate(list(run)))
        if self.canceller.failing and not self._has_told_of_echo:
            self._has_told_of_echo = True
            self._post(Notice("echo_take_turns"))

    def _post_in_time(self, event: Event) -> None:
        """The listener's times count from the first sample."""
        if isinstance(event, Utterance):
            began, ended = (self._pairing.time_of(round(at * RATE)) for at in (event.began, event.ended))
            event = replace(event, began=began, ended=ended)
        self._post(event)
