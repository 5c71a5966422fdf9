"""The answers that one sound may be, tested cheapest first, and which of them is ahead."""

import math
from collections.abc import Iterable
from dataclasses import replace

from partyhost.sound.hearing.whisper.evidence import Evidence
from partyhost.sound.hearing.whisper.inquiry import Inquiry
from partyhost.sound.hearing.whisper.proposals import ENDING, Proposal, Proposer
from partyhost.sound.hearing.whisper.tries import DOUBT
from partyhost.sound.hearing.whisper.verdict import Verdict, log_odds

_SETTLED = 3.0  # log odds over the bar, at which more tests would only delay the reply
_OVER_A_LOOKALIKE = 2.5  # log probability; the model's liking for the usual answer is worth about this
_LEAST_GAIN = 0.8  # of a catch-all's reading; less is what the model writes for any noise


class Contest:
    def __init__(self, inquiry: Inquiry, proposer: Proposer, verdict: Verdict, seconds: float) -> None:
        self._inquiry, self._proposer, self._verdict, self._seconds = inquiry, proposer, verdict, seconds
        self._expected = proposer.expected
        self.reading = inquiry.reading(self._expected)
        self.meant = self._expected.understand(self.reading.text)
        self.tested: dict[Proposal, Evidence] = {}
        self._own = Proposal(self.meant, self.reading.text.rstrip(ENDING), self._expected.language)
        self._own_competes = bool(self.meant) and not self._expected.stakes(self.meant).catch_all

    def try_prize(self) -> None:
        proposer, text, prize = self._proposer, self.reading.text, self._expected.prize
        forms = proposer.prize(text, self._seconds)
        self._test([self._own] if self._own_competes else [])
        self._test_until_settled(spelt for form in forms for spelt in proposer.spellings(form))
        leader = self._leaders().get(prize)
        # Rivals matter only to a prize that might win, and that was not read letter for letter.
        if leader and leader != self._own and self._margin(prize) > -DOUBT:
            self._test(proposer.rivals(leader, text))

    def try_all(self) -> None:
        if self._expected.prize:
            self.try_prize()
        elif self._own_competes:
            self._test([self._own])
        if not self._is_settled():
            self._test(self._proposer.others(self.reading.text, self._seconds, self._inquiry.promises))

    def best(self) -> tuple[Proposal | None, float]:
        """The answer that is furthest over its bar, or least under it, and by how much."""
        answers = [proposal for proposal in self._leaders().values() if proposal.key]
        best = max(answers, key=lambda proposal: self._margin(proposal.key), default=None)
        return best, self._margin(best.key) if best else -math.inf

    def has_a_lookalike(self, proposal: Proposal) -> bool:
        """Whether a lone word fits hardly better than one that rhymes. In noise it always would."""
        if " " in proposal.text or not self._inquiry.is_quiet:
            return False
        enough = self._inquiry.likelihood(proposal) - _OVER_A_LOOKALIKE
        words = self._expected.lookalikes.get(proposal.key, ())
        return any(self._inquiry.likelihood(replace(proposal, phrase=word)) > enough for word in words)

    def reading_may_stand(self) -> bool:
        """When nothing has won: whether the reading is harmless, or a catch-all that somebody did say."""
        return not self.meant or (not self._own_competes and self._inquiry.gain(self._own) > _LEAST_GAIN)

    def _test(self, proposals: Iterable[Proposal]) -> None:
        for proposal in proposals:
            ways = self._proposer.pronunciations(proposal)
            is_sought = self._proposer.is_sought(proposal)
            self.tested[proposal] = self._inquiry.weigh(proposal, ways, self.reading, is_sought)

    def _test_until_settled(self, proposals: Iterable[Proposal]) -> None:
        for proposal in proposals:
            if not self._is_settled():
                self._test([proposal])

    def _is_settled(self) -> bool:
        return self.best()[1] > _SETTLED

    def _leaders(self) -> dict[str, Proposal]:
        """Of the proposals with one key, the one that fits best."""
        return {proposal.key: proposal for proposal in sorted(self.tested, key=self._score)}

    def _margin(self, key: str) -> float:
        scores = {other: self._score(proposal) for other, proposal in self._leaders().items()}
        return log_odds(key, scores) - self._expected.stakes(key).bar

    def _score(self, proposal: Proposal) -> float:
        return self._verdict.score(self.tested[proposal])
