"""The Pi itself: its model, its system and its power."""

import re
from collections.abc import Iterator

from sobory_pi.install.doctor.context import PATIENCE_S, CheckContext
from sobory_pi.install.doctor.findings import USE_SUDO, Finding, failed, ok, unknown
from sobory_pi.install.machine import Machine

_RELEASES = ("bookworm", "trixie")
_LOW_NOW, _LOW_SINCE_BOOT = 1 << 0, 1 << 16
_BETTER_POWER = "Use the official power supply for this Pi, and give the strip a supply of its own."


def check(context: CheckContext) -> Iterator[Finding]:
    if context.model is None:
        seen = "This is not a Raspberry Pi, so there is no wiring to check."
        yield unknown("Model", seen, 'To play on this computer, run "sobory sim".')
        return
    if context.model.family:
        yield ok("Model", context.model.name)
    else:
        seen = f"{context.model.name} is not a model that Sobory Pi knows."
        yield failed("Model", seen, "Use a Pi Zero 2 W, 3, 4 or 5.")
    yield _system(context.machine)
    yield from _power(context.machine)


def _system(machine: Machine) -> Finding:
    if machine.is_32_bit:
        return failed("System", "It is 32-bit.", "Write the 64-bit Raspberry Pi OS to the card.")
    found = re.search(r'^VERSION_CODENAME="?(\w+)', machine.text("/etc/os-release"), re.M)
    if found and found[1] in _RELEASES:
        return ok("System", f"{found[1].title()}, 64-bit")
    return unknown(
        "System", "It is neither Bookworm nor Trixie, the two that Sobory Pi is made for."
    )


def _power(machine: Machine) -> Iterator[Finding]:
    """The firmware tells only members of "video", and the kernel keeps its own record."""
    now: list[bool] = []
    earlier: list[bool] = []
    firmware = machine.run("vcgencmd", "get_throttled", timeout=PATIENCE_S)
    if found := re.search(r"throttled=(0x[0-9a-f]+)", firmware.output):
        now.append(bool(int(found[1], 16) & _LOW_NOW))
        earlier.append(bool(int(found[1], 16) & _LOW_SINCE_BOOT))
    for sensor in machine.names("/sys/class/hwmon/hwmon*"):
        if machine.text(f"{sensor}/name") == "rpi_volt":
            now.append(machine.text(f"{sensor}/in0_lcrit_alarm") == "1")
    # A log without the line proves nothing, since it may have been cut short.
    if re.search(r"Under-?voltage detected", machine.run("dmesg", timeout=PATIENCE_S).output):
        earlier.append(True)

    for subject, readings, low, good in [
        ("Power now", now, "The voltage is too low.", "The voltage is high enough."),
        ("Power since boot", earlier, "The voltage has been too low.", "It has never dipped."),
    ]:
        if any(readings):
            yield failed(subject, low, _BETTER_POWER)
        else:
            yield ok(subject, good) if readings else unknown(subject, "It can't be read.", USE_SUDO)
