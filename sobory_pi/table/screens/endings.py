"""Whatever ends a game, or somebody's part in it, or the evening. Each asks first."""

from collections.abc import Sequence
from functools import partial

from sobory_pi.game.actions import LAST_ROUND
from sobory_pi.game.match import Match
from sobory_pi.game.things import Colour
from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.dialogs import Question
from sobory_pi.table.sitting import Sitting

FAREWELL_S = 6.0


def ask_last_round(sitting: Sitting, match: Match) -> None:
    say = sitting.tr.say
    asked = Panel(
        say("Last round?"),
        "",
        "moon",
        (say("Everybody plays at least once more, then we count the score."),),
    )
    then = partial(sitting.intervene, match, LAST_ROUND)
    sitting.open(Question(sitting, asked, say("Yes, a last round"), then))


def ask_to_leave(sitting: Sitting, match: Match, seat: Colour) -> None:
    say = sitting.tr.say
    goes_on = len(match.game.playing) > 2
    outcome = say("The others play on.") if goes_on else say("That ends the game.")
    asked = Panel(say("Leave the game?"), "", "arch", (sitting.tr.player(seat), outcome))
    then = partial(sitting.intervene, match, f"leave {seat}")
    sitting.open(Question(sitting, asked, say("Yes, leave"), then))


def ask_new_game(sitting: Sitting) -> None:
    say = sitting.tr.say
    asked = Panel(say("New game?"), "", "card-back", (say("This game is put away, and kept."),))
    sitting.open(Question(sitting, asked, say("Yes, a new game"), sitting.clear_table))


def ask_power_off(sitting: Sitting) -> None:
    say = sitting.tr.say
    kept = (
        say("The game will wait for you.")
        if sitting.saving
        else say("The latest moves are not saved!")
    )
    asked = Panel(say("Power off?"), "", "plug", (kept,))
    sitting.open(
        Question(sitting, asked, say("Yes, power off"), lambda: sitting.open(Farewell(sitting)))
    )


class Farewell(Screen):
    """Shown before the Pi is asked to stop, because stopping blanks the display at once."""

    name = "farewell"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._ends = sitting.now + FAREWELL_S

    def options(self) -> Sequence[Option]:
        return [Option("stay on", self.tr.say("Stay on"), self.sitting.close_all)]

    def panel(self) -> Panel:
        advice = self.tr.say("Pull the plug 30 seconds after the screen goes dark.")
        return Panel(self.tr.say("Goodbye!"), "", "plug", (advice,), choice=self.chosen.label)

    def due(self) -> float:
        return self._ends

    def tick(self) -> None:
        if self.sitting.now >= self._ends:
            self.sitting.close_all()
            self.sitting.wants_power_off = True
