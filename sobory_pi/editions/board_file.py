"""Reads and writes the board file, which is TOML with one key, `map`, and checks the map."""

from collections.abc import Container, Iterator, Sequence
from string import ascii_lowercase

import msgspec

from sobory_pi.editions.problems import refuse
from sobory_pi.errors import FileError, FileName, Message, Problem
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
from sobory_pi.parsing import convert, parse_toml
from sobory_pi.parsing.letters import latin, plain

LONGEST_SIDE = len(ascii_lowercase)
_LONGEST_SIDE_WITH_ARCHES = 32
LONGEST_DRAWN_SIDE = 64
"""The longest side of a map as it is typed, with its margins."""
_CELL_SYMBOLS = (*PLACE_SYMBOLS, *ARCH_SYMBOLS)
_SYMBOLS = (*_CELL_SYMBOLS, NO_CELL)
_BY_CAPITAL = {symbol.upper(): symbol for symbol in _SYMBOLS} | dict.fromkeys("·•", ".")
_CYRILLIC_ER = "\u0420"
_LIKELY_MEANT = {
    **dict.fromkeys(",O0О*", "."),
    **dict.fromkeys("_XХ#~", NO_CELL),
    # The first letters of the Ukrainian words.
    **dict(zip("КПЄЯФЧЗГЖБ", "PPEFFRGGYB", strict=True)),
}
_LEGEND = """\
# A board for Sobory Pi, one symbol a cell.
#   .  unexplored land     -  no cell
#   P prince   E bishop   F fair   A artel   c city street
#   R B G Y  the red, blue, green and yellow arch; a repeated letter is one wide arch
"""


class _BoardFile(msgspec.Struct):
    map: str


def parse_board(text: str, name: str) -> Board:
    file = convert(parse_toml(text, name, FileError), _BoardFile, name, FileError)
    return parse_map(file.map.splitlines(), name)


def parse_map(lines: Sequence[str], name: FileName) -> Board:
    rows, typos = read_drawing(lines)
    board, problems = make_board(rows, has_typos=bool(typos)) if rows or not typos else (None, [])
    if typos or problems or not board:
        refuse(name, "board", typos + problems)
    return board


def format_map(board: Board) -> list[str]:
    return [" ".join(row) for row in board.rows]


def write_board(board: Board) -> bytes:
    return "\n".join([f'{_LEGEND}map = """', *format_map(board), '"""\n']).encode()


def make_board(rows: Sequence[str], *, has_typos: bool) -> tuple[Board | None, list[Problem]]:
    """Builds the board, and finds what keeps a game from being played on it.

    Paths are not followed on a map that has typos, as those would break them.
    """
    drawn = "".join(rows)
    problems = list(_missing(drawn))
    if not any(symbol in drawn for symbol in PLACE_SYMBOLS):
        return None, problems
    too_large = list(_too_large(rows))
    if too_large or has_typos:
        return None, problems + too_large
    across, down = _extent(rows, _CELL_SYMBOLS)
    board = Board([rows[y][across.start : across.stop] for y in down])
    for cell, problem in (*_broken_arches(board), *_cut_off(board)):
        x, y = board.squares[cell][0]
        problems.append(problem.at(down[y] + 1, across[x] + 1, cell))
    return board, problems


def _missing(drawn: str) -> Iterator[Problem]:
    for symbol, place in PLACE_SYMBOLS.items():
        if symbol not in drawn and place is Place.LAND:
            yield Problem("map.no_land", symbol=symbol)
        elif symbol not in drawn and place is not Place.STREET:
            yield Problem("map.no_place", place=place, symbol=symbol)
    if sum(symbol in drawn for symbol in ARCH_SYMBOLS) < 2:
        yield Problem("map.few_arches")


