"""What lies under the board: the strip, the switches, and the Pico that may serve either."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sobory_pi.config import Config
from sobory_pi.daemon.event_queue import EventQueue
from sobory_pi.daemon.options import DaemonOptions
from sobory_pi.devices.strip import Strip, StripFrame
from sobory_pi.devices.worker import DeviceWorker
from sobory_pi.errors import ConfigError
from sobory_pi.game.board import Board, Cell
from sobory_pi.render.lights import strip_colours
from sobory_pi.render.wiring import Wiring, wiring_of
from sobory_pi.table.scene import Scene

if TYPE_CHECKING:
    from sobory_pi.pico.link import PicoLink

Sense = Callable[[frozenset[Cell], frozenset[Cell], float], None]

log = logging.getLogger(__name__)


class BoardIO:
    def __init__(
        self, config: Config, options: DaemonOptions, queue: EventQueue, board: Board, sense: Sense
    ) -> None:
        self._config, self._options, self._queue, self._sense = config, options, queue, sense
        self._closed: frozenset[int] | None = None
        self._count: int | None = None
        self._strip: DeviceWorker[StripFrame] | None = None
        self._pico: PicoLink | None = None
        self._rewire(board)

    @property
    def parts(self) -> dict[str, bool]:
        """Whether each part that this table has is there."""
        parts = {"LED strip": self._strip, "Pico": self._pico}
        return {name: part.present for name, part in parts.items() if part}

    def show(self, scene: Scene) -> None:
        if scene.board != self.wiring.board:
            self._rewire(scene.board)
        leds, learnt = self._config.leds, scene.calibration
        order = learnt.leds if learnt and leds.driver != "none" else self.wiring.strip
        if len(order) != self._count:
            self._open(len(order))
        if order and (outlet := self._strip or self._pico):
            outlet.offer(
                StripFrame(strip_colours(scene, order, leds.colour_order), scene.brightness)
            )

    def flush(self, timeout: float) -> None:
        for part in self._strip, self._pico:
            if part:
                part.flush(timeout)

    def close(self) -> None:
        for part in self._strip, self._pico:
            if part:
                part.close()

    def _rewire(self, board: Board) -> None:
        try:
            self.wiring = wiring_of(board, self._config)
        except ConfigError as error:
            log.error("This game's board gets no lights or sensors. %s", error)
            self.wiring = Wiring(board)
        self._options.on_wiring(self.wiring)

    def _open(self, count: int) -> None:
        """A driver's length is fixed when it opens."""
        config, self._count = self._config, count
        if self._strip:
            self._strip.close()
        wanted = count and config.leds.driver != "pico"
        self._strip = (
            DeviceWorker("The LED strip", lambda: Strip(config.leds, count), self._queue.wake)
            if wanted
            else None
        )
        if self._pico and config.leds.driver == "pico":
            self._pico.close()
            self._pico = None
        if config.uses_pico and self._pico is None:
            from sobory_pi.pico.link import PicoLink

            self._pico = PicoLink(
                config,
                count,
                self._options.data,
                self._on_switches,
                self._queue.wake,
                self._on_report,
            )

    def _on_switches(self, closed: frozenset[int] | None) -> None:
        self._closed = closed
        if closed is None:
            self._on_report()

    def _on_report(self) -> None:
        """The table needs every report, as only a fresh one proves that a figure is still."""
        if self._config.pico.sensors:
            self._queue.put(partial(self._feel, self._closed, time.monotonic()))

    def _feel(self, closed: frozenset[int] | None, at: float) -> None:
        cells = {} if closed is None else {n: c for n, c in enumerate(self.wiring.switches) if c}
        felt = frozenset(cells[n] for n in cells.keys() & (closed or ()))
        self._sense(frozenset(cells.values()), felt, at)
