"""The screens that end something: a game, a player's part in it, or the evening."""

from collections.abc import Sequence

from sobory_pi.announcements.result import result_of
from sobory_pi.game.actions import LAST_ROUND, Verb, format_action
from sobory_pi.game.match import Match
from sobory_pi.game.things import Colour
from sobory_pi.table.animation import Animation
from sobory_pi.table.buttons import Press
from sobory_pi.table.commands import BeginGame, Intervention, PowerOff, ReturnToLobby
from sobory_pi.table.lights import Glow, Lights, pointing
from sobory_pi.table.screens.base import Close, Option, Screen, Then
from sobory_pi.table.screens.dialogs import ConfirmScreen
from sobory_pi.table.snapshot import Prompt, ScoreView, animation_for
from sobory_pi.table.state import TableState
from sobory_pi.text.holdings import ranked, score_parts, standings, winners_line
from sobory_pi.text.result import result_lines, result_text

ALTERNATE_S = 4.0
SHUTDOWN_S = 6.0


class ScoreScreen(Screen):
    """Who won, and what each score is made of."""

    name = "over"

    def __init__(self, state: TableState, match: Match) -> None:
        super().__init__(state)
        self._match, self._game, self._since = match, match.game, state.now
        self.result = result_of(match.steps[-1])
        by_chance = animation_for(self.result) in (Animation.FLIP, Animation.TUMBLE)
        self._alternating = by_chance and not state.options.fast

    def options(self) -> Sequence[Option]:
        tr, game, setup, onward = self.tr, self._game, self._match.setup, self._next_page
        options = [Option("score", tr.say("Final score"), onward, standings(tr, game))]
        for player in ranked(game):
            label = f"{tr.player(player.colour)}: {tr.points(player.score)}"
            parts, picture = score_parts(tr, player), f"monastery-{player.buildings}"
            options.append(Option(f"score {player.colour}", label, onward, parts, picture))
        if self.result:
            text, label = result_text(tr, self.result), tr.say("The last turn")
            options.append(Option("last turn", label, onward, result_lines(tr, text), text.picture))
        order = setup.order
        if len(game.playing) == len(order) and set(order) <= set(self.state.edition.board.seats):
            again = BeginGame(setup.mode, (*order[1:], order[0]))
            first = tr.say("The same players. {name} goes first.", name=tr.name(order[1]))
            options.append(Option("again", tr.say("Play again"), again, (first,), "card-back"))
        kept = tr.say("Take seats afresh. This game is kept.")
        return [*options, Option("new game", tr.say("New game"), ReturnToLobby(), (kept,), "arch")]

    def content(self) -> ScoreView:
        shows_result = self._alternating and self._periods() % 2 == 0
        return ScoreView(Prompt(winners_line(self.tr, self._game)), shows_result)

    def press(self, press: Press) -> Then:
        self._alternating = False
        return super().press(press)

    def lights(self) -> Lights:
        game = self._game
        return pointing(game, [game.player_of(seat).cell for seat in game.winners], Glow.CHOSEN)

    def due(self) -> float | None:
        return self._since + (self._periods() + 1) * ALTERNATE_S if self._alternating else None

    def _next_page(self) -> None:
        """Goes round the results only, so that tapping `ok` can't start another game."""
        self.move_cursor(1)
        if self.cursor in ("again", "new game"):
            self.cursor = ""

    def _periods(self) -> int:
        return int((self.state.now - self._since) / ALTERNATE_S + 1e-9)


def confirm_last_round(state: TableState) -> Screen:
    say = state.tr.say
    body = (say("Everybody plays at least once more, then we count the score."),)
    prompt = Prompt(say("Last round?"), body, "moon")
    return ConfirmScreen(state, prompt, say("Yes, a last round"), Intervention(LAST_ROUND))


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
    return ConfirmScreen(state, prompt, say("Yes, a new game"), ReturnToLobby())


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
        return (Close.ALL, PowerOff()) if self.state.now >= self._ends else None
