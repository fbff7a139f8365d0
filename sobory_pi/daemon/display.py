"""Keeps the OLED showing the table's panel, leafing through it if it has several sheets."""

from collections.abc import Callable
from functools import lru_cache

from sobory_pi.config import OledConfig
from sobory_pi.devices.oled import HEIGHT, WIDTH, Oled, OledFrame
from sobory_pi.devices.pins import Factory
from sobory_pi.devices.worker import DeviceWorker
from sobory_pi.render.layout import Sheet, lay_out
from sobory_pi.render.oled import draw
from sobory_pi.table.scene import Panel

SHEET_S = 3.0
DARK = OledFrame(bytes(WIDTH * HEIGHT // 8), 0)


class Display:
    def __init__(
        self, config: OledConfig, pins: Callable[[], Factory], on_presence: Callable[[bool], None]
    ) -> None:
        self.worker = DeviceWorker("The OLED", lambda: Oled(config, pins), on_presence)
        self.sheet: Sheet | None = None
        self.due: float | None = None
        self._panel: Panel | None = None
        self._since = 0.0

    def show(self, panel: Panel | None, brightness: float, upside_down: bool, now: float) -> None:
        if panel != self._panel:
            self._panel, self._since = panel, now
        if panel is None:
            self.sheet = self.due = None
            self.worker.offer(DARK)
            return
        sheets, turned = lay_out(panel), int((now - self._since) / SHEET_S)
        self.sheet = sheets[turned % len(sheets)]
        self.due = self._since + (turned + 1) * SHEET_S if len(sheets) > 1 else None
        self.worker.offer(
            OledFrame(_pixels(self.sheet, upside_down), max(round(255 * brightness), 1))
        )


@lru_cache(maxsize=8)
def _pixels(sheet: Sheet, upside_down: bool) -> bytes:
    return draw(sheet, upside_down).tobytes()
