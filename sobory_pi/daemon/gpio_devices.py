"""What hangs on the Pi's plain pins: the buttons and the buzzer."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from sobory_pi.config import Config
from sobory_pi.devices.buttons import Buttons
from sobory_pi.devices.buzzer import Buzzer
from sobory_pi.devices.pins import Factory
from sobory_pi.errors import DeviceError
from sobory_pi.render.tunes import TUNES
from sobory_pi.table.scene import Sound

RETRY_S = 2.0

log = logging.getLogger(__name__)


class GpioDevices:
    """At boot the pins may not be ours yet, so it keeps trying until they are."""

    def __init__(
        self, config: Config, pins: Callable[[], Factory], on_button: Callable[[str, bool], None]
    ) -> None:
        self._config, self._pins, self._on_button = config, pins, on_button
        self._opened = ExitStack()
        self._buzzer: Buzzer | None = None
        self.due: float | None = 0.0

    @property
    def present(self) -> bool:
        return self.due is None

    def poll(self, now: float) -> None:
        if self.due is None or now < self.due:
            return
        buttons = self._config.buttons
        try:
            opened = Buttons(buttons.pins, self._pins(), buttons.debounce_ms, self._on_button)
        except DeviceError as error:
            if not self.due:
                log.warning("The buttons are missing. %s", error)
            self.due = now + RETRY_S
            return
        self._opened.callback(opened.close)
        if self.due:
            log.info("The buttons are back.")
        self.due = None
        for name in sorted(opened.held()):
            log.warning('The button "%s" is down at the start. Is it stuck?', name)
        self._open_buzzer()

    def play(self, sounds: Sequence[Sound]) -> None:
        if self._buzzer and sounds:
            self._buzzer.play([note for sound in sounds for note in TUNES[sound]])

    def close(self) -> None:
        self._opened.close()

    def _open_buzzer(self) -> None:
        try:
            self._buzzer = Buzzer(self._config.buzzer, self._pins())
            self._opened.callback(self._buzzer.close)
        except DeviceError as error:
            log.warning("The buzzer is missing. %s", error)
