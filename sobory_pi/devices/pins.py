"""The pins of the Pi's header, through gpiozero on lgpio."""

import contextlib
import importlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sobory_pi.errors import DeviceError

Factory = Any
"""One of gpiozero's pin factories. It has no types, and takes long to import."""

DEVICES = Path("/dev")
# The chip's number differs by model and kernel, but its label doesn't.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def require_lgpio() -> Any:
    """Imports lgpio.

    Call this before starting threads: it briefly changes the working directory.
    """
    try:
        lgpio = sys.modules.get("lgpio") or _import_in_a_folder_of_its_own()
    except ImportError:
        raise DeviceError(
            "Real pins need lgpio, which is not installed. On a Raspberry Pi, install Sobory Pi "
            'with its "pi" extra. On any other computer, use "sobory sim".'
        ) from None
    except OSError as cause:
        raise DeviceError(
            f"lgpio can't make its pipe ({cause}). Set TMPDIR to a writable folder."
        ) from None
    if not hasattr(lgpio, "gpiochip_open"):
        raise DeviceError(
            "The installed lgpio is an empty package, as its release 0.0.0.2 is. "
            'Replace it: "pip uninstall lgpio", then "pip install adafruit-lgpio".'
        )
    return lgpio


def open_pins() -> Factory:
    """Opens the header's pins.

    Call it once and share the result: gpiozero pools the pins of all its factories.
    """
    lgpio = require_lgpio()
    chip = _header_chip(lgpio)

    from gpiozero import GPIOZeroError
    from gpiozero.pins.lgpio import LGPIOFactory

    factory = LGPIOFactory(chip=chip)
    try:
        _ = factory.board_info  # Else this would fail later, and blame the first pin.
    except (GPIOZeroError, OSError) as cause:
        factory.close()
        raise DeviceError(
            f"gpiozero can't tell which Pi this is ({cause}). "
            "It has to read /proc/device-tree or /proc/cpuinfo."
        ) from None
    return factory


@contextlib.contextmanager
def claiming(factory: Factory, pin: int, user: str) -> Iterator[None]:
    """Claims a pin, and explains why if it can't be had.

    lgpio's errors share no base with gpiozero's.
    """
    try:
        # A device that fails to get its pin keeps gpiozero's reservation of it until it is
        # collected as garbage, and would block the next attempt. So the pin comes first.
        factory.pin(pin)
        yield
    except Exception as cause:
        raise DeviceError(
            f"GPIO{pin} can't be used for {user}: {cause}. Stop any other program that uses it, "
            "such as the sobory service, or choose another pin."
        ) from cause


def _import_in_a_folder_of_its_own() -> Any:
    # The import opens a FIFO of a fixed name in the working directory. That may be read-only, or
    # shared with another process, which would then take our presses. Once open it needs no name.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return importlib.import_module("lgpio")


def _header_chip(lgpio: Any) -> int:
    paths = sorted(DEVICES.glob("gpiochip[0-9]*"))
    for path in paths:
        chip = int(path.name.removeprefix("gpiochip"))
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            try:
                *_, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label in HEADER_LABELS:
                return chip
    if locked := [path for path in paths if not os.access(path, os.R_OK | os.W_OK)]:
        raise DeviceError(f'This user may not open {locked[0]}. Add the user to the group "gpio".')
    raise DeviceError(
        f"No GPIO chip of a Raspberry Pi can be opened in {DEVICES}. "
        'On any other computer, use "sobory sim".'
    )
