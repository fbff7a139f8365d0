"""The family's own editions, by name, in the data directory."""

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
from sobory_pi.errors import EditionError, FileError, quoted, suggest
from sobory_pi.game.record import Edition
from sobory_pi.parsing import read_bytes
from sobory_pi.parsing.letters import alphabetical

MOST_EDITIONS = 50


class EditionStore:
    """Any number of threads and processes may use one directory at once."""

    def __init__(self, directory: Path) -> None:
        """`directory` is the data directory. Nothing is made in it until something is saved."""
        self.folder = directory / "editions"

    def names(self) -> list[str]:
        """Of the editions that can be loaded, in alphabetical order."""
        return [edition.name for edition in self.load_all()[0]]

    def load(self, name: str) -> Edition:
        return self._read(self._find(name))

    def load_or_standard(self, name: str) -> Edition:
        """As `load`, and "standard" means ours, unless the family has taken that name."""
        return (
            load_edition() if name == "standard" and name not in self.names() else self.load(name)
        )

    def load_all(self) -> tuple[list[Edition], list[str]]:
        """Never raises: what can't be loaded gets a message instead."""
        editions, problems = [], []
        try:
            files = self._files()
        except OSError as cause:
            return [], [f"{self.folder} can't be read: {os_reason(cause)}"]
        for file in files:
            try:
                editions.append(self._read(file))
            except EditionError as error:
                problems.append(str(error))
        return sorted(editions, key=lambda edition: alphabetical(edition.name)), problems

    def save(self, edition: Edition) -> Path | None:
        """Returns where the edition that had this name is now kept, if there was another."""
        name = tidy_name(edition.name)
        data, file = write_edition(replace(edition, name=name)), self._file(name)
        read_edition(data, quoted(name))  # What would not open again must not replace what does.
        with self._changing(f"{quoted(name)} can't be saved"):
            in_thread = None
            if file.exists():
                in_thread = None if file.read_bytes() == data else self._keep_aside(file)
            elif len(self._files()) >= MOST_EDITIONS:
                raise EditionError(
                    f"{quoted(name)} can't be saved: {MOST_EDITIONS} editions is the most. "
                    "Delete one first."
                )
            replace_whole(file, data)
        return in_thread

    def delete(self, name: str) -> Path:
        """Returns where it is now kept."""
        file = self._find(name)
        with self._changing(f"{quoted(name)} can't be deleted"):
            in_thread = self._keep_aside(file)
            file.unlink()
            sync(self.folder)
        return in_thread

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
            cure = suggest(name, names) if names else "None has been saved yet."
            raise EditionError(f"There is no edition {quoted(name)}. {cure}") from None
        except OSError as cause:
            raise EditionError(f"{self.folder} can't be read: {os_reason(cause)}") from None
        return file

    def _read(self, file: Path) -> Edition:
        edition = read_edition(read_bytes(file, FileError), str(file))
        if file != self._file(edition.name):
            raise EditionError(
                f"{file} was not put there by Sobory Pi. Move it elsewhere, and add it with "
                '"sobory editions import".'
            )
        return edition

    def _keep_aside(self, file: Path) -> Path:
        data = file.read_bytes()
        try:
            read_edition(data, str(file))
        except NewerEditionError:
            raise
        except EditionError:
            pass  # A damaged one is kept like any other.
        in_thread = self.folder / "old" / f"{date.today()}-{_digest(data)}.json"
        make_directory(in_thread.parent)
        replace_whole(in_thread, data)
        return in_thread

    @contextmanager
    def _changing(self, failure: str) -> Iterator[None]:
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
            raise EditionError(f"{failure} in {self.folder}: {os_reason(cause)}") from None


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]
