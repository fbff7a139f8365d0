"""Checks of the devices on the Pi's header: the pins, the OLED on I²C, and the strip."""

import sys
from collections.abc import Iterator

from sobory_pi.config import pin_users
from sobory_pi.devices.pins import HEADER_LABELS
from sobory_pi.install import environment
from sobory_pi.install.boot import I2C_HZ
from sobory_pi.install.doctor.context import TIMEOUT_S, CheckContext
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
from sobory_pi.install.machine import PI_5, PiFamily

_LGPIO = "lg"
_GOOD_DEBOUNCE_MS = range(10, 21)

_HEADER_I2C_PORT = 1
_USUAL_OLED_ADDRESSES = (0x3C, 0x3D)
_OTHER_PORT = 'Set "oled.port" to 1, or give this port its overlay, at 400 kHz, in config.txt.'

_SPI = "/dev/spidev0.0"
_PIO = "/dev/pio0"
_SPI_BUFFER_BYTES = 4096


def check_pins(context: CheckContext) -> Iterator[Finding]:
    """Checks the GPIO chip, and the pins of the buttons, the buzzer and the OLED's reset."""
    try:
        yield from _gpio_chip(context)
    except ImportError:
        yield unknown("GPIO chip", "It can't be looked at without the library gpiod.", REINSTALL)
    except OSError as error:
        yield unknown("GPIO chip", f"It can't be looked at: {error.strerror}.", USE_SUDO)

    debounce = context.config.buttons.debounce_ms
    if debounce in _GOOD_DEBOUNCE_MS:
        yield ok("Debounce", f"{debounce} ms")
    else:
        harm = "lets bounces through" if debounce < 10 else "swallows quick presses"
        yield failed("Debounce", f"{debounce} ms {harm}.", 'Set "buttons.debounce_ms" to 15.')
    yield unknown("Buttons", "Only a press shows that a wire is sound.", 'Try "sobory selftest".')


def _gpio_chip(context: CheckContext) -> Iterator[Finding]:
    for chip in context.machine.names("/dev/gpiochip[0-9]*"):
        label = context.probes.chip_label(context.machine.path(chip))
        if label in HEADER_LABELS:
            yield ok("GPIO chip", f"{chip} is the header ({label}).")
            yield context.device_access("GPIO access", chip, "char-gpiochip")
            yield from _pins(context, chip)
            return
    seen = f"None is labelled {' or '.join(HEADER_LABELS)}."
    yield failed("GPIO chip", seen, "Use the kernel that comes with Raspberry Pi OS.")


def _pins(context: CheckContext, chip: str) -> Iterator[Finding]:
    config = context.config
    ours = {*config.buttons.pins.values(), config.oled.reset_pin, config.buzzer.pin}
    users = {pin: user for pin, user in pin_users(config) if pin in ours}
    cure = "Stop that program, remove that overlay from config.txt, or choose another pin."
    taken = [
        failed("Pins", f'GPIO{pin}, for {users[pin]}, is held by "{holder}".', cure)
        for pin, holder in context.probes.pin_holders(context.machine.path(chip), users).items()
        if holder != _LGPIO or not context.is_running
    ]
    yield from taken or [ok("Pins", f"Nothing else holds any of the {len(users)}.")]


def check_oled(context: CheckContext) -> Iterator[Finding]:
    oled = context.config.oled
    bus = f"/dev/i2c-{oled.port}"
    yield _i2c_module(context)
    if not context.machine.has(bus):
        yield failed("I²C", f"There is no {bus}.", _boot_cure(context, "i2c_arm", "on"))
        return
    yield context.device_access("I²C", bus, "char-i2c")
    yield _i2c_speed(context)
    try:
        yield _oled_answers(context, bus)
    except OSError as error:
        advice = USE_SUDO if isinstance(error, PermissionError) else ""
        yield unknown("OLED", f"It can't be asked for: {error.strerror}.", advice)
    if oled.driver == "ssd1309" and oled.reset_pin is None:
        seen = "An SSD1309 that has a RES pin stays blank without a reset, and none is set."
        yield unknown("OLED reset", seen, 'If yours has one, wire it and set "oled.reset_pin".')


def _i2c_module(context: CheckContext) -> Finding:
    machine = context.machine
    lists = ["/etc/modules", *machine.names("/etc/modules-load.d/*.conf")]
    listed = {line.strip() for filename in lists for line in machine.text(filename).splitlines()}
    if not listed & {"i2c-dev", "i2c_dev"}:
        return failed("I²C module", "Nothing loads i2c-dev at boot.", REINSTALL)
    if not machine.has("/sys/class/i2c-dev"):
        return failed("I²C module", "i2c-dev is not loaded.", 'Run "sudo reboot".')
    return ok("I²C module", "i2c-dev is loaded at boot.")


