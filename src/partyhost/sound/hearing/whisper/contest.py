"""The answers that one sound may be, tested cheapest first, and which of them is ahead."""

import math
from collections.abc import Iterable
from dataclasses import replace

from partyhost.sound.hearing.whisper.evidence import Evidence, Reading, Spelling
from partyhost.sound.hearing.whisper.inquiry import Inquiry
from partyhost.sound.hearing.whisper.proposals import ENDING, Proposal
from partyhost.sound.hearing.whisper.proposer import Proposer
from partyhost.sound.hearing.whisper.tries import DOUBT
from partyhost.sound.hearing.whisper.verdict import Verdict, log_odds

_UNREAD = Reading("", 0)  # as sure of other words as a reading can be, so no proposal gains by it
_RULED_OUT = 10.0  # log probability, by which the speller prefers the prize to a rival
_A_WORD = 6.0  # log probability; what it costs the speller to pass over the shortest name
_REREAD = (0.4, 4.0)  # seconds of speech
_SETTLED = 3.0  # log odds over the bar, at which more tests would only delay the reply
_OVER_A_LOOKALIKE = 2.5  # log probability; the model's liking for the usual answer is worth about this
_LEAST_GAIN = 0.8  # of a catch-all's reading; less is what the model writes for any noise


class Contest:
    def __init__(
        self, inquiry: Inquiry, proposer: Proposer, verdict: Verdict, seconds: float, *, unread: bool = False
    ) -> None:
        self._inquiry, self._proposer, self._verdict, self._seconds = inquiry, proposer, verdict, seconds
        self._expected = proposer.expected
        self.reading = _UNREAD if unread else inquiry.reading(self._expected)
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
            least = self._spelling(leader).text.alone - _RULED_OUT
            self._test(one for one in proposer.rivals(leader, text) if self._spelling(one).text.alone > least)

    def try_all(self) -> None:
        if self._expected.prize:
            self.try_prize()
        elif self._own_competes:
            self._test([self._own])
        if not self._is_settled():
            self._test(self._proposer.others(self.reading.text, self._seconds, self._inquiry.promises))

    def try_rereadings(self) -> None:
        """The dearest test, so only for what may be a request that no other has found."""
        may_be_one = self._expected.pace in ("race", "brisk") and _REREAD[0] < self._seconds < _REREAD[1]
        if may_be_one and self._lead() < 0:
            proposals = self._proposer.reread(self._inquiry.rereadings(self._expected))
            self._test(one for one in proposals if one not in self.tested)

    def best(self) -> tuple[Proposal | None, float]:
        """The answer that is furthest over its bar, or least under it, and by how much."""
        answers = [(proposal, self._margin(key)) for key, proposal in self._leaders().items() if key]
        won = [(one, margin) for one, margin in answers if margin >= 0 and not self._is_last_resort(one.key)]
        return max(won or answers, key=lambda pair: pair[1], default=(None, -math.inf))

    def has_a_lookalike(self, proposal: Proposal) -> bool:
        """Whether a lone word fits hardly better than one that rhymes. In noise it always would."""
        if " " in proposal.text or not self._inquiry.is_quiet:
            return False
        enough = self._inquiry.likelihood(proposal) - _OVER_A_LOOKALIKE
        words = self._expected.lookalikes.get(proposal.key, ())
        return any(self._inquiry.likelihood(replace(proposal, phrase=word)) > enough for word in words)

    def leaves_words_out(self, proposal: Proposal) -> bool:
        """Whether more may have been said than its text."""
        fit = self._spelling(proposal).text
        return not self._inquiry.has_a_speller or fit.somewhere - fit.alone > _A_WORD

    def reading_may_stand(self) -> bool:
        """When nothing has won: whether the reading is harmless, or a catch-all that somebody did say."""
        return not self.meant or (not self._own_competes and self._inquiry.gain(self._own) > _LEAST_GAIN)

    def _spelling(self, proposal: Proposal) -> Spelling:
        return self._inquiry.spelling(proposal, self._proposer.pronunciations(proposal))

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
        return self._lead() > _SETTLED

    def _lead(self) -> float:
        """The best answer's margin. A last resort has none: a real answer is still worth looking for."""
        best, margin = self.best()
        return margin if best and not self._is_last_resort(best.key) else -math.inf

    def _is_last_resort(self, key: str) -> bool:
        return self._expected.stakes(key).last_resort

    def _leaders(self) -> dict[str, Proposal]:
        """Of the proposals with one key, the one that fits best."""
        return {proposal.key: proposal for proposal in sorted(self.tested, key=self._score)}

    def _margin(self, key: str) -> float:
        scores = {
            other: self._score(proposal)
            for other, proposal in self._leaders().items()
            if other == key or not (self._is_last_resort(key) or self._is_last_resort(other))
        }
        return log_odds(key, scores) - self._expected.stakes(key).bar

    def _score(self, proposal: Proposal) -> float:
        return self._verdict.score(self.tested[proposal])
