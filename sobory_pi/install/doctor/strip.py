"""Whatever the strip's driver needs. The strip itself only listens, and can't be asked."""

import sys
from collections.abc import Iterator

from sobory_pi.install import environment
from sobory_pi.install.doctor.context import PATIENCE_S, CheckContext
from sobory_pi.install.doctor.findings import (
    REBOOT,
    REINSTALL,
    REINSTALL_AND_REBOOT,
    USE_SUDO,
    Finding,
    failed,
    ok,
    unknown,
)
from sobory_pi.install.machine import PI_5, Family

_SPI = "/dev/spidev0.0"
_PIO = "/dev/pio0"
_BUFFER_BYTES = 4096


def check(context: CheckContext) -> Iterator[Finding]:
    driver = context.config.leds.driver
    family = context.model.family if context.model else None
    if driver == "none":
        yield ok("Strip", "The configuration has none.")
        return
    if driver == "neopixel_spi":
        yield from _spi(context)
        yield _core_clock(context, family)
    elif driver == "neopixel":
        yield from _gpio18(context, family)
    yield unknown(
        "Strip",
        "It can't answer, so nothing shows whether it is there.",
        'Try "sobory selftest". It needs its own 5 V, a common ground and a level shifter.',
    )


def _spi(context: CheckContext) -> Iterator[Finding]:
    machine = context.machine
    devices = machine.names("/sys/bus/spi/devices/spi0.*")
    kinds = {machine.text(f"{device}/modalias").removeprefix("spi:") for device in devices}
    if others := sorted(kinds - {"spidev"}):
        seen = f"SPI0 also carries {', '.join(others)}, whose data the strip would show."
        yield failed("SPI sharing", seen, "Remove that device and its overlay in config.txt.")
    elif devices:
        yield ok("SPI sharing", "No driver of the kernel uses SPI0.")
    if not machine.has(_SPI):
        cure = REBOOT if context.boot.get("spi") == "on" else REINSTALL_AND_REBOOT
        yield failed("SPI", f"There is no {_SPI}.", cure)
        return
    yield context.device_access("SPI", _SPI, "char-spi")
    buffer = machine.text("/sys/module/spidev/parameters/bufsiz")
    if not buffer.isdecimal():
        yield unknown("SPI buffer", "Its size can't be read.")
    elif int(buffer) < _BUFFER_BYTES:
        seen = f"{buffer} bytes may be less than a frame."
        yield failed("SPI buffer", seen, 'Remove "spidev.bufsiz" from cmdline.txt, and reboot.')
    else:
        yield ok("SPI buffer", f"{buffer} bytes")


def _core_clock(context: CheckContext, family: Family | None) -> Finding:
    if family is None or not family.core_clock:
        seen = "No setting is known for this model, and SPI's timing is unconfirmed on it."
        return unknown("Core clock", seen, 'If the lights flicker, try the driver "neopixel".')
    wanted = [f"{key}={value}" for key, value in family.core_clock.items()]
    if any(context.boot.get(key) != value for key, value in family.core_clock.items()):
        seen = f"Without {' and '.join(wanted)} in config.txt, the lights flicker."
        return failed("Core clock", seen, REINSTALL_AND_REBOOT)
    live = context.machine.run("vcgencmd", "get_config", "int", timeout=PATIENCE_S)
    if not live.ok:
        return unknown(
            "Core clock", "config.txt is right, but the Pi won't tell its own.", USE_SUDO
        )
    if not set(wanted) <= set(live.output.split()):
        return failed("Core clock", f"The Pi is not running with {' and '.join(wanted)}.", REBOOT)
    return ok("Core clock", " and ".join(wanted))


def _gpio18(context: CheckContext, family: Family | None) -> Iterator[Finding]:
    machine = context.machine
    backend = environment.gpio18_backend(context.model)
    if fault := environment.backend_fault(machine, sys.executable, backend):
        yield failed("GPIO18 driver", f"{backend} doesn't load: {fault}.", REINSTALL)
    else:
        yield ok("GPIO18 driver", f"{backend} loads.")

    if family is PI_5:
        if machine.has(_PIO):
            yield context.device_access("GPIO18 access", _PIO, _PIO)
        else:
            cure = 'Run "sudo apt full-upgrade" and "sudo rpi-eeprom-update -a", then reboot.'
            yield failed("GPIO18 access", f"There is no {_PIO}.", cure)
        return
    if context.user == "root":
        yield context.device_access("GPIO18 access", "/dev/mem", "/dev/mem")
    else:
        yield failed("GPIO18 access", "The service is not root, as this driver needs.", REINSTALL)
    if machine.has("/sys/module/snd_bcm2835"):
        seen = "The headphone socket's driver is loaded, and uses the same PWM."
        yield failed("Audio", seen, REINSTALL_AND_REBOOT)
    else:
        yield ok("Audio", "The headphone socket is off.")
