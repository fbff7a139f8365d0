"""Putting a bot in a seat, or a person back in it."""

from collections.abc import Sequence
from functools import partial

from sobory_pi.game.things import Colour
from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.catalogue import phrase

LEVELS = {
    None: (phrase("no bot"), phrase("Press {ok} for a bot, and again for a stronger one.")),
    "easy": (phrase("easy bot"), phrase("A young child can beat it.")),
    "normal": (phrase("normal bot"), phrase("It works steadily toward its next building.")),
    "strong": (phrase("strong bot"), phrase("It thinks ahead, and plays for points.")),
    "random": (phrase("random bot"), phrase("It plays with no plan at all.")),
}


def seat_bot(sitting: Sitting, seat: Colour, level: str | None) -> None:
    others = {other: bot for other, bot in sitting.bots.items() if other is not seat}
    sitting.bots = others | {seat: level} if level else others


class Bots(Screen):
    name = "bots"

    def __init__(self, sitting: Sitting, seats: Sequence[Colour]) -> None:
        super().__init__(sitting)
        self._seats = seats

    def options(self) -> Sequence[Option]:
        say, levels, options = self.tr.say, list(LEVELS), []
        for seat in self._seats:
            level = self.sitting.bots.get(seat)
            following = levels[(levels.index(level) + 1) % len(levels)]
            name, about = map(say, LEVELS[level])
            take = partial(seat_bot, self.sitting, seat, following)
            options.append(Option(seat, f"{self.tr.player(seat)}: {name}", take, (about,)))
        return [*options, Option("done", say("Done"), self.sitting.close_all)]

    def panel(self) -> Panel:
        return self.asking(self.tr.say("Bots"))
