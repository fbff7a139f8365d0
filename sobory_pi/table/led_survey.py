"""Works out how a strip is laid from where a few of its LEDs are seen. LEDs count from 0."""

from collections.abc import Iterator
from itertools import product

from sobory_pi.game.board import Board, Cell, Place, arch_of
from sobory_pi.table import edges

WIDEST_STEP = 4
WIDEST_TURN = 24

LedNumbers = dict[Cell, int]
Sightings = list[tuple[str, int | None]]
"""A cell or a mark, and its LED if it has one."""


class EdgeSurvey:
    """Asks for the ends of both edge strips, which give the board's pitch."""

    def __init__(self, board: Board) -> None:
        self._strips = edges.marks(board)
        self.sightings: Sightings = []

    def question(self) -> tuple[str, int] | None:
        """Returns the mark to ask for next, and a guess at its LED."""
        ends = [names[end] for names in self._strips for end in (0, -1)]
        return (
            (ends[len(self.sightings)], _following(self.sightings))
            if len(self.sightings) < 4
            else None
        )

    def result(self) -> Sightings:
        leds = [led or 0 for _, led in self.sightings]
        columns, rows = self._strips
        return [*(edges.spread(columns, *leds[:2]) | edges.spread(rows, *leds[2:])).items()]


class GridSurvey:
    """Asks until only one regular way of laying a strip fits. If none does, it asks every cell."""

    def __init__(self, board: Board, most: int, regular: bool = True) -> None:
        self._cells = sorted((*board.land, *board.city), key=lambda cell: (int(cell[1:]), cell[0]))
        self._arches = [arch_of(s) for s in board.seats for _ in board.squares[arch_of(s)]]
        self._shapes = list(_shapes(board)) if regular else []
        self._most = most
        self.sightings: Sightings = []

    def question(self) -> tuple[str, int] | None:
        layouts, asked = self._layouts(), [name for name, _ in self.sightings]
        if layouts:
            # The cell on which the remaining ways disagree most tells the most.
            cell = max(self._cells, key=lambda cell: len({layout[cell] for layout in layouts}))
            if not asked or len({layout[cell] for layout in layouts}) > 1:
                cell = cell if asked else self._cells[0]
                return cell, layouts[0][cell]
        elif unasked := [cell for cell in self._cells if cell not in asked]:
            return unasked[0], _following(self.sightings)
        if arches := self._arches[sum(name in self._arches for name in asked) :]:
            return arches[0], max(led or 0 for _, led in self.result()) + 1
        return None

    def result(self) -> Sightings:
        layouts = self._layouts()
        return [*(layouts[0].items() if layouts else ()), *self.sightings]

    def _layouts(self) -> list[LedNumbers]:
        known = [(name, led) for name, led in self.sightings if name not in self._arches]
        if not known:
            return self._shapes[:1]
        if any(led is None for _, led in known):
            return []
        fitting = []
        for shape in self._shapes:
            start, *others = {(led or 0) - shape[cell] for cell, led in known}
            if not others and start >= 0 and start + max(shape.values()) < self._most:
                fitting.append({cell: start + led for cell, led in shape.items()})
        return fitting


def _following(sightings: Sightings) -> int:
    return next((led + 1 for _, led in reversed(sightings) if led is not None), 0)


def _shapes(board: Board) -> Iterator[LedNumbers]:
    """Every regular way of laying a strip from its first LED, the plainest first."""
    across, down = edges.inland_axes(board)
    spots = {
        cell: (across.index(x), down.index(y))
        for (x, y), cell in board.cell_at.items()
        if board.places[cell] is not Place.ARCH
    }
    switches = [(False, True)] * 4
    for step, turn, by_columns, zigzag, from_right, from_top in product(
        range(1, WIDEST_STEP + 1), range(1, WIDEST_TURN + 1), *switches
    ):
        length = len(down if by_columns else across)
        shape = {}
        for cell, (x, y) in spots.items():
            column = len(across) - 1 - x if from_right else x
            row = len(down) - 1 - y if from_top else y
            line, place = (column, row) if by_columns else (row, column)
            place = length - 1 - place if line % 2 and not zigzag else place
            shape[cell] = line * ((length - 1) * step + turn) + place * step
        yield shape
