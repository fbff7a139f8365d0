"""A short guide to the rules. Its prices are the rules' own, so they can't drift."""

from sobory_pi.game.board import Place
from sobory_pi.game.prices import BUILDINGS, BUILDINGS_TO_END, DEALS
from sobory_pi.game.record import HouseRules
from sobory_pi.game.things import Thing
from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.dialogs import Page
from sobory_pi.text.icons import ICON
from sobory_pi.text.places import terms
from sobory_pi.text.translator import Translator, tally


def guide_pages(tr: Translator, rules: HouseRules) -> list[Page]:
    say, things = tr.say, list(Thing)
    buildings = BUILDINGS[: BUILDINGS_TO_END[rules.goal]]
    prices = (f"{tr.building(b)}\t{tally({**b.price, Thing.MONK: b.monks})}" for b in buildings)
    city = Place.PRINCE, Place.BISHOP, Place.ARTEL, Place.ARCH
    land = Place.VILLAGE, Place.SALTWORKS, Place.FORTRESS
    if rules.river == "cross":
        river = say("Roll as you enter a river: on an even roll you step on.")
    else:
        river = say("Roll to leave a river: an odd roll holds you for a turn.")
    panels = [
        Panel(
            say("The aim"),
            "",
            "crown",
            (say("Each building, icon and life is a point. The most points win."),),
        ),
        Panel(
            say("Your turn"),
            body=(
                say("1. You gain a rumour."),
                say("2. Step to the next cell."),
                say("3. Card or visit."),
                say("4. Build, if you can."),
            ),
        ),
        Panel(
            say("Buttons"),
            body=(
                say("{prev} {next} choose, {ok} agrees."),
                say("While you wait, any of yours shows your supplies."),
            ),
        ),
        Panel(say("Signs"), body=_legend(tr, things[:5])),
        Panel(say("Signs"), body=_legend(tr, things[5:10])),
        Panel(
            say("Signs"),
            body=(
                *_legend(tr, things[10:]),
                say("{building} building"),
                say("{die} on an even roll"),
            ),
        ),
        Panel(say("Buildings, in order"), body=tuple(prices)),
        Panel(say("Visits"), body=_visits(tr, city)),
        Panel(say("Visits"), body=(*_visits(tr, land), say("The fair trades goods."))),
        Panel(say("In the way"), "", "river", (river, say("A windfall blocks its cell."))),
        Panel(
            say("Threats"),
            "",
            "threat",
            (say("Roll. Goods or a helper may save you. Death costs a monk, and earns a life."),),
        ),
        Panel(
            say("The end"),
            "",
            "moon",
            (say("The last building, or the last card, ends the game."),),
        ),
        Panel(
            say("About"),
            "",
            "book",
            (say("Not the publisher's. The board and deck are our reconstruction."),),
        ),
    ]
    return [Page(panel) for panel in panels]


def _legend(tr: Translator, things: list[Thing]) -> tuple[str, ...]:
    return tuple(f"{ICON[thing]} {tr.thing(thing)}" for thing in things)


def _visits(tr: Translator, places: tuple[Place, ...]) -> tuple[str, ...]:
    return tuple(f"{tr.place(place)}\t{terms(DEALS[place][0])}" for place in places)
