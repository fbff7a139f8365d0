"""The service: whether it runs, and whether its unit still gives the drivers what they need."""

from collections.abc import Iterator

from sobory_pi.install import places
from sobory_pi.install.doctor.context import PATIENCE_S, CheckContext
from sobory_pi.install.doctor.findings import REINSTALL, USE_SUDO, Finding, failed, ok, unknown
from sobory_pi.install.systemd import ASK_LOGIND

_JOURNAL = 'Read the cause in "journalctl -b -u sobory".'


def check(context: CheckContext) -> Iterator[Finding]:
    if not context.is_installed:
        yield failed("Service", "It is not installed.", 'Run "sudo ./install.sh" in the clone.')
    elif not context.unit:
        yield unknown("Service", "It is installed, but systemd doesn't answer.")
    else:
        yield from _state(context.unit)
        yield from _settings(context.unit)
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


def _settings(unit: dict[str, str]) -> Iterator[Finding]:
    def words(key: str) -> set[str]:
        return set(unit.get(key, "").split())

    traps = {
        "lgpio needs a WorkingDirectory that it can write to.": (
            unit.get("WorkingDirectory") not in writable_folders(unit)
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
        "With no watchdog, a frozen table stays frozen.": unit.get("WatchdogUSec") == "0",
    }
    cure = f'Undo your change with "sudo systemctl edit sobory". {REINSTALL}'
    sprung = [failed("Unit", trap, cure) for trap, is_sprung in traps.items() if is_sprung]
    yield from sprung or [ok("Unit", "It gives the drivers what they need.")]


def writable_folders(unit: dict[str, str]) -> list[str]:
    return [
        *(f"/run/{name}" for name in unit.get("RuntimeDirectory", "").split()),
        *(f"/var/lib/{name}" for name in unit.get("StateDirectory", "").split()),
        *(place.lstrip("-+") for place in unit.get("ReadWritePaths", "").split()),
    ]


def _power_off(context: CheckContext) -> Finding:
    if not context.machine.is_administrator:
        return unknown("Power off", "Only root can ask on the service's behalf.", USE_SUDO)
    as_service = ("runuser", "--user", context.user, "--")
    answer = context.machine.run(*as_service, *ASK_LOGIND, "CanPowerOff", timeout=PATIENCE_S)
    if answer.output == 's "yes"':
        return ok("Power off", "The menu may power the Pi off.")
    seen = f"The menu may not power the Pi off. That takes polkit, and {places.POWER_RULE}."
    return failed("Power off", seen, REINSTALL)
