"""The loop that owns the table. Nothing in it waits for a disk, a bus or a socket."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from sobory_pi.config import Config
from sobory_pi.daemon.board_io import BoardIO
from sobory_pi.daemon.bootstrap import set_table, unfinished_games
from sobory_pi.daemon.commit_gate import CommitGate
from sobory_pi.daemon.display import Display
from sobory_pi.daemon.event_queue import EventQueue
from sobory_pi.daemon.gpio_devices import GpioDevices
from sobory_pi.daemon.health import Health
from sobory_pi.daemon.job_runner import JobRunner
from sobory_pi.daemon.options import DaemonOptions
from sobory_pi.daemon.playable_editions import PlayableEditions
from sobory_pi.errors import DeviceError
from sobory_pi.render.wiring import Wiring
from sobory_pi.saves.writer import SaveWriter
from sobory_pi.table.screens.dialogs import notice
from sobory_pi.table.table import Table

Answer = TypeVar("Answer")

RESTOCK_S = 2.0

log = logging.getLogger(__name__)


class Daemon:
    """Other threads use only `call`, `settle`, `restock`, `stop`, and what reads the disk."""

    def __init__(
        self, config: Config, options: DaemonOptions, queue: EventQueue, display: Display
    ) -> None:
        self._options, self._queue, self._display = options, queue, display
        self._health, self._thinker = Health(options.environ), JobRunner(queue)
        self._watchers: list[Callable[[], None]] = []
        self._at_rest = threading.Event()
        self._seen: object = None
        self._stocked_at = float("-inf")
        self.editions = PlayableEditions(config, options.data)
        with ExitStack() as opened:
            self.saves = SaveWriter(options.data, self._on_saved, options.commit_delay_s)
            opened.callback(self.saves.close)
            self.table = table = set_table(config, options, self.editions, self.saves.restored)
            self._saving = CommitGate(self.saves, table)
            self._underboard = BoardIO(config, options, queue, table.sitting.board, table.sense)
            opened.callback(self._underboard.close)
            self._header = GpioDevices(config, options.pins, self._on_button)
            opened.callback(self._header.close)
            opened.callback(self._thinker.work_on, None)
            self._refresh()
            self._opened = opened.pop_all()

    def run(self) -> None:
        """Returns once stopped."""
        self._flush(timeout=5.0)
        self._refresh()
        self._health.systemd.ready()
        while not self._queue.closed:
            errand = self._queue.take(self._patience())
            self.table.advance(time.monotonic())
            errand()
            self._refresh()
        self._health.systemd.stopping()

    def stop(self) -> None:
        self._queue.close()

    def close(self) -> None:
        self._opened.close()

    def call(self, deed: Callable[[Table], Answer]) -> Future[Answer]:
        """Runs `deed` on the loop, and answers once the devices were offered the result."""
        future: Future[Answer] = Future()
        self._queue.put(partial(self._answer, deed, future))
        return future

    def wait_until_idle(self, timeout: float) -> None:
        """Waits until all input so far is handled, saved and sent to the devices."""
        self.call(lambda _: None).result(timeout)
        self._at_rest.wait(timeout)
        self._flush(timeout)

    def watch(self, callback: Callable[[], None]) -> None:
        """It is called on the loop after anything but a pulse of the lights has changed."""
        self._watchers.append(callback)

    def reload_editions(self) -> None:
        """Reads the editions and unfinished games again. It takes time, so not on the loop."""
        (editions, unfit), games = self.editions.take(), unfinished_games(self.saves)

        def deliver() -> None:
            sitting = self.table.sitting
            before = sitting.editions, sitting.unfit, sitting.shelved
            sitting.editions, sitting.unfit = editions, unfit
            if sitting.play is None and sitting.pending is None:
                sitting.shelve([*sitting.shelved, *games])
            sitting.question += before != (editions, unfit, sitting.shelved)

        self._queue.put(deliver)

    @property
    def wiring(self) -> Wiring:
        return self._underboard.wiring

    @property
    def text(self) -> list[str]:
        """The lines now on the display."""
        sheet = self._display.sheet
        return [self.table.sitting.tr.spell_out(line) for line in sheet.lines] if sheet else []

    @property
    def missing(self) -> list[str]:
        parts = {"buttons": self._header.present, "OLED": self._display.worker.present}
        parts |= self._underboard.parts
        return [part for part, present in parts.items() if not present]

    def _on_button(self, name: str, down: bool) -> None:
        self._thinker.hush()
        self._queue.put(partial(self.table.button, name, down, time.monotonic()))

    def _on_saved(self, ticket: int, saved: bool) -> None:
        self._queue.put(lambda: self._saving.hear(ticket, saved))

    def _answer(self, deed: Callable[[Table], Answer], future: Future[Answer]) -> None:
        if not future.set_running_or_notify_cancel():
            return
        self._refresh()
        try:
            answer = deed(self.table)
        except Exception as error:
            future.set_exception(error)
        else:
            self._refresh()
            future.set_result(answer)

    def _refresh(self) -> None:
        table, sitting, now = self.table, self.table.sitting, time.monotonic()
        table.advance(now)
        self._saving.tend(now)
        if sitting.wants_power_off:
            self._power_off()
        sitting.missing = self.missing
        scene = table.scene()
        # The lights go first: they are what a hand on the cursor is waiting for.
        self._underboard.show(scene)
        self._display.show(scene.panel, scene.brightness, scene.upside_down, now)
        self._header.poll(now)
        self._header.play(sitting.sounds)
        sitting.sounds.clear()
        self._thinker.work_on(table.job)
        self._mind_the_shelf()
        (self._at_rest.set if self._saving.at_rest else self._at_rest.clear)()
        self._health.report(now, sitting.missing, sitting.saving)
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        table, sitting = self.table, self.table.sitting
        shown = (
            self._display.sheet,
            table.screen.cursor,
            sitting.figures and sitting.figures.reading,
        )
        seen = shown, sitting.question, table.busy, sitting.settings
        if seen != self._seen:
            self._seen = seen
            for watcher in self._watchers:
                watcher()

    def _mind_the_shelf(self) -> None:
        """An edition or a game may have been imported, so a press in the lobby looks again."""
        sitting = self.table.sitting
        if sitting.play is None and self._stocked_at + RESTOCK_S < sitting.active_at:
            self._stocked_at = sitting.active_at
            threading.Thread(target=self.reload_editions, name="shelf", daemon=True).start()

    def _patience(self) -> float | None:
        parts = self._display, self._saving, self._header, self._health
        times = [
            due for due in (self.table.due(), *(part.due for part in parts)) if due is not None
        ]
        return max(min(times) - time.monotonic(), 0) if times else None

    def _flush(self, timeout: float) -> None:
        self._display.worker.flush(timeout)
        self._underboard.flush(timeout)

    def _power_off(self) -> None:
        sitting = self.table.sitting
        sitting.wants_power_off = False
        self.table.sleep()

        def refused() -> None:
            self.table.wake()
            say = sitting.tr.say
            notice(sitting, say("Can't power off"), say("You may pull the plug all the same."))

        def ask() -> None:
            try:
                self._options.power_off()
            except DeviceError as error:
                log.error("%s", error)
                self._queue.put(refused)

        threading.Thread(target=ask, name="power", daemon=True).start()
