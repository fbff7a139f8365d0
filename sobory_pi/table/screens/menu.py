"""The menu, which any seat can work."""

from collections.abc import Callable
from functools import partial

from sobory_pi.game.actions import LAST_ROUND
from sobory_pi.game.interventions import possible
from sobory_pi.game.match import Match
from sobory_pi.game.record import HouseRules
from sobory_pi.table.calibration.screen import Calibrating
from sobory_pi.table.screens import endings, reference
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.correct import Corrections
from sobory_pi.table.screens.dialogs import Listing, Page, Pages
from sobory_pi.table.screens.guide import guide_pages
from sobory_pi.table.screens.house_rules import HouseRulesScreen
from sobory_pi.table.screens.phones import Phones
from sobory_pi.table.screens.preferences import SETTINGS
from sobory_pi.table.screens.seats import Bots
from sobory_pi.table.screens.selftest import SelfTest
from sobory_pi.table.screens.sensors import Sensors
from sobory_pi.table.screens.turn import Turn
from sobory_pi.table.screens.undo import ask_to_undo, can_undo
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.translator import Translator

MENU = "menu"
_REFERENCE: dict[str, tuple[str, Callable[[Translator, Match], list[Page]]]] = {
    "needs": (phrase("What do I lack?"), reference.needs_pages),
    "standings": (phrase("Standings"), reference.standings_pages),
    "recent": (phrase("Recent moves"), reference.recent_pages),
    "positions": (phrase("Where things stand"), reference.position_pages),
}


def main_menu(sitting: Sitting) -> Screen:
    return Listing(sitting, MENU, phrase("Menu"), _items)


def hint_items(sitting: Sitting) -> list[Option]:
    turn = sitting.base
    if not (isinstance(turn, Turn) and turn.can_hint):
        return []
    return [Option("hint", sitting.tr.say("Hint"), turn.ask_for_hint)]


def undo_items(sitting: Sitting) -> list[Option]:
    if sitting.play is None or not can_undo(sitting, sitting.play):
        return []
    return [Option("undo", sitting.tr.say("Undo"), partial(ask_to_undo, sitting, sitting.play))]


def leaving_items(sitting: Sitting) -> list[Option]:
    match, tr = sitting.match, sitting.tr
    if match is None or match.finished:
        return []
    return [
        Option(
            f"leave {seat}",
            tr.say("{name} leaves", name=tr.player(seat)),
            partial(endings.ask_to_leave, sitting, match, seat),
        )
        for seat in (player.colour for player in match.game.playing)
    ]


def last_round_items(sitting: Sitting) -> list[Option]:
    match = sitting.match
    if match is None or LAST_ROUND not in possible(match.game):
        return []
    return [
        Option(
            LAST_ROUND,
            sitting.tr.say("Last round"),
            partial(endings.ask_last_round, sitting, match),
        )
    ]


def new_game_items(sitting: Sitting) -> list[Option]:
    if sitting.play is None:
        return []
    return [Option("new game", sitting.tr.say("New game"), partial(endings.ask_new_game, sitting))]


def _items(sitting: Sitting) -> list[Option]:
    say, match = sitting.tr.say, sitting.match

    def opening(name: str, label: str, screen: Callable[[Sitting], Screen]) -> Option:
        return Option(name, label, lambda: sitting.open(screen(sitting)))

    items = [*hint_items(sitting), *undo_items(sitting)]
    if match:
        items += [
            opening(name, say(label), partial(_reference, name, match))
            for name, (label, _) in _REFERENCE.items()
        ]
    items += [opening("guide", say("How to play"), _guide), *last_round_items(sitting)]
    if leaving_items(sitting):
        items.append(opening("leave", say("A player leaves"), _who_leaves))
    if match and not match.finished:
        seats = [player.colour for player in match.game.playing]
        items.append(opening("bots", say("Bots"), partial(Bots, seats=seats)))
        items.append(
            opening("correct", say("Correct"), lambda _: Corrections(sitting, match).first_list())
        )
    fitted = (
        [opening("calibration", say("Set up the lights"), Calibrating)]
        if sitting.fittings.most_leds
        else []
    )
    if sitting.figures:
        fitted.append(opening("sensors", say("Sensors"), partial(Sensors, figures=sitting.figures)))
    return [
        *items,
        opening("house rules", say("House rules"), HouseRulesScreen),
        *(setting.option(sitting) for setting in SETTINGS),
        opening("phones", say("Phones"), Phones),
        *fitted,
        opening("selftest", say("Self-test"), SelfTest),
        Option("power off", say("Power off"), partial(endings.ask_power_off, sitting)),
        *new_game_items(sitting),
    ]


def _reference(name: str, match: Match, sitting: Sitting) -> Screen:
    return Pages(sitting, name, _REFERENCE[name][1](sitting.tr, match))


def _guide(sitting: Sitting) -> Screen:
    rules: HouseRules = sitting.play.setup.rules if sitting.play else sitting.settings.rules
    return Pages(sitting, "guide", guide_pages(sitting.tr, rules))


def _who_leaves(sitting: Sitting) -> Screen:
    return Listing(sitting, "leave", phrase("A player leaves"), _ways_to_leave)


def _ways_to_leave(sitting: Sitting) -> list[Option]:
    say, match = sitting.tr.say, sitting.match
    seats = [player.colour for player in match.game.playing] if match else []
    handing_over = Option(
        "bots", say("A bot takes over"), lambda: sitting.open(Bots(sitting, seats))
    )
    return [*leaving_items(sitting), handing_over]
