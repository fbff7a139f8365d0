"""The screens that end something: a game, a player's part in it, or the evening."""

from collections.abc import Sequence
from functools import partial

from sobory_pi.announcements.recap import recap_of
from sobory_pi.announcements.result import result_of
from sobory_pi.game.actions import LAST_ROUND, Verb, format_action
from sobory_pi.game.match import Match
from sobory_pi.game.record import Goal
from sobory_pi.game.things import Colour
from sobory_pi.table.buttons import Press
from sobory_pi.table.commands import BeginGame, Intervention, PowerOff, ReturnToLobby
from sobory_pi.table.lights import Glow, Lights, cell_to_light, pointing
from sobory_pi.table.screens.base import Close, Option, Screen, Then
from sobory_pi.table.screens.dialogs import ConfirmScreen
from sobory_pi.table.snapshot import Prompt, ScoreView
from sobory_pi.table.state import TableState

SHUTDOWN_S = 6.0


class ScoreScreen(Screen):
    """The end of a game: the score, the story, the rolls, and what to do next."""

    name = "over"

    def __init__(self, state: TableState, match: Match) -> None:
        super().__init__(state)
        self._match, self._game, self._recap = match, match.game, recap_of(match)
        self.result = result_of(match.steps[-1])
        self._cursor_moved, self._house_goal = False, state.settings.rules.goal

    def options(self) -> Sequence[Option]:
        say, setup, order = self.tr.say, self._match.setup, self._match.setup.order
        onward = partial(self.move_cursor, 1)
        options = [
            Option("score", say("Final score"), onward),
            Option("story", say("How it went"), onward),
            Option("rolls", say("Was the die fair?"), onward),
        ]
        label, kept = say("Change players"), (say("This game is kept"),)
        options.append(
            Option("new game", label, ReturnToLobby(), kept, "people", needs_a_hold=True)
        )
        everybody_stayed = len(self._game.playing) == len(order)
        has_the_seats = set(order) <= set(self.state.edition.board.seats) or not setup.has_map
        if everybody_stayed and has_the_seats:
            rotated = *order[1:], order[0]
            again = BeginGame(setup.mode, rotated, self._goal(), has_map=setup.has_map)
            first = (say("{name} goes first", name=self.tr.name(order[1])),)
            options.append(
                Option("again", say("Play again"), again, first, "card-back", needs_a_hold=True)
            )
        return options

    def content(self) -> ScoreView:
        return ScoreView(self._game, self._recap, self._cursor_moved)

    def press(self, press: Press) -> Then:
        self._cursor_moved = True
        return super().press(press)

    def lights(self) -> Lights:
        game = self._game
        cells = [cell_to_light(game, game.player_of(seat)) for seat in game.winners]
        return pointing(game, cells, Glow.CHOSEN)

    def _goal(self) -> Goal | None:
        """Returns this game's goal, unless the house rules have been changed for the next one."""
        unchanged = self.state.settings.rules.goal == self._house_goal
        return self._match.setup.rules.goal if unchanged else None


def confirm_last_round(state: TableState) -> Screen:
    say = state.tr.say
    body = (say("Everybody plays at least once more."),)
    prompt = Prompt(say("Last round?"), body, "moon")
    return ConfirmScreen(state, prompt, say("Yes, call it"), Intervention(LAST_ROUND))


def confirm_leaving(state: TableState, match: Match, seat: Colour) -> Screen:
    say = state.tr.say
    goes_on = len(match.game.playing) > 2
    outcome = say("The others play on.") if goes_on else say("That ends the game.")
    prompt = Prompt(say("Leave the game?"), (state.tr.player(seat), outcome), "arch")
    leave = Intervention(format_action(Verb.LEAVE, seat))
    return ConfirmScreen(state, prompt, say("Yes, leave"), leave)


def confirm_new_game(state: TableState) -> Screen:
    say = state.tr.say
    prompt = Prompt(say("New game?"), (say("This game is put away, and kept."),), "card-back")
    return ConfirmScreen(state, prompt, say("Yes, a new one"), ReturnToLobby())


def confirm_power_off(state: TableState) -> Screen:
    say = state.tr.say
    kept, lost = say("The game will wait for you."), say("The latest moves are not saved!")
    prompt = Prompt(say("Power off?"), (kept if state.status.saving else lost,), "plug")
    return ConfirmScreen(state, prompt, say("Yes, power off"), lambda: ShutdownScreen(state))


class ShutdownScreen(Screen):
    """A goodbye before the Pi is asked to stop, because stopping blanks the display at once."""

    name = "farewell"

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._ends = state.now + SHUTDOWN_S

    def options(self) -> Sequence[Option]:
        return [Option("stay on", self.tr.say("Stay on"), Close.ALL)]

    def content(self) -> Prompt:
        advice = self.tr.say("Pull the plug 30 seconds after the screen goes dark.")
        return Prompt(self.tr.say("Goodbye!"), (advice,), "plug")

    def due(self) -> float:
        return self._ends

    def tick(self) -> Then:
        is_due = self.state.now >= self._ends and not self.state.status.speaking
        return (Close.ALL, PowerOff()) if is_due else None
