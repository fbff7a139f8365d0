"""What a browser can ask for beyond a turn: seats, settings, bots and the menu's errands."""

from dataclasses import replace
from functools import partial

from sobory_pi.game.things import Colour
from sobory_pi.table.screens import menu
from sobory_pi.table.screens.base import Option
from sobory_pi.table.screens.correct import Corrections
from sobory_pi.table.screens.lobby import Lobby
from sobory_pi.table.screens.preferences import HOUSE_RULES, SETTINGS, Preference
from sobory_pi.table.screens.seats import LEVELS, seat_bot
from sobory_pi.table.screens.turn import Turn
from sobory_pi.table.screens.ways import edition_items, way_items
from sobory_pi.table.sitting import Sitting
from sobory_pi.table.table import Table

_WAYS_TO_BEGIN = ("dice and deck", "continue", "again")


def seats(table: Table) -> list[Colour]:
    """Those that somebody can play at, now or in the next game."""
    match = table.sitting.match
    if match and not match.finished:
        return [player.colour for player in match.game.playing]
    sitting = table.sitting
    return [seat for seat in sitting.edition.board.seats if sitting.fittings.has_buttons_for(seat)]


def bot_seats(table: Table) -> list[Colour]:
    """Those that a bot can have now. It needs no buttons."""
    if isinstance(table.base, Lobby):
        return list(table.sitting.board.seats)
    return seats(table) if isinstance(table.base, Turn) else []


def errands(table: Table) -> list[Option]:
    """What can be asked for just now, beyond a turn and the settings."""
    sitting = table.sitting
    options = [
        *menu.undo_items(sitting),
        *menu.last_round_items(sitting),
        *menu.leaving_items(sitting),
        *menu.new_game_items(sitting),
    ]
    return options + [option for option in table.base.options() if option.id in _WAYS_TO_BEGIN]


def wish_for(preference: Preference, value: object) -> str:
    return f"{preference.key} {str(value).lower()}"


def wishes(table: Table) -> list[Option]:
    sitting = table.sitting
    settings = [
        Option(wish_for(each, value), each.reads(sitting, value), each.setter(sitting, value))
        for each in (*SETTINGS, *HOUSE_RULES)
        for value in each.values
    ]
    bots = [_bot(sitting, seat, level) for seat in bot_seats(table) for level in LEVELS]
    return [*errands(table), *settings, *bots, *_preparations(table), *_correcting(table)]


def _bot(sitting: Sitting, seat: Colour, level: str | None) -> Option:
    label = f"{sitting.tr.player(seat)}: {sitting.tr.say(LEVELS[level][0])}"
    return Option(f"bot {seat} {level or 'none'}", label, partial(seat_bot, sitting, seat, level))


def _preparations(table: Table) -> list[Option]:
    if not isinstance(table.base, Lobby):
        return []
    ways = [replace(option, id=f"way {option.id}") for option in way_items(table.sitting)]
    return ways + edition_items(table.sitting)


def _correcting(table: Table) -> list[Option]:
    sitting, turn = table.sitting, table.base
    if not isinstance(turn, Turn):
        return []
    first_list = Corrections(sitting, turn.match).first_list
    return [Option("correct", sitting.tr.say("Correct"), lambda: sitting.open(first_list()))]
