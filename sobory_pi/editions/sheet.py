"""A deck as a grid of cells, whether it came as CSV or as a workbook."""

import re
from collections.abc import Iterator, Mapping, Sequence

from sobory_pi.editions.cells import parse_count
from sobory_pi.editions.columns import COLUMNS, REQUIRED, column_of, is_header, letter, read_header
from sobory_pi.editions.deck_rows import Row, format_rows, parse_rows
from sobory_pi.editions.problems import FileError, Problem, refuse
from sobory_pi.errors import quoted
from sobory_pi.game.cards import Deck
from sobory_pi.parsing.letters import tidy

MOST_ROWS = 5000
MOST_COLUMNS = 100
HEADER_WITHIN = 100
_TOTAL = re.compile(r"(?i)(grand )?(total|sum|разом|[ув]сього|сума|підсумок)( \w+)?:?")

Grid = Mapping[int, Sequence[str]]
"""The rows that hold something, by the number that a spreadsheet gives them."""


def header_row(grid: Grid) -> int | None:
    return next((n for n, cells in grid.items() if n <= HEADER_WITHIN and is_header(cells)), None)


def likeliest_header(grid: Grid) -> tuple[int, int]:
    """How many of our columns it has, and its number."""
    known = {
        n: len({*map(column_of, row)} - {None}) for n, row in grid.items() if n <= HEADER_WITHIN
    }
    number = header_row(grid) or max(known, key=known.__getitem__, default=0)
    return known.get(number, 0), number


def read_grid(grid: Grid, name: str, broken: Sequence[Problem] = ()) -> Deck:
    """`broken` are the rows that could not be split into cells."""
    known, start = likeliest_header(grid)
    if known < len(REQUIRED):
        if broken and broken[0].row == 1:
            refuse(name, broken[:1])
        raise FileError(_no_header(grid, name))
    below = {number: cells for number, cells in grid.items() if number > start}
    columns, problems = read_header(start, list(map(tidy, grid[start])), list(below.values()))
    if not set(REQUIRED) <= set(columns.values()):
        refuse(name, problems)
    problems += [problem for problem in broken if (problem.row or 0) > start]
    columns = {place: column for place, column in columns.items() if column in COLUMNS}
    rows: list[tuple[int, Row]] = []
    for number, cells in below.items():
        row = {column: cells[place] for place, column in columns.items() if place < len(cells)}
        if not (is_header(cells) or _is_total(cells, row)):
            problems += _strays(number, cells, grid[start])
            rows.append((number, row))
    return parse_rows(_without_bare_sum(rows), name, problems)


def write_grid(deck: Deck) -> Iterator[Sequence[str]]:
    yield COLUMNS
    for row in format_rows(deck):
        yield [row.get(column, "") for column in COLUMNS]


def refuse_beyond_limits(name: str, row: int, column: int) -> None:
    """Both count from 1."""
    if row > MOST_ROWS or column > MOST_COLUMNS:
        raise FileError(
            f"{name} reaches row {row:,}, column {column:,}, and the most is {MOST_ROWS:,} rows "
            f"of {MOST_COLUMNS} columns. Delete what is not the deck."
        )


def _no_header(grid: Grid, name: str) -> str:
    if not grid:
        return f"{name} is empty. Save it again, with the cards on the sheet."
    if any(is_header(re.split("[,;\t]", cells[0])[:MOST_COLUMNS]) for cells in grid.values()):
        return (
            f'{name} has all of each row in column A. Split it with "Text to Columns" in the '
            '"Data" menu.'
        )
    first = min(grid)
    found = quoted(",".join(grid[first]))
    return (
        f"{name} has no header in its first {HEADER_WITHIN} rows: row {first} is {found}. "
        'Above the cards, name the columns "title", "count" and "effect".'
    )


def _is_total(cells: Sequence[str], row: Row) -> bool:
    others = [tidy(cell) for cell in cells if tidy(cell) and cell != row.get("count")]
    return len(others) == 1 and bool(_TOTAL.fullmatch(others[0]))


def _without_bare_sum(rows: list[tuple[int, Row]]) -> list[tuple[int, Row]]:
    if rows and [column for column, cell in rows[-1][1].items() if tidy(cell)] == ["count"]:
        *counts, total = (parse_count(row.get("count", "")) for _, row in rows)
        if total == sum(filter(None, counts)):
            return rows[:-1]
    return rows


def _strays(number: int, cells: Sequence[str], header: Sequence[str]) -> Iterator[Problem]:
    """One sign of a comma in a title, which pushes all after it a column to the right."""
    for place, cell in enumerate(cells):
        if tidy(cell) and not (place < len(header) and tidy(header[place])):
            yield Problem(
                f"{quoted(tidy(cell))} is in a column with no header ({letter(place)}).",
                "Give the column one, or in CSV put text with commas in quotes.",
                cell,
                number,
                part="deck",
            )
            return