def _too_large(rows: Sequence[str]) -> Iterator[Problem]:
    for code, symbols, most in (
        ("map.land_too_large", PLACE_SYMBOLS, LONGEST_SIDE),
        ("map.too_large", _CELL_SYMBOLS, _LONGEST_SIDE_WITH_ARCHES),
    ):
        width, height = map(len, _extent(rows, symbols))
        if max(width, height) > most:
            yield Problem(code, width=width, height=height, most=most)


def _extent(rows: Sequence[str], symbols: Container[str]) -> tuple[range, range]:
    """Returns the columns and the rows of the rectangle around these symbols."""
    found = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in symbols]
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*found, strict=True))
    return across, down


def _broken_arches(board: Board) -> Iterator[tuple[Cell, Problem]]:
    for colour in board.seats:
        if not _in_one_piece(board.squares[arch := arch_of(colour)]):
            yield arch, Problem("map.broken_arch", colour=colour)


def _cut_off(board: Board) -> Iterator[tuple[Cell, Problem]]:
    """Finds each group of cells that no path joins to the city's first cell."""
    if not board.city:
        return
    seen = board.reachable(board.city[:1])
    for cell in (*board.city, *board.land, *map(arch_of, board.seats)):
        if cell not in seen:
            island = board.reachable([cell]) - seen
            seen |= island
            cells = [other for other in board.places if other in island]
            more = Message("list.more", first=cells[:8], count=len(cells) - 8)
            shown = more if cells[8:] else cells
            yield cell, Problem("map.cut_off", city=board.city[0], cells=shown)


def _in_one_piece(squares: list[Square]) -> bool:
    frontier, rest = squares[:1], set(squares[1:])
    while frontier:
        joined = rest.intersection(beside(frontier.pop()))
        rest -= joined
        frontier.extend(joined)
    return not rest


def read_drawing(lines: Sequence[str]) -> tuple[list[str], list[Problem]]:
    """Turns a map as it was typed into rows of our symbols, and finds its typos.

    Too large a drawing gives no rows. Unknown symbols stay in them.
    """
    typed = [row for line in lines if (row := "".join(plain(line).split()))]
    width, height, most = max(map(len, typed), default=0), len(typed), LONGEST_DRAWN_SIDE
    if max(width, height) > most:
        return [], [Problem("map.drawing_too_large", width=width, height=height, most=most)]
    rows = ["".join(_BY_CAPITAL.get(latin(mark.upper()), mark) for mark in row) for row in typed]
    return rows, [*_unknown_symbols(rows), *_ambiguous_symbols(typed, rows), *_uneven_rows(rows)]


def _marks(rows: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    for row, marks in enumerate(rows, 1):
        for column, mark in enumerate(marks, 1):
            yield row, column, mark


def _unknown_symbols(rows: Sequence[str]) -> Iterator[Problem]:
    for row, column, mark in _marks(rows):
        if mark in _SYMBOLS:
            continue
        cure = Message("cure.symbols", symbols=" ".join(_SYMBOLS))
        if meant := _LIKELY_MEANT.get(mark.upper()):
            cure = Message("cure.nearest", word=meant)
        yield Problem(
            "map.unknown_symbol", row=row, column=column, symbol=mark, unicode=ord(mark), cure=cure
        ).at(row, column, mark)


def _ambiguous_symbols(typed: Sequence[str], rows: Sequence[str]) -> Iterator[Problem]:
    """Finds a Cyrillic «Р», which looks like our "P" but sounds like our "R" does."""
    drawn = "".join(rows)
    if "R" in drawn or drawn.count("P") < 2:
        return
    for row, column, mark in _marks(typed):
        if mark.upper() == _CYRILLIC_ER:
            problem = Problem("map.ambiguous_symbol", row=row, column=column, symbol=mark)
            yield problem.at(row, column, mark)


def _uneven_rows(rows: Sequence[str]) -> Iterator[Problem]:
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count, default=0)
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            yield Problem(
                "map.uneven_row",
                row=number,
                length=len(row),
                usual_row=lengths.index(usual) + 1,
                usual_length=usual,
                text=" ".join(row),
                symbol=NO_CELL,
            ).at(number, None, row)
