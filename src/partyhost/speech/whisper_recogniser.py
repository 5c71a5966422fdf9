"""Hears with Whisper: a free reading first, then "was this said?" of what the question expects."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from partyhost.messages import Expected
from partyhost.speech.recogniser import Heard, Speech
from partyhost.speech.whisper_evidence import Evidence, Reading, Scored, weigh
from partyhost.speech.whisper_proposals import CUES, Proposal, Proposer, sound_key
from partyhost.speech.worker import Worker

# A reading is taken as it stands if it is this likely (a log probability), and somebody surely spoke.
_SURE, _SURELY_SPEECH = -1.5, 0.5
_LEAST_GAIN = 4.0  # over the prior; less is what the model writes for any noise
# Log odds that a proposal needs. Fewer when someone was asked, more when it would overrule a known title.
_FOR_TITLE, _FOR_ASKED, _FOR_UNASKED, _OVER_RIVAL = -0.1, -1.5, 0.5, 2.0
_DOUBT = 1.0  # this much short of them, or ahead of another answer by less, the host asks again
# Likeness in sound (fuzz.ratio) that earns a test, each of which takes time.
_ALIKE, _ALIKE_WHEN_ASKED, _ALIKE_WHEN_HINTED = 55, 35, 80
_MOST_TESTS = 3
_LONGEST_VOTE = 1.0  # seconds of a lone yes or no
_VOTE_GAIN, _VOTE_LEAD = 2.8, 1.2
_LONGEST_HINTED = 4.0  # seconds
_REPEATED = re.compile(r"(\w.*?)[\s,.!?]+(?:\1[\s,.!?]*)+(.*)", re.IGNORECASE)


class WhisperRecogniser:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._prior = lru_cache(maxsize=1024)(lambda text, language: worker.call("prior", text, language))
        self._proposer: Proposer | None = None

    def follow(self, speech: Speech, expected: Expected) -> None:
        """Whisper needs the whole utterance."""

    def recognise(self, speech: Speech, expected: Expected) -> Heard:
        if not self._proposer or self._proposer.expected is not expected:
            self._proposer = Proposer(expected)
        self._worker.call("listen", speech.samples)
        return _Hearing(self._worker, self._prior, self._proposer, speech).verdict()


class _Hearing:
    """The work on one utterance, cheapest first."""

    def __init__(
        self, worker: Worker, prior: Callable[[str, str], Scored], proposer: Proposer, speech: Speech
    ) -> None:
        self._worker, self._prior, self._proposer, self._speech = worker, prior, proposer, speech
        self._expected = proposer.expected
        self._question, self._language = self._expected.question, self._expected.language
        self._reading = self._read("")
        self._meanings = set(self._expected.understand(self._reading.text))
        self._tested: dict[Proposal, Evidence] = {}

    def verdict(self) -> Heard:
        reading, means = self._reading, self._meanings - CUES
        if means and reading.likelihood > _SURE and reading.no_speech < _SURELY_SPEECH:
            return Heard(reading.text)
        if self._question.listening == "vote" and (vote := self._lone_vote()):
            return vote
        if means and self._is_real():
            return Heard(reading.text)
        self._propose(reading.text, _ALIKE_WHEN_ASKED if self._question.direct else _ALIKE)
        if not self._winner() and self._speech.seconds < _LONGEST_HINTED:
            self._propose(self._read(self._proposer.hint).text, _ALIKE_WHEN_HINTED)
        if winner := self._winner():
            return Heard(winner.proposal.text, plain=reading.text)
        if "wrong" not in self._meanings and any(
            self._margin(one) > -_DOUBT for one in self._tested.values()
        ):
            return Heard(reading.text, doubtful=True)
        return Heard(reading.text) if not self._meanings or self._is_real() else Heard()

    def _read(self, hint: str) -> Reading:
        reading = Reading(*self._worker.call("read", self._language, hint))
        repeated = _REPEATED.fullmatch(reading.text)
        if (
            repeated
            and repeated[1].lower().startswith(repeated[2].lower())
            and self._stretch(reading.text) < 0.7
        ):
            return replace(
                reading, text=f"{repeated[1]}."
            )  # the model stutters: there was no time for all that
        return reading

    def _is_real(self) -> bool:
        """Whether the reading comes from the sound, and not from the model's habits."""
        return self._test(Proposal("", self._reading.text.rstrip(" .,!?…"))).gain >= self._least_gain()

    def _lone_vote(self) -> Heard | None:
        """Yes and no, head to head. A flipped vote is worse than a second question."""
        if self._speech.seconds > _LONGEST_VOTE:
            return None
        votes = [Proposal(vote, self._expected.answers[vote][0].capitalize()) for vote in ("yes", "no")]
        behind, ahead = sorted(map(self._evidence, votes), key=lambda evidence: evidence.gain)
        text, is_clear = self._reading.text, ahead.gain - behind.gain >= _VOTE_LEAD
        if self._meanings & {"yes", "no"}:
            other = behind if ahead.proposal.answer in self._meanings else ahead
            if other.gain >= _VOTE_GAIN - 1 and (other is ahead or not is_clear):
                return Heard(text, doubtful=True)
        if ahead.gain < _VOTE_GAIN + self._least_gain() - _LEAST_GAIN:
            return None
        if ahead.proposal.answer in self._meanings:
            return Heard(text)
        return Heard(ahead.proposal.text, plain=text) if is_clear else Heard(text, doubtful=True)

    def _propose(self, text: str, alike: float) -> None:
        proposer = self._proposer
        for title in proposer.titles(text):
            if self._fits(title):
                self._test(title)
        if self._winner():
            return
        others = [*proposer.mendings(text, alike), *filter(self._fits, proposer.phrases(text, alike))]
        others.sort(key=lambda proposal: -proposal.likeness)
        for proposal in self._first_of_each(proposer.meaningful(others)):
            self._test(proposal)

    def _first_of_each(self, proposals: Iterable[Proposal]) -> Iterable[Proposal]:
        return islice(proposals, _MOST_TESTS)

    def _fits(self, proposal: Proposal) -> bool:
        return 0.3 < self._stretch(proposal.text) < 3

    def _test(self, proposal: Proposal) -> Evidence:
        proposal = replace(proposal, likeness=0)
        if proposal not in self._tested:
            self._tested[proposal] = self._evidence(proposal)
        return self._tested[proposal]

    def _evidence(self, proposal: Proposal) -> Evidence:
        """The model may know a title with its capitals or without."""
        spellings = [proposal]
        if proposal.answer == "correct":
            plain = re.sub(r"\bi\b", "I", proposal.phrase.lower())
            spellings.append(
                replace(proposal, phrase=plain if proposal.before else plain[:1].upper() + plain[1:])
            )
        scored = [
            (one, self._worker.call("score", one.text, self._language)) for one in dict.fromkeys(spellings)
        ]
        spelt, heard = max(scored, key=lambda pair: sum(chance for _, chance in pair[1]))
        prior = self._prior(spelt.text, self._language)
        return replace(
            weigh(spelt, heard, prior, self._reading, self._stretch(spelt.text)), proposal=proposal
        )

    def _winner(self) -> Evidence | None:
        ranked = sorted(self._tested.values(), key=self._margin, reverse=True)
        if not ranked or self._margin(best := ranked[0]) < 0:
            return None
        others = (one for one in ranked if one.proposal.answer not in (best.proposal.answer, "call"))
        return None if any(self._margin(one) > self._margin(best) - _DOUBT for one in others) else best

    def _margin(self, evidence: Evidence) -> float:
        """How far its odds are above those that it needs."""
        answer = evidence.proposal.answer
        if not answer or evidence.gain < self._least_gain():
            return -float("inf")
        needed = _FOR_TITLE if answer == "correct" else _FOR_ASKED if self._question.direct else _FOR_UNASKED
        return evidence.odds - needed - _OVER_RIVAL * ("wrong" in self._meanings)

    def _least_gain(self) -> float:
        return _LEAST_GAIN + 8 * max(0.0, self._reading.no_speech - 0.35)

    def _stretch(self, text: str) -> float:
        """The length of the speech, over the time that it takes to say this."""
        return (self._speech.seconds + 0.1) / (0.25 + 0.07 * len(sound_key(text, self._language)))
