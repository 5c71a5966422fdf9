"""A language's phrasings: `(one|other)`, `[optional]`, `{slot}`, `<macro>`, and `...` for anything."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

_PIECES = re.compile(r"\.\.\.|\{\w+\}|[()\[\]|]|[^(){}\[\]|.]+")
_MACRO = re.compile(r"<(\w+)>")


@dataclass(frozen=True, slots=True)
class Words:
    written: str
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    name: str  # empty for `...`


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple["Pattern", ...]


Pattern = tuple[Words | Slot | Choice, ...]
Found = Mapping[str, str]


def parse(source: str, macros: Mapping[str, str], split: Callable[[str], tuple[str, ...]]) -> Pattern:
    while _MACRO.search(source):
        source = _MACRO.sub(lambda name: f"({macros[name[1]]})", source)
    return (_choice(iter(_PIECES.findall(source)), split, optional=False),)


def _choice(pieces: Iterator[str], split: Callable[[str], tuple[str, ...]], optional: bool) -> Choice:
    options: list[list[Words | Slot | Choice]] = [[]]
    for piece in pieces:
        if piece in (")", "]"):
            break
        if piece == "|":
            options.append([])
        elif piece in ("(", "["):
            options[-1].append(_choice(pieces, split, optional=piece == "["))
        elif piece == "..." or piece.startswith("{"):
            options[-1].append(Slot(piece.strip(".{}")))
        elif words := split(piece):
            options[-1].append(Words(piece.strip(), words))
    return Choice(((),) * optional + tuple(map(tuple, options)))


@dataclass(frozen=True, slots=True)
class Matcher:
    """Fits patterns to one run of words."""

    words: Sequence[str]
    same: Callable[[str, str], bool]
    fill: Callable[[str, int, int], str | None]  # a slot's value, if these words can be one

    def ends(self, pattern: Pattern, start: int, found: Found) -> Iterator[tuple[int, Found]]:
        """Every place where the pattern can end, with the slots that it filled."""
        if not pattern:
            yield start, found
            return
        for end, more in self._ends_of(pattern[0], start, found):
            yield from self.ends(pattern[1:], end, more)

    def _ends_of(self, part: Words | Slot | Choice, start: int, found: Found) -> Iterator[tuple[int, Found]]:
        if isinstance(part, Words):
            end = start + len(part.words)
            if end <= len(self.words) and all(map(self.same, part.words, self.words[start:end])):
                yield end, found
        elif isinstance(part, Choice):
            for option in part.options:
                yield from self.ends(option, start, found)
        elif part.name:
            for end in range(start + 1, len(self.words) + 1):
                if (value := self.fill(part.name, start, end)) is not None:
                    yield end, {**found, part.name: value}
        else:
            for end in range(start, len(self.words) + 1):
                yield end, found


def spell_out(pattern: Pattern, *, in_full: bool = False) -> Iterator[str]:
    """The phrases of a pattern; only `in_full` with its optional parts too. Slots stay as `{name}`."""
    if not pattern:
        yield ""
        return
    part = pattern[0]
    if isinstance(part, Choice):
        options = part.options if in_full or part.options[0] else part.options[:1]
        heads = [phrase for option in options for phrase in spell_out(option, in_full=in_full)]
    else:
        heads = [part.written if isinstance(part, Words) else part.name and f"{{{part.name}}}"]
    for head in heads:
        for tail in spell_out(pattern[1:], in_full=in_full):
            yield f"{head}{tail}" if head.endswith("'") else f"{head} {tail}".strip()


def needs(pattern: Pattern) -> list[frozenset[str]]:
    """Whatever fits the pattern has a word from each of these sets."""
    found = []
    for part in pattern:
        if isinstance(part, Words):
            found += [frozenset([word]) for word in part.words]
        elif isinstance(part, Choice) and len(part.options) == 1:
            found += needs(part.options[0])
        elif isinstance(part, Choice) and all(options := list(map(needs, part.options))):
            found.append(frozenset().union(*(sets[-1] for sets in options)))
    return found
