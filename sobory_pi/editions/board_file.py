"""The board file: TOML with one key, `map`."""

from collections.abc import Sequence

import msgspec

from sobory_pi.editions.map_text import read_drawing
from sobory_pi.editions.playable import make_board
from sobory_pi.editions.problems import FileError, refuse
from sobory_pi.game.board import Board
from sobory_pi.parsing import parse_toml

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
