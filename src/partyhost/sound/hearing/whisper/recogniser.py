"""Hears with Whisper: a free reading first, then "was this said?" of whatever is awaited and like it."""

from partyhost.awaited import Expected
from partyhost.sound.hearing.recogniser import Heard, Speech
from partyhost.sound.hearing.whisper.contest import Contest
from partyhost.sound.hearing.whisper.hesitations import Hesitations
from partyhost.sound.hearing.whisper.inquiry import Inquiry
from partyhost.sound.hearing.whisper.proposals import Proposal, Proposer
from partyhost.sound.hearing.whisper.tries import DOUBT, Tries
from partyhost.sound.hearing.whisper.verdict import Verdict
from partyhost.sound.worker import Worker

_WORTH_A_SCORE = -5.0  # the prize's lead with the speller, which costs next to nothing
_WORTH_A_READING = 1.0  # the prize's gain; a glance that finds less stops there
_CLEAR_WIN = 1.5  # log odds over the bar, to be taken before the speech has surely ended


class WhisperRecogniser:
    def __init__(self, worker: Worker, model: str) -> None:
        self._verdict = Verdict.of(model, worker.call("is_taught"))
        self._inquiry = Inquiry(worker)
        self._tries, self._hesitations = Tries(), Hesitations()
        self._proposer: Proposer | None = None

    def follow(self, speech: Speech, expected: Expected) -> None:
        """Whisper needs the whole utterance, but what it expects of no sound can be worked out now."""
        self._inquiry.rest()  # after a win by a glance, whose ding could not wait for it
        self._inquiry.prepare(self._proposer_for(expected).usual)

    def glance(self, speech: Speech, expected: Expected) -> Heard | None:
        proposer = self._proposer_for(expected)
        contest = self._for_the_prize(speech, proposer) if proposer.prize_is_unmistakable else None
        best, margin = contest.best() if contest else (None, 0.0)
        if not contest or not best or margin < _CLEAR_WIN:
            self._inquiry.rest()
            return None
        heard = _heard(best, contest)
        drops_words = heard.plain is not None and not best.before
        return None if drops_words and expected.names else heard  # one of them may say whose guess it is

    def recognise(self, speech: Speech, expected: Expected) -> Heard:
        proposer = self._proposer_for(expected)
        self._inquiry.listen(speech)
        contest = Contest(self._inquiry, proposer, self._verdict, speech.seconds)
        contest.try_all()
        best, margin = contest.best()
        if best and margin >= 0 and contest.has_a_lookalike(best):
            margin = -DOUBT / 3  # worth a second question, and enough if it is said again
        unclaimed = Heard(contest.reading.text) if contest.reading_may_stand() else Heard()
        if margin < 0 and (whole := self._with_earlier_pieces(speech, proposer)) and whole.best()[1] > margin:
            contest, (best, margin) = whole, whole.best()
        self._inquiry.rest()
        if best and not speech.raised:
            margin = self._tries.add_up(best.key, expected.topic, speech, margin)
        if best and margin >= 0:
            self._hesitations.forget()
            return _heard(best, contest)
        if best and margin > -DOUBT and expected.stakes(best.key).ask_again:
            return Heard(contest.reading.text, doubtful=True)
        return unclaimed

    def _with_earlier_pieces(self, speech: Speech, proposer: Proposer) -> Contest | None:
        whole = self._hesitations.joined(speech, proposer.expected.topic, proposer.slowest_prize)
        return self._for_the_prize(whole, proposer) if whole else None

    def _for_the_prize(self, speech: Speech, proposer: Proposer) -> Contest | None:
        """None, at little cost, unless the sound is somewhat like the prize."""
        if not proposer.prize("", speech.seconds):
            return None
        self._inquiry.listen(speech)
        if not any(self._may_be_said(proposal, proposer) for proposal in proposer.usual):
            return None
        contest = Contest(self._inquiry, proposer, self._verdict, speech.seconds)
        contest.try_prize()
        best, _ = contest.best()
        return contest if best and best.key == proposer.expected.prize else None

    def _may_be_said(self, proposal: Proposal, proposer: Proposer) -> bool:
        lead = self._inquiry.spelling(proposal, proposer.pronunciations(proposal)).lead
        return lead > _WORTH_A_SCORE and self._inquiry.gain(proposal) > _WORTH_A_READING

    def _proposer_for(self, expected: Expected) -> Proposer:
        if not self._proposer or self._proposer.expected is not expected:
            self._proposer = Proposer(expected)
        return self._proposer


def _heard(winner: Proposal, contest: Contest) -> Heard:
    """A reading that means the same is kept: its other words may say who spoke."""
    text = contest.reading.text
    return Heard(text) if winner.key == contest.meant else Heard(winner.text, plain=text)
