"""Two places for the program, so that a new release is built and proved beside the one in use."""

import shutil

from sobory_pi.install import environment, places
from sobory_pi.install.changes import Changes
from sobory_pi.install.machine import InstallError
from sobory_pi.install.source import Source


def other_slot(slot: str) -> str:
    return "b" if slot == "a" else "a"


class Slots:
    def __init__(self, source: Source, changes: Changes) -> None:
        self._source = source
        self._changes = changes
        self._machine, self._dry_run = changes.machine, changes.dry_run

    def prepare(self, backend: str | None) -> str:
        """The name of a slot that holds this release, proved to work. The one in use is safe."""
        self._add_system_packages(backend)
        stamp = f"{self._source.fingerprint} {backend and self._source.gpio18_pin(backend)}"
        current = self._machine.path(places.CURRENT).resolve()
        if self._machine.text(f"{places.CURRENT}/stamp") == stamp and not environment.fault(
            self._machine, current, backend
        ):
            environment.check_config(self._machine, current)
            return current.name
        slot = other_slot(current.name)
        self._changes.announce(f"install the program and its libraries in {places.HOME}/{slot}")
        if self._dry_run:
            return slot
        folder = self._machine.path(f"{places.HOME}/{slot}")
        try:
            print("    This takes a few minutes.", flush=True)
            environment.build(self._machine, self._source, folder, backend)
            if fault := environment.fault(self._machine, folder, backend):
                raise InstallError(f"The new drivers don't load, so they are not used: {fault}")
            environment.check_config(self._machine, folder)
            (folder / "stamp").write_text(stamp)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return slot

    def _add_system_packages(self, backend: str | None) -> None:
        needed = ["python3-venv", "dbus", "polkitd"]
        if backend == environment.NEEDS_COMPILER:
            needed += ["gcc", "libc6-dev", "python3-dev"]
        status = ("dpkg-query", "--show", "--showformat=${db:Status-Status}")
        missing = [
            name for name in needed if self._machine.run(*status, name).output != "installed"
        ]
        if missing:
            self._changes.announce(f"install the system's packages {', '.join(missing)}")
        if missing and not self._dry_run:
            cure = "Check that the Pi is online and that no update is running, and try again."
            quietly = {"DEBIAN_FRONTEND": "noninteractive"}
            for words in ["update"], ["install", "--yes", "--no-install-recommends", *missing]:
                self._machine.must("apt-get", *words, cure=cure, env=quietly)
