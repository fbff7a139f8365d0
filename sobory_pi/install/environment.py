"""Builds a Python environment with Sobory Pi and its drivers, and proves that they load."""

import shutil
import tempfile
from pathlib import Path

from sobory_pi.install.machine import PI_5, InstallError, Machine, Model
from sobory_pi.install.places import CONFIG
from sobory_pi.install.source import Source

SYSTEM_PYTHON = "/usr/bin/python3"
NEEDS_COMPILER = "rpi-ws281x"
_PIO_BACKEND = "adafruit-blinka-raspberry-pi5-neopixel"
_BACKEND_MODULES = {
    NEEDS_COMPILER: "_rpi_ws281x",
    _PIO_BACKEND: "adafruit_raspberry_pi5_neopixel_write",
}

# The empty lgpio installs without complaint, and RPi.GPIO overwrites rpi-lgpio without one.
_PROVE_LGPIO = """
from importlib import metadata
try:
    import lgpio
    lgpio.gpiochip_open, lgpio.get_module_version()
except (ImportError, AttributeError, OSError) as error:
    raise SystemExit(f"lgpio is missing or empty ({error})")
if any(True for _ in metadata.distributions(name="RPi.GPIO")):
    raise SystemExit("RPi.GPIO is installed, and takes the place of rpi-lgpio")
"""
_PROVE_DRIVERS = "import gpiozero.pins.lgpio, gpiod, luma.oled.device, sobory_pi.config"


def gpio18_backend(model: Model | None) -> str:
    """The package with which Blinka drives a strip on GPIO18."""
    return _PIO_BACKEND if model and model.family is PI_5 else NEEDS_COMPILER


def build(machine: Machine, source: Source, folder: Path, backend: str | None) -> None:
    """It shares no package with the system, so that none there can clash with ours."""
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
    return _fault(machine, python, _PROVE_LGPIO)


def backend_fault(machine: Machine, python: str | Path, backend: str) -> str | None:
    return _fault(machine, python, f"import {_BACKEND_MODULES[backend]}")


def fault(machine: Machine, folder: Path, backend: str | None) -> str | None:
    """Why this environment can't drive a table, if it can't."""
    python = folder / "bin/python"
    return (
        lgpio_fault(machine, python)
        or _fault(machine, python, _PROVE_DRIVERS)
        or (backend_fault(machine, python, backend) if backend else None)
    )


def check_config(machine: Machine, folder: Path) -> None:
    """Only the release that will run can say whether it accepts the configuration."""
    if machine.has(CONFIG):
        checked = machine.run(folder / "bin/sobory", "check", machine.path(CONFIG))
        if not checked.ok:
            raise InstallError(checked.last_line.removeprefix("sobory: "))


def _fault(machine: Machine, python: str | Path, code: str) -> str | None:
    # lgpio's FIFO goes into a folder of its own, away from that of a running game.
    with tempfile.TemporaryDirectory() as scratch:
        outcome = machine.run(python, "-B", "-P", "-c", code, cwd=scratch, timeout=300)
    return None if outcome.ok else outcome.last_line or f"{python} crashed"
