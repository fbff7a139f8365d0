"""The saved games as a person at the command line sees them, whether or not a table is running."""

import logging
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sobory_pi.errors import SaveError, quoted
from sobory_pi.game.record import Record
from sobory_pi.saves.connection import Connection
from sobory_pi.saves.database import Database, Summary
from sobory_pi.saves.directory import refuse_non_directory
from sobory_pi.saves.errors import DamagedError, explaining
from sobory_pi.saves.files import Answer
from sobory_pi.saves.format import replay

log = logging.getLogger(__name__)


class GameStore:
    def __init__(self, directory: Path) -> None:
        refuse_non_directory(directory)
        self.directory = directory
        self._vault = Connection(directory)

    def games(self) -> tuple[list[Summary], str | None]:
        """Newest first, and the uid of the game on the table."""

        def ask(database: Database) -> tuple[list[Summary], str | None]:
            table = database.table()
            return database.games(), table.last_game if table.at_table else None

        return self._read(ask)

    def find(self, game: str) -> tuple[int, Record]:
        """By its number or its uid."""

        def ask(database: Database) -> tuple[int, Record]:
            games = database.games()
            found = [summary for summary in games if str(summary.number) == game]
            found += [summary for summary in games if summary.uid == game]
            if found and (record := database.load(found[0].uid)):
                return found[0].number, record
            raise SaveError(
                f"There is no game {quoted(game)} in {self.directory}. "
                'Use a number from "sobory games list".'
            )

        return self._read(ask)

    def add(self, record: Record) -> tuple[int, bool]:
        """Returns its number, and whether it is new here. The table's own game stays as it is."""

        def change(database: Database) -> tuple[int, bool]:
            stored = database.load(record.uid)
            if stored and stored != record:
                raise SaveError(
                    f"{self.directory} has a different game with the uid {quoted(record.uid)}, "
                    'perhaps this one at another stage. To keep both, change "uid" in the file.'
                )
            return database.store_game(stored or record), not stored

        with explaining(f"The game can't be saved in {self.directory}"), closing(self._vault):
            return self._vault.write_as_guest(change)

    def put_on_table(self, record: Record) -> None:
        """Refused beside a running table, whose next move would put its own game back."""
        replay(record)
        with explaining(f"{self._vault.path} can't be changed"), closing(self._vault):
            self._vault.write(
                lambda database: database.store_table(last_game=record.uid, at_table=True)
            )

    def _read(self, ask: Callable[[Database], Answer]) -> Answer:
        with explaining(f"{self._vault.path} can't be read"):
            return self._vault.read(ask, self._warn)

    def _warn(self, damage: DamagedError) -> None:
        log.warning("%s is damaged (%s). This is what can still be read.", self._vault.path, damage)
