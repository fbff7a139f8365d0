"""The main menu, which any seat can work, and the items that a browser can take directly."""

from collections.abc import Callable
from functools import partial

from sobory_pi.errors import RequestError, quoted, suggest
from sobory_pi.game.actions import LAST_ROUND, Verb, format_action
from sobory_pi.game.interventions import possible
from sobory_pi.game.match import Match
from sobory_pi.table import commands
from sobory_pi.table.screens import endings, reference
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.calibration import CalibrationScreen
from sobory_pi.table.screens.corrections import correction_menu
from sobory_pi.table.screens.dialogs import ListScreen, LitPage, PagesScreen
from sobory_pi.table.screens.lobby import BotsScreen, bot_line, check_bot, check_edition
from sobory_pi.table.screens.selftest import SelfTestScreen
from sobory_pi.table.screens.settings import (
    HouseRulesScreen,
    PhonesScreen,
    SensorsScreen,
    setting_option,
)
from sobory_pi.table.screens.turn import can_hint
from sobory_pi.table.screens.undo import can_undo, confirm_undo
from sobory_pi.table.settings import SETTINGS, find_setting
from sobory_pi.table.state import TableState
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.pages import guide_pages
from sobory_pi.text.translator import Translator

_REFERENCE: dict[str, tuple[str, Callable[[Translator, Match], list[LitPage]]]] = {
    "needs": (phrase("What do I lack?"), reference.needs_pages),
    "standings": (phrase("Standings"), reference.standings_pages),
    "recent": (phrase("Recent moves"), reference.recent_pages),
    "positions": (phrase("Where things stand"), reference.position_pages),
}
_ROOT_SHORTCUTS = ("dice and deck", "continue", "again")


def main_menu(state: TableState) -> Screen:
    return ListScreen(state, "menu", phrase("Menu"), _items)


def shortcuts(state: TableState, root: Screen) -> list[Option]:
    """Returns the items that the page offers as buttons of their own."""
    return [
        *_undo(state),
        *_last_round(state),
        *_leavers(state),
        *_new_game(state),
        *(option for option in root.options() if option.id in _ROOT_SHORTCUTS),
    ]


def shortcut_named(state: TableState, root: Screen, wanted: str) -> Option:
    options = {option.id: option for option in (*shortcuts(state, root), *_correct(state))}
    if wanted not in options:
        raise RequestError(f"{quoted(wanted)} can't be chosen now. {suggest(wanted, options)}")
    return options[wanted]


def describe_request(state: TableState, root: Screen, command: commands.Command) -> str:
    """Returns what a phone's command asks for, as the menu words it, or raises RequestError."""
    match command:
        case commands.Shortcut(option):
            return shortcut_named(state, root, option).label
        case commands.ChangeSetting(key, value):
            setting, listed = find_setting(key, value)
            return setting.line(state.tr, listed)
        case commands.SeatBot(seat, level):
            check_bot(state, seat, level)
            return bot_line(state.tr, seat, level)
        case commands.PickEdition(name):
            check_edition(state, name)
            return state.tr.edition(name)
    raise NotImplementedError(f"{type(command).__name__} has no description.")


def _items(state: TableState) -> list[Option]:
    say, match, under_way = state.tr.say, state.current.match, _under_way(state)
    items = []
    if under_way and can_hint(state, under_way.game):
        items.append(Option("hint", say("Hint"), commands.AskForHint()))
    items += _undo(state)
    if match:
        items += [
            Option(name, say(label), partial(_reference, state, name, match))
            for name, (label, _) in _REFERENCE.items()
        ]
    items += [Option("guide", say("How to play"), partial(_guide, state)), *_last_round(state)]
    if under_way:
        leaving = ListScreen(state, "leave", phrase("A player leaves"), _ways_to_leave, True)
        items.append(Option("leave", say("A player leaves"), leaving))
        items.append(Option("bots", say("Bots"), BotsScreen(state, state.seats_for_bots)))
    items += [
        *_correct(state),
        Option("house rules", say("House rules"), HouseRulesScreen(state)),
        *(setting_option(state, setting) for setting in SETTINGS),
        Option("phones", say("Phones"), PhonesScreen(state)),
    ]
    if state.options.most_leds:
        items.append(Option("calibration", say("Set up the lights"), CalibrationScreen(state)))
    if state.figures:
        items.append(
            Option("sensors", say("Sensors"), partial(SensorsScreen, state, state.figures))
        )
    return [
        *items,
        Option("selftest", say("Self-test"), partial(SelfTestScreen, state)),
        Option("power off", say("Power off"), partial(endings.confirm_power_off, state)),
        *_new_game(state),
    ]


def _under_way(state: TableState) -> Match | None:
    match = state.current.match
    return match if match and not match.finished else None


def _undo(state: TableState) -> list[Option]:
    # A move that is still being saved is the last decision, and so the one to take back.
    play = state.current.latest.play
    if play is None or not can_undo(state, play):
        return []
    return [Option("undo", state.tr.say("Undo"), partial(confirm_undo, state, play))]


def _last_round(state: TableState) -> list[Option]:
    match = state.current.match
    if match is None or LAST_ROUND not in possible(match.game):
        return []
    confirm = partial(endings.confirm_last_round, state)
    return [Option(LAST_ROUND, state.tr.say("Last round"), confirm)]


def _leavers(state: TableState) -> list[Option]:
    if (match := _under_way(state)) is None:
        return []
    return [
        Option(
            format_action(Verb.LEAVE, seat),
            state.tr.say("{name} leaves", name=state.tr.player(seat)),
            partial(endings.confirm_leaving, state, match, seat),
        )
        for seat in state.seats_for_people
    ]


def _ways_to_leave(state: TableState) -> list[Option]:
    bots = BotsScreen(state, state.seats_for_bots)
    return [*_leavers(state), Option("bots", state.tr.say("A bot takes over"), bots)]


def _correct(state: TableState) -> list[Option]:
    if (match := _under_way(state)) is None:
        return []
    return [Option("correct", state.tr.say("Correct"), partial(correction_menu, state, match.game))]


def _new_game(state: TableState) -> list[Option]:
    confirm = partial(endings.confirm_new_game, state)
    return [Option("new game", state.tr.say("New game"), confirm)] if state.current.play else []


def _reference(state: TableState, name: str, match: Match) -> Screen:
    return PagesScreen(state, name, _REFERENCE[name][1](state.tr, match), outdated_by_a_move=True)


def _guide(state: TableState) -> Screen:
    play = state.current.play
    rules = play.setup.rules if play else state.settings.rules
    return PagesScreen(state, "guide", [LitPage(text) for text in guide_pages(state.tr, rules)])
