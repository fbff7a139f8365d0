"""The map: its cells, their names and their neighbours."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from string import ascii_lowercase
from typing import NamedTuple

from sobory_pi.game.things import Colour

Cell = str
Square = tuple[int, int]
"""Column and row on the map, from its top left corner. A wide arch has several."""


class Place(StrEnum):
    """What a cell is: as printed on the board, or as a token makes it."""

    LAND = "land"
    STREET = "street"
    PRINCE = "prince"
    BISHOP = "bishop"
    ARTEL = "artel"
    FAIR = "fair"
    ARCH = "arch"
    VILLAGE = "village"
    SALTWORKS = "saltworks"
    FORTRESS = "fortress"
    RIVER = "river"
    WINDFALL = "windfall"
    CHAPEL = "chapel"


class Token(NamedTuple):
    """A piece laid on land, which makes the cell a place. Villages and saltworks have an owner."""

    place: Place
    owner: Colour | None = None

    def __str__(self) -> str:
        return f"{self.place} {self.owner}" if self.owner else str(self.place)


WINDFALL = Token(Place.WINDFALL)
NO_CELL = "-"
PLACE_SYMBOLS = {
    ".": Place.LAND,
    "c": Place.STREET,
    "P": Place.PRINCE,
    "E": Place.BISHOP,
    "F": Place.FAIR,
    "A": Place.ARTEL,
}
ARCH_SYMBOLS = {"R": Colour.RED, "B": Colour.BLUE, "G": Colour.GREEN, "Y": Colour.YELLOW}


def arch_of(colour: Colour) -> Cell:
    return f"{colour}-arch"


def beside(square: Square) -> tuple[Square, ...]:
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


class Board:
    """The cells of a map. It never changes once made, so every copy of a game shares it."""

    has_map = True

    def __init__(self, rows: Sequence[str]) -> None:
        """`rows` holds one symbol a square, top row first, with land at most 26 columns wide."""
        self.rows = tuple(rows)
        self.width, self.height = len(rows[0]), len(rows)
        symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        inland = [square for square, symbol in symbols.items() if symbol in PLACE_SYMBOLS]
        left, bottom = min(x for x, _ in inland), max(y for _, y in inland)

        self.cell_at: dict[Square, Cell] = {}
        self.places: dict[Cell, Place] = {}
        self.squares: dict[Cell, list[Square]] = {}
        for (x, y), symbol in symbols.items():
            if symbol == NO_CELL:
                continue
            if symbol in ARCH_SYMBOLS:
                cell, place = arch_of(ARCH_SYMBOLS[symbol]), Place.ARCH
            else:
                cell, place = f"{ascii_lowercase[x - left]}{bottom - y + 1}", PLACE_SYMBOLS[symbol]
            self.cell_at[x, y] = cell
            self.places[cell] = place
            self.squares.setdefault(cell, []).append((x, y))

        self.neighbours = {cell: self._touching(cell) for cell in self.places}
        self.seats = tuple(colour for colour in Colour if arch_of(colour) in self.places)
        self.arches = frozenset(map(arch_of, self.seats))
        self.land = tuple(cell for cell, place in self.places.items() if place is Place.LAND)
        self.city = tuple(
            cell for cell, place in self.places.items() if place not in (Place.LAND, Place.ARCH)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def distances(self, starts: Iterable[Cell], blocked: Collection[Cell] = ()) -> dict[Cell, int]:
        """The steps to each cell, nearest first. A path may end on an arch, but not cross one."""
        steps = dict.fromkeys(starts, 0)
        frontier = list(steps)
        for start in frontier:
            for cell in self.neighbours[start]:
                if cell not in steps and cell not in blocked:
                    steps[cell] = steps[start] + 1
                    if cell not in self.arches:
                        frontier.append(cell)
        return steps

    def reachable(self, starts: Iterable[Cell], blocked: Collection[Cell] = ()) -> set[Cell]:
        return set(self.distances(starts, blocked))

    def _touching(self, cell: Cell) -> tuple[Cell, ...]:
        near = (self.cell_at.get(side) for square in self.squares[cell] for side in beside(square))
        return tuple(dict.fromkeys(other for other in near if other and other != cell))


LANDINGS = {
    "unexplored": Place.LAND,
    "village": Place.VILLAGE,
    "saltworks": Place.SALTWORKS,
    "fortress": Place.FORTRESS,
    "fair": Place.FAIR,
    "prince": Place.PRINCE,
    "bishop": Place.BISHOP,
    "artel": Place.ARTEL,
    "arch": Place.ARCH,
    "river": Place.RIVER,
    "elsewhere": Place.STREET,
}
"""What players with no map may say that they landed on, and the place that each is played as."""


class AnyBoard(Board):
    """A printed board of which the table has no map.

    It has one cell for each landing, and an arch for each seat, so the rules of every place apply
    to it unchanged. Its cells have no squares and no neighbours, and any figures may share one.
    """

    has_map = False

    def __init__(self) -> None:
        self.rows, self.seats = (), tuple(Colour)
        self.arches = frozenset(map(arch_of, self.seats))
        self.places = {cell: place for cell, place in LANDINGS.items() if place is not Place.ARCH}
        self.places |= dict.fromkeys(self.arches, Place.ARCH)

    @staticmethod
    def cell_of(landing: str, seat: Colour) -> Cell:
        return arch_of(seat) if LANDINGS[landing] is Place.ARCH else landing

    @staticmethod
    def cell_under(token: Token) -> Cell:
        """The cell of a figure that has just had this token laid under it."""
        return token.place.value if token.place in LANDINGS.values() else "elsewhere"


ANY_BOARD = AnyBoard()
