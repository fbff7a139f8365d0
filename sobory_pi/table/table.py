"""The table itself: it takes buttons and the time, and gives a scene."""

from sobory_pi.game.board import Cell
from sobory_pi.game.record import Record
from sobory_pi.game.state import Ask
from sobory_pi.table.jobs import Job
from sobory_pi.table.keys import DOUBLE_PRESS_S, Key, Keys, Press
from sobory_pi.table.scene import Scene
from sobory_pi.table.screens.base import Screen
from sobory_pi.table.screens.bot_turn import BotTurn
from sobory_pi.table.screens.menu import MENU, main_menu
from sobory_pi.table.screens.turn import Turn
from sobory_pi.table.screens.underneath import Base, base_for, kind_of_turn
from sobory_pi.table.settings import Settings
from sobory_pi.table.shows import Show, begin_show
from sobory_pi.table.sitting import Sitting, TableOptions
from sobory_pi.table.staging import changes_at, scene_of

# A hand that has set a figure down may well go on to confirm it with `ok`.
HABIT_S = 0.5


class Table:
    def __init__(
        self, fittings: TableOptions, settings: Settings, now: float, resumed: Record | None = None
    ) -> None:
        self.sitting = Sitting(fittings, settings, now)
        self._lay(base_for(self.sitting))
        self.show: Show | None = None
        self._keys = Keys(guarded=not fittings.fast)
        self._skip_coming_show = self._sensed = False
        if resumed:
            self.sitting.resume(resumed)
            self.saved()
            self.sitting.deaf_until = float("-inf")

    @property
    def screen(self) -> Screen:
        return self.sitting.screen

    @property
    def held(self) -> bool:
        """A result is being saved or shown, so nothing can be answered."""
        return self.show is not None or self.sitting.pending is not None

    @property
    def busy(self) -> bool:
        return self.held or isinstance(self.screen, BotTurn)

    @property
    def job(self) -> Job | None:
        return None if self.sitting.pending else self.screen.job

    @property
    def asleep(self) -> bool:
        return self.sitting.asleep

    def advance(self, now: float) -> None:
        """Call this before anything else that happens at `now`."""
        self.sitting.now = now
        if self.show and now >= self.show.ends:
            self.show = None
        self._hand_over()
        if self._screen_is_live():
            self.screen.tick()
        if (press := self._keys.repeat(now)) and not self.held:
            self.screen.press(press)
        self._read_the_board()

    def sense(self, cells: frozenset[Cell], closed: frozenset[Cell], at: float) -> None:
        """For every report, changed or not. `cells` are those that have a switch at all."""
        if figures := self.sitting.figures:
            figures.switches.read(cells, closed, at)
            self._read_the_board()
            if figures.touched_at == at:
                self.wake()

    def button(self, name: str, down: bool, at: float) -> None:
        """`at` is when the pin changed, which on a loaded Pi may be well before now."""
        if not down:
            self._keys.up(name, at)
            return
        press = self._keys.down(name, at)
        if press.key is Key.OK:
            self.sitting.keep_hurrying()
        waking = self.asleep
        self.wake()
        if waking or self.show:
            self.show = None
            self._keys.stop_repeating()
            # The menu button answers nothing, so it can skip an animation and still do its job.
            if waking or press.key is not Key.MENU:
                return
        self._press(press)

    def wake(self) -> None:
        self.sitting.active_at = self.sitting.now

    def sleep(self) -> None:
        self.sitting.active_at = self.sitting.now - self.sitting.fittings.sleep_after_s - 1

    def saved(self) -> None:
        """The pending change is on disk, or can't be put there. Either way, play goes on."""
        sitting, change = self.sitting, self.sitting.pending
        if change is None:
            return
        sitting.uid, sitting.play, sitting.pending = change.uid, change.play, None
        sitting.question += 1
        # From now, as on a slow card nobody has seen the next question until now.
        sitting.deaf_until = sitting.now + (HABIT_S if self._sensed else DOUBLE_PRESS_S)
        # Any other screen that was opened meanwhile speaks of the game as it was.
        sitting.overlays[:] = [screen for screen in sitting.overlays if screen.name == MENU]
        self._keys.stop_repeating()
        if change.play is None:
            sitting.bots = {}
        self._lay(base_for(sitting, change.undone_from))
        if sitting.figures:
            game = self.base.game if isinstance(self.base, Turn) else None
            sitting.figures.follow(game, change.opening)
        self.show = None
        if change.animated:
            self.wake()  # A bot's move, or a figure's, comes with no press.
            show = begin_show(sitting, self.base)
            if not (sitting.fittings.fast or self._skip_coming_show or sitting.overlays):
                self.show = show
        self._skip_coming_show = self._sensed = False

    def scene(self) -> Scene:
        return scene_of(self.sitting, self.show)

    def due(self) -> float | None:
        """When the scene will next change with no input."""
        times = [
            self._keys.repeats_at,
            self.screen.due() if self._screen_is_live() else None,
            *changes_at(self.sitting, self.show),
        ]
        return min((time for time in times if time and time > self.sitting.now), default=None)

    def _press(self, press: Press) -> None:
        sitting = self.sitting
        if press.key is Key.MENU:
            if press.hasty:
                return
            if sitting.overlays:
                self.screen.back()
            else:
                sitting.open(main_menu(sitting))
        elif sitting.pending and not sitting.overlays:
            self._skip_coming_show = not press.hasty
        else:
            self.screen.press(press)

    def _lay(self, base: Base) -> None:
        self.base = base
        self.sitting.base = base

    def _screen_is_live(self) -> bool:
        return bool(self.sitting.overlays) or not (self.held or self.asleep)

    def _hand_over(self) -> None:
        """The seat on turn may have changed hands in the menu."""
        base = self.base
        if isinstance(base, Turn) and type(base) is not kind_of_turn(self.sitting, base.match):
            self._lay(base_for(self.sitting))
            self.sitting.question += 1

    def _read_the_board(self) -> None:
        sitting, base = self.sitting, self.base
        if sitting.figures is None or sitting.pending:
            return
        asked = not sitting.overlays and type(base) is Turn and base.game.ask is Ask.MOVE
        targets = base.targets if asked and isinstance(base, Turn) else {}
        sitting.figures.look(targets, sitting.settings.ignored)
        reading = sitting.figures.reading
        if reading.target and isinstance(base, Turn) and not self.show:
            base.point_at(targets[reading.target])
            if reading.settled:
                self._sensed = True
                base.choose(base.chosen, None)
