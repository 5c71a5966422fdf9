"""The ways in which digits are read aloud."""

import re
from functools import lru_cache

_NUMBER = re.compile(r"(\d+)(\D*)")
_LONGEST = 9  # digits; anything longer is read one by one


@lru_cache(maxsize=2048)
def readings(number: str, language: str) -> tuple[str, ...]:
    """How "1999" or "4th" may be said, the usual way first. Any other word comes back as it is."""
    found = _NUMBER.fullmatch(number)
    if not found:
        return (number,)
    from num2words import CONVERTER_CLASSES, num2words  # slow to import, and most talk has no digits

    if language not in CONVERTER_CLASSES:
        return (number,)

    def said(value: str, kind: str = "cardinal") -> str:
        return str(num2words(int(value), lang=language, to=kind))

    digits, suffix = found.groups()
    one_by_one = " ".join(map(said, digits))
    if len(digits) > _LONGEST:
        return (one_by_one,)
    if suffix:
        return (said(digits, "ordinal"),)
    ways = [said(digits)]
    if len(digits) == 4:
        ways.insert(0 if "1100" <= digits < "2100" else 1, said(digits, "year"))
        ways.append(f"{said(digits[:2])} {said('100').split()[-1]} {said(digits[2:])}")  # "dix-neuf cent..."
    ways.insert(0 if digits.startswith("0") else len(ways), one_by_one)
    return tuple(dict.fromkeys(way.replace(",", "") for way in ways))
