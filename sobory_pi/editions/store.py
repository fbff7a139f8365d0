"""Stores the family's own editions, by name, in the data directory."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from hashlib import sha256
from pathlib import Path

from sobory_pi.editions import load_edition
from sobory_pi.editions.disk import make_directory, os_reason, replace_whole, sync
from sobory_pi.editions.edition_file import (
    NewerEditionError,
    read_edition,
    tidy_name,
    write_edition,
)
from sobory_pi.errors import EditionError, FileError, Message, Problem, quoted, suggestion
from sobory_pi.game.record import Edition
from sobory_pi.parsing import read_bytes
from sobory_pi.parsing.letters import alphabetical

MOST_EDITIONS = 50


class EditionStore:
    """The saved editions, a file for each. Several threads and processes may use it at once."""

    def __init__(self, directory: Path) -> None:
        """`directory` is the data directory. Nothing is made in it until something is saved."""
        self.folder = directory / "editions"

    def names(self) -> list[str]:
        """Returns the names of the editions that can be loaded, in alphabetical order."""
        return [edition.name for edition in self.load_all()[0]]

    def load(self, name: str) -> Edition:
        return self._read(self._find(name))

    def load_or_standard(self, name: str) -> Edition:
        """As `load`, and "standard" means ours, unless the family has taken that name."""
        is_ours = name == "standard" and name not in self.names()
        return load_edition() if is_ours else self.load(name)

    def load_all(self) -> tuple[list[Edition], list[str]]:
        """Returns the editions, and a message for each that can't be loaded. Never raises."""
        editions, problems = [], []
        try:
            files = self._files()
        except OSError as cause:
            return [], [str(self._unreadable(cause))]
        for file in files:
            try:
                editions.append(self._read(file))
            except EditionError as error:
                problems.append(str(error))
        return sorted(editions, key=lambda edition: alphabetical(edition.name)), problems

    def save(self, edition: Edition) -> Path | None:
        """Saves the edition. Returns the backup of the one that had its name, if there was one."""
        name = tidy_name(edition.name)
        data, file = write_edition(replace(edition, name=name)), self._file(name)
        read_edition(data, quoted(name))  # What would not open again must not replace what does.
        with self._locked(name, "store.not_saved"):
            backup = None
            if file.exists():
                backup = None if file.read_bytes() == data else self._back_up(file)
            elif len(self._files()) >= MOST_EDITIONS:
                raise EditionError(Problem("store.full", name=name, most=MOST_EDITIONS))
            replace_whole(file, data)
        return backup

    def delete(self, name: str) -> Path:
        """Deletes the edition. Returns its backup."""
        file = self._find(name)
        with self._locked(name, "store.not_deleted"):
            backup = self._back_up(file)
            file.unlink()
            sync(self.folder)
        return backup

    def _file(self, name: str) -> Path:
        return self.folder / f"{_digest(name.encode())}.json"

    def _files(self) -> list[Path]:
        try:
            return sorted(file for file in self.folder.iterdir() if file.suffix == ".json")
        except FileNotFoundError:
            return []

    def _find(self, name: str) -> Path:
        file = self._file(tidy_name(name))
        try:
            file.lstat()
        except FileNotFoundError:
            names = self.names()
            cure = suggestion(name, names) if names else Message("cure.none_saved")
            raise EditionError(Problem("store.no_edition", name=name, cure=cure)) from None
        except OSError as cause:
            raise EditionError(self._unreadable(cause)) from None
        return file

    def _unreadable(self, cause: OSError) -> Problem:
        return Problem("file.unreadable", name=self.folder, cause=os_reason(cause))

    def _read(self, file: Path) -> Edition:
        edition = read_edition(read_bytes(file, FileError), str(file))
        if file != self._file(edition.name):
            raise EditionError(Problem("store.foreign_file", name=file))
        return edition

    def _back_up(self, file: Path) -> Path:
        data = file.read_bytes()
        try:
            read_edition(data, str(file))
        except NewerEditionError:
            raise
        except EditionError:
            pass  # A damaged one is kept like any other.
        backup = self.folder / "old" / f"{date.today()}-{_digest(data)}.json"
        make_directory(backup.parent)
        replace_whole(backup, data)
        return backup

    @contextmanager
    def _locked(self, name: str, code: str) -> Iterator[None]:
        """Locks the folder. If the disk fails, the problem has this `code`."""
        try:
            make_directory(self.folder)
            handle = os.open(self.folder, os.O_RDONLY | os.O_DIRECTORY)
            try:
                with suppress(OSError):  # Some network disks have no such locks.
                    fcntl.flock(handle, fcntl.LOCK_EX)
                yield
            finally:
                os.close(handle)
        except OSError as cause:
            problem = Problem(code, name=name, folder=self.folder, cause=os_reason(cause))
            raise EditionError(problem) from None


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]
