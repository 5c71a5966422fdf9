"""Large-print cards on one self-contained web page, to print and cut."""

import base64
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import jinja2

from partyhost.cards import Song
from partyhost.decks.reading import Card
from partyhost.errors import InputError
from partyhost.language.phrasebook import Phrasebook

_OUR_MARK = b'<meta name="generator" content="partyhost">'
# Carried in the page, so that the cards are laid out alike on every machine.
_FONT = "rooms/web/static/atkinson.woff2"
_LINE_POINTS = 215  # the width of a Monique card, inside its frame


def render_page(cards: Sequence[Card], name: str, book: Phrasebook) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_keep_punctuation_attached,
    )
    environment.filters["type_size"] = _type_size
    template = environment.from_string(files(__package__).joinpath("cards.html.jinja").read_text("utf-8"))
    return template.render(
        game="devine" if isinstance(cards[0], Song) else "monique",
        cards=cards,
        name=name,
        font=base64.b64encode(files("partyhost").joinpath(_FONT).read_bytes()).decode(),
        language=book.code,
        labels=book.table("deck_print"),
        levels=book.table("deck_levels"),
    )


def write_page(page: str, path: Path) -> None:
    """Replaces an earlier page of cards, and never any other file."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(500)
            if start and not (start.startswith(b"<!doctype html>") and _OUR_MARK in start):
                raise InputError(
                    f"{path} is not a page of cards and was left as it is; choose another --output"
                )
        path.write_text(page, "utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"{path} cannot be written ({error.strerror}); choose another --output") from None


def _type_size(word: str) -> int:
    """In points: as large as fits across a Monique card without breaking a word."""
    ems = max(sum(map(_width, part)) for part in word.split())
    return max(18, int(min(44, _LINE_POINTS / ems, 3 * _LINE_POINTS / sum(map(_width, word)))))


def _width(letter: str) -> float:
    """In ems, of the bold face, rounded up."""
    if letter in "ijlftrI'’-.,îï":
        return 0.39
    if letter in "mwMWœæŒÆ@%" or ord(letter) > 0x2000:
        return 1.0
    return 0.78 if letter.isupper() or letter in "&" else 0.62


def _keep_punctuation_attached(value: object) -> object:
    """French sets a space before some marks, which must not start a line."""
    return re.sub(r" (?=[?!:;»%])|(?<=«) ", "\xa0", value) if type(value) is str else value
