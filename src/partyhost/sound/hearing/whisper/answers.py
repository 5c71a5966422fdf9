"""Of all the answers but the prize, the few that a sound may be as a whole."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from partyhost.awaited import Expected
from partyhost.language.text import capital
from partyhost.sound.hearing.whisper.proposals import ENDING, Proposal, likeness, may_be_all
from partyhost.sound.hearing.whisper.speller import Fit
from partyhost.sound.hearing.whisper.wordings import wordings

# Each test takes time, so a phrase needs some promise: how well it suits the sound, how awaited it is,
# and its likeness to the reading, all as log odds.
_PROMISING = 0.0
_PER_NAT = 12  # of likeness
_MOST_PHRASES = 24  # of one answer; the rarer ones are left to the wordings
_MOST_ADDRESSED = 2  # of those, also tried after the host's name
_LONGEST_WORDING = 3.0  # seconds

Promises = Callable[[Sequence[str], str], Sequence[Fit]]


class _Choice(NamedTuple):
    proposal: Proposal
    prior: float  # log odds


class Answers:
    def __init__(self, expected: Expected) -> None:
        self._expected, self._language = expected, expected.language

    def that_suit(
        self, reading: str, seconds: float, promises: Promises
    ) -> tuple[list[Proposal], list[Proposal]]:
        """In their usual phrases, and in other wordings. The most promising answer comes first in each."""
        whole = [
            one for one in self._choices if may_be_all(one.proposal.phrase, self._language, reading, seconds)
        ]
        is_short = seconds < _LONGEST_WORDING
        tried = self._choices if is_short else whole
        suited = dict(
            zip(tried, promises([one.proposal.phrase for one in tried], self._language), strict=True)
        )
        usual = self._in_usual_phrases(reading, {one: suited[one] for one in whole})
        return usual, list(self._in_other_wordings(suited, promises)) if is_short else []

    def _in_usual_phrases(self, reading: str, suited: Mapping[_Choice, Fit]) -> list[Proposal]:
        ranked = [
            (likeness(proposal.phrase, reading, self._language) / _PER_NAT + fit.alone + prior, proposal)
            for (proposal, prior), fit in suited.items()
        ]
        best: dict[str, Proposal] = {}
        for promise, proposal in sorted(ranked, key=lambda pair: -pair[0]):
            if promise > _PROMISING:
                best.setdefault(proposal.key, proposal)
        opposed = [proposal for _, proposal in ranked if proposal.key in self._opposed and not proposal.rank]
        return [*opposed, *best.values()]

    def _in_other_wordings(self, suited: Mapping[_Choice, Fit], promises: Promises) -> Iterator[Proposal]:
        """Of each answer the best, where that suits the sound better than its usual phrases do."""
        to_beat: dict[str, float] = {}
        for (proposal, _), fit in suited.items():
            to_beat[proposal.key] = max(to_beat.get(proposal.key, _PROMISING), fit.alone)
        spotted = ((fit.somewhere + prior, proposal.key) for (proposal, prior), fit in suited.items())
        for odds, wording in wordings(self._expected, spotted, lambda texts: promises(texts, self._language)):
            if odds > to_beat[wording.key]:
                to_beat[wording.key] = math.inf
                yield Proposal(wording.key, capital(wording.text), self._language, is_improvised=True)

    @cached_property
    def _choices(self) -> list[_Choice]:
        expected, choices = self._expected, []
        names = [(expected.understand(name), (name,)) for name in (*expected.names, expected.host_name)]
        for key, phrases in (*expected.answers.items(), *names):
            if key in ("", expected.prize) or expected.stakes(key).catch_all:
                continue
            for place, phrase in enumerate(phrases[:_MOST_PHRASES]):
                proposal = Proposal(key, capital(phrase.rstrip(ENDING)), self._language, rank=place)
                prior = math.log(expected.stakes(key).awaited / (1 + place))
                choices.append(_Choice(proposal, prior))
                if place < _MOST_ADDRESSED and expected.host_name not in phrase:
                    addressed = f"{expected.host_name}, {phrase.rstrip(ENDING)}"
                    choices.append(
                        _Choice(Proposal(key, addressed, self._language, rank=place + 1), prior - 1)
                    )
        return choices

    @cached_property
    def _opposed(self) -> list[str]:
        """Two answers that are asked for and dear to mistake are both tested, however garbled the reading."""
        expected, stakes = self._expected, self._expected.stakes
        grave = [key for key in expected.answers if stakes(key).is_grave and key != expected.prize]
        return sorted(grave, key=lambda key: stakes(key).bar)[:2]
