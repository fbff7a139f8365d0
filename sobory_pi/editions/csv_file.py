"""Reads and writes a deck as CSV, with whichever separator the owner's spreadsheet uses."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import zip_longest

from sobory_pi.editions import sheet
from sobory_pi.editions.deck_rows import SpoiltCell
from sobory_pi.editions.sheet import HEADER_WITHIN, MOST_COLUMNS, Grid
from sobory_pi.editions.sheet_export import deck_grid, effects_grid
from sobory_pi.errors import FileError, Problem
from sobory_pi.game.cards import Deck
from sobory_pi.languages import SOURCE_LANGUAGE, Language
from sobory_pi.parsing import decode

_SEPARATORS = ",;\t|"
_LOST_LETTERS = re.compile(r"[^\w?]*\?{3}[\W\d]*")


def read_csv(data: bytes, name: str) -> Deck:
    return parse_deck(decode(data, name, FileError), name, lossy=data.isascii())


def parse_deck(text: str, name: str, *, lossy: bool = False) -> Deck:
    """Reads CSV text. `lossy` says that the file's encoding may have had no Cyrillic letters."""
    lines = _lines(text)
    while lines and not lines[-1].strip(f'{_SEPARATORS}" \n'):
        lines.pop()
    separator = max(_SEPARATORS, key=lambda one: sheet.likeliest_header(_first_rows(lines, one))[0])
    grid, broken = _split(lines, separator, name)
    cells = {n: [_cell(cell, lossy=lossy) for cell in row] for n, row in grid.items()}
    return sheet.read_grid(cells, name, broken)


def has_header(text: str) -> bool:
    lines = _lines(text[:100_000])
    return any(sheet.header_row(_first_rows(lines, separator)) for separator in _SEPARATORS)


def write_csv(deck: Deck, language: Language = SOURCE_LANGUAGE, *, with_key: bool = False) -> bytes:
    """Writes the cards. A CSV file has one sheet, so the key to effects goes to their right."""
    rows = list(deck_grid(deck, language))
    if with_key:
        blank, pairs = [""] * len(rows[0]), zip_longest(rows, effects_grid(language))
        rows = [[*(card or blank), "", *(key or ("", ""))] for card, key in pairs]
    text = io.StringIO()
    csv.writer(text).writerows(map(sheet.escape_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to recognise UTF-8.


def _lines(text: str) -> list[str]:
    lines = io.StringIO(text.replace("\xa0", " "), newline=None).readlines()
    # Excel obeys this line and doesn't show it, so it is no row.
    return lines[1:] if lines and re.match(r'(?i)"?sep=', lines[0]) else lines


def _first_rows(lines: Sequence[str], separator: str) -> Grid:
    return _split(lines[:HEADER_WITHIN], separator, None)[0]


def _split(lines: Sequence[str], separator: str, name: str | None) -> tuple[Grid, list[Problem]]:
    """Splits lines into cells, and reports the broken rows. With no name it refuses nothing."""
    grid, broken = {}, []
    start = number = 0
    while start < len(lines):
        number += 1  # As a spreadsheet counts: a cell may hold several lines.
        cells, length = _read_row(lines, start, separator)
        if cells is None:
            line = lines[start].strip()
            broken.append(Problem("sheet.bad_csv", text=line).at(number, None, line))
        while cells and not cells[-1].strip():
            cells.pop()
        if name:
            sheet.refuse_beyond_limits(name, number, len(cells or ()) or 1)
        if cells:
            grid[number] = cells[:MOST_COLUMNS]
        start += length
    return grid, broken


def _read_row(lines: Sequence[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """Reads one row. Returns its cells, or None if it is broken, and how many lines it takes."""
    spare_spaces = re.compile(rf'(?<=[^" {re.escape(separator)}]") +(?={re.escape(separator)}|$)')
    rest = range(start, min(len(lines), start + HEADER_WITHIN))
    for source in (lines[n] for n in rest), (spare_spaces.sub("", lines[n]) for n in rest):
        reader = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            cells = next(reader)
            if len(cells) == 1 and separator in cells[0]:
                # A spreadsheet that expected another separator saved the whole row as one cell.
                cells = next(csv.reader(cells, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        return cells, reader.line_num
    return None, 1


def _cell(text: str, *, lossy: bool) -> str:
    if lossy and _LOST_LETTERS.fullmatch(text):
        return SpoiltCell.of(text, "cell.saved_as_ascii")
    return sheet.unescape_formula(text)
