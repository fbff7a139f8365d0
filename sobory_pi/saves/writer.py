"""Saves the table's game on a thread of its own, so that a slow card holds nobody up."""

import json
import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sobory_pi.errors import SaveError, quoted
from sobory_pi.game.record import Record
from sobory_pi.saves.connection import Connection
from sobory_pi.saves.database import Database, Summary
from sobory_pi.saves.directory import refuse_non_directory
from sobory_pi.saves.errors import DamagedError, InUseError, NewerError, SaveProblem, explaining
from sobory_pi.saves.files import Answer

__all__ = ["RestoredState", "SaveProblem", "SaveWriter", "Summary"]

RETRY_S = 2.0
CLOSE_S = 5.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RestoredState:
    record: Record | None = None
    """The game played last. It replays."""
    at_table: bool = False
    """False if the table had gone back to the lobby since."""
    settings: dict[str, Any] = field(default_factory=dict)
    problem: SaveProblem | None = None


@dataclass(frozen=True)
class _Wanted:
    """What the disk should hold."""

    ticket: int = field(compare=False)
    last_game: Record | None
    at_table: bool
    settings: Mapping[str, Any]

    def store(self, database: Database, games: dict[str, Record], *, even_if_same: bool) -> None:
        last = self.last_game
        if not (self.ticket or last or self.settings):
            return  # The database could not be read at the start, so it knows better than we do.
        # The last game always goes in, as the database may be a new one.
        for record in (games | {last.uid: last} if last else games).values():
            database.store_game(record, even_if_same=even_if_same)
        database.store_table(
            last_game=last.uid if last else database.table().last_game,
            at_table=self.at_table,
            settings=json.loads(json.dumps(self.settings)),
            even_if_same=even_if_same,
        )


class SaveWriter:
    def __init__(
        self, directory: Path, on_saved: Callable[[int, bool], None], commit_delay_s: float = 0
    ) -> None:
        """`on_saved(ticket, saved)` is called on the writer's thread.

        It comes again for the newest ticket (0 before any) whenever `problem` changes.
        """
        refuse_non_directory(directory)
        self._vault = Connection(directory.absolute())
        self._on_saved = on_saved
        self._commit_delay_s = commit_delay_s
        self._failure: SaveProblem | None = None
        self._news = threading.Condition()
        """Guards what the threads share, and is never held over a disk's work."""
        self._unsaved: dict[str, Record] = {}
        self._due = self._suspect = self._closing = False
        self.restored = restored = self._open()
        self._wanted = _Wanted(0, restored.record, restored.at_table, deepcopy(restored.settings))
        self._saved = self._wanted
        self._writer = threading.Thread(target=self._write_on, name="saves", daemon=True)
        self._writer.start()

    @property
    def problem(self) -> SaveProblem | None:
        """Why saves are failing, or else DAMAGED if a database was set aside since the start."""
        return self._failure or (SaveProblem.DAMAGED if self._vault.rescues else None)

    def save(self, record: Record | None, settings: Mapping[str, Any]) -> int:
        """Returns a ticket at once. No record means that the table is in the lobby."""
        # The table goes on changing its own.
        settings = deepcopy(dict(settings))
        record = record and replace(record, names=dict(record.names), bots=dict(record.bots))
        with self._news:
            if record and record != self._wanted.last_game:
                self._unsaved[record.uid] = record
            last_game = record or self._wanted.last_game
            self._wanted = _Wanted(self._wanted.ticket + 1, last_game, bool(record), settings)
            self._due = True
            self._news.notify()
            return self._wanted.ticket

    def games(self, limit: int) -> list[Summary]:
        """Newest first. Empty while the database can't be read."""
        try:
            return self._read(lambda database: database.games(max(limit, 0)))
        except SaveError:
            return []

    def load(self, uid: str) -> Record:
        with self._news:
            record = self._unsaved.get(uid)
        if record := record or self._read(lambda database: database.load(uid)):
            return record
        raise SaveError(f"There is no saved game {quoted(uid)}.")

    def close(self) -> None:
        """Saves what is pending, but waits no longer than CLOSE_S for a card that hangs."""
        with self._news:
            self._closing = True
            self._news.notify()
        self._writer.join(CLOSE_S)

    def _open(self) -> RestoredState:
        restored = RestoredState()
        try:
            restored = self._vault.write(_restore)
        except InUseError:
            raise
        except Exception as cause:
            self._fail(cause)
            with suppress(Exception):
                restored = self._read(_restore)
        return replace(restored, problem=self.problem)

    def _read(self, ask: Callable[[Database], Answer]) -> Answer:
        with explaining(f"{self._vault.path} can't be read"):
            return self._vault.read(ask, self._ask_for_check)

    def _ask_for_check(self, _: DamagedError) -> None:
        with self._news:
            self._due = self._suspect = True
            self._news.notify()

    def _write_on(self) -> None:
        closing, told = False, (0, self.problem, self._vault.rescues)
        while not closing:
            with self._news:
                retry_s = RETRY_S if self._failure else None
                self._news.wait_for(lambda: self._due or self._closing, retry_s)
                suspect, closing = self._suspect, self._closing
                wanted, games = self._wanted, dict(self._unsaved)
                self._due = self._suspect = False
            if suspect or self._failure or wanted != self._saved or games or self._vault.disturbed:
                self._save(wanted, games, suspect)
            outcome = wanted.ticket, self.problem, self._vault.rescues
            if outcome != told:
                told = outcome
                self._tell(wanted.ticket, not self._failure)
        self._vault.close()

    def _save(self, wanted: _Wanted, games: dict[str, Record], suspect: bool) -> None:
        began, slow_s = time.monotonic(), 0.0

        def change(database: Database) -> None:
            nonlocal slow_s
            changes_before = database.connection.total_changes
            # A commit that failed may be there to read, and yet not on the disk.
            wanted.store(database, games, even_if_same=self._failure is not None)
            if self._commit_delay_s and database.connection.total_changes != changes_before:
                # A simulated slow card: half its time before the commit, and the rest after.
                slow_s = self._commit_delay_s
                time.sleep(slow_s / 2)

        try:
            self._vault.write(change, suspect=suspect)
        except Exception as cause:
            self._fail(cause)
            return
        if slow_s:
            time.sleep(max(began + slow_s - time.monotonic(), 0))
        if self._failure:
            log.info("Games are being saved again.")
        self._failure, self._saved = None, wanted
        with self._news:
            self._unsaved = {
                uid: record for uid, record in self._unsaved.items() if games.get(uid) is not record
            }

    def _fail(self, cause: Exception) -> None:
        failure = SaveProblem.NEWER if isinstance(cause, NewerError) else SaveProblem.UNWRITABLE
        if failure is not self._failure:
            log.error("Games are not being saved in %s: %s", self._vault.path.parent, cause)
        self._failure = failure

    def _tell(self, ticket: int, saved: bool) -> None:
        try:
            self._on_saved(ticket, saved)
        except BaseException:
            log.exception("The table could not be told of a save.")


def _restore(database: Database) -> RestoredState:
    table = database.table()
    return RestoredState(database.last_game(), table.at_table, table.settings)
