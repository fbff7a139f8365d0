"""A mat for each seat: its monastery, the buildings' prices, and a place for all it holds."""

from functools import partial

from sobory_pi.game.prices import BUILDINGS, Building
from sobory_pi.game.things import CAPS, SUPPLIES, Colour, Thing
from sobory_pi.printing.artwork import FAINT, INK, SEATS, WHITE, Picture, mark, paler
from sobory_pi.printing.kit import Kit, Part
from sobory_pi.printing.lettering import CENTRE, RIGHT, Style
from sobory_pi.printing.measures import COUNTER, Box
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.effects import capitalised
from sobory_pi.text.translator import tally

_WIDTH, _HEIGHT, _GAP = 188, 119, 4
_BACK_TO_FRONT = ("ground", "temple", "belfry", "church", "cells", "walls")
_TITLES = {
    Colour.RED: phrase("The red monastery"),
    Colour.BLUE: phrase("The blue monastery"),
    Colour.GREEN: phrase("The green monastery"),
    Colour.YELLOW: phrase("The yellow monastery"),
}
_CAPTION = Style(8, align=CENTRE)


def mats_part(kit: Kit) -> Part:
    seats = kit.board.seats
    pairs = (seats[first : first + 2] for first in range(0, len(seats), 2))
    return Part(kit.say("Players' mats"), [partial(_draw_page, kit, pair) for pair in pairs])


def draw_monastery(kit: Kit, roofs: str, box: Box) -> None:
    for layer in _BACK_TO_FRONT:
        kit.canvas.picture(Picture("monastery", layer, roofs), box)


def _draw_page(kit: Kit, seats: tuple[Colour, ...]) -> None:
    halves = kit.body.around_centre(_WIDTH, 2 * _HEIGHT + _GAP).cut_top(_HEIGHT, _GAP)
    for seat, box in zip(seats, halves, strict=False):
        _draw_mat(kit, seat, box)


def _draw_mat(kit: Kit, seat: Colour, box: Box) -> None:
    canvas = kit.canvas
    canvas.fill(box, paler(SEATS[seat], 0.92), radius=4)
    with canvas.pen(SEATS[seat], 0.9):
        canvas.outline(box, radius=4)
    top, rest = box.inset(4).cut_top(42, gap=2.5)
    picture, top = top.cut_left(62, gap=3)
    draw_monastery(kit, SEATS[seat], picture.cut_top(10)[1])

    heading = box.inset(4).cut_top(9)[0]
    badge, title = heading.cut_left(9, gap=2)
    canvas.picture(mark(seat), badge)
    title, reminder = title.cut_left(80)
    kit.write(kit.say(_TITLES[seat]), title, Style(18, bold=True), middle=True)
    points = kit.say("{building} {icon} {life} are worth a point each")
    kit.write(points, reminder, Style(10, align=RIGHT), middle=True)

    for thing, place in zip(SUPPLIES, top.cut_top(11)[1].columns(5, 1.5), strict=True):
        _draw_place(kit, seat, thing, place)
    buildings, holdings = rest.cut_top(38.5, gap=2.5)
    for number, place in enumerate(buildings.columns(len(BUILDINGS), 1.5)):
        _draw_site(kit, seat, number + 1, BUILDINGS[number], place)
    others = [thing for thing in Thing if thing not in SUPPLIES]
    # The first monk is the figure.
    held = [Thing.MONK] * (CAPS[Thing.MONK] - 2) + others
    for thing, place in zip(held, holdings.columns(len(held), 1.5), strict=True):
        _draw_place(kit, seat, thing, place)


def _draw_panel(kit: Kit, seat: Colour, box: Box) -> None:
    kit.canvas.fill(box, WHITE, radius=2)
    with kit.canvas.pen(paler(SEATS[seat], 0.35), 0.3):
        kit.canvas.outline(box, radius=2)


def _draw_place(kit: Kit, seat: Colour, thing: Thing, box: Box) -> None:
    _draw_panel(kit, seat, box)
    room, caption = box.cut_top(box.height - 5)
    kit.canvas.picture(Picture("things", thing, paleness=0.6), room.around_centre(13, 13))
    kit.write(capitalised(kit.tr.thing(thing)), caption.inset(0.5), _CAPTION)


def _draw_site(kit: Kit, seat: Colour, number: int, building: Building, box: Box) -> None:
    _draw_panel(kit, seat, box)
    name, rest = box.inset(1.2).cut_top(5)
    kit.write(f"{number}. {kit.tr.building(building)}", name, Style(10.5, True, INK, CENTRE))
    room, price = rest.cut_top(COUNTER + 1, gap=0.8)
    site = room.around_centre(COUNTER, COUNTER)
    with kit.canvas.pen(FAINT, 0.15, dash=0.8):
        kit.canvas.outline(site)
    outline = Picture("monastery", building.name, SEATS[seat], paleness=0.6)
    kit.canvas.picture(outline, site.inset(1), close_up=True)
    price, monks = price.cut_top(6.5)
    kit.write(tally(building.price), price, Style(11.5, bold=True, align=CENTRE), middle=True)
    kit.write(kit.say("needs {n}{monk}", n=building.monks), monks, Style(9, False, FAINT, CENTRE))
