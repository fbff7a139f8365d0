"""A turn of the full game, played by a person or by a bot."""

import logging
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sobory_pi import bots
from sobory_pi.announcements.cursor_order import row_jump
from sobory_pi.announcements.instructions import FigureToMove, SensorReading, TokenToLay, for_bots
from sobory_pi.announcements.question import ROLL, Question, cell_of, open_question
from sobory_pi.announcements.result import result_of, undo_result
from sobory_pi.bots.hints import Hint, hint
from sobory_pi.game.board import Cell
from sobory_pi.game.match import Match
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import Colour
from sobory_pi.parsing.letters import alphabetical
from sobory_pi.table.buttons import STEPS, Key, Press
from sobory_pi.table.commands import Choose, Hurry, Play, SeatBot, ShowNotice
from sobory_pi.table.lights import Glow, Light, Lights, pointing
from sobory_pi.table.screens.base import Option, Screen, Then
from sobory_pi.table.snapshot import TurnView
from sobory_pi.table.state import TableState
from sobory_pi.text.catalogue import phrase

ONLOOKER_S = 5.0
AT_ONCE_S = 0.001
PAUSE_S = 0.6
POINTING_S = 1.6

log = logging.getLogger(__name__)


def can_hint(state: TableState, game: Game) -> bool:
    return game.ask not in (Ask.DIE, Ask.CARD) and game.player.colour not in state.seating.bots


class TurnScreen(Screen):
    """The game's open question, with the result that led to it."""

    name = "game"
    level: str | None = None
    """The level of the bot that answers it, if one does."""

    def __init__(self, state: TableState, match: Match, undone_from: Game | None) -> None:
        super().__init__(state)
        self.match, self.game = match, match.game
        if undone_from:
            self.result = undo_result(undone_from, self.game)
        elif match.steps:
            self.result = result_of(match.steps[-1])
        self.hint: Hint | None = None
        self._asked_at = state.now
        self._cursor_moved_at: float | None = None
        self._onlooker: Colour | None = None
        self._onlooker_until = 0.0
        self._ask_in(self.tr.language)

    @property
    def lacks_buttons(self) -> bool:
        """Whether the person on turn has none, as in a game resumed on a smaller table."""
        seat = self.game.player.colour
        return not (self.state.options.has_buttons_for(seat) or seat in self._bots)

    def options(self) -> Sequence[Option]:
        if self._language != self.tr.language:
            self._ask_in(self.tr.language)
        return self._options

    def content(self) -> TurnView:
        figures = self.state.figures
        return TurnView(
            game=self.game,
            question=self._question,
            result=self.result,
            for_bots=tuple(for_bots(self.match, self._bots)),
            cursor_moved=self._cursor_moved_at is not None,
            lacks_buttons=self.lacks_buttons,
            onlooker=self._onlooker,
            can_hint=can_hint(self.state, self.game),
            thinking=self.job is not None,
            hint=self.hint,
            by_bot=self.level is not None,
            bot_answer=self.cursor if self.level else "",
            reading=figures.reading if figures else None,
            board_is_wrong=self._board_is_wrong(),
            board_touched=figures is not None and figures.touched_at > self._asked_at,
        )

    def lights(self) -> Lights:
        game, figures, here = self.game, self.state.figures, self.game.player.cell
        calling, to_do = [here] if self._onlooker else [], []
        if self._cursor_moved_at is None:
            to_do = for_bots(self.match, self._bots)
            calling += self.result.cells if self.result else []
            calling += [each.cell for each in to_do if isinstance(each, TokenToLay)]
        lights = pointing(game, calling, Glow.CALLING)
        lights |= dict.fromkeys(self.targets, Light(Glow.TARGET))
        cell = self._chosen_cell()
        lights[cell] = Light(Glow.CHOSEN, game.player.colour if cell == here else None)
        if figures and figures.switches.cells:
            return lights | self._sensor_lights(figures.reading)
        homes = (each for each in to_do if isinstance(each, FigureToMove))
        return lights | {home.cell: Light(Glow.HOME, home.seat) for home in homes}

    def press(self, press: Press) -> Then:
        self._onlooker = None
        if press.key is not Key.OK:
            self._cursor_moved_at, self.job = self.state.now, None
        if press.repeat and self.game.ask is Ask.PLACE:
            cell = row_jump(self.game, self.targets, self._chosen_cell(), STEPS[press.key])
            self.cursor = self.targets[cell]
            return None
        return super().press(press)

    def on_wrong_seat(self, seat: Colour | None) -> None:
        self._onlooker, self._onlooker_until = seat, self.state.now + ONLOOKER_S

    def due(self) -> float | None:
        return self._onlooker_until if self._onlooker else None

    def tick(self) -> Then:
        if self.state.now >= self._onlooker_until:
            self._onlooker = None
        return None

    def point_at(self, action: str) -> None:
        """Moves the cursor as a press would, so that the result gives way to the choice."""
        self.cursor, self._cursor_moved_at = action, self.state.now

    def start_hint(self) -> None:
        self.job = partial(hint, self.game, self._random(), self.state.options.thinking_ms / 2)

    def on_job_ended(self, result: Any, error: Exception | None) -> Then:
        self.job = None
        if error:
            log.error("A hint failed on turn %d.", self.game.turn, exc_info=error)
            return ShowNotice(phrase("Hint"), phrase("There is no hint this time."))
        self.hint = result
        self.point_at(result.action)
        return None

    @property
    def _bots(self) -> dict[Colour, str]:
        return self.state.seating.bots

    def _ask_in(self, language: str) -> None:
        """Makes the ring, which depends on the language because paper cards go by their titles."""
        self._language = language
        self._question: Question = open_question(
            self.match, lambda card: alphabetical(self.tr.card(card))
        )
        answers = self._question.answers
        self._options = [Option(action, "", Play(action)) for action in answers]
        cells = {
            cell_of(answers[action]): action for action in self.game.legal if action in answers
        }
        self.targets = {c: a for c, a in cells.items() if c and c != self.game.player.cell}
        """The other cells that can be chosen, each with its action."""

    def _chosen_cell(self) -> Cell:
        return cell_of(self._question.answers[self.chosen.id]) or self.game.player.cell

    def _board_is_wrong(self) -> bool:
        """Moving the cursor puts the sensors' complaint aside, until a figure is touched."""
        figures, moved_at = self.state.figures, self._cursor_moved_at
        if figures is None or (moved_at is not None and moved_at >= figures.touched_at):
            return False
        return bool(figures.reading.astray or figures.reading.wrong or figures.reading.faulty)

    def _sensor_lights(self, reading: SensorReading) -> dict[Cell, Light]:
        if reading.target:
            return {reading.target: Light(Glow.PENDING, self.game.player.colour)}
        if not self._board_is_wrong():
            return {}
        lights = dict.fromkeys(reading.wrong | reading.faulty, Light(Glow.WRONG))
        return lights | {cell: Light(Glow.HOME, seat) for seat, cell in reading.astray.items()}

    def _random(self) -> random.Random:
        """Returns a generator that is the same in this position after an undo or a power cut."""
        return random.Random(f"{self.match.setup.seed} {len(self.match.steps)}")


