"""The daemon on real pins."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from sobory_pi.config import Config
from sobory_pi.daemon.options import DaemonOptions
from sobory_pi.daemon.start import started
from sobory_pi.devices.pins import Factory, open_pins, require_lgpio
from sobory_pi.install.systemd import power_off

if TYPE_CHECKING:
    from sobory_pi.daemon.loop import Daemon


def started_on_a_pi(config: Config, data: Path) -> AbstractContextManager["Daemon"]:
    require_lgpio()
    return started(config, DaemonOptions(data, _SharedPins(open_pins), power_off))


class _SharedPins:
    """Opens the pin factory on first use, from whichever thread, and only once."""

    def __init__(self, open_pins: Callable[[], Factory]) -> None:
        self._open_pins = open_pins
        self._factory: Factory = None
        self._lock = threading.Lock()

    def __call__(self) -> Factory:
        with self._lock:
            self._factory = self._factory or self._open_pins()
            return self._factory
