"""The OLED's driver, on I²C."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from typing import Any, NamedTuple

from luma.core.const import common
from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image

from sobory_pi.config import Controller, OledConfig
from sobory_pi.devices.pins import Factory, claiming
from sobory_pi.errors import DeviceError

WIDTH, HEIGHT = 128, 64
"""The display's size in pixels. Everything that draws or simulates it takes them from here."""
RESTORE_S = 2.0
# After losing power, a module with a RES pin needs a pulse, which would make a healthy one blink.
# So we have to notice that it was gone, and we ask for it more often than a hand can replug it.
PING_S = 0.2
PULSE_S = 0.002


class Transfer(NamedTuple):
    """Commands or pixel data for the controller, sent in one piece."""

    payload: bytes
    is_data: bool = False


ON = Transfer(bytes([common.DISPLAYON]))
OFF = Transfer(bytes([common.DISPLAYOFF]))
NO_OP = Transfer(b"\xe3")


class RecordingBus:
    """Records what luma.oled sends to a controller, so that it can be sent again.

    luma's devices can't be used on the bus as they are. Setting one up blanks the OLED, and each
    one ever made is kept alive by an exit hook, so that waiting for a missing OLED would fill the
    memory.
    """

    def __init__(self, controller: Controller, upside_down: bool) -> None:
        self._lock = threading.Lock()
        self._recorded: list[Transfer] = []
        self._luma = getattr(device, controller)(self, rotate=2 if upside_down else 0)
        # luma's first transfer switches the OLED off and sets it up. The rest clear and light it.
        self.setup = Transfer(self._recorded[0].payload.removeprefix(OFF.payload))

    def picture(self, pixels: bytes) -> list[Transfer]:
        with self._lock:
            self._recorded = []
            self._luma.display(Image.frombytes("1", self._luma.size, pixels))
            picture, self._recorded = self._recorded, []
            return picture

    def command(self, *command: int) -> None:
        self._recorded.append(Transfer(bytes(command)))

    def data(self, data: list[int]) -> None:
        self._recorded.append(Transfer(bytes(data), is_data=True))

    def cleanup(self) -> None:
        """Does nothing, but luma's exit hook calls it."""


_recording_bus = cache(RecordingBus)


class OledFrame(NamedTuple):
    """The pixels and the contrast to show on the OLED."""

    pixels: bytes
    """As `Image.tobytes` gives them for mode "1"."""
    contrast: int
    """From 1 to 255, or 0 to switch the OLED off."""


class Oled:
    """Drives the OLED, and restores its picture after a loss of power."""

    def __init__(self, config: OledConfig, pins: Callable[[], Factory]) -> None:
        self.refresh_s = RESTORE_S if config.reset_pin is None else PING_S
        self._config = config
        self._recorder = _recording_bus(config.driver, config.upside_down)
        self._frame: OledFrame | None = None
        self._picture: list[Transfer] = []
        self._refreshes = 0
        self._reset: Any = None
        with ExitStack() as opened:
            self._bus = _open_bus(config)
            opened.callback(self._bus.cleanup)
            if config.reset_pin is not None:
                self._reset = opened.enter_context(_open_reset(config.reset_pin, pins()))
            self._pulse_reset()  # Some modules don't answer without this,
            self._send(NO_OP)
            self._pulse_reset()  # but only one that answers is sure to have had power for it.
            self._opened = opened.pop_all()

    def show(self, frame: OledFrame) -> None:
        before, self._frame = self._frame, frame
        if before is None or frame.pixels != before.pixels:
            self._picture = self._recorder.picture(frame.pixels)
        if before and frame.contrast and not before.contrast:
            self._pulse_reset()  # Unseen on a dark OLED, and it cures an unnoticed loss of power.
        if before and frame.contrast and frame.contrast == before.contrast:
            self._send(*self._picture)
        else:
            self._restore()

    def refresh(self) -> None:
        self._refreshes += 1
        if self._refreshes % round(RESTORE_S / self.refresh_s):
            self._send(NO_OP)
        else:
            self._restore()

    def close(self) -> None:
        with self._opened:
            self._send(OFF)

    def _restore(self) -> None:
        if self._frame and self._frame.contrast:
            contrast = Transfer(bytes([common.SETCONTRAST, self._frame.contrast]))
            # The OLED is lit last, as its memory holds noise after a loss of power.
            self._send(self._recorder.setup, *self._picture, contrast, ON)
        else:
            self._send(OFF)

    def _pulse_reset(self) -> None:
        if self._reset is not None:
            for level in False, True:
                self._reset.value = level
                time.sleep(PULSE_S)

    def _send(self, *transfers: Transfer) -> None:
        try:
            for payload, is_data in transfers:
                if is_data:
                    self._bus.data(payload)
                else:
                    self._bus.command(*payload)
        except (DeviceNotFoundError, OSError) as cause:
            raise DeviceError(
                f"Nothing answers at address 0x{self._config.address:02X} on I²C port "
                f'{self._config.port}. Check the OLED\'s cable, and "oled.address".'
            ) from cause


def _open_bus(config: OledConfig) -> Any:
    path = f"/dev/i2c-{config.port}"
    try:
        return i2c(port=config.port, address=config.address)
    except DeviceNotFoundError:
        problem = f'There is no {path}. Switch I²C on in raspi-config, and check "oled.port".'
    except DevicePermissionError:
        problem = f'This user may not open {path}. Add the user to the group "i2c".'
    except OSError as cause:
        problem = f"{path} can't be opened: {cause.strerror}."
    raise DeviceError(problem)


def _open_reset(pin: int, factory: Factory) -> Any:
    from gpiozero import DigitalOutputDevice

    with claiming(factory, pin, "the OLED's reset"):
        return DigitalOutputDevice(pin, pin_factory=factory)
