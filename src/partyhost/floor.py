"""What an utterance means, given the open question. Most talk means nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from partyhost.language.phrasebook import Phrasebook
from partyhost.language.phrasings import Phrasings
from partyhost.language.sentence import Sentence
from partyhost.language.slots import Known, SlotReader, source_of
from partyhost.language.sounds import Sounds
from partyhost.language.text import fold
from partyhost.language.titles import TitleMatcher
from partyhost.language.votes import VoteReader
from partyhost.messages import Answer, Expected, Intent, Question, Utterance

COMMANDS = (
    *("repeat", "help", "rules", "score", "whose_turn", "spell"),
    *("more_time", "pause", "resume", "undo", "quit"),
    *("slower", "faster", "louder", "quieter", "voice", "timer", "brevity"),
    *("new_game", "forget", "address", "free_seat"),
)
_LONGEST_TEXT = 600  # characters; no answer or command is longer
_CLEAR_CLAUSE = 3  # words: a request this long counts even after other talk


class Floor:
    def __init__(self, book: Phrasebook, host_name: str) -> None:
        sounds = Sounds(book)
        self._book = book
        self._host_name = host_name
        self._titles = TitleMatcher(book)
        self._votes = VoteReader(book)
        self._slots = SlotReader(book, sounds, self._votes)
        self._phrasings = Phrasings(book, sounds, self._slots)

    def interpret(self, utterance: Utterance, question: Question, *, called: bool = False) -> Intent | None:
        """`called`: the host's name was said alone just before."""
        if utterance.doubtful:
            return None if question.listening in ("talk", "wake") else Intent("again")
        if utterance.typed and not utterance.text.strip():
            return Intent("done", silent=True) if "done" in question.accepts else None
        intent = self._meaning(utterance.text[:_LONGEST_TEXT], question, utterance.typed, called)
        return intent and replace(intent, silent=utterance.typed)

    def expect(self, question: Question) -> Expected:
        @lru_cache(maxsize=128)
        def understand(text: str) -> tuple[str, ...]:
            intent = self.interpret(Utterance(text), question)
            return (intent.meaning,) if intent else ()

        answers = self._phrases(question.accepts + question.open * question.direct, question)
        if question.answer:
            answers = {"correct": self._titles.forms(question.answer), **answers}
        if question.listening == "vote":
            answers = {vote: self._votes.phrases(vote) for vote in ("yes", "no", "abstain")} | answers
        commands = {} if question.listening == "wake" else self._phrases(COMMANDS, question)
        fillers = self._phrasings.fillers
        return Expected(question, self._book.code, self._host_name, answers, commands, fillers, understand)

    def _meaning(self, text: str, question: Question, typed: bool, called: bool) -> Intent | None:
        sentence = self._phrasings.cut(text)
        request = self._after_host_name(sentence, question)
        named = called or request is not None
        sentence = request or sentence
        if question.listening == "wake":
            if named and self._phrasings.is_filler(sentence):
                return Intent("call")
            listened_to = question.accepts if named or typed else ()
            return self._phrasings.find(sentence, listened_to, question.slots, tail=named)
        commands = COMMANDS if named or typed or question.listening != "talk" else ()
        if named and (command := self._phrasings.find(sentence, question.accepts + commands, question.slots)):
            return command
        verdict = None
        if question.answer:
            verdict = self._titles.judge(text if request is None else _rest(sentence), question.answer)
            if verdict == "correct" or (request and self._titles.judge(text, question.answer) == "correct"):
                return Intent("correct", self._team(sentence, question, question.answer))
        if (
            typed
            and (hidden := re.fullmatch(r"\s*-\s*([0-9]{1,3})\s*", text))
            and "bluff" in question.accepts
        ):
            return Intent("bluff", {"number": hidden[1]})
        for by, said in self._speakers(sentence, question, typed):
            if intent := self._answer(said, question, commands, named, typed and not by):
                return replace(intent, by=intent.by or by)
        if verdict:
            is_old_news = question.revealed and self._titles.mentions(text, question.revealed)
            return None if is_old_news else Intent(verdict)
        return Intent("call") if request and self._phrasings.is_filler(request) else None

    def _answer(
        self, sentence: Sentence, question: Question, commands: tuple[str, ...], named: bool, typed: bool
    ) -> Intent | None:
        if intent := self._request(sentence, question.accepts + commands, question, named):
            return intent
        if question.listening == "vote" and (vote := self._votes.read(_rest(sentence))):
            return Intent(vote)
        is_a_choice = question.direct and question.listening in ("choice", "vote")
        if is_a_choice and (
            choice := self._phrasings.find(sentence, question.accepts, question.slots, choosing=True)
        ):
            return choice
        if typed or named or question.direct:
            return self._phrasings.find(sentence, question.open, question.slots)
        return None

    def _request(
        self, sentence: Sentence, meanings: tuple[str, ...], question: Question, named: bool
    ) -> Intent | None:
        """The whole sentence; or its last clause, if that is a clear request or the same one said again."""
        if intent := self._phrasings.find(sentence, meanings, question.slots):
            return intent
        clauses = [clause for clause in sentence.clauses() if not self._phrasings.is_filler(clause)]
        if len(clauses) > 1 and question.listening != "talk":
            *earlier, last = clauses
            intent = self._phrasings.find(last, meanings, question.slots)
            if intent and (
                len(last.words) >= _CLEAR_CLAUSE
                or all(self._phrasings.find(clause, (intent.meaning,), question.slots) for clause in earlier)
            ):
                return intent
        return self._phrasings.find(sentence, COMMANDS, question.slots, tail=True) if named else None

    def _after_host_name(self, sentence: Sentence, question: Question) -> Sentence | None:
        """What is asked of the host, if it is named: the words after its name, or else those before."""
        size, host = len(sentence.words), {self._host_name: (self._host_name,)}
        longest = len(self._host_name.split()) + 1
        for length in range(1, longest + 1):
            for start in range(size - length + 1):
                written = sentence.written(start, start + length)
                is_answer = any(self._slots.known(written, known, False) for known in question.slots.values())
                if not is_answer and self._slots.known(written, host, by_ear=True):
                    after, before = sentence.part(start + length, size), sentence.part(0, start)
                    if not self._phrasings.is_filler(after):
                        return after
                    # Beside the name, even a filler such as "okay" may be the answer.
                    return after if after.words and self._phrasings.is_filler(before) else before
        return None

    def _speakers(
        self, sentence: Sentence, question: Question, typed: bool
    ) -> Iterator[tuple[str, Sentence]]:
        """The sentence as it stands, and what goes with "Ben here" or follows a typed "Ben:"."""
        size = len(sentence.words)
        length, found = self._phrasings.opening(sentence, "speaker", question.slots)
        if 0 < length < size:
            yield found["by"], sentence.part(length, size)
        colon = next((i + 1 for i in range(size - 1) if ":" in sentence.after(i)), 0) if typed else 0
        if by := self._slots.known(sentence.written(0, colon), question.slots.get("player", {}), False):
            yield by, sentence.part(colon, size)
        yield "", sentence
        *before, last = sentence.clauses() or [sentence]
        if before and (speaker := self._phrasings.find(last, ("speaker",), question.slots)):
            yield speaker.by, sentence.part(0, size - len(last.words))

    def _team(self, sentence: Sentence, question: Question, answer: Answer) -> dict[str, str]:
        """The one team named, by its own name or a member's. Words of the title or the artist name nobody."""
        teams: Known = question.slots.get("team", {})
        said = f" {fold(_rest(sentence))} "
        for phrase in (*answer.titles, answer.artist):
            said = said.replace(f" {fold(phrase)} ", " ", 1)
        words = said.split()
        runs = (" ".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words) - size + 1))
        named = {team for run in runs if (team := self._slots.known(run, teams, by_ear=True))}
        return {"team": named.pop()} if len(named) == 1 else {}

    def _phrases(self, meanings: tuple[str, ...], question: Question) -> dict[str, tuple[str, ...]]:
        """Per distinct answer, its phrases. A phrase with one slot comes once for each value."""
        phrases: dict[str, list[str]] = {}
        for meaning in meanings:
            for kind, phrase in self._phrasings.phrases(meaning):
                name = meaning.partition("/")[0]
                slots = re.findall(r"\{(\w+)\}", phrase)
                if not slots:
                    phrases.setdefault(f"{name}:{kind}" if kind else name, []).append(phrase)
                elif len(slots) == 1:
                    known = question.slots.get(source_of(slots[0]), {})
                    for value, forms in known.items():
                        filled = (phrase.replace(f"{{{slots[0]}}}", form) for form in forms)
                        phrases.setdefault(f"{name}:{value}", []).extend(filled)
        return {answer: tuple(dict.fromkeys(said)) for answer, said in phrases.items()}


def _rest(sentence: Sentence) -> str:
    """As written, with the punctuation that ends it."""
    size = len(sentence.words)
    return sentence.written(0, size) + sentence.after(size - 1) if size else ""
