"""The Pi's side of the optional Pico: finding it, talking to it, and installing its firmware."""

from pathlib import Path

# The firmware's files are inside the package in a wheel, and beside it in a clone.
_PACKAGE = Path(__file__).resolve().parent.parent

FIRMWARE = (_PACKAGE if (_PACKAGE / "firmware").is_dir() else _PACKAGE.parent) / "firmware"
MAIN = FIRMWARE / "main.py"
MODULES = sorted(FIRMWARE.glob("sobory_*.py"))
