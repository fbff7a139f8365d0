"""A deck as a grid of cells, whether it came as CSV or as a workbook."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from difflib import get_close_matches
from string import ascii_uppercase

from sobory_pi.editions.deck_rows import COLUMNS, Row, format_rows, parse_count, parse_rows
from sobory_pi.editions.problems import refuse
from sobory_pi.errors import FileError, Problem, quoted
from sobory_pi.game.cards import Deck
from sobory_pi.parsing.letters import skeleton, tidy

REQUIRED = ("count", "effect")

_TITLE = (
    "title, name, card, card name, card title",
    "назва, назва картки, назва карти, картка, карта",
)
_TEXT = "text, card text", "текст, текст картки, текст карти"
_WAYS_TO_SAY = {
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
    "uk": "uk, ua, ukr, ukrainian, in ukrainian, укр, українська, українською",
    "en": "en, eng, english, in english, англ, англійська, англійською",
}
_SPELLINGS = {
    **{word: column for column, words in _WAYS_TO_SAY.items() for word in words.split(", ")},
    **{
        spelling: f"{kind}_{language}"
        for kind, words in (("title", _TITLE), ("text", _TEXT))
        for word in ", ".join(words).split(", ")
        for language, names in _LANGUAGE_NAMES.items()
        for name in names.split(", ")
        for spelling in (f"{word}_{name}", f"{name} {word}")
    },
}
_BY_SKELETON = {skeleton(spelling): column for spelling, column in _SPELLINGS.items()}


def column_of(header: str) -> str | None:
    return _BY_SKELETON.get(skeleton(header[:60]))


def is_header(cells: Sequence[str]) -> bool:
    return set(REQUIRED) <= set(map(column_of, cells))


def read_header(
    number: int, cells: Sequence[str], below: Sequence[Sequence[str]]
) -> tuple[dict[int, str], list[Problem]]:
    """Our columns by their place. Any other is the owner's own, unless it is a slip of the pen."""
    found = _recognised(cells, below)
    columns: dict[int, str] = {}
    problems = []

    def complain(cause: str, cure: str, text: str = "") -> None:
        problems.append(Problem(cause, cure, text, number, part="deck"))

    for place, cell in enumerate(cells):
        if place in found and found[place] in columns.values():
            complain(f'the header has the column "{found[place]}" twice.', "Rename one.", cell)
        elif place in found:
            columns[place] = found[place]
        elif meant := _slip(cell, set(found.values())):
            complain(f"{quoted(cell)} is no column.", f'Did you mean "{meant}"?', cell)
            columns[place] = _SPELLINGS[meant]
    for column in REQUIRED:
        if column not in columns.values():
            complain(f'the header has no column "{column}".', "Add it, or rename another.")
    if not {"id", "title_uk", "title_en"} & set(columns.values()):
        complain("no column names the cards.", 'Add one with the header "title" or "назва".')
    return columns, problems


def letter(place: int) -> str:
    """As a spreadsheet calls the column."""
    return (ascii_uppercase[place // 26 - 1] if place >= 26 else "") + ascii_uppercase[place % 26]


def _recognised(cells: Sequence[str], below: Sequence[Sequence[str]]) -> dict[int, str]:
    found = {place: column for place, cell in enumerate(cells) if (column := column_of(cell))}
    for place, kind in found.items():
        if kind not in COLUMNS:
            texts = "".join(row[place] for row in below if place < len(row)).lower()
            is_ukrainian = re.search("[а-яіїєґ]", texts) or f"{kind}_en" in found.values()
            is_free = f"{kind}_uk" not in found.values()
            found[place] = f"{kind}_{'uk' if is_ukrainian and is_free else 'en'}"
    return found


def _slip(header: str, present: Container[str]) -> str | None:
    """A title in a third language is no slip, however like ours its header looks."""
    if re.fullmatch(r"(?i)(title|text)[\W_]+(de|es|fr|pl|ru)", header):
        return None
    absent = [word for word, column in _SPELLINGS.items() if column not in present]
    for spellings in [word for word in absent if word in COLUMNS], absent:
        for near in get_close_matches(header[:60].lower(), spellings, n=1, cutoff=0.8):
            return near
    return None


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


# One that expects semicolons starts a cell after each, even between our quotation marks.
_CELL_START = r"(?:^|(?<=;))"
_NOT_TEXT = r"""(?='*(?:[ "]*[=+\-@＝＋－＠]|(?:0\d|\d+[ .,:/%eE-])[\d .,:/%-]*$))"""
_UNGUARDED = re.compile(_CELL_START + _NOT_TEXT)
_GUARD = re.compile(_CELL_START + "'" + _NOT_TEXT)


def guard(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def keep_apostrophes(text: str) -> str:
    """For a cell that is marked as text, and only has to survive `unguard`."""
    return _GUARD.sub("''", text)


def unguard(text: str) -> str:
    return _GUARD.sub("", text)
