"""Reads a deck from a grid of cells, whether it came as CSV or as a workbook."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from difflib import get_close_matches
from string import ascii_uppercase

from sobory_pi.editions import deck_rows
from sobory_pi.editions.copied_rows import separate_copies
from sobory_pi.editions.deck_rows import COLUMNS, TITLE_COLUMNS, CardRow
from sobory_pi.editions.problems import refuse
from sobory_pi.errors import FileError, FileName, Message, Problem
from sobory_pi.game.cards import Deck
from sobory_pi.languages import LANGUAGES
from sobory_pi.parsing.letters import skeleton, tidy

REQUIRED = ("count", "effect")
MOST_ROWS = 5000
MOST_COLUMNS = 100
HEADER_WITHIN = 100

_TITLE = (
    "title, name, card, card name, card title",
    "назва, назва картки, назва карти, картка, карта",
)
_TEXT = "text, card text", "текст, текст картки, текст карти"
_HEADERS = {
    "id": "id, card id, ід, ідентифікатор, код",
    "count": "count, quantity, qty, copies, кількість, кількість карток, кількість карт, к-сть, "
    "к-ть, кількість шт, штук",
    "effect": "effect, effects, action, ефект, ефекти, дія",
    "source": "source, джерело",
    # The language of these two is that of the cells below them.
    "title": _TITLE[0],
    "text": _TEXT[0],
    "title_uk": _TITLE[1],
    "text_uk": _TEXT[1],
}
_LANGUAGE_NAMES = {
    "uk": "ua, ukr, ukrainian, in ukrainian, укр, українська, українською",
    "en": "eng, english, in english, англ, англійська, англійською",
}
_SPELLINGS = {
    **{word: column for column, words in _HEADERS.items() for word in words.split(", ")},
    **{
        spelling: f"{kind}_{language}"
        for kind, words in (("title", _TITLE), ("text", _TEXT))
        for word in ", ".join(words).split(", ")
        for language in LANGUAGES
        for name in (language, *_LANGUAGE_NAMES.get(language, language).split(", "))
        for spelling in (f"{word}_{name}", f"{name} {word}")
    },
}
_BY_SKELETON = {skeleton(spelling): column for spelling, column in _SPELLINGS.items()}
_TOTAL = re.compile(r"(?i)(grand )?(total|sum|разом|[ув]сього|сума|підсумок)( \w+)?:?")
# A spreadsheet that expects semicolons starts a cell after each, even between our quotation marks.
_CELL_START = r"(?:^|(?<=;))"
_NOT_TEXT = r"""(?='*(?:[ "]*[=+\-@＝＋－＠]|(?:0\d|\d+[ .,:/%eE-])[\d .,:/%-]*$))"""
_NEEDS_ESCAPE = re.compile(_CELL_START + _NOT_TEXT)
_ESCAPE = re.compile(_CELL_START + "'" + _NOT_TEXT)

Grid = Mapping[int, Sequence[str]]
"""The rows that hold something, by the number that a spreadsheet gives them."""


def column_of(header: str) -> str | None:
    return _BY_SKELETON.get(skeleton(header[:60]))


def _is_header(cells: Sequence[str]) -> bool:
    return set(REQUIRED) <= set(map(column_of, cells))


def _read_header(
    number: int, cells: Sequence[str], below: Sequence[Sequence[str]]
) -> tuple[dict[int, str], list[Problem]]:
    """Finds our columns by their index. Any other is the owner's own, unless it is a typo."""
    found = _recognised(cells, below)
    columns: dict[int, str] = {}
    problems = []

    def report(problem: Problem, text: str = "") -> None:
        problems.append(problem.at(number, None, text))

    for index, cell in enumerate(cells):
        if index in found and found[index] in columns.values():
            report(Problem("sheet.repeated_column", column=found[index]), cell)
        elif index in found:
            columns[index] = found[index]
        elif meant := _meant_header(cell, set(found.values())):
            cure = Message("cure.nearest", word=meant)
            report(Problem("sheet.unknown_column", text=cell, cure=cure), cell)
            columns[index] = _SPELLINGS[meant]
    for column in REQUIRED:
        if column not in columns.values():
            report(Problem("sheet.missing_column", column=column))
    if not {"id", *TITLE_COLUMNS} & set(columns.values()):
        report(Problem("sheet.no_title_column"))
    return columns, problems


def column_letter(index: int) -> str:
    """Returns the letters that a spreadsheet names the column by."""
    return (ascii_uppercase[index // 26 - 1] if index >= 26 else "") + ascii_uppercase[index % 26]


def _recognised(cells: Sequence[str], below: Sequence[Sequence[str]]) -> dict[int, str]:
    found = {index: column for index, cell in enumerate(cells) if (column := column_of(cell))}
    for index, kind in found.items():
        if kind not in COLUMNS:
            texts = "".join(row[index] for row in below if index < len(row)).lower()
            is_ukrainian = re.search("[а-яіїєґ]", texts) or f"{kind}_en" in found.values()
            is_free = f"{kind}_uk" not in found.values()
            found[index] = f"{kind}_{'uk' if is_ukrainian and is_free else 'en'}"
    return found


def _meant_header(header: str, present: Container[str]) -> str | None:
    """Returns the header that this is a typo for. A title in a third language is no typo."""
    if re.fullmatch(r"(?i)(title|text)[\W_]+(de|es|fr|pl|ru)", header):
        return None
    absent = [word for word, column in _SPELLINGS.items() if column not in present]
    for spellings in [word for word in absent if word in COLUMNS], absent:
        for near in get_close_matches(header[:60].lower(), spellings, n=1, cutoff=0.8):
            return near
    return None


def header_row(grid: Grid) -> int | None:
    return next((n for n, cells in grid.items() if n <= HEADER_WITHIN and _is_header(cells)), None)


def likeliest_header(grid: Grid) -> tuple[int, int]:
    """Finds the row most like a header. Returns how many of our columns it has, and its number."""
    known = {
        n: len({*map(column_of, row)} - {None}) for n, row in grid.items() if n <= HEADER_WITHIN
    }
    number = header_row(grid) or max(known, key=known.__getitem__, default=0)
    return known.get(number, 0), number


def read_grid(grid: Grid, name: FileName, broken: Sequence[Problem] = ()) -> Deck:
    """Builds a deck from the grid. `broken` are the problems of rows that were found earlier."""
    known, start = likeliest_header(grid)
    if known < len(REQUIRED):
        if broken and broken[0].row == 1:
            refuse(name, "deck", broken[:1])
        raise FileError(_no_header(grid, name))
    below = {number: cells for number, cells in grid.items() if number > start}
    columns, problems = _read_header(start, list(map(tidy, grid[start])), list(below.values()))
    if not set(REQUIRED) <= set(columns.values()):
        refuse(name, "deck", problems)
    problems += [problem for problem in broken if (problem.row or 0) > start]
    columns = {index: column for index, column in columns.items() if column in COLUMNS}
    rows: dict[int, CardRow] = {}
    for number, cells in below.items():
        row = {column: cells[index] for index, column in columns.items() if index < len(cells)}
        if not (_is_header(cells) or _is_total(cells, row)):
            problems += _cell_without_header(number, cells, grid[start])
            rows |= {number: row} if any(map(tidy, row.values())) else {}
    numbered = list(zip(rows, separate_copies(list(rows.values())), strict=True))
    return deck_rows.parse_rows(_without_bare_sum(numbered), name, problems)


def refuse_beyond_limits(name: FileName, row: int, column: int) -> None:
    """Refuses a sheet that reaches too far. `row` and `column` count from 1."""
    if row <= MOST_ROWS and column <= MOST_COLUMNS:
        return
    problem = Problem(
        "sheet.too_large", name=name, row=row, column=column, rows=MOST_ROWS, columns=MOST_COLUMNS
    )
    raise FileError(problem)


def _no_header(grid: Grid, name: FileName) -> Problem:
    if not grid:
        return Problem("sheet.empty", name=name)
    if any(_is_header(re.split("[,;\t]", cells[0])[:MOST_COLUMNS]) for cells in grid.values()):
        return Problem("sheet.one_column", name=name)
    row = min(grid)
    text = ",".join(grid[row]).rstrip(",")
    return Problem("sheet.no_header", name=name, rows=HEADER_WITHIN, row=row, text=text)


def _is_total(cells: Sequence[str], row: CardRow) -> bool:
    ours = [cell for column, cell in row.items() if column != "count" and tidy(cell)]
    return len(ours) < 2 and any(_TOTAL.fullmatch(tidy(cell)) for cell in ours or cells)


def _without_bare_sum(rows: list[tuple[int, CardRow]]) -> list[tuple[int, CardRow]]:
    if rows and [column for column, cell in rows[-1][1].items() if tidy(cell)] == ["count"]:
        *counts, total = (deck_rows.parse_count(row.get("count", "")) for _, row in rows)
        if total == sum(filter(None, counts)):
            return rows[:-1]
    return rows


def _cell_without_header(
    number: int, cells: Sequence[str], header: Sequence[str]
) -> Iterator[Problem]:
    """Finds a cell under no header, as when a comma in a title pushes the rest to the right."""
    for index, cell in enumerate(cells):
        if (text := tidy(cell)) and not (index < len(header) and tidy(header[index])):
            problem = Problem("sheet.cell_without_header", text=text, column=column_letter(index))
            yield problem.at(number, None, cell)
            return


def escape_formula(text: str) -> str:
    """Puts an apostrophe before "=1+1" or "1-3", so that a spreadsheet takes it for text."""
    return _NEEDS_ESCAPE.sub("'", text)


def keep_apostrophes(text: str) -> str:
    """Doubles what `unescape_formula` would take off, for a cell that is marked as text."""
    return _ESCAPE.sub("''", text)


def unescape_formula(text: str) -> str:
    """Takes that apostrophe off. A spreadsheet keeps it when it saves again, also as a workbook."""
    return _ESCAPE.sub("", text)
