"""What is cut out: figures, tokens, buildings and counters. Neighbours share a cut."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sobory_pi.game.board import Token
from sobory_pi.game.prices import BUILDINGS, Building
from sobory_pi.game.things import Colour, Thing
from sobory_pi.printing.artwork import (
    FAINT,
    INK,
    KALYNA,
    PARCHMENT,
    SEATS,
    WHITE,
    Picture,
    mark,
    paler,
)
from sobory_pi.printing.kit import Kit, Part
from sobory_pi.printing.lettering import CENTRE, Style
from sobory_pi.printing.measures import COUNTER, Box
from sobory_pi.printing.stock import counters_needed, tokens_needed

_TOKEN_SHARE = 0.84
"""Of the pitch, which leaves a rim for the light to show."""
_FOOT, _FACE, _FIGURE_WIDTH = 0.5, 0.85, 0.7
_HEADING = 8

Draw = Callable[[Box], None]


class _Batch(NamedTuple):
    heading: str
    width: float
    height: float
    pieces: list[Draw]


def pieces_part(kit: Kit) -> Part:
    pages: list[list[tuple[Draw, Box]]] = [[]]
    room = whole = kit.body.inset(0.2)
    for heading, width, height, pieces in _batches(kit):
        across = int(whole.width / width)
        for start in range(0, len(pieces), across):
            if height + _HEADING * (start == 0) > room.height:
                pages.append([])
                room = whole
            if start == 0 or not pages[-1]:
                line, room = room.cut_top(_HEADING)
                pages[-1].append((partial(_draw_heading, kit, heading), line))
            row, room = room.cut_top(height)
            for number, piece in enumerate(pieces[start : start + across]):
                pages[-1].append((piece, row._replace(x=row.x + number * width, width=width)))
    return Part(kit.say("Figures and tokens"), [partial(_draw_page, page) for page in pages])


def _draw_page(page: list[tuple[Draw, Box]]) -> None:
    for draw, box in page:
        draw(box)


def _batches(kit: Kit) -> list[_Batch]:
    seats, side = kit.board.seats, kit.pitch * _TOKEN_SHARE
    figures: list[Draw] = [partial(_draw_figure, kit, seat) for seat in seats]
    tokens: list[Draw] = []
    for token, count in tokens_needed(kit.edition).items():
        tokens += [partial(_draw_token, kit, token)] * count
    counters: list[Draw] = [partial(_draw_building, kit, s, b) for s in seats for b in BUILDINGS]
    for (thing, worth), count in counters_needed(kit.edition).items():
        counters += [partial(_draw_counter, kit, thing, worth)] * count
    return [
        _Batch(
            kit.say("Figures. Fold on the dashes, and glue one end on the other to make a base."),
            2 * (_FOOT + _FACE) * kit.pitch,
            _FIGURE_WIDTH * kit.pitch,
            figures,
        ),
        _Batch(kit.say("Tokens for the board"), side, side, tokens),
        _Batch(
            kit.say("Counters for the mats. One with a number is worth that many."),
            COUNTER,
            COUNTER,
            counters,
        ),
    ]


def _draw_heading(kit: Kit, heading: str, box: Box) -> None:
    kit.write(heading, box.cut_top(2.5)[1], Style(10, bold=True))


def _draw_blank(kit: Kit, box: Box, colour: str) -> None:
    kit.canvas.fill(box, colour)
    with kit.canvas.pen(FAINT, 0.15):
        kit.canvas.outline(box)


def _draw_figure(kit: Kit, seat: Colour, box: Box) -> None:
    """A tent: two faces that meet at their heads, and two feet that overlap."""
    canvas, (x, y) = kit.canvas, box.centre
    face, foot = _FACE * kit.pitch, _FOOT * kit.pitch
    _draw_blank(kit, box, paler(SEATS[seat], 0.8))
    upright = Box(x - box.height / 2, y, box.height, face)
    for angle in 90, 270:
        with canvas.rotation(angle, x, y):
            figure = Picture("places", f"figure-{seat}", SEATS[seat])
            canvas.picture(figure, upright.inset(face / 20), close_up=True)
            sole = upright._replace(y=upright.bottom, height=foot)
            kit.write(kit.say("glue"), sole, Style(7, False, FAINT, CENTRE), middle=True)
    with canvas.pen(INK, 0.15, dash=1):
        for fold in x - face, x, x + face:
            canvas.line(fold, box.y, fold, box.bottom)


def _draw_token(kit: Kit, token: Token, box: Box) -> None:
    colour = SEATS[token.owner] if token.owner else INK
    _draw_blank(kit, box, paler(colour, 0.86) if token.owner else PARCHMENT)
    kit.canvas.picture(Picture("places", token.place, colour), box.share(0.17, 0.1, 0.66, 0.66))
    if token.owner:
        kit.canvas.picture(mark(token.owner), box.share(0.05, 0.05, 0.2, 0.2))
    style = Style(max(box.width * 0.31, 5), bold=True, align=CENTRE)
    kit.write(kit.tr.place(token.place), box.share(0.05, 0.77, 0.9, 0.19), style, middle=True)


def _draw_building(kit: Kit, seat: Colour, building: Building, box: Box) -> None:
    _draw_blank(kit, box, paler(SEATS[seat], 0.86))
    picture, caption = box.inset(1.2).cut_top(COUNTER - 5.4)
    kit.canvas.picture(Picture("monastery", building.name, SEATS[seat]), picture, close_up=True)
    kit.write(kit.tr.building(building), caption, Style(6.5, bold=True, align=CENTRE))


def _draw_counter(kit: Kit, thing: Thing, worth: int, box: Box) -> None:
    if worth == 1:
        _draw_blank(kit, box, WHITE)
        kit.canvas.picture(Picture("things", thing), box.inset(2.5))
    else:
        _draw_blank(kit, box, "#fbe9b8")
        kit.canvas.picture(Picture("things", thing), box.share(0.22, 0.06, 0.56, 0.56))
        kit.write(str(worth), box.share(0.05, 0.6, 0.9, 0.36), Style(14, True, KALYNA, CENTRE))
