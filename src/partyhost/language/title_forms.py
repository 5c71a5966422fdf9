"""The ways in which a written title is said."""

import re
from collections.abc import Sequence
from itertools import islice, product

from partyhost.language.numbers import readings
from partyhost.language.phrasebook import Phrasebook
from partyhost.language.words import listed, plain_words, split_words

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\s[-–—]\s.*$")
_INITIALS = re.compile(r"\b(?:[^\W\d_]\.){2,}(?:[^\W\d_]\b)?")
_ROMAN = re.compile(r"(?=..)X{0,3}(?:IX|IV|V?I{0,3})")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TOKEN = re.compile(r"\d{1,3}(?:,\d{3})+|\d+(?:st|nd|rd|th|er|ère|ème|e)\b|\d+|[&+]|[^\s\d&+,.;:!?…\"/-]+")
_MOST_FORMS = 24  # of one cut of a title; a title full of numbers and contractions would have thousands


class TitleForms:
    def __init__(self, books: Sequence[Phrasebook]) -> None:
        """`books` are the languages that a title may be in, the table's own first."""
        self._languages = [book.code for book in books]
        self._ampersands = [book.table("sounds")["ampersand"] for book in books]
        tables = [book.table("titles") for book in books]
        articles = "|".join(
            re.escape(article) + ("" if article.endswith("'") else r"\s+")
            for table in tables
            for article in listed(table["articles"])
        )
        self._article = re.compile(rf"^(?:{articles})(?=\w)", re.IGNORECASE)
        self._numbered = {word for table in tables for word in listed(table["numbered"])}
        self._endings = [entry.split(" = ") for table in tables for entry in listed(table["endings"])]
        self._letters = [dict(entry.split() for entry in listed(table["letters"])) for table in tables]
        self._swaps: dict[str, list[str]] = {}
        for table in tables:
            for entry in listed(table["swaps"]):
                group = entry.split(" = ")
                for phrase in group:
                    self._swaps.setdefault(phrase, []).extend(other for other in group if other != phrase)

    def cuts(self, title: str) -> list[str]:
        """The title with and without its optional parts, the usual cut first."""
        title = title.replace("’", "'").replace("$", "s")
        whole = " ".join(re.sub(r"[()\[\]]", " ", title).split())
        short = " ".join(_BRACKETED.sub(" ", title).split())
        cuts = [short, whole] if short != whole and plain_words(short) else [whole]
        return list(dict.fromkeys(cuts + [self._article.sub("", cut) for cut in cuts]))

    def natural(self, title: str) -> list[str]:
        """What a recogniser should listen for: each cut as written, then with its numbers in words."""
        cuts = self.cuts(title)
        return cuts + [form for cut in cuts for form in self._combine(cut, every_way=False)]

    def every(self, title: str) -> list[str]:
        return [form for cut in self.cuts(title) for form in (cut, *self._combine(cut, every_way=True))]

    def _combine(self, cut: str, every_way: bool) -> list[str]:
        tokens = _TOKEN.findall(_INITIALS.sub(lambda found: found[0].replace(".", "") + " ", cut))
        choices: list[list[str]] = []
        place = 0
        while place < len(tokens):
            token, pair = tokens[place], " ".join(tokens[place : place + 2])
            if every_way and " " in pair and pair.lower() in self._swaps:
                choices.append([pair, *self._swaps[pair.lower()]])
                place += 2
                continue
            ways = self._read_out(token, tokens[place - 1].lower() if place else "")
            choices.append(list(dict.fromkeys(ways + (self._respelt(token) if every_way else []))))
            place += 1
        # People keep to one style, so the forms that make the same choice throughout must survive the cap.
        styles = range(max(map(len, choices), default=0))
        alike = [[ways[min(style, len(ways) - 1)] for ways in choices] for style in styles]
        mixed = islice(product(*choices), _MOST_FORMS if every_way else 0)
        return list(dict.fromkeys(" ".join(form) for form in (*alike, *mixed)))

    def _read_out(self, token: str, previous: str) -> list[str]:
        if token in "&+":
            return self._ampersands[::-1]
        if token[0].isdecimal():
            return self._numbers(split_words(token)[0].spelt)
        if _ROMAN.fullmatch(token) or (token in ("I", "V", "X") and previous in self._numbered):
            units = token.lstrip("X")
            return [token, *self._numbers(str(10 * (len(token) - len(units)) + _ROMAN_UNITS.index(units)))]
        return [token]

    def _numbers(self, digits: str) -> list[str]:
        # Titles are more often in a borrowed language than in the table's, so that one comes first.
        return [way for language in self._languages[::-1] for way in readings(digits, language)]

    def _respelt(self, token: str) -> list[str]:
        word = token.lower()
        ways = list(self._swaps.get(word, ()))
        ways += [word.removesuffix(old) + new for old, new in self._endings if word.endswith(old)]
        if token.isupper() and 2 <= len(token) <= 5 and token.isalpha():
            ways.append(" ".join(word))
            ways += [" ".join(names.get(letter, letter) for letter in word) for names in self._letters]
        return ways
