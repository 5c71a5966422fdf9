"""Texts worth testing against the sound: what is awaited, wherever a free reading resembles it."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process

from partyhost.awaited import Expected
from partyhost.language.phrasebook import load
from partyhost.language.sounds import Sounds, join_sounds
from partyhost.language.text import fold

ENDING = " .,!?…"
# Each test takes time, so a phrase needs some promise: how well it suits the sound, how awaited it is,
# and its likeness to the reading (a fuzz.ratio), all as log odds.
_PROMISING = 0.0
_PER_NAT = 12  # of likeness
_MOST_PHRASES = 24  # of one answer; the rarer ones are left to the free reading
_MOST_ADDRESSED = 2  # of those, also tried after the host's name
_ALIKE_INSIDE = 60  # a sentence has many runs of words, and one is always a little alike
_ALIKE_RIVAL = 55
_MOST_ANSWERS = 4
_MOST_MENDINGS = 2
_OWN = 0.9  # how awaited an answer must be to be looked for inside a sentence
_CATCHWORD_SOUNDS = 5  # a shorter phrase is like some word of any sentence
_MOST_RIVALS = 2
_LONGEST_RUN = 10  # words that a mending may replace
_STRETCH = (0.3, 2.8)  # beyond these, nobody said that text in that time


@dataclass(frozen=True, slots=True)
class Proposal:
    key: str  # what it would mean; empty for a rival, which only takes the others' chances away
    phrase: str
    language: str
    before: str = ""  # the words around it, as they were read
    after: str = ""
    rank: int = field(default=0, compare=False)  # among the ways to give its answer, the most usual first

    @property
    def text(self) -> str:
        return f"{self.before}{self.phrase}{self.after or '.'}"


class _Choice(NamedTuple):
    proposal: Proposal
    prior: float  # log odds


Promises = Callable[[Sequence[str], str], Sequence[float]]


@lru_cache(maxsize=4)
def _sounds(language: str) -> Sounds:
    return Sounds(load(language))


@lru_cache(maxsize=16384)
def sound_key(text: str, language: str) -> str:
    return _sounds(language).key(text)


def stretch(text: str, language: str, seconds: float) -> float:
    """The length of the speech, over the time that it takes to say this."""
    return (seconds + 0.1) / _usual_seconds(text, language)


def _usual_seconds(text: str, language: str) -> float:
    return 0.25 + 0.07 * len(sound_key(text, language))


class Proposer:
    def __init__(self, expected: Expected) -> None:
        self.expected = expected
        self._language = expected.language
        self._prize = [form.rstrip(ENDING) for form in expected.answers.get(expected.prize, ())]

    def prize(self, reading: str, seconds: float) -> list[Proposal]:
        """Its usual form, and the one most like the reading, which can be far off and still be it."""
        closest = max(self._prize, key=lambda form: self._likeness(form, reading), default="")
        forms = dict.fromkeys([*self._prize[:1], *filter(None, [closest])])
        whole = (Proposal(self.expected.prize, form, self._language) for form in forms)
        alone = [proposal for proposal in whole if self._may_be_all(proposal.phrase, reading, seconds)]
        inside = self._mendings(reading, self._prize[:3])
        return [*alone, *islice((one for one in inside if one.key == self.expected.prize), 1)]

    def others(self, reading: str, seconds: float, promises: Promises) -> list[Proposal]:
        """Other answers, said alone; and the reading with a name or a request in place of words like it."""
        expected = self.expected
        answers = self._meant(self._answers(reading, seconds, promises))
        mended = self._mendings(reading, (*expected.names, expected.host_name, *self._catchwords))
        news = (one for one in mended if one.key != expected.understand(reading))
        return [*islice(answers, _MOST_ANSWERS), *islice(news, _MOST_MENDINGS)]

    def rivals(self, proposal: Proposal, reading: str) -> list[Proposal]:
        """In the prize's place, what is most easily taken for it, and what is most like the reading."""
        rivals = dict.fromkeys([*self._like_the_prize, *self._rivals_like(reading)[:1]])
        return [replace(proposal, key="", phrase=rival) for rival in rivals]

    def spellings(self, proposal: Proposal) -> list[Proposal]:
        """The model may know a title with its capitals or without, or only in the language it comes from."""
        plain = re.sub(r"\bi\b", "I", proposal.phrase.lower())
        spelt = [replace(proposal, phrase=plain if proposal.before else _capital(plain)), proposal]
        is_alone = not (proposal.before or proposal.after)
        foreign = [replace(proposal, language=code) for code in self.expected.borrowed if is_alone]
        return list(dict.fromkeys([*spelt, *foreign]))

    def is_sought(self, proposal: Proposal) -> bool:
        """The prize or a rival, where any other answer was picked for suiting the sound."""
        return proposal.key in ("", self.expected.prize)

    def pronunciations(self, proposal: Proposal) -> list[str]:
        """A title may be said as its own language has it, as the table's does, or as its card respells it."""
        expected = self.expected
        languages = (self._language, *(expected.borrowed if self.is_sought(proposal) else ()))
        is_usual = self._prize and fold(proposal.phrase) == fold(self._prize[0])
        respelt = [self._key(expected.respelt)] if is_usual and expected.respelt else []
        return list(dict.fromkeys([*(sound_key(proposal.phrase, code) for code in languages), *respelt]))

    @cached_property
    def usual(self) -> list[Proposal]:
        """The prize as it is most often said, alone, in each language that it may be in."""
        spelt = [
            self.spellings(Proposal(self.expected.prize, form, self._language)) for form in self._prize[:1]
        ]
        return [
            proposal
            for ways in spelt
            for proposal in ways
            if proposal is ways[0] or proposal.language != self._language
        ]

    @cached_property
    def slowest_prize(self) -> float:
        """The seconds of voice that it may take. A single word is never said in pieces."""
        forms = [form for form in self._prize if " " in form]
        return max((_STRETCH[1] * _usual_seconds(form, self._language) for form in forms), default=0.0)

    @cached_property
    def prize_is_unmistakable(self) -> bool:
        """Whether it would still win if the voice went on: it counts in any talk, and begins no rival."""
        if not self._prize:
            return False
        start = f"{fold(self._prize[0])} "
        begins_another = any(fold(rival).startswith(start) for rival in self.expected.rivals)
        return not begins_another and self.expected.wins(f"lorem {self._prize[0].lower()} ipsum")

    def _answers(self, reading: str, seconds: float, promises: Promises) -> Iterator[Proposal]:
        """Of each answer the most promising phrase, the most promising answer first."""
        fitting = [
            choice for choice in self._choices if self._may_be_all(choice.proposal.phrase, reading, seconds)
        ]
        suited = promises([choice.proposal.phrase for choice in fitting], self._language) if fitting else ()
        ranked = []
        for choice, suits in zip(fitting, suited, strict=True):
            likeness = self._likeness(choice.proposal.phrase, reading)
            promise = likeness / _PER_NAT + suits + choice.prior
            ranked.append((promise, choice.proposal))
        best: dict[str, Proposal] = {}
        for promise, proposal in sorted(ranked, key=lambda pair: -pair[0]):
            if promise > _PROMISING:
                best.setdefault(proposal.key, proposal)
        usual = [proposal for _, proposal in ranked if proposal.key in self._opposed and not proposal.rank]
        return iter([*usual, *best.values()])

    def _mendings(self, reading: str, phrases: Iterable[str]) -> Iterator[Proposal]:
        words = list(re.finditer(r"\w+(?:['’]\w+)*", reading))
        keys = [self._key(word[0]) for word in words]
        places = [(first, last) for last in range(len(words)) for first in range(last + 1)[-_LONGEST_RUN:]]
        runs = [join_sounds(keys[first : last + 1]) for first, last in places]
        mended = []
        for phrase in phrases:
            if found := process.extractOne(
                self._key(phrase), runs, scorer=fuzz.ratio, score_cutoff=_ALIKE_INSIDE
            ):
                first, last = places[found[2]]
                before, after = reading[: words[first].start()], reading[words[last].end() :]
                if phrase == self.expected.host_name and after.startswith(" "):
                    after = f",{after}"
                if first or last + 1 < len(words):
                    mended.append((found[1], Proposal("", phrase, self._language, before, after)))
        return self._meant(proposal for _, proposal in sorted(mended, key=lambda pair: -pair[0]))

    def _meant(self, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
        """Those that would mean something in particular, each with its key."""
        for proposal in dict.fromkeys(proposals):
            key = self.expected.understand(proposal.text)
            if key and not self.expected.stakes(key).catch_all:
                yield replace(proposal, key=key)

    def _may_be_all(self, phrase: str, reading: str, seconds: float) -> bool:
        """A phrase that was read among other words is judged with them: "stop" in "we stop at ten"."""
        said, read = fold(phrase), fold(reading)
        is_among_others = f" {said} " in f" {read} " and set(said.split()) != set(read.split())
        return not is_among_others and _STRETCH[0] < stretch(phrase, self._language, seconds) < _STRETCH[1]

    @cached_property
    def _choices(self) -> list[_Choice]:
        expected, choices = self.expected, []
        names = [(expected.understand(name), (name,)) for name in (*expected.names, expected.host_name)]
        for key, phrases in (*expected.answers.items(), *names):
            if key in ("", expected.prize) or expected.stakes(key).catch_all:
                continue
            for place, phrase in enumerate(phrases[:_MOST_PHRASES]):
                proposal = Proposal(key, _capital(phrase.rstrip(ENDING)), self._language, rank=place)
                prior = math.log(expected.stakes(key).awaited / (1 + place))
                choices.append(_Choice(proposal, prior))
                if place < _MOST_ADDRESSED and expected.host_name not in phrase:
                    addressed = f"{expected.host_name}, {phrase.rstrip(ENDING)}"
                    choices.append(_Choice(replace(proposal, phrase=addressed, rank=place + 1), prior - 1))
        return choices

    @cached_property
    def _catchwords(self) -> list[str]:
        """The usual words for the question's own answers, which people wrap in sentences of their own."""
        stakes = self.expected.stakes
        own = (
            said
            for key, said in self.expected.answers.items()
            if key != self.expected.prize and stakes(key).awaited > _OWN
        )
        return [said[0] for said in own if said and len(self._key(said[0])) >= _CATCHWORD_SOUNDS]

    @cached_property
    def _opposed(self) -> list[str]:
        """Two answers that are asked for and dear to mistake are both tested, however garbled the reading."""
        stakes = self.expected.stakes
        grave = [key for key in self.expected.answers if stakes(key).is_grave and key != self.expected.prize]
        return sorted(grave, key=lambda key: stakes(key).bar)[:2]

    @cached_property
    def _like_the_prize(self) -> list[str]:
        return self._rivals_like(self._prize[0])[:_MOST_RIVALS]

    def _rivals_like(self, text: str) -> list[str]:
        # By their letters first: sounding out a whole deck would hold up the reply.
        spelt = process.extract(
            text, self.expected.rivals, scorer=fuzz.ratio, processor=str.casefold, limit=10
        )
        alike = [(max(letters, self._likeness(rival, text)), rival) for rival, letters, _ in spelt]
        return [rival.rstrip(ENDING) for likeness, rival in sorted(alike)[::-1] if likeness >= _ALIKE_RIVAL]

    def _likeness(self, phrase: str, text: str) -> float:
        return fuzz.ratio(self._key(phrase), self._key(text))

    def _key(self, text: str) -> str:
        return sound_key(text, self._language)


def _capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
