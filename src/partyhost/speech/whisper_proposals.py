"""Texts worth testing against the sound: what the question expects, wherever a reading resembles it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz import fuzz, process

from partyhost.language.phrasebook import load
from partyhost.language.sounds import Sounds, join_sounds
from partyhost.messages import Expected

CUES = frozenset({"again", "wrong"})
_TITLE_FORMS = 3
_HINTED_ANSWERS, _HINTED_RIVALS = 10, 3
_ENDING = " .,!?…"


@dataclass(frozen=True, slots=True)
class Proposal:
    answer: str  # proposals with the same one do not compete
    phrase: str
    before: str = ""  # the words around it, as they were read
    after: str = ""
    likeness: float = 0  # of the words that it replaces, as a fuzz.ratio

    @property
    def text(self) -> str:
        return f"{self.before}{self.phrase}{self.after or '.'}"

    @property
    def is_alone(self) -> bool:
        return not (self.before or self.after)


@lru_cache(maxsize=4)
def sounds_of(language: str) -> Sounds:
    return Sounds(load(language))


@lru_cache(maxsize=16384)
def sound_key(text: str, language: str) -> str:
    return sounds_of(language).key(text)


class Proposer:
    def __init__(self, expected: Expected) -> None:
        self.expected = expected
        self._titles = [title.rstrip(_ENDING) for title in expected.answers.get("correct", ())]

    def titles(self, text: str) -> list[Proposal]:
        """The usual title, and the form of it most like the text. A reading can be far off and still be it."""
        closest = max(self._titles, key=lambda title: self._likeness(title, text), default="")
        forms = dict.fromkeys([*self._titles[:1], *filter(None, [closest])])
        return [Proposal("correct", title, likeness=self._likeness(title, text)) for title in forms]

    def phrases(self, text: str, at_least: float) -> list[Proposal]:
        """Whole answers and commands that sound like the text, the most alike first."""
        said, keys = self._phrases
        found = process.extract(self._key(text), keys, scorer=fuzz.ratio, score_cutoff=at_least, limit=8)
        return [Proposal(*said[index], likeness=likeness) for _, likeness, index in found]

    def mendings(self, text: str, at_least: float) -> list[Proposal]:
        """The text, with the title, a name or a card in place of the words that resemble it."""
        words = list(re.finditer(r"\w+(?:['’]\w+)*", text))
        keys = [self._key(word[0]) for word in words]
        places = [(first, last) for last in range(len(words)) for first in range(max(0, last - 9), last + 1)]
        runs = [join_sounds(keys[first : last + 1]) for first, last in places]
        mended = []
        for answer, phrase in self._parts:
            if found := process.extractOne(self._key(phrase), runs, scorer=fuzz.ratio, score_cutoff=at_least):
                first, last = places[found[2]]
                before, after = text[: words[first].start()], text[words[last].end() :]
                if first or last + 1 < len(words):
                    mended.append(Proposal(answer, phrase, before, after, found[1]))
        return sorted(mended, key=lambda proposal: -proposal.likeness)

    def meaningful(self, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
        return (proposal for proposal in proposals if set(self.expected.understand(proposal.text)) - CUES)

    @cached_property
    def hint(self) -> str:
        """As if these had just been said. Among others, so that the model does not simply echo one."""
        expected = self.expected
        rivals = expected.question.answer.rivals[:_HINTED_RIVALS] if expected.question.answer else ()
        answers = [said[0] for said in expected.answers.values() if said][:_HINTED_ANSWERS]
        phrases = [expected.host_name, *rivals[:1], *answers, *rivals[1:]]
        return " ".join(f"{_capital(phrase.rstrip(_ENDING))}." for phrase in phrases)

    @cached_property
    def _phrases(self) -> tuple[list[tuple[str, str]], list[str]]:
        expected = self.expected
        said = [
            (key.rpartition(":")[2], _capital(phrase))
            for key, phrases in {**expected.commands, **expected.answers}.items()
            if key != "correct"
            for phrase in phrases
        ]
        said = list(dict.fromkeys([*said, ("call", expected.host_name)]))
        return said, [self._key(phrase) for _, phrase in said]

    @cached_property
    def _parts(self) -> list[tuple[str, str]]:
        slots = self.expected.question.slots
        named = [
            (value, forms[0]) for slot in ("card", "player") for value, forms in slots.get(slot, {}).items()
        ]
        titles = [("correct", title) for title in self._titles[:_TITLE_FORMS]]
        return [*titles, *named, ("call", self.expected.host_name)]

    def _likeness(self, phrase: str, text: str) -> float:
        return fuzz.ratio(self._key(phrase), self._key(text))

    def _key(self, text: str) -> str:
        return sound_key(text, self.expected.language)


def _capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
