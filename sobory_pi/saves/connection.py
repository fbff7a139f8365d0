"""A hold on a directory's database, through damage, deletion and a disk that comes and goes."""

import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from sobory_pi.editions.disk import sync
from sobory_pi.errors import SaveError
from sobory_pi.saves import files, rescue
from sobory_pi.saves.database import Database
from sobory_pi.saves.directory import DirectoryLock
from sobory_pi.saves.errors import DamagedError, recognising_damage
from sobory_pi.saves.files import Answer, Stamp

_PATIENCE_S = 0.25
"""How long a commit waits for another program's lock, while the players wait for the commit."""
_GUEST_PATIENCE_S = 10

log = logging.getLogger(__name__)


class Connection:
    """`read` is for any thread, and the rest for one at a time."""

    def __init__(self, directory: Path) -> None:
        self.path = files.database_in(directory)
        self.rescues = 0
        """How often a damaged database was set aside."""
        self._lock = DirectoryLock(directory)
        self._database: Database | None = None
        self._stamps: list[Stamp | None] = []
        # SQLite shares a file's locks and modes within a process, so no reader may be at work
        # while the writer's connection changes.
        self._reconnecting = threading.RLock()

    @property
    def disturbed(self) -> bool:
        """Whether something else has changed, deleted or replaced a file since the last write."""
        try:
            return self._stamps[:2] != self._stamp_files()[:2] or self._files_were_swapped()
        except OSError:
            return True

    def read(
        self, ask: Callable[[Database], Answer], on_damage: Callable[[DamagedError], None]
    ) -> Answer:
        """Changes no file and needs no lock. Damage is reported, and then read around."""
        with self._reconnecting:
            path = rescue.half_set_aside(self.path) or self.path
            if not files.exists(path):
                with closing(Database.in_memory()) as empty:
                    return ask(empty)
            try:
                return files.read(path, ask, inspecting=not self._database)
            except DamagedError as damage:
                on_damage(damage)
                with closing(rescue.salvage(path)) as rescued:
                    return ask(rescued)

    def write(self, change: Callable[[Database], Answer], *, suspect: bool = False) -> Answer:
        """Returns once the change is on the disk. `suspect` has all of the database checked."""
        try:
            try:
                return self._commit(change, suspect)
            except DamagedError as damage:
                self._set_aside(damage)
                return self._commit(change, suspect=False)
        except BaseException:
            self._disconnect()  # A connection that was opened read-only would stay so.
            raise

    def write_as_guest(self, change: Callable[[Database], Answer]) -> Answer:
        """Beside a table, which may have the lock. Only to create or repair does this take it."""
        if files.exists(self.path) and not rescue.half_set_aside(self.path):
            with suppress(DamagedError):
                guest = files.open_to_write(self.path, _GUEST_PATIENCE_S)
                with closing(guest):
                    # The table would take a file in the middle of our checkpoint for damaged.
                    guest.connection.execute("PRAGMA wal_autocheckpoint = 0")
                    with guest.transaction():
                        return change(guest)
        return self.write(change)

    def close(self) -> None:
        self._disconnect()
        self._lock.release()

    def _commit(self, change: Callable[[Database], Answer], suspect: bool) -> Answer:
        if self._database and self._files_were_swapped():
            log.warning("%s was deleted or replaced. Saving the game again.", self.path)
            self._disconnect()
        database = self._database or self._connect()
        if suspect or self.disturbed:
            self._check(database)
        with database.transaction():
            database.check_format(str(self.path))
            answer = change(database)
        if self._files_were_swapped():
            raise SaveError(f"{self.path} was deleted or replaced during a save.")
        self._stamps = self._stamp_files()
        return answer

    def _check(self, database: Database) -> None:
        files.inspect(self.path)
        with recognising_damage():
            database.check_everything()
        if self._stamps[0] != files.stamp(self.path):
            with files.reading(self.path, with_log=False) as file_alone:
                if file_alone.uids() - database.uids():
                    raise DamagedError("another database was copied over it")

    def _connect(self) -> Database:
        self._lock.take()
        with self._reconnecting:
            if rescue.finish_setting_aside(self.path):
                self.rescues += 1
            if not files.exists(self.path):
                with closing(Database.in_memory()) as empty:
                    files.create(self.path, empty)
            self._database = files.open_to_write(self.path, _PATIENCE_S)
            self._stamps = self._stamp_files()
        # A killed process may have left a commit that can be read, but was never synced.
        sync(files.beside(self.path, "-wal"))
        sync(self.path.parent)
        return self._database

    def _disconnect(self) -> None:
        with self._reconnecting:
            database, self._database = self._database, None
            if database is None:
                return
            with closing(database), suppress(DamagedError, sqlite3.Error, OSError):
                if not _same_file(self._stamps[0], files.stamp(self.path)):
                    # Left full, the old file's log would be played into whatever took its place.
                    with recognising_damage():
                        database.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _set_aside(self, damage: DamagedError) -> None:
        with self._reconnecting, closing(rescue.salvage(self.path)) as rescued:
            rescue.set_aside(self.path, rescued)
            if self._database:
                self._database.close()  # Only now: SQLite doesn't write to a file that has moved.
                self._database = None
        self.rescues += 1
        log.warning(
            "%s was damaged (%s). It was set aside, and its games rescued.", self.path, damage
        )

    def _stamp_files(self) -> list[Stamp | None]:
        return [files.stamp(files.beside(self.path, suffix)) for suffix in ("", "-wal", "-shm")]

    def _files_were_swapped(self) -> bool:
        return not all(map(_same_file, self._stamps, self._stamp_files()))


def _same_file(one: Stamp | None, other: Stamp | None) -> bool:
    return one is not None and other is not None and one.inode == other.inode
