"""Telling the table to ignore a sensor, or to heed it again."""

from collections.abc import Sequence
from functools import partial

from sobory_pi.game.board import Cell
from sobory_pi.table.scene import Glow, Light, Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.sensing.figures import FigureTracker
from sobory_pi.table.sitting import Sitting


class Sensors(Screen):
    name = "sensors"

    def __init__(self, sitting: Sitting, figures: FigureTracker) -> None:
        super().__init__(sitting)
        self._switches, reading = figures.switches, figures.reading
        suspects = [*sorted(reading.faulty), *sorted(reading.wrong), *reading.astray.values()]
        cells = dict.fromkeys([*suspects, *sitting.settings.ignored, *sorted(sitting.board.places)])
        self._cells = [cell for cell in cells if cell in sitting.board.places]

    def options(self) -> Sequence[Option]:
        return [self._option(cell) for cell in self._cells]

    def panel(self) -> Panel:
        return self.asking(self.tr.say("Sensors"))

    def lights(self) -> Lights:
        return dict.fromkeys(self._switches.closed, Light(Glow.FIGURE)) | {
            self.chosen.id: Light(Glow.CHOSEN)
        }

    def _option(self, cell: Cell) -> Option:
        say, name = self.tr.say, self.tr.cell(cell)
        if cell not in self._switches.cells:
            state = say("No signal. Is the Pico plugged in?")
        else:
            state = (
                say("It senses a figure.")
                if cell in self._switches.closed
                else say("It senses nothing.")
            )
        if cell in self.sitting.settings.ignored:
            label, advice = say("Heed it again"), say("It is ignored.")
        else:
            label, advice = say("Ignore it"), say("The buttons always work.")
        return Option(cell, label, partial(self._toggle, cell), (f"{name}: {state}", advice))

    def _toggle(self, cell: Cell) -> None:
        self.sitting.adjust(ignored=tuple(sorted({*self.sitting.settings.ignored} ^ {cell})))
