"""The computer that is being set up or examined: its files and its programs.

The installer runs before any library is there, so it and this module use only Python's own.
"""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sobory_pi.errors import SoboryError

_LINES_OF_OUTPUT_SHOWN = 12


class InstallError(SoboryError):
    """A step of installing or uninstalling can't be done."""


@dataclass(frozen=True)
class Outcome:
    ok: bool
    output: str = ""

    @property
    def last_line(self) -> str:
        return self.output.rpartition("\n")[2]


@dataclass(frozen=True)
class Machine:
    root: Path = Path("/")

    def path(self, absolute: str | Path) -> Path:
        return self.root / Path(absolute).relative_to("/")

    def has(self, absolute: str | Path) -> bool:
        """False also behind a folder that we may not enter."""
        return os.path.exists(self.path(absolute))  # noqa: PTH110 (Path.exists would raise.)

    def data(self, absolute: str | Path) -> bytes:
        """Empty if it can't be read."""
        try:
            return self.path(absolute).read_bytes()
        except OSError:
            return b""

    def text(self, absolute: str | Path) -> str:
        return self.data(absolute).decode(errors="replace").strip("\0\n")

    def names(self, pattern: str) -> list[str]:
        found = self.root.glob(pattern.lstrip("/"))
        return sorted(f"/{path.relative_to(self.root)}" for path in found)

    @property
    def is_32_bit(self) -> bool:
        """The 32-bit system has a 64-bit kernel too, so `uname` would mislead."""
        return self.run("getconf", "LONG_BIT").output == "32"

    @property
    def is_administrator(self) -> bool:
        return os.geteuid() == 0

    @property
    def runs_systemd(self) -> bool:
        """False in a chroot, where there is nobody to start a service."""
        return self.has("/run/systemd/system")

    def run(
        self,
        *command: str | Path,
        cwd: str = "/",
        env: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> Outcome:
        # With the clone on its path, a new environment would seem to hold the package already.
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                cwd=cwd,
                env={**inherited, **(env or {})},
                timeout=timeout,
            )
        except OSError as error:
            return Outcome(False, f"{command[0]} can't be run: {error.strerror}")
        except subprocess.TimeoutExpired:
            return Outcome(False, f"{command[0]} gave no answer in {timeout} s")
        return Outcome(done.returncode == 0, done.stdout.strip())

    def must(self, *command: str | Path, cure: str, env: Mapping[str, str] | None = None) -> None:
        outcome = self.run(*command, env=env)
        if not outcome.ok:
            said = outcome.output.splitlines()[-_LINES_OF_OUTPUT_SHOWN:]
            failed = f"This failed: {' '.join(map(str, command))}"
            raise InstallError("\n".join([failed, *(f"    {line}" for line in said), cure]))


@dataclass(frozen=True)
class Family:
    section: str
    """Its filter in config.txt."""
    core_clock: Mapping[str, str]
    """The settings that hold the SPI clock still, and with it the strip's timing."""


ZERO_2 = Family("pi02", {"core_freq": "250"})
PI_3 = Family("pi3", {"core_freq": "250"})
PI_4 = Family("pi4", {"core_freq": "500", "core_freq_min": "500"})
PI_5 = Family("pi5", {})
FAMILIES = (ZERO_2, PI_3, PI_4, PI_5)

# By how the model's name goes on after "Raspberry Pi": its family, and the other filters it passes.
_BOARDS: dict[str, tuple[Family, tuple[str, ...]]] = {
    "Zero 2": (ZERO_2, ("pi0", "pi0w")),
    "3 Model A Plus": (PI_3, ("pi3+",)),
    "3 Model B Plus": (PI_3, ("pi3+",)),
    "3 Model": (PI_3, ()),
    "Compute Module 3": (PI_3, ("cm3",)),
    "4 Model": (PI_4, ()),
    "400": (PI_4, ("pi400",)),
    "Compute Module 4": (PI_4, ("cm4",)),
    "5 Model": (PI_5, ()),
    "500": (PI_5, ("pi500",)),
    "Compute Module 5": (PI_5, ("cm5",)),
}


@dataclass(frozen=True)
class Model:
    name: str
    family: Family | None = None
    """None for a Pi that is too old or too new for us."""
    sections: frozenset[str] = frozenset()


def find_model(machine: Machine) -> Model | None:
    name = machine.text("/proc/device-tree/model")
    for board, (family, others) in _BOARDS.items():
        if name.startswith(f"Raspberry Pi {board}"):
            return Model(name, family, frozenset([family.section, *others]))
    return Model(name) if name.startswith("Raspberry Pi") else None
