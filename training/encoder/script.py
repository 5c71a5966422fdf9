"""What the synthetic voices say in training: short things, and scraps of the decks' prose. No song title."""

import csv
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.hearing.split import LIFELIKE, VOICES
from partyhost.language.text import capital

_DECKS = Path(__file__).parents[2] / "decks"
# French has few human recordings, so the slow, lifelike voices say more of it.
_LIFELIKE_SCRAPS = {"en": 0, "fr": 260}
_LIFELIKE_OFTEN = {"en": 2, "fr": 3}
_PLAIN_SCRAPS = {"en": 260, "fr": 120}


def script(language: str) -> Iterator[tuple[str, str]]:
    """Each text with its voice."""
    chance = np.random.default_rng(0)
    things = tomllib.loads(Path(__file__).with_name("short_things.toml").read_text("utf-8"))[language]
    votes, often, sometimes = (
        [text.strip() for text in things[key].split("|")] for key in ("votes", "often", "sometimes")
    )
    words = [row["word"] for row in _deck(language, "monique") if row["kind"] == "word"][::3]
    plays = [capital(chance.choice(things["plays"]).format(word)) for word in words]
    lists = [
        chance.choice(things["lists"]).format(*chance.permutation(things["names"].split())) for _ in range(40)
    ]
    scraps = iter(chance.permutation(_scraps(language)).tolist())
    lifelike = [
        *votes * 3,
        *often * _LIFELIKE_OFTEN[language],
        *sometimes,
        *lists[:15],
        *(plays[::2] if _LIFELIKE_SCRAPS[language] else ()),
        *(next(scraps) for _ in range(_LIFELIKE_SCRAPS[language])),
    ]
    plain = [
        *votes,
        *often * 2,
        *sometimes,
        *lists[15:],
        *plays[1::2],
        *(next(scraps) for _ in range(_PLAIN_SCRAPS[language])),
    ]
    for texts, voices in ((lifelike, LIFELIKE[language]), (plain, VOICES["train"][language])):
        yield from ((text, voices[chance.integers(len(voices))]) for text in texts)


def _scraps(language: str) -> list[str]:
    """Clauses as short as a title, in ordinary words."""
    prose = " ".join(row["excerpt"] for row in _deck(language, "devine"))
    clauses = (clause.strip() for clause in re.split(r"[.,;:!?]", prose))
    short = (
        one for one in clauses if 2 <= len(one.split()) <= 5 and re.fullmatch(r"[^\W\d][a-zà-ÿ' ]+", one)
    )
    return sorted({f"{capital(clause)}." for clause in short})


def _deck(language: str, game: str) -> list[dict[str, str]]:
    with (_DECKS / language / f"{game}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
