"""Pages to read, and the short guide to the rules that is made of them."""

from typing import NamedTuple

from sobory_pi.game.board import Place
from sobory_pi.game.prices import BUILDINGS, BUILDINGS_TO_END, DEALS
from sobory_pi.game.record import HouseRules
from sobory_pi.game.things import Thing
from sobory_pi.text.icons import ICON
from sobory_pi.text.places import terms
from sobory_pi.text.translator import Translator, tally


class PageText(NamedTuple):
    """A page of the guide, or of what the menu tells about a game."""

    title: str
    body: tuple[str, ...]
    picture: str = ""
    footer: tuple[str, ...] = ()
    continues: bool = False
    """It goes on from the page before, so an output with room may join the two."""
    essential: bool = False
    """It belongs in the shortest guide."""


def guide_pages(tr: Translator, rules: HouseRules) -> list[PageText]:
    """Returns the guide. Its prices are the rules' own, so they can't drift."""
    say, things = tr.say, list(Thing)
    buildings = BUILDINGS[: BUILDINGS_TO_END[rules.goal]]
    prices = (f"{tr.building(b)}\t{tally({**b.price, Thing.MONK: b.monks})}" for b in buildings)
    city = Place.PRINCE, Place.BISHOP, Place.ARTEL, Place.ARCH
    land = Place.VILLAGE, Place.SALTWORKS, Place.FORTRESS
    if rules.river == "cross":
        river = say("Roll as you enter a river: on an even roll you step on.")
    else:
        river = say("Roll to leave a river: an odd roll holds you for a turn.")
    return [
        PageText(
            say("The aim"),
            (say("Each building, icon and life is a point. The most points win."),),
            "crown",
            essential=True,
        ),
        PageText(
            say("Your turn"),
            (
                say("1. You gain a rumour."),
                say("2. Step to the next cell."),
                say("3. Card or visit."),
                say("4. Build, if you can."),
            ),
            essential=True,
        ),
        PageText(
            say("Buttons"),
            (
                say("{prev} {next} choose, {ok} agrees."),
                say("While you wait, any of yours shows your supplies."),
            ),
        ),
        PageText(say("Signs"), _legend(tr, things[:5])),
        PageText(say("Signs"), _legend(tr, things[5:10]), continues=True),
        PageText(
            say("Signs"),
            (
                *_legend(tr, things[10:]),
                say("{building} building"),
                say("{die} on an even roll"),
            ),
            continues=True,
        ),
        PageText(say("Buildings, in order"), tuple(prices), essential=True),
        PageText(say("Visits"), _visits(tr, city)),
        PageText(
            say("Visits"), (*_visits(tr, land), say("The fair trades goods.")), continues=True
        ),
        PageText(say("In the way"), (river, say("A windfall blocks its cell.")), "river"),
        PageText(
            say("Threats"),
            (say("Roll. Goods or a helper may save you. Death costs a monk, and earns a life."),),
            "threat",
        ),
        PageText(
            say("The end"), (say("The last building, or the last card, ends the game."),), "moon"
        ),
        PageText(
            say("About"),
            (say("Not the publisher's. The board and deck are our reconstruction."),),
            "book",
        ),
    ]


def _legend(tr: Translator, things: list[Thing]) -> tuple[str, ...]:
    return tuple(f"{ICON[thing]} {tr.thing(thing)}" for thing in things)


def _visits(tr: Translator, places: tuple[Place, ...]) -> tuple[str, ...]:
    return tuple(f"{tr.place(place)}\t{terms(DEALS[place][0])}" for place in places)
