"""Checks of the service: its state, its unit, its configuration and its folder for games."""

import os
from collections.abc import Iterator
from pathlib import Path

from sobory_pi.editions import load_edition
from sobory_pi.errors import SoboryError
from sobory_pi.install import paths
from sobory_pi.install.doctor.context import TIMEOUT_S, CheckContext
from sobory_pi.install.doctor.findings import REINSTALL, USE_SUDO, Finding, failed, ok, unknown
from sobory_pi.install.systemd import ASK_LOGIND
from sobory_pi.render.wiring import wiring_of

_JOURNAL = 'Read the cause in "journalctl -b -u sobory".'
_LEAST_FREE_MB = 20
_HIDDEN_FROM_SERVICE = ("/home/", "/root/", "/tmp/")


def check_service(context: CheckContext) -> Iterator[Finding]:
    if not context.is_installed:
        yield failed("Service", "It is not installed.", 'Run "sudo ./install.sh" in the clone.')
    elif not context.unit:
        yield unknown("Service", "It is installed, but systemd doesn't answer.")
    else:
        yield from _state(context.unit)
        yield from _unit_options(context.unit)
        yield _power_off(context)


def _state(unit: dict[str, str]) -> Iterator[Finding]:
    if unit.get("UnitFileState") == "enabled":
        yield ok("Start at boot", "The service is enabled.")
    else:
        yield failed("Start at boot", "The service is not enabled.", REINSTALL)
    restarts = unit.get("NRestarts", "0")
    if unit.get("ActiveState") == "inactive":
        yield failed("Service", "It is stopped.", 'Run "sudo systemctl start sobory".')
    elif unit.get("SubState") == "start" and restarts == "0":
        yield unknown("Service", "It is starting.", "Try again in a moment.")
    elif unit.get("ActiveState") != "active":
        yield failed("Service", "It fails to start.", _JOURNAL)
    elif restarts != "0":
        cure = f'{_JOURNAL} "sudo systemctl restart sobory" clears the count.'
        yield failed("Service", f"It runs, but had to be restarted. Restarts: {restarts}.", cure)
    else:
        yield ok("Service", f"It runs, and says: {unit.get('StatusText') or 'nothing'}")


def _unit_options(unit: dict[str, str]) -> Iterator[Finding]:
    def words(key: str) -> set[str]:
        return set(unit.get(key, "").split())

    faults = {
        "lgpio needs a WorkingDirectory that it can write to.": (
            unit.get("WorkingDirectory") not in _writable_folders(unit)
        ),
        "ProcSubset=pid hides the model from gpiozero and Blinka.": "pid" in words("ProcSubset"),
        "Blinka needs BLINKA_SKIP_DEPENDENCY_CHECK=1.": (
            "BLINKA_SKIP_DEPENDENCY_CHECK=1" not in words("Environment")
        ),
        "It must start after i2c_dev and spidev are loaded, or their devices are denied.": (
            not {"modprobe@i2c_dev.service", "modprobe@spidev.service"} <= words("After")
        ),
        "It must start after cdc_acm is loaded, or a Pico that comes later is denied.": (
            "modprobe@cdc_acm.service" not in words("After")
        ),
        "It must start after snd is loaded, or a speaker that comes later is denied.": (
            "modprobe@snd.service" not in words("After")
        ),
        "With no watchdog, a frozen table stays frozen.": unit.get("WatchdogUSec") == "0",
    }
    cure = f'Undo your change with "sudo systemctl edit sobory". {REINSTALL}'
    found = [failed("Unit", fault, cure) for fault, applies in faults.items() if applies]
    yield from found or [ok("Unit", "It gives the drivers what they need.")]


def _writable_folders(unit: dict[str, str]) -> list[str]:
    return [
        *(f"/run/{name}" for name in unit.get("RuntimeDirectory", "").split()),
        *(f"/var/lib/{name}" for name in unit.get("StateDirectory", "").split()),
        *(filename.lstrip("-+") for filename in unit.get("ReadWritePaths", "").split()),
    ]


def _power_off(context: CheckContext) -> Finding:
    if not context.machine.is_administrator:
        return unknown("Power off", "Only root can ask on the service's behalf.", USE_SUDO)
    as_service = ("runuser", "--user", context.user, "--")
    answer = context.machine.run(*as_service, *ASK_LOGIND, "CanPowerOff", timeout=TIMEOUT_S)
    if answer.output == 's "yes"':
        return ok("Power off", "The menu may power the Pi off.")
    seen = f"The menu may not power the Pi off. That takes polkit, and {paths.POWER_RULE}."
    return failed("Power off", seen, REINSTALL)


def check_storage(context: CheckContext) -> Finding:
    machine, folder = context.machine, context.config.data or Path(paths.GAMES)
    if context.unit and not any(map(folder.is_relative_to, _writable_folders(context.unit))):
        cure = f'Remove "data" from the configuration, or add ReadWritePaths={folder} to the unit.'
        return failed("Games", f"The unit keeps {folder} read-only.", cure)
    if not machine.has(folder):
        cure = f'{REINSTALL} A folder of your own must be made for the user "{context.user}".'
        return failed("Games", f"There is no {folder}.", cure)
    if not context.may(str(folder), os.R_OK | os.W_OK | os.X_OK):
        cure = f'Run "sudo chown -R {context.user} {folder}".'
        return failed("Games", f'The user "{context.user}" may not write to {folder}.', cure)

    mounts = [line.split() for line in machine.text("/proc/mounts").splitlines()]
    above = {point: rest for _, point, *rest in mounts if folder.is_relative_to(point)}
    kind, options, *_ = above[max(above, key=len)] if above else ("", "")
    if kind in ("overlay", "tmpfs"):
        seen = f"{folder} is kept in memory, so games are lost when the power goes."
        return failed("Games", seen, 'Switch the overlay file system off in "sudo raspi-config".')
    if {"ro", "emergency_ro"} & set(options.split(",")):
        cure = "Reboot. If it comes back, the card is failing: copy the games off, and replace it."
        return failed("Games", f"{folder} is on a read-only disk.", cure)
    free_mb = machine.free_mb(folder)
    if free_mb < _LEAST_FREE_MB:
        return failed("Games", f"Only {free_mb} MB is free.", 'Make room: try "sudo apt clean".')
    return ok("Games", f"They are kept in {folder}, with {free_mb:,} MB free.")


def check_configuration(context: CheckContext) -> Iterator[Finding]:
    if fault := context.config_fault or _edition_fault(context):
        yield failed("Configuration", fault, 'Mend it, then run "sudo systemctl restart sobory".')
        return
    source = paths.CONFIG if context.machine.has(paths.CONFIG) else "There is none: the defaults"
    yield ok("Configuration", f"{source} can be played.")
    edition = context.config.edition
    for filename in map(str, filter(None, [paths.CONFIG, edition.board, edition.deck])):
        if not (context.is_installed and context.machine.has(filename)):
            continue
        if filename.startswith(_HIDDEN_FROM_SERVICE):
            seen = f"{filename} is in a folder that is hidden from the service."
            yield failed("Configuration", seen, "Move it to /etc/sobory.")
        elif not context.may(filename, os.R_OK):
            seen = f"The service may not read {filename}."
            yield failed("Configuration", seen, f'Run "sudo chmod a+r {filename}".')


def _edition_fault(context: CheckContext) -> str:
    edition = context.config.edition
    files = (file and context.machine.path(file) for file in (edition.board, edition.deck))
    try:
        wiring_of(load_edition(*files).board, context.config)
    except SoboryError as error:
        return str(error)
    return ""
