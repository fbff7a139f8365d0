"""One sheet of a workbook, the same for every format, and the limits that all formats share."""

from dataclasses import dataclass, field
from datetime import date, time, timedelta

from sobory_pi.editions import sheet
from sobory_pi.editions.deck_rows import SpoiltCell
from sobory_pi.editions.merged_cells import Merge
from sobory_pi.errors import FileError, Problem

LARGEST_UNPACKED = 8_000_000
MOST_SHEETS = 20


@dataclass
class Worksheet:
    """The cells of one sheet as text, and which of them are merged."""

    file: str
    """The workbook's name, for the messages."""
    title: str
    is_hidden: bool
    merges: list[Merge] = field(default_factory=list)
    _rows: dict[int, list[str]] = field(default_factory=dict)

    @property
    def grid(self) -> sheet.Grid:
        return dict(sorted(self._rows.items()))

    def put(self, row: int, index: int, value: object) -> None:
        """Fills a cell. `row` counts from 1, and the column's `index` from 0."""
        sheet.refuse_beyond_limits(self.file, row, index + 1)
        cells = self._rows.setdefault(row, [])
        cells += [""] * (index + 1 - len(cells))
        cells[index] = _text(value)


def _text(value: object) -> str:
    if isinstance(value, SpoiltCell):
        return value
    if isinstance(value, date | time | timedelta):
        return SpoiltCell.of(str(value).removesuffix(" 00:00:00"), "cell.date")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else sheet.unescape_formula(str(value))


def too_large(name: str) -> FileError:
    problem = Problem("workbook.too_large", name=name, sheets=MOST_SHEETS, size=LARGEST_UNPACKED)
    return FileError(problem)
