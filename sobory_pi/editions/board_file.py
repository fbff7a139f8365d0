"""The board file: TOML with one key, `map`."""

from collections.abc import Container, Iterator, Sequence
from string import ascii_lowercase

import msgspec

from sobory_pi.editions.problems import refuse
from sobory_pi.errors import FileError, Problem, quoted
from sobory_pi.game.board import (
    ARCH_SYMBOLS,
    NO_CELL,
    PLACE_SYMBOLS,
    Board,
    Cell,
    Place,
    Square,
    arch_of,
    beside,
)
from sobory_pi.parsing import parse_toml
from sobory_pi.parsing.letters import latin, plain

_LEGEND = """\
# A board for Sobory Pi, one symbol a cell.
#   .  unexplored land     -  no cell
#   P prince   E bishop   F fair   A artel   c city street
#   R B G Y  the red, blue, green and yellow arch; a repeated letter is one wide arch
"""


class _BoardFile(msgspec.Struct):
    map: str


def parse_board(text: str, name: str) -> Board:
    return parse_map(parse_toml(text, _BoardFile, name, FileError).map.splitlines(), name)


def parse_map(lines: Sequence[str], name: str) -> Board:
    rows, slips = read_drawing(lines)
    board, faults = make_board(rows, as_meant=not slips) if rows or not slips else (None, [])
    if slips or faults or not board:
        refuse(name, slips + faults)
    return board


def format_map(board: Board) -> list[str]:
    return [" ".join(row) for row in board.rows]


def write_board(board: Board) -> bytes:
    return "\n".join([f'{_LEGEND}map = """', *format_map(board), '"""\n']).encode()


LONGEST_SIDE = len(ascii_lowercase)
_LONGEST_SIDE_WITH_ARCHES = 32
_CELL_SYMBOLS = (*PLACE_SYMBOLS, *ARCH_SYMBOLS)


def make_board(rows: Sequence[str], *, as_meant: bool) -> tuple[Board | None, list[Problem]]:
    """Paths are not followed on a map that has slips, as those would break them."""
    drawn = "".join(rows)
    problems = list(_missing(drawn))
    if not any(symbol in drawn for symbol in PLACE_SYMBOLS):
        return None, problems
    too_large = list(_too_large(rows))
    if too_large or not as_meant:
        return None, problems + too_large
    across, down = _extent(rows, _CELL_SYMBOLS)
    board = Board([rows[y][across.start : across.stop] for y in down])
    for cell, cause, cure in (*_broken_arches(board), *_cut_off(board)):
        x, y = board.squares[cell][0]
        problems.append(Problem(cause, cure, cell, down[y] + 1, across[x] + 1, "board"))
    return board, problems


def _missing(drawn: str) -> Iterator[Problem]:
    for symbol, place in PLACE_SYMBOLS.items():
        if place is not Place.STREET and symbol not in drawn:
            yield Problem(f"the map has no {place}.", f'Mark a cell with "{symbol}".', part="board")
    if sum(symbol in drawn for symbol in ARCH_SYMBOLS) < 2:
        cause = "the map needs arches of at least two colours."
        yield Problem(cause, "Mark them with R, B, G or Y.", part="board")


def _too_large(rows: Sequence[str]) -> Iterator[Problem]:
    for part, symbols, most in (
        ("land", PLACE_SYMBOLS, LONGEST_SIDE),
        ("map with its arches", _CELL_SYMBOLS, _LONGEST_SIDE_WITH_ARCHES),
    ):
        width, height = map(len, _extent(rows, symbols))
        if max(width, height) > most:
            cause = f"the {part} is {width} × {height} cells."
            yield Problem(cause, f"The most is {most} × {most}.", part="board")


def _extent(rows: Sequence[str], symbols: Container[str]) -> tuple[range, range]:
    """The columns and the rows of the rectangle around these symbols."""
    found = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in symbols]
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*found, strict=True))
    return across, down


def _broken_arches(board: Board) -> Iterator[tuple[Cell, str, str]]:
    for colour in board.seats:
        if not _in_one_piece(board.squares[arch := arch_of(colour)]):
            yield arch, f"the {colour} arch is drawn in pieces.", "Put its letters together."


