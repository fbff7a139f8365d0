"""The database's files, and the three ways to use them: read, write and create."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from sobory_pi.editions.disk import inherit_owner, sync
from sobory_pi.saves import wal
from sobory_pi.saves.database import Database
from sobory_pi.saves.errors import DamagedError, recognising_damage

NAME = "games.sqlite3"
SUFFIXES = ("", "-wal", "-shm", "-journal")
_PAGE_SIZE = 4096
_WRITE_VERSION_AT = 18
_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "journal_mode = WAL",
    "wal_autocheckpoint = 64",  # A short log is soon checked at a start.
    "cache_size = -256",
    "cell_size_check = ON",
)

Answer = TypeVar("Answer")


class Stamp(NamedTuple):
    inode: int
    size: int
    changed: int


def database_in(directory: Path) -> Path:
    return directory / NAME


def beside(path: Path, suffix: str) -> Path:
    """SQLite follows a link before it names the journal files."""
    real = Path(os.path.realpath(path))
    return real.with_name(real.name + suffix)


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def exists(path: Path) -> bool:
    log = stamp(beside(path, "-wal"))
    return stamp(path) is not None or (log is not None and log.size > 0)


def inspect(path: Path) -> None:
    """Find the damage that SQLite passes over in silence."""
    log = beside(path, "-wal")
    if wal.hides_commits(log):
        raise DamagedError("its write-ahead log is broken")
    # A log may still hold the page that a full disk cut short.
    if path.stat().st_size % _PAGE_SIZE and not wal.is_usable(log):
        raise DamagedError("it ends in the middle of a page")


def read(path: Path, ask: Callable[[Database], Answer], *, inspecting: bool) -> Answer:
    """Ask the database something, and neither create nor change any file."""

    def attempt() -> Answer:
        with reading(path) as database:
            database.check_format(str(path))
            if inspecting:
                inspect(path)
            return ask(database)

    before = stamp(path), stamp(beside(path, "-wal"))
    try:
        return attempt()
    except (DamagedError, sqlite3.Error, OSError):
        if before == (stamp(path), stamp(beside(path, "-wal"))):
            raise
    return attempt()  # A table started or stopped under us.


@contextmanager
def reading(path: Path, *, with_log: bool = True) -> Iterator[Database]:
    """A plain read-only connection would create the journal files, and write to one."""
    with ExitStack() as stack, recognising_damage():
        # SQLite would delete the log of an empty database.
        if not path.is_file() or not path.stat().st_size:
            raise DamagedError("it is empty or missing")
        # With readonly_shm, it would try a log without a good header and frame for ten seconds.
        if not (with_log and wal.is_usable(beside(path, "-wal"))):
            options = "immutable=1"
        elif beside(path, "-shm").exists():
            options = "readonly_shm=1"
        else:
            copy = database_in(Path(stack.enter_context(TemporaryDirectory())))
            for suffix in ("", "-wal"):
                shutil.copyfile(beside(path, suffix), beside(copy, suffix))
            path, options = copy, ""
        database = stack.enter_context(closing(_connect(path, f"mode=ro&{options}", patience_s=1)))
        database.connection.execute("BEGIN")
        yield database


def open_to_write(path: Path, patience_s: float) -> Database:
    """Fails at once on a database that is read-only, where SQLite would wait for a write."""
    # Merely opening it to write would change a database that must be left as it is.
    read(path, Database.table, inspecting=True)
    if not os.access(path, os.W_OK, effective_ids=True):
        # SQLite would make journal files just as read-only, and they would outlast the cure.
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    database = _connect(path, "mode=rw", patience_s)
    try:
        with recognising_damage():
            for setting in _SETTINGS:
                database.connection.execute(f"PRAGMA {setting}")
            database.connection.execute("DELETE FROM games WHERE 0")
    except BaseException as cause:
        database.close()
        if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY:
            _check_write_version(path)
        raise
    return database


def create(path: Path, contents: Database) -> None:
    """The file appears whole or not at all. The caller holds the directory's lock."""
    partial = path.with_name(f"{NAME}.partial")
    try:
        _remove(partial)
        partial.touch(0o644, exist_ok=False)
        inherit_owner(partial)
        with closing(_connect(partial, "mode=rw", patience_s=0)) as new:
            new.connection.execute("PRAGMA synchronous = OFF")
            contents.connection.backup(new.connection)
            new.connection.execute("PRAGMA journal_mode = WAL").fetchall()
        sync(partial)
        partial.rename(path)
    finally:
        _remove(partial)
    sync(path.parent)


def _connect(path: Path, options: str, patience_s: float) -> Database:
    address = f"{path.absolute().as_uri()}?{options}"
    return Database(
        sqlite3.connect(
            address, timeout=patience_s, isolation_level=None, check_same_thread=False, uri=True
        )
    )


def _check_write_version(path: Path) -> None:
    """One wrong byte in the header makes a database read-only for ever."""
    with path.open("rb") as file:
        file.seek(_WRITE_VERSION_AT)
        if file.read(1) > b"\2":
            raise DamagedError("its header is wrong")


def _remove(path: Path) -> None:
    for suffix in SUFFIXES:
        path.with_name(path.name + suffix).unlink(missing_ok=True)
