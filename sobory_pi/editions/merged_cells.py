"""Takes merged cells as people mean them, and gives the plain grid that means the same."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sobory_pi.editions import sheet
from sobory_pi.editions.sheet import MOST_COLUMNS, REQUIRED, Grid, column_of
from sobory_pi.errors import Problem
from sobory_pi.parsing.letters import tidy


class Merge(NamedTuple):
    """A block of merged cells. It shows what its top left cell holds."""

    rows: range
    """By the number that a spreadsheet gives them."""
    columns: range
    """By index, from 0."""


def unmerge(grid: Grid, merges: Sequence[Merge]) -> tuple[Grid, list[Problem]]:
    """Returns the grid without merges, and a problem for each merge that is ambiguous.

    A cell merged down belongs to every card beside it. One merged across is read once.
    """
    shown = {one: text for one in merges if tidy(text := _cell(grid, one.rows[0], one.columns[0]))}
    if not shown:
        return grid, []
    own, filled = _spread(grid, shown)
    start = sheet.likeliest_header(filled)[1]
    # A header may take several rows, with some of its cells merged down through them all.
    end = max(
        (one.rows[-1] for one, text in shown.items() if start in one.rows and column_of(text)),
        default=start,
    )
    header = [_header(own, shown, range(start, end + 1), index) for index in range(MOST_COLUMNS)]
    ours = {index: column for index, text in enumerate(header) if (column := column_of(text))}
    banners = {one.rows[0] for one in shown if _is_banner(one, own, ours)}
    below = [number for number in own if number > end and number not in banners]
    # A row with no cell of its own is only the lower part of a tall card.
    cards = [number for number in below if any(tidy(_cell(own, number, at)) for at in ours)]
    plain = {start: header} | {n: own[n] for n in below} | {n: filled[n] for n in cards}
    return plain if ours else grid, list(_shared_counts(shown, ours, cards))


def _cell(grid: Grid, row: int, index: int) -> str:
    cells = grid.get(row, ())
    return cells[index] if index < len(cells) else ""


def _spread(grid: Grid, shown: Mapping[Merge, str]) -> tuple[Grid, Grid]:
    """Returns the grid without what the merges cover, and the same with each one copied down."""
    own = {n: [*cells, *[""] * (MOST_COLUMNS - len(cells))] for n, cells in grid.items()}
    filled = {number: list(cells) for number, cells in own.items()}
    last = max(grid)
    for (rows, columns), text in shown.items():
        for number in own.keys() & range(rows.start, min(rows.stop, last + 1)):
            for index in range(columns.start, min(columns.stop, MOST_COLUMNS)):
                own[number][index] = filled[number][index] = ""
            filled[number][columns.start] = text
        own[rows.start][columns.start] = text
    return own, filled


def _header(own: Grid, shown: Mapping[Merge, str], rows: range, index: int) -> str:
    """Returns a column's header. "Title" merged above "uk" and "en" names two columns."""
    over = [
        (one, text)
        for one, text in shown.items()
        if index in one.columns and one.rows.start < rows.stop and rows.start <= one.rows.stop
    ]
    texts = [text for one, text in over if one.columns.start == index and rows.start in one.rows]
    texts += filter(tidy, (_cell(own, number, index) for number in rows))
    if not texts:
        # The owner's own header covers all its columns, but one of ours can name only one.
        return next((text for one, text in over if rows[0] in one.rows and not column_of(text)), "")
    joined = (f"{text} {texts[-1]}" for _, text in over)
    return next(filter(column_of, joined), texts[-1])


def _is_banner(merge: Merge, own: Grid, ours: Mapping[int, str]) -> bool:
    """Says if the merge is a heading among the cards, which lies across their columns."""
    covered = {column for index, column in ours.items() if index in merge.columns}
    beside = (_cell(own, merge.rows[0], index) for index in ours if index not in merge.columns)
    return len(covered) > 1 and not covered.isdisjoint(REQUIRED) and not any(map(tidy, beside))


def _shared_counts(
    shown: Mapping[Merge, str], ours: Mapping[int, str], cards: Sequence[int]
) -> Iterator[Problem]:
    for (rows, columns), text in shown.items():
        if ours.get(columns.start) == "count" and len(rows) > 1:
            sharing = [number for number in cards if number in rows]
            if len(sharing) > 1:
                problem = Problem("card.merged_count", text=text, first=rows[0], last=sharing[-1])
                yield problem.at(rows[0], "count", text)
