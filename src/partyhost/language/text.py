"""Text reduced to what matters for comparing it."""

import unicodedata
from functools import lru_cache

_UNDECOMPOSED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_LATIN_ACCENTS = range(0x300, 0x370)


def is_word_character(character: str) -> bool:
    """Marks count: many scripts write their vowels with them."""
    return unicodedata.category(character)[0] in "LMN" and character != "ʼ"


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower case and no accents. Anything that is not part of a word becomes one space."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNDECOMPOSED)
    kept = (c if is_word_character(c) else " " for c in letters if ord(c) not in _LATIN_ACCENTS)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def one_line(text: str) -> str:
    """Without line ends or control characters, which a terminal would obey."""
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]
