"""A bot's turn, played slowly enough to follow. An `ok` hurries it on, and answers nothing."""

import math
from dataclasses import replace

from sobory_pi import bots
from sobory_pi.game.match import Match
from sobory_pi.game.state import Game
from sobory_pi.table.jobs import Job, Stop, luck_for
from sobory_pi.table.keys import Key, Press
from sobory_pi.table.scene import Glow, Light, Lights, Panel
from sobory_pi.table.screens.glance import Glance
from sobory_pi.table.screens.turn import Turn
from sobory_pi.table.sitting import Sitting
from sobory_pi.table.wording.choices import ROLL

MOMENT_S = 0.001
# Each sheet of the display gets its time, and so does a hand that must lay a token.
READING_S = 3.0
LETTERS_A_SHEET = 60
PAUSE_S = 0.6
POINTING_S = 1.6


class BotTurn(Turn):
    def __init__(self, sitting: Sitting, match: Match, undone_from: Game | None = None) -> None:
        super().__init__(sitting, match, undone_from)
        self._level = sitting.bots[match.game.player.colour]
        self._answer = ROLL if match.chance() else None
        self._pointing = False
        self._ends: float | None = None
        self._job = Job(self._think, self._decided)

    @property
    def job(self) -> Job | None:
        return None if self._answer else self._job

    def press(self, press: Press) -> None:
        if press.hasty or press.repeat:
            return
        if press.seat and press.key is not Key.OK:
            self.glance = Glance(press.seat, self.sitting.now)
        else:
            self.glance, self._ends = None, self.sitting.now
            self.sitting.hurry()

    def panel(self) -> Panel:
        panel, tr = super().panel(), self.tr
        title = tr.say("{name}: bot's turn", name=tr.player(self.game.player.colour))
        if self._pointing:
            return replace(panel, title=title)
        thinking = replace(panel, title=title, choice=tr.say("Thinking…"))
        return (
            thinking
            if self.unread or self.guidance or self.glance
            else replace(thinking, picture="", body=())
        )

    def lights(self) -> Lights:
        lights = dict(super().lights())
        if self._pointing:
            return lights
        rest = {
            cell: light
            for cell, light in lights.items()
            if light.glow not in (Glow.TARGET, Glow.CHOSEN)
        }
        return {self.game.player.cell: Light(Glow.ON_TURN, self.game.player.colour)} | rest

    def due(self) -> float:
        return super().due() or self._ends or self.sitting.now + MOMENT_S

    def tick(self) -> None:
        """The pause counts from when the last result came into view, not from when it was made."""
        now, fast = self.sitting.now, self.sitting.fittings.fast
        super().tick()
        if self._ends is None:
            news, letters = self.news, len(" ".join(self.unread))
            chores = bool(news and news.cells)
            self._ends = now + (
                READING_S * (math.ceil(letters / LETTERS_A_SHEET) + chores) or PAUSE_S
            )
        if self._answer is None or self.glance or not (fast or now >= self._ends):
            return
        self.point_at(self._answer)
        if self._pointing or fast:
            self.choose(self.chosen, None)
        self._pointing, self._ends = True, now + POINTING_S

    def _think(self, stop: Stop) -> str:
        return bots.decide(
            self._level, self.game, luck_for(self.match), self.sitting.fittings.thinking_ms, stop
        )

    def _decided(self, answer: str) -> None:
        self._answer = answer
