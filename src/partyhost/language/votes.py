"""Reads a yes or a no out of a natural answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from partyhost.language.guesses import Vocabulary
from partyhost.language.phrasebook import Phrasebook
from partyhost.language.words import Phrases, Word, listed, split_words

Vote = Literal["yes", "no", "abstain", "again"]

_VOTES: dict[str, Vote] = {
    "yes": "yes",
    "approval": "yes",
    "mild_yes": "yes",
    "no": "no",
    "disapproval": "no",
    "abstain": "abstain",
    "unsure": "again",
}
_KINDS = (*_VOTES, "corrections", "negations", "declarations", "reasons", "contrasts", "fillers")
_OPPOSITE: dict[Vote, Vote] = {"yes": "no", "no": "again", "abstain": "again", "again": "again"}
_DRAWN_OUT = re.compile(r"(.)\1{2,}")


@dataclass(frozen=True, slots=True)
class _Part:
    kind: str  # one of _KINDS, or "other" for a word that is in no list
    words: tuple[str, ...]
    opens: bool


class VoteReader:
    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._table = book.table("votes")

    def read(self, text: str) -> Vote | None:
        """None is talk that is no answer; "again" is an answer that could go either way."""
        parts = self._answer_in(self._parts(split_words(text)))
        return _settle(parts)

    def phrases(self, vote: str) -> tuple[str, ...]:
        """Ways to say this vote, the usual ones first."""
        kinds = [kind for kind, meaning in _VOTES.items() if meaning == vote]
        return tuple(phrase for kind in kinds for phrase in listed(self._table[kind]))

    @cached_property
    def _lists(self) -> dict[str, Phrases]:
        return {kind: Phrases(listed(self._table[kind])) for kind in _KINDS}

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._book)

    def _parts(self, words: Sequence[Word]) -> list[_Part]:
        plain = [_DRAWN_OUT.sub(r"\1", word.plain) for word in words]
        parts = []
        start = 0
        while start < len(words):
            # A phrase does not run over punctuation: "no, problem" is not "no problem".
            stop = next((place for place in range(start + 1, len(words)) if words[place].opens), len(words))
            clause = plain[start:stop]
            found = [(next(phrases.ends(clause, 0), 0), kind) for kind, phrases in self._lists.items()]
            size, kind = max(found, key=lambda candidate: candidate[0])
            parts.append(_Part(kind if size else "other", tuple(clause[: size or 1]), words[start].opens))
            start += size or 1
        return parts

    def _answer_in(self, parts: list[_Part]) -> list[_Part]:
        """The parts that make up the answer; none if the words around them show other talk."""
        reason = next((place for place, part in enumerate(parts) if part.kind == "reasons"), len(parts))
        clauses: list[list[_Part]] = []
        for part in parts[:reason]:
            if part.opens or not clauses or part.kind in ("declarations", "contrasts"):
                clauses.append([])
            clauses[-1].append(part)
        answer, aside = [], []
        for clause in clauses:
            others = [part for part in clause if part.kind == "other"]
            is_name = len(others) == 1 and not self._vocabulary.is_familiar(others[0].words[0])
            if others and not (is_name and self._may_hold_name(clause)):
                aside += clause
            else:
                answer += [part for part in clause if part.kind != "other"]
        if not aside or any(part.kind == "declarations" for part in answer):
            return answer
        topical = Phrases(listed(self._table["topics"])).spans([w for part in aside for w in part.words])
        return answer if topical else []

    def _may_hold_name(self, clause: list[_Part]) -> bool:
        """ "Sorry Ben" and "yes Ben" may; "no napkins" and "pour Ben" are about something else."""
        place = next(place for place, part in enumerate(clause) if part.kind == "other")
        return place == 0 or " ".join(clause[place - 1].words) not in listed(self._table["take_objects"])


def _settle(parts: Sequence[_Part]) -> Vote | None:
    votes: list[Vote] = []
    mild: list[Vote] = []
    negated = corrected = False
    for place, part in enumerate(parts):
        negated = negated and not part.opens
        if part.kind == "negations":
            negated = True
        elif part.kind in ("corrections", "declarations"):
            corrected = corrected or bool(votes or mild)
        elif part.kind in _VOTES:
            vote = _OPPOSITE[_VOTES[part.kind]] if negated else _VOTES[part.kind]
            if corrected:
                votes, mild = [], []
            (mild if part.kind == "mild_yes" and not negated else votes).append(vote)
            negated = corrected = False
    said = votes or mild
    if not said:
        return None
    if len(set(said)) == 1 or (len(said) > 2 and said[-1] == said[-2]):
        return said[-1]
    return "again"
