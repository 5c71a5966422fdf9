import csv
import io
from pathlib import Path

import openpyxl
import pytest


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def save(tmp_path):
    """Writes bytes, text, or rows of cells (as CSV, or as a workbook if the name says so)."""

    def save(content, name="deck.csv"):
        path = tmp_path / name
        if isinstance(content, list) and path.suffix == ".xlsx":
            book = openpyxl.Workbook()
            for row in content:
                book.active.append([None if cell == "" else cell for cell in row])
            book.save(path)
            return path
        if isinstance(content, list):
            text = io.StringIO()
            csv.writer(text).writerows(content)
            content = text.getvalue()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
