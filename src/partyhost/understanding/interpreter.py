"""What an utterance means, given the open question. Most talk means nothing."""

import re
from dataclasses import replace
from functools import cache, partial

from partyhost.awaited import Expected
from partyhost.language.phrasebook import Phrasebook, load
from partyhost.language.sounds import Sounds
from partyhost.language.text import fold
from partyhost.messages import Intent, Question, Utterance
from partyhost.understanding.address import Address
from partyhost.understanding.attempts import Attempts
from partyhost.understanding.breath import Breath
from partyhost.understanding.classifier import Classifier, Reading
from partyhost.understanding.durations import in_seconds
from partyhost.understanding.expectation import Phrases, expectation, filled_in
from partyhost.understanding.labels import GUESS
from partyhost.understanding.lexicon import Lexicon
from partyhost.understanding.mentions import Spotter
from partyhost.understanding.names import NameReader
from partyhost.understanding.phrasings import Phrasings, intent_for
from partyhost.understanding.reader import Reader
from partyhost.understanding.scope import COMMANDS as COMMANDS
from partyhost.understanding.scope import VOTES, Scope, listed_as
from partyhost.understanding.sentence import Sentence
from partyhost.understanding.slots import SlotReader, source_of
from partyhost.understanding.teams import TeamSpotter
from partyhost.understanding.titles.matcher import TitleMatcher
from partyhost.understanding.votes import VoteReader

_LONGEST_TEXT = 600  # characters; no answer or command is longer
_CLEARER_THAN_A_TITLE = 0.95  # many a song is named like a request
_NOT_ALL_TALK = 0.9  # above this chance of talk, no request is sought piece by piece


