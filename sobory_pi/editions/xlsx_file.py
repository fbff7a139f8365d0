"""Reads and writes a deck as a workbook. Import it only when needed: openpyxl is slow to load."""

import io
import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import openpyxl
from openpyxl.styles import Font

from sobory_pi.editions import sheet
from sobory_pi.editions.deck_rows import COLUMNS, TEXT_COLUMNS, SpoiltCell
from sobory_pi.editions.sheet import Grid
from sobory_pi.errors import FileError, Message, Problem
from sobory_pi.game.cards import Deck

_MOST_CELLS = 3_000_000
"""Empty ones too. A colour given to whole columns can reach down a million rows."""
_WIDTHS = {"count": 8, "effect": 40} | dict.fromkeys(TEXT_COLUMNS, 40)
_TEXT_FORMAT = "@"
LARGEST_UNPACKED = 8_000_000
MOST_SHEETS = 20
_MOST_PARTS = 300
_MOST_TAGS = 400_000
_CODES_BY_PART = {
    "content.xml": "file.is_ods",
    "xl/workbook.bin": "file.is_xlsb",
    "Index/Document.iwa": "file.is_numbers",
    "word/document.xml": "file.is_docx",
}


def read_xlsx(data: bytes, name: str) -> Deck:
    sheets, hidden = _sheets(_unpacked(data, name), name)
    if not sheets:
        raise FileError(Problem("workbook.empty", name=name))
    decks = [title for title, grid in sheets.items() if sheet.header_row(grid)]
    decks = [title for title in decks if title not in hidden] or decks
    if any(sheets[title] != sheets[decks[0]] for title in decks):
        raise FileError(Problem("workbook.several_decks", name=name, titles=decks))
    title = max(decks[:1] or sheets, key=lambda one: sheet.likeliest_header(sheets[one])[0])
    sheet_name = Message("name.sheet", name=name, title=title)
    return sheet.read_grid(sheets[title], sheet_name if len(sheets) > 1 else name)


def write_xlsx(deck: Deck) -> bytes:
    book = openpyxl.Workbook()
    worksheet = book.worksheets[0]
    worksheet.title, worksheet.freeze_panes = "Deck", "A2"
    for index, column in enumerate(COLUMNS):
        whole_column = worksheet.column_dimensions[sheet.column_letter(index)]
        whole_column.width = _WIDTHS.get(column, 18)
        if column != "count":
            # So that what is typed there later doesn't become a date or a formula either.
            whole_column.number_format = _TEXT_FORMAT
    for number, texts in enumerate(sheet.write_grid(deck), 1):
        for index, text in enumerate(texts):
            if number > 1 and COLUMNS[index] == "count":
                worksheet.cell(number, index + 1, int(text))
            elif text:
                # A workbook reads _x0041_ as "A", unless its first "_" is written that way too.
                escaped = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", sheet.keep_apostrophes(text))
                cell = worksheet.cell(number, index + 1, escaped)
                cell.data_type, cell.number_format = "s", _TEXT_FORMAT
                cell.font = Font(name="Calibri", size=11, bold=number == 1)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _sheets(data: bytes, name: str) -> tuple[dict[str, Grid], set[str]]:
    """Returns each sheet's grid by its title, and the titles of the hidden ones."""
    # It warns of each feature that it skips, none of which matters here.
    warnings.filterwarnings("ignore", module="openpyxl")
    sheets: dict[str, dict[int, list[str]]] = {}
    hidden = set()

    def put(worksheet: Any, cell: Any, text: str) -> None:
        sheet.refuse_beyond_limits(name, cell.row, cell.column)
        row = sheets.setdefault(worksheet.title, {}).setdefault(cell.row, [])
        row += [""] * (cell.column - len(row))
        row[cell.column - 1] = text
        if worksheet.sheet_state != "visible":
            hidden.add(worksheet.title)

    try:
        # openpyxl gives either the formulas or their results. Each result replaces its formula.
        for worksheet, cell in _cells(data, name, results=False):
            if cell.data_type == "f":
                formula = str(getattr(cell.value, "text", cell.value))
                put(worksheet, cell, SpoiltCell.of(formula, "cell.no_result"))
        for worksheet, cell in _cells(data, name, results=True):
            put(worksheet, cell, _text(cell.value))
    except FileError:
        raise
    except Exception:  # openpyxl has no error of its own for a malformed workbook.
        raise _damaged(name) from None
    return {title: dict(sorted(rows.items())) for title, rows in sheets.items()}, hidden


def _cells(data: bytes, name: str, *, results: bool) -> Iterator[tuple[Any, Any]]:
    if not (results or re.search(rb"<(?:\w{1,9}:)?f[\s>/]", data)):
        return
    book: Any = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=results, keep_links=False
    )
    seen = 0
    with closing(book):
        for worksheet in book.worksheets:
            worksheet.reset_dimensions()  # What a sheet says of its size is often wrong.
            for row in worksheet.iter_rows():
                if (seen := seen + 1 + len(row)) > _MOST_CELLS:
                    raise _too_large(name)
                for cell in row:
                    # "str" is the type of a formula's result, which may be empty.
                    if cell.value not in (None, "") or cell.data_type == "str":
                        yield worksheet, cell


def _text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return SpoiltCell.of(str(value).removesuffix(" 00:00:00"), "cell.date")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    text = "" if value is None else str(value)
    # openpyxl leaves the escapes of control characters, such as _x000D_, and sometimes of "_".
    return sheet.unescape_formula(
        re.sub(r"_x(00[01][0-9A-F]|005F)_", lambda code: chr(int(code[1], 16)), text)
    )


def _unpacked(data: bytes, name: str) -> bytes:
    """Returns the same zip without compression, within our limits.

    A zip may unpack to far more than it says, or than a Pi can hold.
    """
    copy = io.BytesIO()
    try:
        with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as plain:
            _check_contents(packed, name)
            tags = sheets = 0
            for part in {part.filename: part for part in packed.infolist()}.values():
                with packed.open(part) as file:
                    # Only a read of a given length is bounded. A part that is really longer
                    # than it says is cut short there, and fails its checksum.
                    content = file.read(part.file_size + 1)
                tags += content.count(b"<")
                sheets += len(re.findall(rb"<(?:\w{1,9}:)?sheet\s", content))
                if tags > _MOST_TAGS or sheets > MOST_SHEETS:
                    raise _too_large(name)
                plain.writestr(part.filename, content)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, IndexError, OverflowError):
        raise _damaged(name) from None
    return copy.getvalue()


def _damaged(name: str) -> FileError:
    return FileError(Problem("workbook.damaged", name=name))


def _too_large(name: str) -> FileError:
    problem = Problem("workbook.too_large", name=name, sheets=MOST_SHEETS, size=LARGEST_UNPACKED)
    return FileError(problem)


def _check_contents(packed: ZipFile, name: str) -> None:
    parts, names = packed.infolist(), packed.namelist()
    for part_name, code in _CODES_BY_PART.items():
        if part_name in names:
            raise FileError(Problem(code, name=name))
    if "[Content_Types].xml" not in names:
        raise FileError(Problem("file.is_zip", name=name))
    if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise _too_large(name)
    # No spreadsheet uses the other methods, and their unpacking has no bound.
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise _damaged(name)
