"""The I²C bus, and the display on it."""

from collections.abc import Iterator

from sobory_pi.install.boot import I2C_HZ
from sobory_pi.install.doctor.context import CheckContext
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

_HEADER_PORT = 1
_USUAL_ADDRESSES = (0x3C, 0x3D)
_OTHER_PORT = 'Set "oled.port" to 1, or give this port its overlay, at 400 kHz, in config.txt.'


def check(context: CheckContext) -> Iterator[Finding]:
    oled = context.config.oled
    bus = f"/dev/i2c-{oled.port}"
    yield _module(context)
    if not context.machine.has(bus):
        cure = _boot_cure(context, "i2c_arm", "on")
        yield failed("I²C", f"There is no {bus}.", cure)
        return
    yield context.device_access("I²C", bus, "char-i2c")
    yield _speed(context)
    try:
        yield _display(context, bus)
    except OSError as error:
        advice = USE_SUDO if isinstance(error, PermissionError) else ""
        yield unknown("OLED", f"It can't be asked for: {error.strerror}.", advice)
    if oled.driver == "ssd1309" and oled.reset_pin is None:
        seen = "An SSD1309 that has a RES pin stays blank without a reset, and none is set."
        yield unknown("OLED reset", seen, 'If yours has one, wire it and set "oled.reset_pin".')


def _module(context: CheckContext) -> Finding:
    machine = context.machine
    lists = ["/etc/modules", *machine.names("/etc/modules-load.d/*.conf")]
    listed = {line.strip() for place in lists for line in machine.text(place).splitlines()}
    if not listed & {"i2c-dev", "i2c_dev"}:
        return failed("I²C module", "Nothing loads i2c-dev at boot.", REINSTALL)
    if not machine.has("/sys/class/i2c-dev"):
        return failed("I²C module", "i2c-dev is not loaded.", 'Run "sudo reboot".')
    return ok("I²C module", "i2c-dev is loaded at boot.")


def _boot_cure(context: CheckContext, setting: str, wanted: str) -> str:
    if context.config.oled.port != _HEADER_PORT:
        return _OTHER_PORT
    return REBOOT if context.boot.get(setting) == wanted else REINSTALL_AND_REBOOT


def _speed(context: CheckContext) -> Finding:
    node = f"/sys/bus/i2c/devices/i2c-{context.config.oled.port}/of_node/clock-frequency"
    hertz = int.from_bytes(context.machine.data(node), "big")
    if not hertz:
        return unknown("I²C speed", "This bus doesn't tell it.")
    if hertz < I2C_HZ:
        seen = f"{hertz // 1000} kHz is too slow for the animations."
        return failed("I²C speed", seen, _boot_cure(context, "i2c_arm_baudrate", str(I2C_HZ)))
    return ok("I²C speed", f"{hertz // 1000} kHz")


def _display(context: CheckContext, bus: str) -> Finding:
    wanted = context.config.oled.address
    for address in dict.fromkeys([wanted, *_USUAL_ADDRESSES]):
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
