"""Texts worth testing against the sound: what is awaited, wherever a free reading resembles it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from rapidfuzz import fuzz, process

from partyhost.awaited import Expected
from partyhost.language.sounds import join_sounds
from partyhost.language.text import capital, fold
from partyhost.sound.hearing.whisper.answers import Answers, Promises
from partyhost.sound.hearing.whisper.proposals import (
    ENDING,
    Proposal,
    likeness,
    may_be_all,
    slowest,
    sound_key,
)

_ALIKE_INSIDE = 60  # a sentence has many runs of words, and one is always a little alike
_ALIKE_RIVAL = 55
_MOST_ANSWERS = 4
_MOST_WORDINGS = 2
_MOST_MENDINGS = 2
_OWN = 0.9  # how awaited an answer must be to be looked for inside a sentence
_CATCHWORD_SOUNDS = 5  # a shorter phrase is like some word of any sentence
_MOST_RIVALS = 2
_LONGEST_RUN = 10  # words that a mending may replace


class Proposer:
    def __init__(self, expected: Expected) -> None:
        self.expected = expected
        self._language = expected.language
        self._answers = Answers(expected)
        self._prize = [form.rstrip(ENDING) for form in expected.answers.get(expected.prize, ())]

    def prize(self, reading: str, seconds: float) -> list[Proposal]:
        """Its usual form, and the one most like the reading, which can be far off and still be it."""
        closest = max(self._prize, key=lambda form: likeness(form, reading, self._language), default="")
        forms = dict.fromkeys([*self._prize[:1], *filter(None, [closest])])
        whole = (Proposal(self.expected.prize, form, self._language) for form in forms)
        alone = [
            proposal for proposal in whole if may_be_all(proposal.phrase, self._language, reading, seconds)
        ]
        inside = self._mendings(reading, self._prize[:3])
        return [*alone, *islice((one for one in inside if one.key == self.expected.prize), 1)]

    def others(self, reading: str, seconds: float, promises: Promises) -> list[Proposal]:
        """Other answers, said alone; and the reading with a name or a request in place of words like it."""
        expected = self.expected
        answers, worded = map(self._meant, self._answers.that_suit(reading, seconds, promises))
        mended = self._mendings(reading, (*expected.names, expected.host_name, *self._catchwords))
        news = (one for one in mended if one.key != expected.understand(reading))
        return [
            *islice(answers, _MOST_ANSWERS),
            *islice(worded, _MOST_WORDINGS),
            *islice(news, _MOST_MENDINGS),
        ]

    def reread(self, texts: Sequence[str]) -> list[Proposal]:
        """The first to give each answer. The prize is left to its own, stricter tests."""
        firsts: dict[str, Proposal] = {}
        read = (Proposal("", text.rstrip(ENDING), self._language, is_improvised=True) for text in texts)
        for one in self._meant(read):
            firsts.setdefault(one.key, one)
        return [one for one in firsts.values() if one.key != self.expected.prize][:_MOST_ANSWERS]

    def rivals(self, proposal: Proposal, reading: str) -> list[Proposal]:
        """In the prize's place, what is most easily taken for it, and what is most like the reading."""
        rivals = dict.fromkeys([*self._like_the_prize, *self._rivals_like(reading)[:1]])
        return [replace(proposal, key="", phrase=rival) for rival in rivals]

    def spellings(self, proposal: Proposal) -> list[Proposal]:
        """The model may know a title with its capitals or without, or only in the language it comes from."""
        plain = re.sub(r"\bi\b", "I", proposal.phrase.lower())
        spelt = [replace(proposal, phrase=plain if proposal.before else capital(plain)), proposal]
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
        return max((slowest(form, self._language) for form in forms), default=0.0)

    @cached_property
    def prize_is_unmistakable(self) -> bool:
        """Whether it would still win if the voice went on: it counts in any talk, and begins no rival."""
        if not self._prize:
            return False
        start = f"{fold(self._prize[0])} "
        begins_another = any(fold(rival).startswith(start) for rival in self.expected.rivals)
        return not begins_another and self.expected.wins(f"lorem {self._prize[0].lower()} ipsum")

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
    def _like_the_prize(self) -> list[str]:
        return self._rivals_like(self._prize[0])[:_MOST_RIVALS]

    def _rivals_like(self, text: str) -> list[str]:
        # By their letters first: sounding out a whole deck would hold up the reply.
        spelt = process.extract(
            text, self.expected.rivals, scorer=fuzz.ratio, processor=str.casefold, limit=10
        )
        alike = [(max(letters, likeness(rival, text, self._language)), rival) for rival, letters, _ in spelt]
        return [rival.rstrip(ENDING) for score, rival in sorted(alike)[::-1] if score >= _ALIKE_RIVAL]

    def _key(self, text: str) -> str:
        return sound_key(text, self._language)
