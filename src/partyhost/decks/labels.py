"""What a header, a level or another label in a deck stands for, in any of the host's languages."""

import re
import unicodedata
from functools import cache, lru_cache

from partyhost.cards import LEVELS
from partyhost.language.phrasebook import languages, load

_LONGEST_HEADER = 80  # characters


def column_named(label: str) -> str | None:
    if len(label) > _LONGEST_HEADER:
        return None
    # "Clue 1 (2 points)" is still clue 1.
    return meaning("deck_columns", label) or meaning("deck_columns", re.sub(r"\(.*\)$", "", label))


@lru_cache(maxsize=256)
def meaning(table: str, label: str) -> str | None:
    return _meanings(table).get(_key(label))


@lru_cache(maxsize=256)
def level_named(label: str) -> int | None:
    """Reads "2", "2.0", "Level 2", "medium" or "2 - moyen". None is any level. Raises ValueError."""
    name = meaning("deck_levels", label)
    if not _key(label) or name == "any":
        return None
    if name:
        return int(name)
    if numbered := re.fullmatch(r"([^\d-]*)0?(\d)(?:[.,]0+)?(\D*)", label):
        before, number, after = numbered.groups()
        words = [part for part in (before, after) if _key(part)]
        agree = all(column_named(w) == "level" or meaning("deck_levels", w) == number for w in words)
        if agree and int(number) in LEVELS:
            return int(number)
    raise ValueError(f'"{label}" is no level; write 1 to 4, easy, medium, hard or expert, or leave it empty')


@cache
def _meanings(table: str) -> dict[str, str]:
    return {
        _key(label): name
        for code in languages()
        for name, labels in load(code, "decks").table(table).items()
        for label in labels
    }


def _key(label: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label).casefold()))
