"""A waiting player's look at their own supplies."""

from dataclasses import dataclass, replace

from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour
from sobory_pi.table.scene import Panel
from sobory_pi.table.wording.holdings import next_need, score_sum, supplies
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator

GLANCE_S = 5.0


@dataclass(frozen=True)
class Glance:
    seat: Colour
    began: float

    @property
    def ends(self) -> float:
        return self.began + GLANCE_S

    def over(self, panel: Panel, tr: Translator, game: Game) -> Panel:
        """The turn's question and choice stay where they are."""
        seat, waiting = (
            self.seat,
            tr.say("{name} is playing", name=tr.player(game.player.colour)),
        )
        if all(player.colour is not seat for player in game.playing):
            return replace(panel, body=(waiting, tr.say("This seat is not in the game")))
        player = game.player_of(seat)
        body = waiting, f"{tr.player(seat)}: {score_sum(player)}", next_need(tr, game, player)
        return replace(panel, body=body, footer=(f"{ICON[seat]} {supplies(player)}",))
