"""A small deck to start from, saved so that a spreadsheet opens it with its accents."""

import csv
import io
from pathlib import Path

from partyhost.decks.table import COLUMNS, Game
from partyhost.errors import InputError
from partyhost.language.phrasebook import Phrasebook

_WIDE = ("excerpt", "clue1", "clue2", "text", "effect")


def write_starter(path: Path, game: Game, book: Phrasebook) -> None:
    header = [book.table("deck_columns")[name][0] for name in COLUMNS[game]]
    rows = [header, *(row + [""] * (len(header) - len(row)) for row in book.table("deck_starter")[game])]
    match path.suffix.lower():
        case ".csv":
            data = _text(rows, book.table("deck")["separator"])
        case ".tsv":
            data = _text(rows, "\t")
        case ".xlsx":
            data = _workbook(rows, COLUMNS[game])
        case ".txt" if game == "monique":
            data = _text([row for row in book.table("deck_starter")[game] if len(row) == 1], "\t")
        case _:
            raise InputError(f"{path}: end the name with .csv, .tsv or .xlsx, or .txt for a list of words")
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise InputError(f"{path} exists already and was left as it is; choose another name") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written ({error.strerror}); choose another folder") from None


def _text(rows: list[list[str]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes an old code page


def _workbook(rows: list[list[str]], columns: tuple[str, ...]) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append([text or None for text in row])
    for name, cells in zip(columns, sheet.columns, strict=True):
        column = sheet.column_dimensions[cells[0].column_letter]
        column.width = 45 if name in _WIDE else 22
        for styled in (column, *cells):
            styled.number_format = "@"  # Text, so that a title typed later never becomes a date
            styled.alignment = Alignment(wrap_text=True, vertical="top")
        cells[0].font = Font(bold=True)
    sheet.freeze_panes = "A2"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
