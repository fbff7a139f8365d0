"""The OLED, as the loop uses it."""

from collections.abc import Callable
from functools import lru_cache

from sobory_pi.config import OledConfig
from sobory_pi.devices.oled import HEIGHT, WIDTH, Oled, OledFrame
from sobory_pi.devices.pins import Factory
from sobory_pi.devices.worker import DeviceWorker
from sobory_pi.render.layout import Frame, Panel, lay_out
from sobory_pi.render.oled import draw

FRAME_SHOWN_S = 3.0
DARK = OledFrame(bytes(WIDTH * HEIGHT // 8), 0)


class Display:
    """Keeps the OLED showing a panel, and goes through its frames if it has several."""

    def __init__(
        self, config: OledConfig, pins: Callable[[], Factory], on_presence: Callable[[bool], None]
    ) -> None:
        self.worker = DeviceWorker("The OLED", lambda: Oled(config, pins), on_presence)
        self.frame: Frame | None = None
        self.due: float | None = None
        self._panel: Panel | None = None
        self._since = 0.0

    def show(self, panel: Panel | None, brightness: float, upside_down: bool, now: float) -> None:
        if panel != self._panel:
            self._panel, self._since = panel, now
        if panel is None:
            self.frame = self.due = None
            self.worker.offer(DARK)
            return
        frames, turned = lay_out(panel), int((now - self._since) / FRAME_SHOWN_S)
        self.frame = frames[turned % len(frames)]
        self.due = self._since + (turned + 1) * FRAME_SHOWN_S if len(frames) > 1 else None
        self.worker.offer(
            OledFrame(_pixels(self.frame, upside_down), max(round(255 * brightness), 1))
        )


@lru_cache(maxsize=8)
def _pixels(frame: Frame, upside_down: bool) -> bytes:
    return draw(frame, upside_down).tobytes()