class Interpreter:
    def __init__(self, book: Phrasebook, host_name: str) -> None:
        self._book, self._host_name = book, host_name
        self._lexicon = lexicon = Lexicon(book)
        self._titles, self._votes, names = TitleMatcher(book), VoteReader(book), NameReader(lexicon)
        slots = SlotReader(lexicon, Sounds(book), self._votes, names)
        self._phrasings = phrasings = Phrasings(lexicon, slots)
        self._spotter = spotter = Spotter(lexicon, slots)
        classifier = Classifier(lexicon, spotter, names)
        self._address = Address(host_name, lexicon, slots, phrasings)
        self._scopes: dict[tuple[bool, bool], Scope] = {}
        self._teams = TeamSpotter(lexicon, slots)
        self._reader = Reader(phrasings, slots, self._votes, spotter, classifier)
        self._breath = Breath(lexicon, phrasings, self._reader, classifier)
        self._attempts = Attempts(lexicon, phrasings, spotter, self._reader, classifier)

    def interpret(self, utterance: Utterance, question: Question, *, called: bool = False) -> Intent | None:
        """`called`: the host's name was said alone just before."""
        if utterance.doubtful:
            return None if question.listening in ("talk", "wake") else Intent("again")
        if utterance.typed and not utterance.text.strip():
            meaning = next((each for each in listed_as("empty_line") if each in question.accepts), None)
            return Intent(meaning, silent=True) if meaning else None
        # An explanation's request, if it has one, comes at its end.
        text = (
            utterance.text[-_LONGEST_TEXT:]
            if question.listening == "talk"
            else utterance.text[:_LONGEST_TEXT]
        )
        whole = self._lexicon.cut(text)
        request = self._address.without_host_name(whole, question)
        named = request is not None or (called and bool(whole))
        scope = self._scope(question, named, utterance.typed)
        intent = self._meaning(whole, whole if request is None else request, scope)
        if named and not intent:
            is_a_call = request is not None and self._phrasings.is_greeting(request)
            intent = Intent("call" if is_a_call else "other")
        intent = intent and in_seconds(intent, whole, self._lexicon, self._spotter)
        return intent and replace(intent, silent=utterance.typed, named=named, text=utterance.text)

    def expect(self, question: Question) -> Expected:
        def phrases(meanings: tuple[str, ...], in_full: bool) -> Phrases:
            asked = (*question.accepts, *question.open)
            return filled_in(
                lambda meaning: self._phrasings.phrases(meaning, meaning in asked, in_full=in_full),
                lambda slot: question.slots.get(source_of(slot), {}),
                meanings,
            )

        votes = Scope(question, {}).votes
        return expectation(
            question,
            self._book,
            self._host_name,
            interpret=lambda text: self.interpret(Utterance(text), question),
            phrases=phrases,
            commands=COMMANDS,
            titles=self._titles.forms(question.answer) if question.answer else (),
            votes={vote: self._votes.phrases(vote) for vote in VOTES if vote in votes},
            fillers=tuple(self._book.table("grammar")["fillers"]),
        )

    def _scope(self, question: Question, named: bool, typed: bool) -> Scope:
        """The same one while the question stays, so that what follows from it is worked out once."""
        scope = self._scopes.get((named, typed))
        if not scope or scope.question is not question:
            scope = Scope(question, self._spotter.with_short_names(question.slots), named, typed)
            self._scopes[named, typed] = scope
        return scope

    def _meaning(self, whole: Sentence, sentence: Sentence, scope: Scope) -> Intent | None:
        question = scope.question
        if question.listening == "wake" and not scope.is_addressed:
            return None
        if not sentence or (
            question.listening == "wake" and scope.named and self._phrasings.is_greeting(sentence)
        ):
            return None
        if len(sentence) == 1:
            scope = _for_a_lone_word(scope)
        if scope.named and (command := self._named_command(sentence, scope)):
            return command
        verdict = self._verdict(whole, sentence, scope)
        if verdict and verdict.meaning == "correct":
            return verdict
        if (
            intent := self._key(whole, scope)
            or self._label(sentence, scope)
            or self._in_its_language(whole, scope)
        ):
            return intent
        reading = self._request(sentence, scope)
        is_clear = (
            reading.intent and reading.intent.meaning != GUESS and reading.chance > _CLEARER_THAN_A_TITLE
        )
        intent = reading.intent if is_clear or not verdict else verdict
        is_a_guess = intent and (intent is verdict or intent.meaning == GUESS)
        if is_a_guess and question.revealed and self._titles.mentions(whole.text, question.revealed):
            return None  # people say the last title again
        return intent

    def _named_command(self, sentence: Sentence, scope: Scope) -> Intent | None:
        """After the host's name, a command comes before a title or a card that is named like it."""
        intent = self._reader.template(sentence, scope) and self._reader.exact(sentence, scope)
        if intent and "card" in intent.slots:
            return self._phrasings.find(sentence, scope.lists, (), scope.unasked) or intent
        return intent

    def _verdict(self, whole: Sentence, sentence: Sentence, scope: Scope) -> Intent | None:
        if not (answer := scope.question.answer):
            return None
        judge = partial(self._titles.judge, answer=answer, typed=scope.typed)
        verdict = judge(whole.text if sentence is whole else sentence.punctuated())
        others = [*self._teams.without_name(sentence, scope.lists.get("team", {}))]
        others += [] if sentence is whole else [whole.text]
        if verdict != "correct" and all(judge(each) != "correct" for each in others):
            return intent_for(verdict, {}) if verdict else None
        signed = next(self._address.speakers(sentence, scope))
        by = signed.by if signed.is_plain else ""
        own = self._lexicon.cut(by) if by else sentence
        return Intent("correct", self._teams.named(own, scope.lists, answer), by=by)

    def _key(self, whole: Sentence, scope: Scope) -> Intent | None:
        """A shorthand for the keyboard, from the language's [keys]."""
        for key, pattern in self._book.table("keys").items() if scope.typed else ():
            if key in scope.question.accepts and (found := re.fullmatch(pattern, whole.text.strip())):
                return intent_for(key, found.groupdict())
        return None

    def _label(self, sentence: Sentence, scope: Scope) -> Intent | None:
        """A choice as it is worded. Beside the question, that takes two words: "Easy" alone may be talk."""
        for choice in scope.question.choices:
            is_an_answer = not choice.group or len(sentence) > 1
            if (
                is_an_answer
                and not choice.text_slot
                and self._lexicon.cut(choice.label).words == sentence.words
            ):
                return self._reader.exact(sentence, scope) if "card" in choice.intent.slots else choice.intent
        return None

    def _in_its_language(self, whole: Sentence, scope: Scope) -> Intent | None:
        """People ask for a language in that language, so its own interpreter is asked."""
        if "language" not in (*scope.unasked, *scope.question.accepts):
            return None
        for code in scope.lists.get("language", {}).keys() - {self._book.code}:
            is_named_here = fold(self._book.table("grammar")["name"]) in whole.words  # then both would ask
            if not is_named_here and fold(load(code, "phrasings").table("grammar")["name"]) in whole.words:
                intent = _interpreter(code, self._host_name).interpret(Utterance(whole.text), scope.question)
                if intent and intent.meaning == "language":
                    return intent
        return None

    def _request(self, sentence: Sentence, scope: Scope) -> Reading:
        speakers = list(self._address.speakers(sentence, scope))
        for signed in speakers:
            if intent := self._reader.exact(signed.said, scope):
                return Reading(replace(intent, by=intent.by or signed.by), chance=1)
        for signed in (each for each in speakers if each.is_plain):
            # A bare word after a name is no card, even typed.
            reading = self._weigh(signed.said, replace(scope, typed=False) if signed.by else scope)
            if reading.intent:
                return replace(reading, intent=replace(reading.intent, by=signed.by))
        return Reading()

    def _weigh(self, sentence: Sentence, scope: Scope) -> Reading:
        if scope.typed and (meant := self._attempts.typo(sentence, scope)):
            return Reading(replace(meant, unsure=meant.meaning not in listed_as("harmless")), chance=1)
        several = self._breath.plain(sentence, scope)
        if not several and "names" in scope.open:
            several = self._breath.after_names(sentence, scope)
        if several:
            return Reading(several, chance=1)
        reading = self._reader.weigh(sentence, scope)
        # A list of people runs over several clauses.
        is_a_list = reading.intent and reading.intent.meaning in scope.open and not scope.votes
        may_be_several = reading.talk < _NOT_ALL_TALK and not is_a_list
        if may_be_several and (several := self._breath.loose(sentence, scope)):
            return Reading(several, chance=1)
        unusable = self._attempts.unusable(sentence, scope)
        is_open = reading.intent and reading.intent.meaning in (*scope.open, "join", "add")
        if unusable and not is_open and (not reading.intent or reading.intent.unsure or reading.intent.slots):
            return Reading(unusable, chance=1)
        if not reading.intent and scope.question.direct and reading.unfilled in scope.question.accepts:
            return Reading(Intent("unusable", {"kind": "answer", "said": sentence.written()}))
        return reading


@cache
def _interpreter(language: str, host_name: str) -> Interpreter:
    return Interpreter(load(language), host_name)


def _for_a_lone_word(scope: Scope) -> Scope:
    """Where any word or name can be the answer, "easy" is a card and "Monique" a player."""
    question = scope.question
    if "word" in question.open:
        return replace(scope, question=replace(question, requests=()))
    if question.listening == "dictation" and question.open:
        requests = tuple(each for each in question.requests if each == "language")
        return replace(scope, question=replace(question, requests=requests))
    return scope
