"""Picks the words for each line: it teaches a thing once, then keeps it short and varied."""

import copy
from collections import Counter
from collections.abc import Iterable

from partyhost.dialogue.wording import Say, Wording
from partyhost.language.phrasebook import Phrasebook
from partyhost.messages import Line


class Narrator:
    """A key may have variants: `_typed` with no voice, `_first` once an evening, `_brief` on request."""

    def __init__(self, book: Phrasebook, *, typed: bool, brief: bool) -> None:
        self.book = book
        self.brief = brief
        self._typed = typed
        self._uses: Counter[str] = Counter()

    def fork(self) -> "Narrator":
        """One that would say the same next, without using anything up."""
        other = copy.copy(self)
        other._uses = self._uses.copy()
        return other

    def has(self, key: str) -> bool:
        return key in self.book.table("say")

    def lines(self, says: Iterable[Say]) -> list[Line]:
        return [line for line in map(self._line, says) if line.text or line.cue]

    def _line(self, say: Say) -> Line:
        variants = (
            ("typed", self._typed),
            ("first", not self._uses[f"{say.key}_first"]),
            ("brief", self.brief),
        )
        keys = (f"{say.key}_{variant}" for variant, applies in variants if applies)
        key = next(filter(self.has, keys), say.key)
        wordings = self.book.table("say")[key]
        wording = wordings[self._uses[key] % len(wordings)]
        self._uses[key] += 1
        text, spoken = (Wording(self.book, for_voice=voice).fill(wording, say.facts) for voice in (False, True))
        return Line(text, spoken if spoken != text else "", say.cue, say.private)
