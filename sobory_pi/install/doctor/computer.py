"""Checks of the Pi itself: its model, system, power and Python libraries."""

import re
import sys
from collections.abc import Iterator
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from sobory_pi.install import environment, paths
from sobory_pi.install.doctor.context import TIMEOUT_S, CheckContext
from sobory_pi.install.doctor.findings import REINSTALL, USE_SUDO, Finding, failed, ok, unknown
from sobory_pi.install.machine import Machine

_RELEASES = ("bookworm", "trixie")
_LOW_NOW, _LOW_SINCE_BOOT = 1 << 0, 1 << 16
_BETTER_POWER = "Use the official power supply for this Pi, and give the strip a supply of its own."

_VERSION_REASONS = {
    "gpiod": "Blinka needs it on a Pi.",
    "gpiozero": "2.0.1 opens the wrong GPIO chip.",
    "lgpio": "0.0.0.2 is an empty package.",
    "luma-core": "Older ones bring in RPi.GPIO.",
    "pillow": "14 removes a function that luma calls.",
    "fontpkg-pt-sans-narrow": "The display's Ukrainian letters come from it.",
}


def check_computer(context: CheckContext) -> Iterator[Finding]:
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
    seen = "It is neither Bookworm nor Trixie, the two that Sobory Pi is made for."
    return unknown("System", seen)


def _power(machine: Machine) -> Iterator[Finding]:
    """Checks for under-voltage.

    The firmware tells only members of "video", and the kernel keeps its own record.
    """
    now: list[bool] = []
    earlier: list[bool] = []
    firmware = machine.run("vcgencmd", "get_throttled", timeout=TIMEOUT_S)
    if found := re.search(r"throttled=(0x[0-9a-f]+)", firmware.output):
        now.append(bool(int(found[1], 16) & _LOW_NOW))
        earlier.append(bool(int(found[1], 16) & _LOW_SINCE_BOOT))
    for sensor in machine.names("/sys/class/hwmon/hwmon*"):
        if machine.text(f"{sensor}/name") == "rpi_volt":
            now.append(machine.text(f"{sensor}/in0_lcrit_alarm") == "1")
    # A log without the line proves nothing, since it may have been cut short.
    if re.search(r"Under-?voltage detected", machine.run("dmesg", timeout=TIMEOUT_S).output):
        earlier.append(True)

    for subject, readings, low, good in [
        ("Power now", now, "The voltage is too low.", "The voltage is high enough."),
        ("Power since boot", earlier, "The voltage has been too low.", "It has never dipped."),
    ]:
        if any(readings):
            yield failed(subject, low, _BETTER_POWER)
        else:
            yield ok(subject, good) if readings else unknown(subject, "It can't be read.", USE_SUDO)


def check_packages(context: CheckContext) -> Iterator[Finding]:
    """Checks the libraries of this Python, which after installing is the service's."""
    if not context.model:
        yield from _versions(context, 'Run "pip install ." in the clone of Sobory Pi.')
        return
    is_services = sys.prefix.startswith(paths.HOME)
    cure = REINSTALL if is_services else 'Run "sudo ./install.sh", and use the "sobory" it adds.'
    yield from _versions(context, cure)
    if fault := environment.lgpio_fault(context.machine, sys.executable):
        yield failed("lgpio", f"{fault}.", cure)
    else:
        yield ok("lgpio", "It loads, and no RPi.GPIO is in its way.")


def _versions(context: CheckContext, cure: str) -> Iterator[Finding]:
    try:
        declared = metadata.requires("sobory-pi") or []
    except metadata.PackageNotFoundError:
        yield unknown("Libraries", "pip did not install this copy of Sobory Pi.", cure)
        return
    extra = {"extra": "pi" if context.model else ""}
    needs = [n for n in map(Requirement, declared) if not n.marker or n.marker.evaluate(extra)]
    faults = []
    for need in needs:
        version = context.probes.version(need.name)
        if version is None or not need.specifier.contains(version, prereleases=True):
            why = _VERSION_REASONS.get(canonicalize_name(need.name), "")
            seen = f"{need.name} is {version or 'missing'}, and must be {need.specifier}. {why}"
            faults.append(failed("Libraries", seen.strip(), cure))
    yield from faults or [ok("Libraries", f"All {len(needs)} in {sys.prefix} have a good version.")]
