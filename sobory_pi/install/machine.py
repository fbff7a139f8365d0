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
