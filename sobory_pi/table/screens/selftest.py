"""A walk through the display, every light, every sensor and every button.

Each step moves on by itself, so that the walk gets past whatever is broken.
"""

from collections.abc import Sequence
from dataclasses import replace

from sobory_pi.game.board import Cell
from sobory_pi.game.things import Colour
from sobory_pi.table.keys import Key, Press
from sobory_pi.table.scene import Glow, Light, Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.trials import SWEEP_S, Trial, button_label, trials_for
from sobory_pi.table.sitting import Sitting

RESULT_S = 30.0


class SelfTest(Screen):
    name = "selftest"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.faults: dict[str, str | None] = {}
        """For each button that failed, the one that answered in its place, if any did."""
        self.unproven: set[Cell] = set(sitting.board.places) if sitting.figures else set()
        """The cells that have not been seen both with a figure and without."""
        self._seen: set[tuple[Cell, bool]] = set()
        self._trials = trials_for(sitting)
        self._go_to(0)

    @property
    def finished(self) -> bool:
        return self._trial is None

    def options(self) -> Sequence[Option]:
        return [Option("close", self.tr.say("Close"), self.sitting.close)]

    def press(self, press: Press) -> None:
        trial = self._trial
        if trial is None:
            super().press(press)
        elif press.repeat or press.hasty:
            return
        elif trial.button or press.key is Key.NEXT:
            if trial.button not in ("", press.button):
                self.faults[trial.button] = press.button
            self._go_to(self._at + 1)
        elif press.key is Key.PREV:
            self._go_to(max(self._at - 1, 0))
        else:
            titles = [other.panel.title for other in self._trials]
            self._go_to(titles.index(trial.panel.title) + titles.count(trial.panel.title))

    def back(self) -> None:
        if self._trial and self._trial.button == Key.MENU:
            self._go_to(self._at + 1)
        else:
            super().back()

    def panel(self) -> Panel:
        say, trial = self.tr.say, self._trial
        if trial is None:
            return Panel(say("Self-test"), body=self._findings(), choice=self.chosen.label)
        left = [say("Cells left: {n}", n=len(self.unproven))] if trial.sweep else []
        return replace(trial.panel, body=(*trial.panel.body, *left))

    def lights(self) -> Lights:
        if self._trial and not self._trial.sweep:
            return self._trial.lights
        return dict.fromkeys(self.unproven, Light(Glow.FIGURE, Colour.YELLOW))

    def due(self) -> float:
        return self._ends

    def tick(self) -> None:
        trial, now = self._trial, self.sitting.now
        if trial and trial.sweep and self._sense():
            self.sitting.active_at, self._ends = now, now + (SWEEP_S if self.unproven else 0)
        if now < self._ends:
            return
        if trial is None:
            self.sitting.close()
            return
        if trial.button:
            self.faults[trial.button] = None
        self._go_to(self._at + 1)

    def _go_to(self, at: int) -> None:
        trial = self._trials[at] if at < len(self._trials) else None
        self._at, self._ends = at, self.sitting.now + (trial.lasts if trial else RESULT_S)
        self._trial: Trial | None = trial
        self.sitting.active_at = self.sitting.now
        if trial and trial.sound:
            self.sitting.sounds.append(trial.sound)

    def _sense(self) -> bool:
        """Whether another cell has proved itself."""
        assert self.sitting.figures is not None
        switches = self.sitting.figures.switches
        self._seen |= {(cell, cell in switches.closed) for cell in switches.cells}
        proven = {cell for cell in self.unproven if {(cell, True), (cell, False)} <= self._seen}
        self.unproven -= proven
        return bool(proven)

    def _findings(self) -> tuple[str, ...]:
        tr, say, findings = self.tr, self.tr.say, []
        if "Pico" in self.sitting.missing:
            findings.append(say("The Pico does not answer."))
        elif self.unproven:
            cells = ", ".join(map(tr.cell, sorted(self.unproven)))
            findings.append(say("Check the sensors of: {cells}", cells=cells))
        if self.faults:
            buttons = ", ".join(button_label(tr, button) for button in self.faults)
            return *findings, say("Check the wiring of: {buttons}", buttons=buttons)
        return *findings, say("{tick} Every button works.")
