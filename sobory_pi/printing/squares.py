"""The board's face: pale, so that a light under any cell shows through."""

from itertools import product

from sobory_pi.game.board import Board, Cell, Place, Square, arch_of, beside
from sobory_pi.game.things import Colour
from sobory_pi.printing.artwork import FAINT, INK, SEATS, WHITE, Picture, mark, paler
from sobory_pi.printing.kit import Kit
from sobory_pi.printing.lettering import CENTRE, Style
from sobory_pi.printing.measures import Box

_MEADOWS = ("#f6faec", WHITE)
_CITY = "#fdf1d6"
_FOREST = "#e9f3dc"
_SEAT_AT = {arch_of(seat): seat for seat in Colour}


def ground(board: Board, square: Square) -> str | None:
    """Forest borders the cells. Further out the paper stays blank."""
    x, y = square
    cell = board.cell_at.get(square)
    if cell is None:
        near = product(range(x - 1, x + 2), range(y - 1, y + 2))
        return _FOREST if any(other in board.cell_at for other in near) else None
    if cell in _SEAT_AT:
        return paler(SEATS[_SEAT_AT[cell]], 0.84)
    return _MEADOWS[(x + y) % 2] if board.places[cell] is Place.LAND else _CITY


def draw_squares(kit: Kit, boxes: dict[Square, Box]) -> None:
    for square, box in boxes.items():
        if colour := ground(kit.board, square):
            kit.canvas.fill(box, colour)
            if square in kit.board.cell_at:
                _draw_cell(kit, square, box)
            else:
                kit.canvas.picture(Picture("forest", paleness=0.7), box)
    for square, box in boxes.items():
        _draw_borders(kit, square, box)


def _draw_cell(kit: Kit, square: Square, box: Box) -> None:
    cell, (x, y) = kit.board.cell_at[square], square
    place = kit.board.places[cell]
    if place is Place.ARCH:
        _draw_arch(kit, cell, box, is_first=square == kit.board.squares[cell][0])
        return
    if place is Place.LAND:
        scenery = Picture("places", f"land-{(x + 2 * y + x * y // 3) % 4 + 1}")
        kit.canvas.picture(scenery, box.share(0.12, 0.14, 0.82, 0.82))
    else:
        _draw_place(kit, Picture("places", place), kit.tr.place(place), box)
    name = Style(max(kit.pitch * 0.33, 7), bold=True, colour=FAINT)
    kit.write(kit.tr.cell(cell), box.share(0.05, 0.02, 0.5, 0.22), name)


def _draw_arch(kit: Kit, cell: Cell, box: Box, is_first: bool) -> None:
    """One gate, however wide the arch, as it is one cell."""
    seat = _SEAT_AT[cell]
    if is_first:
        _draw_place(kit, Picture("places", "arch", SEATS[seat]), kit.tr.cell(cell), box)
        kit.canvas.picture(mark(seat), box.share(0.05, 0.05, 0.2, 0.2))
    else:
        kit.canvas.picture(mark(seat)._replace(paleness=0.3), box.share(0.3, 0.3, 0.4, 0.4))


def _draw_place(kit: Kit, picture: Picture, caption: str, box: Box) -> None:
    kit.canvas.picture(picture._replace(paleness=0.3), box.share(0.21, 0.18, 0.58, 0.58))
    style = Style(max(kit.pitch * 0.29, 6), bold=True, align=CENTRE)
    kit.write(caption, box.share(0.04, 0.77, 0.92, 0.19), style, middle=True)


def _draw_borders(kit: Kit, square: Square, box: Box) -> None:
    board = kit.board
    corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
    cell = board.cell_at.get(square)
    for side, other in enumerate(map(board.cell_at.get, beside(square))):
        if other != cell:
            is_rim = None in (cell, other)
            with kit.canvas.pen(INK if is_rim else FAINT, 0.6 if is_rim else 0.25):
                kit.canvas.line(*corners[side], *corners[(side + 1) % 4])
