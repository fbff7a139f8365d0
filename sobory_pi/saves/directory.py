"""One table at a time in a data directory."""

import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path

from sobory_pi.editions.disk import make_directory
from sobory_pi.errors import SaveError
from sobory_pi.saves.errors import InUseError

_LOCK_TRIES, _LOCK_PAUSE_S = 10, 0.05


class DirectoryLock:
    """On the directory itself, so it needs no file and goes when its process does."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._handle: int | None = None

    def take(self) -> None:
        """Makes the directory first. Taken again, it follows one that was deleted or replaced."""
        make_directory(self._directory)
        if self._handle is not None:
            if os.path.samestat(os.fstat(self._handle), self._directory.stat()):
                return
            self.release()
        self._handle = handle = os.open(self._directory, os.O_RDONLY | os.O_DIRECTORY)
        # `sobory games` holds it for a moment at most, which must not keep the table from starting.
        for _ in range(_LOCK_TRIES):
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(_LOCK_PAUSE_S)
                continue
            except OSError:
                pass  # Some network disks have no such locks. Saving matters more.
            return
        self.release()
        raise InUseError(
            f"Another Sobory table is running, and keeps its games in {self._directory}. Stop "
            'it first (on a Pi: "sudo systemctl stop sobory"), or use another data directory.'
        )

    def release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None


def refuse_non_directory(directory: Path) -> None:
    for path in (directory, *directory.parents):
        with suppress(OSError):
            if path.exists() and not path.is_dir():
                raise SaveError(
                    f"Games can't be kept in {directory}: {path} is not a directory. "
                    "Choose another data directory."
                )
