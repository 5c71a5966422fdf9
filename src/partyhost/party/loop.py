"""The one loop. Speech, keys, taps and timers all become intents, and one thread answers them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from partyhost.dialogue import guidance
from partyhost.dialogue.plan import Plan
from partyhost.dialogue.wording import Say, say
from partyhost.floor import COMMANDS
from partyhost.messages import Closed, Event, Finished, Intent, Notice, Started, Talking, Tap, Utterance
from partyhost.party import preferences
from partyhost.party.evening import Evening
from partyhost.party.history import Mark
from partyhost.party.inbox import Inbox
from partyhost.party.match import Games, Match
from partyhost.party.preferences import Preferences
from partyhost.party.programme import Programme
from partyhost.party.reply import Reply
from partyhost.party.stage import Stage
from partyhost.ports import Display, Pages, Room
from partyhost.storage.settings import Settings

_TICK_SECONDS = 0.1
_CHALLENGE_WINDOW = 3.0
_TALK_EXTENDS_THE_WINDOW = 3.0
_AFTER_A_CALL = 8.0  # for this long after its name alone, the host is being spoken to
_BETWEEN_REACTIONS = 1.5
_CHANGE_OF_MIND = 2.0  # the longest pause in "yes... no, wait, no"


@dataclass(frozen=True, slots=True)
class _Overtaken:
    """The question before this one, for as long as speech can still change its answer."""

    asked: Utterance  # that question, and the spoken vote that closed it if there was one
    mark: Mark


class Party:
    def __init__(
        self,
        plan: Plan,
        games: Games,
        settings: Settings,
        room: Room,
        displays: Sequence[Display],
        pages: Pages,
        *,
        seed: int,
        always_on: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._room, self._displays, self._pages, self._clock = room, displays, pages, clock
        self.programme = Programme(plan, games, seed)
        self._evening = Evening(self.programme, settings.host_name, always_on, clock)
        self._preferences = Preferences(settings)
        self._stage = Stage(self._evening, self._preferences, room, displays, pages, clock, seed)
        self._announcer, self._timers = self._stage.announcer, self._stage.timers
        self._lost: set[str] = set()
        self._held: Intent | None = None
        self._overtaken: _Overtaken | None = None
        self._called = self._reacted = float("-inf")
        self._closed = False

    @property
    def is_over(self) -> bool:
        return self._closed or (self._evening.is_over and not self._announcer.is_speaking)

    def open(self, resumed: Match | None = None) -> None:
        self._present(self._evening.open(resumed))
        self.handle(None)

    def run(self, inbox: Inbox) -> None:
        while not self.is_over:
            self.handle(inbox.take(_TICK_SECONDS))

    def close(self) -> None:
        self._evening.close()

    def handle(self, event: Event | None) -> None:
        """None: only time has passed."""
        match event:
            case Started(line):
                self._announcer.started(line)
            case Finished(line):
                self._announcer.finished(line)
            case Closed():
                self._closed = True
            case _ if self._evening.is_over:
                pass
            case Utterance():
                self._hear(event)
            case Tap():
                self._tap(event)
            case Talking(active):
                self._timers.talk(active)
            case Notice():
                self._notice(event)
        if not self._closed and not self._evening.is_over:
            self._keep_time()
            self._stage.show(listening=self._room.live and not self._lost - {"speaker", "earbud"})

    def _hear(self, utterance: Utterance, by: str = "") -> None:
        self._timers.stir()
        question = utterance.question or self._stage.question
        called = self._clock() - self._called < _AFTER_A_CALL
        intent = self._stage.floor.interpret(utterance, question, called=called)
        if by and intent and intent.meaning not in ("correct", "again", "clue", "give_up"):
            intent = None
        if by:  # whatever is typed as a guess is one
            intent = replace(intent or Intent("wrong"), by=by, silent=True)
        is_late = question.topic != self._stage.question.topic
        if self._overtaken and (instead := self._second_thought(utterance, intent, is_late)):
            mark = self._overtaken.mark
            if reply := self.programme.play_instead(mark, instead):
                self._tell_heard(utterance, instead)
                self._present(reply)
                return
        if is_late and intent and intent.meaning not in (*COMMANDS, "call"):
            intent = None
        self._tell_heard(utterance, intent)
        mark = self.programme.history.mark()
        if not (intent and self._act(intent)):
            if utterance.typed and utterance.text.strip() and not by:
                self._ask_again()
        elif (
            intent.meaning in ("yes", "no") and not utterance.typed and mark.state is not self.programme.state
        ):
            self._overtaken = _Overtaken(replace(utterance, question=question), mark)

    def _second_thought(self, utterance: Utterance, intent: Intent | None, is_late: bool) -> Intent | None:
        """An answer that began before the timer ended, or a vote taken back in the same breath."""
        assert self._overtaken
        asked = self._overtaken.asked
        assert asked.question
        if not asked.text:
            in_time = is_late and utterance.question and utterance.question.topic == asked.question.topic
            return intent if in_time and intent and intent.meaning in asked.question.late else None
        if utterance.typed or utterance.doubtful or utterance.began - asked.ended > _CHANGE_OF_MIND:
            return None
        before, whole = (
            self._stage.floor.interpret(Utterance(text), asked.question)
            for text in (asked.text, f"{asked.text}, {utterance.text}")
        )
        return whole if whole and whole.meaning in ("yes", "no") and whole != before else None

    def _tap(self, tap: Tap) -> None:
        if not (offer := self._stage.screens.offer_for(tap, self._stage.words)):
            return
        if offer.text_slot == "guess":
            self._hear(Utterance(tap.text, typed=True), by=tap.player)
            return
        self._timers.stir()
        slots = {**offer.intent.slots, offer.text_slot: tap.text} if offer.text_slot else offer.intent.slots
        intent = replace(offer.intent, slots=slots, by=tap.player, silent=True)
        self._tell_heard(Utterance("", typed=True), intent)
        self._act(intent)

    def _tell_heard(self, utterance: Utterance, intent: Intent | None) -> None:
        # A hint knows the answer and the secret hands, so what it shaped is shown only if it counted.
        counted = intent and intent.meaning not in ("wrong", "again")
        text = utterance.text if counted or utterance.plain is None else utterance.plain
        step = self.programme.try_out(intent) if intent and self.programme.match else None
        for display in self._displays:
            display.heard(
                "" if step and step.secret else text, intent.meaning if intent else "", utterance.typed
            )

    def _act(self, intent: Intent) -> bool:
        """Whether it meant anything here."""
        if intent.meaning in ("wrong", "again"):
            self._react(say(intent.meaning, "wrong" if intent.meaning == "wrong" else "heard"), intent.silent)
            return True
        if self._must_wait(intent):
            self._held = intent
            self._announcer.cue(say("cue", "heard"))
            return True
        reply = self._evening.take(intent) or self._serve(intent)
        self._called = self._clock() if intent.meaning == "call" else float("-inf")
        if reply:
            self._present(reply)
        return reply is not None

    def _serve(self, intent: Intent) -> Reply | None:
        """The commands that are about the host, not the game."""
        stage, programme = self._stage, self.programme
        match intent.meaning:
            case "call":
                return Reply([say("at_your_service", "listen")], "nothing")
            case "repeat":
                only_the_question = stage.question.answer or self._evening.interlude
                return Reply(() if only_the_question else stage.last_news, "recap")
            case "help":
                name = self._preferences.settings.host_name
                return Reply(guidance.help_with(stage.question, stage.words.book, name, self._works))
            case "more_time":
                return Reply([say("more_time" if self._room.live and self._timers.extend() else "no_hurry")])
            case "address":
                return Reply([stage.invitation()])
            case "free_seat" if self._pages.invitation():
                self._pages.release(intent.slots["player"])
                return Reply([say("seat_freed", player=intent.slots["player"]), stage.invitation()])
            case meaning if meaning in preferences.MEANINGS:
                if meaning == "timer":
                    programme.replan(timer=None)
                return Reply([self._preferences.adjust(intent, self._room.voices())])
        return None

    def _works(self, phrase: str) -> bool:
        intent = self._stage.floor.interpret(Utterance(phrase), self._stage.question)
        # Whether a given card can be played would tell the table what it is.
        step = self.programme.try_out(intent) if intent and "card" not in intent.slots else None
        return not (step and step.refused)

    def _react(self, line: Say, is_typed: bool) -> None:
        """A wrong or unclear guess never stops the host."""
        if not is_typed and (
            self._clock() - self._reacted < _BETWEEN_REACTIONS or self._announcer.has("news")
        ):
            return
        self._reacted = self._clock()
        if self._announcer.is_speaking and not is_typed:
            self._announcer.cue(line)
        else:
            self._announcer.say([line], "aside")

    def _ask_again(self) -> None:
        question = self._stage.question
        if question.direct or question.listening == "wake":
            self._announcer.say(self._evening.prompt()[-1:], "prompt", brief=True)
        if question.direct:
            self._announcer.say([guidance.nudge(question, self._stage.words.book)], "prompt")

    def _notice(self, notice: Notice) -> None:
        was_stopped = self._is_stopped
        if notice.change == "lost":
            self._lost.add(notice.part)
        elif notice.change == "back":
            self._lost.discard(notice.part)
        line = Say(notice.key, notice.values)
        if was_stopped and not self._is_stopped:
            self._timers.stir()
            self._present(Reply([line], "recap"))
        else:
            self._announcer.say([line], "aside")

    @property
    def _is_stopped(self) -> bool:
        needs_earbud = self.programme.plan.hands in ("earbud", "phones")
        return bool(self._lost if needs_earbud else self._lost - {"earbud"})

    def _must_wait(self, intent: Intent) -> bool:
        """Whether this move would close the challenge window too soon."""
        if (
            not self._room.live
            or intent.meaning not in self._stage.question.held
            or self._window_has_closed()
        ):
            return False
        step = self.programme.try_out(intent)
        return step is not None and step.state is not self.programme.state

    def _window_has_closed(self, grace: float = 0) -> bool:
        opened = self._announcer.news_ended
        return not self._announcer.has("news") and self._clock() >= opened + _CHALLENGE_WINDOW + grace

    def _present(self, reply: Reply) -> None:
        if reply.moved or self._evening.interlude:
            self._held = self._overtaken = None
        self._stage.present(reply)

    def _keep_time(self) -> None:
        if self._stage.question.beat and (not self._room.live or self._is_stopped):
            self._act(Intent("timeout"))
        elif self._held and self._window_has_closed(_TALK_EXTENDS_THE_WINDOW * self._timers.talking):
            held, self._held = self._held, None
            self._act(held)
        elif not self._room.live or self._is_stopped or self._announcer.has("news", "prompt", "remark"):
            self._timers.hold()
        else:
            self._timers.run()
            self._answer_timers()

    def _answer_timers(self) -> None:
        match self._timers.due(between_games=not self.programme.is_playing):
            case "hurry":
                self._announcer.say([say("hurry", "hurry")], "aside")
            case "nudge":
                self._ask_again()
            case "doze":
                self._present(self._evening.doze())
            case "timeout":
                overtaken = _Overtaken(Utterance("", self._stage.question), self.programme.history.mark())
                self._act(Intent("timeout"))
                self._overtaken = overtaken