def _cut_off(board: Board) -> Iterator[tuple[Cell, str, str]]:
    """Starting from one cell also finds a city whose pieces no path joins."""
    if not board.city:
        return
    named = board.reachable(board.city[:1])
    for cell in (*board.city, *board.land, *map(arch_of, board.seats)):
        if cell not in named:
            island = board.reachable([cell]) - named
            named |= island
            cells = [other for other in board.places if other in island]
            listed = ", ".join(cells[:8]) + (f" and {len(cells) - 8} more" if cells[8:] else "")
            yield (
                cell,
                f"no path leads from the city at {board.city[0]} to {listed}.",
                "Join every cell to the rest by land: a path can't pass through an arch.",
            )


def _in_one_piece(squares: list[Square]) -> bool:
    frontier, rest = squares[:1], set(squares[1:])
    while frontier:
        joined = rest.intersection(beside(frontier.pop()))
        rest -= joined
        frontier.extend(joined)
    return not rest


LONGEST_DRAWN_SIDE = 64
"""With its margins."""
_SYMBOLS = (*PLACE_SYMBOLS, *ARCH_SYMBOLS, NO_CELL)
_BY_CAPITAL = {symbol.upper(): symbol for symbol in _SYMBOLS} | dict.fromkeys("·•", ".")
_CYRILLIC_ER = "\u0420"
_LIKELY = {
    **dict.fromkeys(",O0О*", "."),
    **dict.fromkeys("_XХ#~", NO_CELL),
    # The first letters of the Ukrainian words.
    **dict(zip("КПЄЯФЧЗГЖБ", "PPEFFRGGYB", strict=True)),
}


def read_drawing(lines: Sequence[str]) -> tuple[list[str], list[Problem]]:
    """Too large a drawing has no rows. Unknown symbols stay in them."""
    typed = [row for line in lines if (row := "".join(plain(line).split()))]
    width, height, most = max(map(len, typed), default=0), len(typed), LONGEST_DRAWN_SIDE
    if max(width, height) > most:
        cause = f"the map is {width:,} × {height:,} symbols."
        return [], [Problem(cause, f"The most is {most} × {most}, with its margins.", part="board")]
    rows = ["".join(_BY_CAPITAL.get(latin(mark.upper()), mark) for mark in row) for row in typed]
    return rows, [*_strangers(rows), *_doubts(typed, rows), *_uneven(rows)]


def _marks(rows: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    for number, row in enumerate(rows, 1):
        for place, mark in enumerate(row, 1):
            yield number, place, mark


def _strangers(rows: Sequence[str]) -> Iterator[Problem]:
    for number, place, mark in _marks(rows):
        if mark not in _SYMBOLS:
            cause = (
                f"row {number} of the map has {quoted(mark)} (U+{ord(mark):04X}) in place {place}, "
                "which is no map symbol."
            )
            meant = _LIKELY.get(mark.upper())
            cure = f'Did you mean "{meant}"?' if meant else f"Use one of: {' '.join(_SYMBOLS)}"
            yield Problem(cause, cure, mark, number, place, "board")


def _doubts(typed: Sequence[str], rows: Sequence[str]) -> Iterator[Problem]:
    """A look-alike is read by its look. But one of them sounds like another of our letters."""
    drawn = "".join(rows)
    if "R" in drawn or drawn.count("P") < 2:
        return
    for number, place, mark in _marks(typed):
        if mark.upper() == _CYRILLIC_ER:
            cause = (
                f"row {number} of the map has the Cyrillic {quoted(mark)} in place {place}, which "
                "could be the prince or, as the map has none, the red arch."
            )
            yield Problem(cause, 'Type a Latin "P" or "R".', mark, number, place, "board")


def _uneven(rows: Sequence[str]) -> Iterator[Problem]:
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count, default=0)
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            cause = (
                f"row {number} of the map has {len(row)} symbols, but row "
                f"{lengths.index(usual) + 1} has {usual}: {quoted(' '.join(row))}."
            )
            yield Problem(cause, f'Fill the gaps with "{NO_CELL}".', row, number, part="board")
