"""From a line's key and facts to its words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Formatter

from partyhost.language.phrasebook import Phrasebook
from partyhost.language.text import capital, fold
from partyhost.messages import Clip, Cue


@dataclass(frozen=True, slots=True)
class Say:
    key: str  # in the language's [say] table
    facts: Mapping[str, object] = field(default_factory=dict)
    cue: Cue | None = None
    private: bool = False
    clip: Clip | None = None
    if_cut_short: bool = False  # said only if this news interrupts a card's text

    @property
    def is_tip(self) -> bool:
        return self.key.startswith("tip_")

    @property
    def is_card_text(self) -> bool:
        return self.key == "card_text"


@dataclass(frozen=True, slots=True)
class Pronounced:
    """A text that the voice reads from another spelling."""

    text: str
    spoken: str


def say(key: str, cue: Cue | None = None, /, **facts: object) -> Say:
    return Say(key, facts, cue)


def spelled(text: str) -> str:
    return ". ".join(", ".join(filter(str.isalnum, word.upper())) for word in text.split())


class Wording(Formatter):
    """Fills `{fact}`. A tuple is a list, `{fact:or}` a choice, any other format a plural or an elision.

    A fact that opens a line keeps its case, as a name must, unless the wording begins with `^`.
    """

    def __init__(self, book: Phrasebook, *, for_voice: bool = False) -> None:
        self.book = book
        self._for_voice = for_voice

    def fill(self, wording: str, facts: Mapping[str, object]) -> str:
        text = self.vformat(wording.removeprefix("^"), (), facts)
        return text if wording.startswith("{") else capital(text)

    def label(self, key: str, /, **facts: object) -> str:
        """From the [show] table: for a screen, or for a part of a line."""
        return self.vformat(self.book.table("show")[key], (), facts)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Pronounced):
            return value.spoken if self._for_voice and value.spoken else value.text
        if isinstance(value, tuple):
            *first, last = [self.format_field(item, "") for item in value] or [""]
            joint = self.book.table("grammar")[format_spec or "and"]
            return f"{', '.join(first)} {joint} {last}" if first else last
        if not format_spec:
            return str(value)
        if isinstance(value, int):
            forms = self.book.table("plurals")[format_spec]
            return str(forms.get(str(value), forms["other"])).replace("#", str(value))
        elision = self.book.table("elisions")[format_spec]
        elided = fold(str(value)).startswith(tuple(elision["before"]))
        return f"{elision['short' if elided else 'full']}{value}"
