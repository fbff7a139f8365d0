"""Builds the Python environment that holds Sobory Pi, in one of two slots, and checks it."""

import shutil
import tempfile
from pathlib import Path

from sobory_pi.install import paths
from sobory_pi.install.changes import FileChanges
from sobory_pi.install.machine import PI_5, InstallError, Machine, PiModel
from sobory_pi.install.packages import install_packages, missing_packages, update_package_lists
from sobory_pi.install.source import PackageSource

SYSTEM_PYTHON = "/usr/bin/python3"
NEEDS_COMPILER = "rpi-ws281x"
_PIO_BACKEND = "adafruit-blinka-raspberry-pi5-neopixel"
_BACKEND_MODULES = {
    NEEDS_COMPILER: "_rpi_ws281x",
    _PIO_BACKEND: "adafruit_raspberry_pi5_neopixel_write",
}

# The empty lgpio installs without complaint, and RPi.GPIO overwrites rpi-lgpio without one.
_LOAD_LGPIO = """
from importlib import metadata
try:
    import lgpio
    lgpio.gpiochip_open, lgpio.get_module_version()
except (ImportError, AttributeError, OSError) as error:
    raise SystemExit(f"lgpio is missing or empty ({error})")
if any(True for _ in metadata.distributions(name="RPi.GPIO")):
    raise SystemExit("RPi.GPIO is installed, and takes the place of rpi-lgpio")
"""
_LOAD_DRIVERS = "import gpiozero.pins.lgpio, gpiod, luma.oled.device, sobory_pi.config"


def gpio18_backend(model: PiModel | None) -> str:
    """Returns the package with which Blinka drives a strip on GPIO18."""
    return _PIO_BACKEND if model and model.family is PI_5 else NEEDS_COMPILER


def build(machine: Machine, source: PackageSource, folder: Path, backend: str | None) -> None:
    """Builds an environment. It shares no package with the system, so that none can clash."""
    shutil.rmtree(folder, ignore_errors=True)
    cure = "Check that the Pi is online, with the right date and 300 MB free, and try again."
    machine.must(SYSTEM_PYTHON, "-m", "venv", folder, cure=cure)
    pip: list[str | Path] = [folder / "bin/python", "-I", "-m", "pip", "install", "--no-input"]
    machine.must(*pip, "--require-hashes", "--prefer-binary", "-r", source.lock, cure=cure)
    if backend:
        machine.must(*pip, "--no-deps", source.gpio18_pin(backend), cure=cure)
    with tempfile.TemporaryDirectory() as scratch:
        ours = source.for_pip(Path(scratch))
        machine.must(*pip, "--no-deps", "--no-index", "--no-build-isolation", ours, cure=cure)
    machine.run("sync", "--file-system", folder)


def lgpio_fault(machine: Machine, python: str | Path) -> str | None:
    return _fault(machine, python, _LOAD_LGPIO)


def backend_fault(machine: Machine, python: str | Path, backend: str) -> str | None:
    return _fault(machine, python, f"import {_BACKEND_MODULES[backend]}")


def fault(machine: Machine, folder: Path, backend: str | None) -> str | None:
    """Returns why this environment can't drive a table, or None if it can."""
    python = folder / "bin/python"
    return (
        lgpio_fault(machine, python)
        or _fault(machine, python, _LOAD_DRIVERS)
        or (backend_fault(machine, python, backend) if backend else None)
    )


def _check_config(machine: Machine, folder: Path) -> None:
    """Raises InstallError if the release in `folder` refuses the configuration."""
    if machine.has(paths.CONFIG):
        checked = machine.run(folder / "bin/sobory", "check", machine.path(paths.CONFIG))
        if not checked.ok:
            raise InstallError(checked.output.removeprefix("sobory: "))


def _fault(machine: Machine, python: str | Path, code: str) -> str | None:
    # lgpio's FIFO goes into a folder of its own, away from that of a running game.
    with tempfile.TemporaryDirectory() as scratch:
        done = machine.run(python, "-B", "-P", "-c", code, cwd=scratch, timeout=300)
    return None if done.ok else done.last_line or f"{python} crashed"


def other_slot(slot: str) -> str:
    return "b" if slot == "a" else "a"


def prepare_slot(source: PackageSource, changes: FileChanges, backend: str | None) -> str:
    """Returns the name of a slot that holds this release, and works.

    There are two slots, so that a new environment is built beside the one in use.
    """
    machine = changes.machine
    _add_system_packages(changes, backend)
    stamp = f"{source.fingerprint} {backend and source.gpio18_pin(backend)}"
    current = machine.path(paths.CURRENT).resolve()
    if machine.text(f"{paths.CURRENT}/stamp") == stamp and not fault(machine, current, backend):
        _check_config(machine, current)
        return current.name
    slot = other_slot(current.name)
    changes.print_step(f"install the program and its libraries in {paths.HOME}/{slot}")
    if changes.dry_run:
        return slot
    folder = machine.path(f"{paths.HOME}/{slot}")
    try:
        print("    This takes a few minutes.", flush=True)
        build(machine, source, folder, backend)
        if found := fault(machine, folder, backend):
            raise InstallError(f"The new drivers don't load, so they are not used: {found}")
        _check_config(machine, folder)
        (folder / "stamp").write_text(stamp)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return slot


def _add_system_packages(changes: FileChanges, backend: str | None) -> None:
    needed = ["python3-venv", "dbus", "polkitd"]
    if backend == NEEDS_COMPILER:
        needed += ["gcc", "libc6-dev", "python3-dev"]
    if missing := missing_packages(changes.machine, needed):
        changes.print_step(f"install the system's packages {', '.join(missing)}")
        if not changes.dry_run:
            update_package_lists(changes.machine)
            install_packages(changes.machine, missing)