def _boot_cure(context: CheckContext, option: str, wanted: str) -> str:
    if context.config.oled.port != _HEADER_I2C_PORT:
        return _OTHER_PORT
    return REBOOT if context.boot.get(option) == wanted else REINSTALL_AND_REBOOT


def _i2c_speed(context: CheckContext) -> Finding:
    node = f"/sys/bus/i2c/devices/i2c-{context.config.oled.port}/of_node/clock-frequency"
    hertz = int.from_bytes(context.machine.data(node), "big")
    if not hertz:
        return unknown("I²C speed", "This bus doesn't tell it.")
    if hertz < I2C_HZ:
        seen = f"{hertz // 1000} kHz is too slow for the animations."
        return failed("I²C speed", seen, _boot_cure(context, "i2c_arm_baudrate", str(I2C_HZ)))
    return ok("I²C speed", f"{hertz // 1000} kHz")


def _oled_answers(context: CheckContext, bus: str) -> Finding:
    wanted = context.config.oled.address
    for address in dict.fromkeys([wanted, *_USUAL_OLED_ADDRESSES]):
        if not context.probes.answers(context.machine.path(bus), address):
            continue
        if address == wanted:
            return ok("OLED", f"Something answers at 0x{address:02X}.")
        seen = f"Nothing answers at 0x{wanted:02X}, but something does at 0x{address:02X}."
        return failed("OLED", seen, f'Set "oled.address" to 0x{address:02X}.')
    return failed(
        "OLED",
        f"Nothing answers at 0x{wanted:02X}.",
        "Check its four wires: 3.3 V, ground, SDA to GPIO2 and SCL to GPIO3. A module with seven "
        'pins comes set to SPI: move its resistors to I²C, and wire RES to "oled.reset_pin".',
    )


def check_strip(context: CheckContext) -> Iterator[Finding]:
    """Checks what the strip's driver needs. The strip itself can't be asked."""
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
    advice = 'Try "sobory selftest". It needs its own 5 V, a common ground and a level shifter.'
    yield unknown("Strip", "It can't answer, so nothing shows whether it is there.", advice)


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
    elif int(buffer) < _SPI_BUFFER_BYTES:
        seen = f"{buffer} bytes may be less than a frame."
        yield failed("SPI buffer", seen, 'Remove "spidev.bufsiz" from cmdline.txt, and reboot.')
    else:
        yield ok("SPI buffer", f"{buffer} bytes")


def _core_clock(context: CheckContext, family: PiFamily | None) -> Finding:
    if family is None or not family.core_clock:
        seen = "No setting is known for this model, and SPI's timing is unconfirmed on it."
        return unknown("Core clock", seen, 'If the lights flicker, try the driver "neopixel".')
    wanted = [f"{key}={value}" for key, value in family.core_clock.items()]
    if any(context.boot.get(key) != value for key, value in family.core_clock.items()):
        seen = f"Without {' and '.join(wanted)} in config.txt, the lights flicker."
        return failed("Core clock", seen, REINSTALL_AND_REBOOT)
    live = context.machine.run("vcgencmd", "get_config", "int", timeout=TIMEOUT_S)
    if not live.ok:
        seen = "config.txt is right, but the Pi won't tell its own."
        return unknown("Core clock", seen, USE_SUDO)
    if not set(wanted) <= set(live.output.split()):
        return failed("Core clock", f"The Pi is not running with {' and '.join(wanted)}.", REBOOT)
    return ok("Core clock", " and ".join(wanted))


def _gpio18(context: CheckContext, family: PiFamily | None) -> Iterator[Finding]:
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
    if context.user == "root" or "cap_sys_rawio" in context.capabilities:
        yield context.device_access("GPIO18 access", "/dev/mem", "/dev/mem")
    else:
        seen = "The service lacks CAP_SYS_RAWIO, which this driver needs."
        yield failed("GPIO18 access", seen, REINSTALL)
    if machine.has("/sys/module/snd_bcm2835"):
        seen = "The headphone socket's driver is loaded, and uses the same PWM."
        yield failed("Audio", seen, REINSTALL_AND_REBOOT)
    else:
        yield ok("Audio", "The headphone socket is off.")
