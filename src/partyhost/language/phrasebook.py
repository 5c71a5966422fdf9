"""One language's folder of TOML files: what the host says, and how players put things."""

import locale
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from partyhost.errors import InputError

_FOLDER = Path(__file__).parent
_FALLBACK = "en"


class Phrasebook:
    def __init__(self, code: str, tables: dict[str, dict[str, Any]]) -> None:
        self.code = code
        self._tables = tables

    def table(self, name: str) -> dict[str, Any]:
        return self._tables[name]


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted({path.parent.name for path in _FOLDER.glob("*/*.toml")}))


@cache
def load(code: str, part: str = "*") -> Phrasebook:
    """`part` names one file, for whoever needs little from every language."""
    if code not in languages():
        raise InputError(f'There is no language "{code}". Choose one of: {", ".join(languages())}.')
    tables: dict[str, dict[str, Any]] = {}
    for path in sorted(_FOLDER.glob(f"{code}/{part}.toml")):
        for name, table in tomllib.loads(path.read_text("utf-8")).items():
            tables.setdefault(name, {}).update(table)
    return Phrasebook(code, tables)


def system_language() -> str:
    """The user's locale, if the host speaks it."""
    asked = next((os.environ[n] for n in ("LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(n)), "")
    # Windows sets none of those, and names a locale "French_Canada".
    name = asked or locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    code = name[:2].lower()
    return code if code in languages() else _FALLBACK
