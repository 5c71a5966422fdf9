"""Hears with Whisper: a free reading first, then "was this said?" of whatever is awaited and like it."""

from partyhost.awaited import Expected
from partyhost.sound.hearing.recogniser import Heard, Speech
from partyhost.sound.hearing.whisper.contest import Contest
from partyhost.sound.hearing.whisper.hesitations import Hesitations
from partyhost.sound.hearing.whisper.inquiry import Inquiry
from partyhost.sound.hearing.whisper.proposals import Proposal
from partyhost.sound.hearing.whisper.proposer import Proposer
from partyhost.sound.hearing.whisper.tries import DOUBT, Tries
from partyhost.sound.hearing.whisper.verdict import Verdict
from partyhost.sound.worker import Worker

_WORTH_A_SCORE = -5.0  # the prize's lead with the speller, which costs next to nothing
_WORTH_A_READING = 1.0  # the prize's gain; a glance that finds less stops there
_NEAR_MISS = 1.0  # log odds under the bar
_CLEAR_WIN = 1.5  # log odds over the bar, to be taken before the speech has surely ended


def rereads(model: str, is_taught: bool) -> bool:
    """A slow machine has no time for it, and an untaught model no weights to judge it by."""
    return is_taught and model != "whisper-tiny"


class WhisperRecogniser:
    def __init__(self, worker: Worker, model: str) -> None:
        self._inquiry = Inquiry(worker)
        self._verdict = Verdict.of(model, self._inquiry.has_a_speller)
        self._rereads = rereads(model, self._inquiry.has_a_speller)
        self._tries, self._hesitations = Tries(), Hesitations()
        self._proposer: Proposer | None = None

    def follow(self, speech: Speech, expected: Expected) -> None:
        """Whisper needs the whole utterance, but what it expects of no sound can be worked out now."""
        self._inquiry.rest()  # after a win by a glance, whose ding could not wait for it
        self._inquiry.prepare(self._proposer_for(expected).usual)

    def glance(self, speech: Speech, expected: Expected) -> Heard | None:
        proposer = self._proposer_for(expected)
        is_likely = proposer.prize_is_unmistakable and self._is_like_the_prize(speech, proposer)
        heard = self._clear_win(speech, proposer) if is_likely else None
        if not heard:
            self._inquiry.rest()
        return heard

    def recognise(self, speech: Speech, expected: Expected) -> Heard:
        proposer = self._proposer_for(expected)
        self._inquiry.listen(speech)
        contest = Contest(self._inquiry, proposer, self._verdict, speech.seconds)
        contest.try_all()
        if self._rereads and not (speech.raised or speech.continued):
            contest.try_rereadings()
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
        if best and margin > -_worth_asking_about(best, expected, bool(unclaimed.text and contest.meant)):
            return Heard(contest.reading.text, doubtful=True)
        return unclaimed

    def _with_earlier_pieces(self, speech: Speech, proposer: Proposer) -> Contest | None:
        whole = self._hesitations.joined(speech, proposer.expected.topic, proposer.slowest_prize)
        if whole and self._is_like_the_prize(whole, proposer):
            return self._for_the_prize(whole, proposer)
        return None

    def _clear_win(self, speech: Speech, proposer: Proposer) -> Heard | None:
        """The reading takes time, so it is made only if the title alone will not do."""
        if self._inquiry.has_a_speller:  # nothing else can tell, unread, that the title was alone
            contest, best = self._clearly_won(speech, proposer, unread=True)
            if contest and best and not contest.leaves_words_out(best):
                return Heard(best.text)
        contest, best = self._clearly_won(speech, proposer, unread=False)
        if not contest or not best:
            return None
        heard = _heard(best, contest)
        drops_words = heard.plain is not None and not best.before and contest.leaves_words_out(best)
        return None if drops_words and proposer.expected.names else heard  # one may say whose guess it is

    def _clearly_won(
        self, speech: Speech, proposer: Proposer, *, unread: bool
    ) -> tuple[Contest | None, Proposal | None]:
        contest = self._for_the_prize(speech, proposer, unread=unread)
        best, margin = contest.best() if contest else (None, 0.0)
        return contest, best if margin >= _CLEAR_WIN else None

    def _is_like_the_prize(self, speech: Speech, proposer: Proposer) -> bool:
        """At little cost."""
        if not proposer.prize("", speech.seconds):
            return False
        self._inquiry.listen(speech)
        return any(self._may_be_said(proposal, proposer) for proposal in proposer.usual)

    def _for_the_prize(self, speech: Speech, proposer: Proposer, *, unread: bool = False) -> Contest | None:
        """None unless the prize leads."""
        contest = Contest(self._inquiry, proposer, self._verdict, speech.seconds, unread=unread)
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


def _worth_asking_about(proposal: Proposal, expected: Expected, reading_makes_sense: bool) -> float:
    """How far under its bar. What nobody asked for is more often chatter, unless it names the host."""
    if expected.stakes(proposal.key).ask_again:
        return DOUBT
    if reading_makes_sense:
        return 0
    return DOUBT if expected.host_name in proposal.text else _NEAR_MISS


def _heard(winner: Proposal, contest: Contest) -> Heard:
    """A reading that means the same is kept: its other words may say who spoke."""
    text = contest.reading.text
    return Heard(text) if winner.key == contest.meant else Heard(winner.text, plain=text)
