"""Reads the sheets of an .xlsx workbook, and writes a deck as one."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import Any

import openpyxl
from openpyxl.styles import Font
from python_calamine import CalamineError, CalamineWorkbook

from sobory_pi.editions import sheet
from sobory_pi.editions.deck_rows import TEXT_COLUMNS, SpoiltCell
from sobory_pi.editions.merged_cells import Merge
from sobory_pi.editions.sheet_export import columns_grid, deck_grid, effects_grid, sheet_words
from sobory_pi.editions.worksheet import Worksheet, too_large
from sobory_pi.game.cards import Deck
from sobory_pi.languages import SOURCE_LANGUAGE, Language

_MOST_CELLS = 3_000_000
"""Empty ones too. A colour given to whole columns can reach down a million rows."""
_WIDTHS = {"count": 10, "effect": 45} | dict.fromkeys(TEXT_COLUMNS, 40)
_KEY_WIDTHS = 60, 100
_TEXT_FORMAT = "@"


def read_xlsx(data: bytes, name: str) -> list[Worksheet]:
    # It warns of each feature that it skips, none of which matters here.
    warnings.filterwarnings("ignore", module="openpyxl")
    worksheets: dict[str, Worksheet] = {}

    def put(source: Any, cell: Any, value: object) -> None:
        if source.title not in worksheets:
            is_hidden = source.sheet_state != "visible"
            worksheets[source.title] = Worksheet(name, source.title, is_hidden)
        worksheets[source.title].put(cell.row, cell.column - 1, value)

    # openpyxl gives either the formulas or their results. Each result replaces its formula.
    for source, cell in _cells(data, name, results=False):
        if cell.data_type == "f":
            formula = str(getattr(cell.value, "text", cell.value))
            put(source, cell, SpoiltCell.of(formula, "cell.no_result"))
    for source, cell in _cells(data, name, results=True):
        put(source, cell, _unescaped(cell.value) if isinstance(cell.value, str) else cell.value)
    if b"mergeCell" in data:
        for worksheet in worksheets.values():
            worksheet.merges += _merges(data, worksheet.title)
    return list(worksheets.values())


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
                    raise too_large(name)
                for cell in row:
                    # "str" is the type of a formula's result, which may be empty.
                    if cell.value not in (None, "") or cell.data_type == "str":
                        yield worksheet, cell


def _unescaped(text: str) -> str:
    """Reads the escapes that openpyxl leaves: of control characters, and sometimes of "_"."""
    return re.sub(r"_x(00[01][0-9A-F]|005F)_", lambda code: chr(int(code[1], 16)), text)


def _merges(data: bytes, title: str) -> Iterator[Merge]:
    """Asks calamine for a sheet's merged cells, which openpyxl skips when it reads row by row."""
    # A sheet that only openpyxl can read is taken as it stands.
    with suppress(CalamineError), CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for (top, left), (bottom, right) in book.get_sheet_by_name(title).merged_cell_ranges or ():
            yield Merge(range(top + 1, bottom + 2), range(left, right + 1))


def write_xlsx(deck: Deck, language: Language = SOURCE_LANGUAGE) -> bytes:
    """Writes the cards on the first sheet, and the key to them on the second."""
    book, words = openpyxl.Workbook(), sheet_words(language)
    cards, key = book.worksheets[0], book.create_sheet(words.key_title)
    cards.title, cards.freeze_panes = words.deck_title, "A2"
    for index, column in enumerate(words.headers):
        whole_column = cards.column_dimensions[sheet.column_letter(index)]
        whole_column.width = _WIDTHS.get(column, 20)
        if column != "count":
            # So that what is typed there later doesn't become a date or a formula either.
            whole_column.number_format = _TEXT_FORMAT
    counts = list(words.headers).index("count")
    for number, texts in enumerate(deck_grid(deck, language), 1):
        _write_row(cards, number, texts, is_header=number == 1)
        if number > 1:
            cards.cell(number, counts + 1, int(texts[counts])).number_format = "General"
    for index, width in enumerate(_KEY_WIDTHS):
        key.column_dimensions[sheet.column_letter(index)].width = width
    headings = words.effects_heading, words.columns_heading
    for number, texts in enumerate([*effects_grid(language), (), *columns_grid(language)], 1):
        _write_row(key, number, texts, is_header=texts in headings)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _write_row(worksheet: Any, number: int, texts: Sequence[str], *, is_header: bool) -> None:
    for index, text in enumerate(texts):
        if text:
            # A workbook reads _x0041_ as "A", unless its first "_" is written that way too.
            escaped = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", sheet.keep_apostrophes(text))
            cell = worksheet.cell(number, index + 1, escaped)
            cell.data_type, cell.number_format = "s", _TEXT_FORMAT
            cell.font = Font(name="Calibri", size=11, bold=is_header)