class BotTurnScreen(TurnScreen):
    """A bot's turn, played slowly enough to follow. An `ok` hurries it on, and answers nothing."""

    level: str

    def __init__(
        self, state: TableState, match: Match, undone_from: Game | None, level: str
    ) -> None:
        super().__init__(state, match, undone_from)
        self.level = level
        self._answer = ROLL if ROLL in self._question.answers else None
        self._pause_ends: float | None = None
        self.job = None if self._answer else self._think

    def press(self, press: Press) -> Then:
        if press.hasty or press.repeat:
            return None
        if press.seat and press.key is not Key.OK:
            self.on_wrong_seat(press.seat)
            return None
        self._onlooker, self._pause_ends = None, self.state.now
        return Hurry()

    def lights(self) -> Lights:
        lights, player = super().lights(), self.game.player
        if self.cursor:
            return lights
        rest = {
            c: light for c, light in lights.items() if light.glow not in (Glow.TARGET, Glow.CHOSEN)
        }
        return {player.cell: Light(Glow.ON_TURN, player.colour)} | rest

    def due(self) -> float:
        return super().due() or self._pause_ends or self.state.now + AT_ONCE_S

    def tick(self) -> Then:
        """Pauses, points at the answer, and then plays it."""
        now, options = self.state.now, self.state.options
        super().tick()
        # The pause counts from when the last result came into view, not from when it was made.
        if self._pause_ends is None:
            reading_s = 0 if options.fast else options.reading_s(self.tr, self.content())
            self._pause_ends = now + (reading_s or PAUSE_S)
        if self._answer is None or self._onlooker or not (options.fast or now >= self._pause_ends):
            return None
        has_pointed = bool(self.cursor)
        self.point_at(self._answer)
        self._pause_ends = now + POINTING_S
        return Choose(self._answer) if has_pointed or options.fast else None

    def on_job_ended(self, result: Any, error: Exception | None) -> Then:
        """Takes the bot's answer. A bot that failed would fail here again, so it is replaced."""
        self.job, seat = None, self.game.player.colour
        if error is None:
            self._answer = result
            return None
        simpler = bots.LEVELS[: bots.LEVELS.index(self.level)]
        cure = f"The {simpler[-1]} bot takes over" if simpler else "It takes the first choice"
        failure = f"The {self.level} bot in the {seat} seat failed on turn {self.game.turn}"
        log.error("%s. %s.", failure, cure, exc_info=error)
        if simpler:
            return SeatBot(seat, simpler[-1])
        self._answer = self.chosen.id
        return None

    def _think(self, should_stop: Callable[[], bool]) -> str:
        ms = self.state.options.thinking_ms
        answer = bots.decide(self.level, self.game, self._random(), ms, should_stop)
        if answer not in self.game.legal:
            raise ValueError(f"{answer!r} is not a legal answer.")
        return answer
