"""CSV, TSV and plain lists, in whichever encoding and dialect they were saved."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from partyhost.decks.grid import MAX_ROWS, SHEET_ROWS, TOO_MANY_ROWS, Row, Sheet, UnreadableError, tidy
from partyhost.decks.labels import column_named

_SEPARATORS = "\t;,|"
_SAMPLE = 20_000  # characters that are enough to tell the dialect
_SAMPLE_LINES = 500
_MARKS = (  # UTF-32's begins like UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The one that gives most of these letters is taken.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile(
    "[àâçéèêëîïôùûüœáíóúñäöãõß«»]|(?<![a-z])[ÀÇÉ“\xa0]|’(?=[a-zA-Z])|(?<![A-Z])[’”…](?![a-z])"
)
_RESAVE = 'save it again as "CSV UTF-8" or as .xlsx'


def read_text(data: bytes) -> Sheet:
    text = _decode(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text.rstrip("\0"):
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableError(
            f"line {line} holds a zero byte, so it is damaged or is not text; "
            "a deck is a .csv, .tsv, .txt or .xlsx file"
        )
    if text.count("\n") > SHEET_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    if re.match(r"\s*(\{\\rtf|%PDF|<\?xml|<!doctype|<html|[\[{]\s*[{\"])", text, re.IGNORECASE):
        raise UnreadableError(f"it is a document, not a table or a list; {_RESAVE}")
    text = re.sub(r'\A\ufeff*(?:"?sep=.*)?', "", text)  # Excel's hint; the header tells as much
    separator = _separator(text[:_SAMPLE])
    rows = list(islice(_rows(text, separator), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    return Sheet(rows, separator=separator)


def _decode(data: bytes) -> str:
    wide = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    start = data[:200]
    if not wide and start.count(0) > len(start) // 3:
        wide = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        if wide:
            raise UnreadableError(f"its text is damaged or cut short; {_RESAVE}") from None
    return _decode_legacy(data)


def _decode_legacy(data: bytes) -> str:
    # The lines that tell code pages apart, spread over the file: reading all of a large one is slow.
    telling = [line for line in data.splitlines() if not line.isascii()]
    sample = b"\n".join(telling[:: len(telling) // _SAMPLE_LINES + 1])
    escaped = sample.decode("utf-8", "surrogateescape")
    strays = re.compile("[\udc80-\udcff]")
    if len(re.findall("[\x80-\ud7ff]", escaped)) > len(strays.findall(escaped)):
        # UTF-8, with rows added by an older editor.
        escaped = data.decode("utf-8", "surrogateescape")
        return strays.sub(lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", "replace"), escaped)
    page = max(_CODE_PAGES, key=lambda page: len(_LIKELY.findall(sample.decode(page, "replace"))))
    text = data.decode(page, "replace")
    if "\0" not in text and re.search(r"[ªµºÀ-ÖØ-öø-ÿ]{5}", data.decode("latin-1")):
        raise UnreadableError(f"its text is in an encoding that cannot be told for sure; {_RESAVE}")
    return text


def _separator(sample: str) -> str:
    def fit(separator: str) -> tuple[int, int]:
        lines = [line.split(separator) for line in sample.split("\n")[:100]]
        known = max(len({column_named(cell) for cell in line} - {None}) for line in lines)
        return known, sum(len(line) > 1 for line in lines)

    return max(_SEPARATORS, key=fit)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text + "\n\n").readlines()  # the spare line shows up a quote left open at the end
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = first_line = 0
    try:
        for cells in reader:
            if reader.line_num - first_line > 1:
                _demand_closed_quotes("".join(lines[first_line : reader.line_num]), separator)
            number, first_line = number + 1, reader.line_num
            if any(cells) and any(tidied := [tidy(cell) for cell in cells]):
                yield Row(number, tidied)
    except csv.Error:
        cause = (
            'opens with a quotation mark (") and does not end; close it or remove it'
            if reader.line_num - first_line > 1
            else "is far too long for a card; shorten it"
        )
        raise UnreadableError(f"row {number + 1}: a cell {cause}") from None


def _demand_closed_quotes(record: str, separator: str) -> None:
    """A cell may hold line breaks, but a stray quote must not swallow the rows below it."""
    record = re.sub('"[ \xa0]+', '"', record)
    list(csv.reader(io.StringIO(record), delimiter=separator, skipinitialspace=True, strict=True))
