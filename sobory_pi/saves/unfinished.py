"""Lists every unfinished game in a database, and keeps their histories packed."""

from contextlib import suppress
from functools import partial
from hashlib import sha256

from sobory_pi.errors import EditionError, RulesError
from sobory_pi.game.progress import progress_after
from sobory_pi.game.record import Edition, UnfinishedGame
from sobory_pi.saves.database import Database
from sobory_pi.saves.entries import GameEntry, unpack


class UnfinishedGames:
    """Reads the list. The lobby asks often, so a row is unpacked again only if it has changed."""

    def __init__(self) -> None:
        self._by_digest: dict[bytes, UnfinishedGame | None] = {}
        self._editions: dict[str, Edition] = {}

    def read(self, database: Database) -> tuple[UnfinishedGame, ...]:
        """Returns the games that have begun and can be played on, newest first."""
        known, found = self._by_digest, {}
        for packed in database.packed_games():
            digest = sha256(packed or b"").digest()
            found[digest] = known[digest] if digest in known else self._unfinished(database, packed)
        self._by_digest = found
        return tuple(filter(None, found.values()))

    def _unfinished(self, database: Database, packed: bytes) -> UnfinishedGame | None:
        entry = unpack(packed, GameEntry)
        game, turn = entry.game, entry.turn
        if game.finished or not game.history:
            return None
        with suppress(EditionError, RulesError):
            if entry.edition not in self._editions:
                self._editions[entry.edition] = database.edition(entry.edition)
            setup, history = game.setup(self._editions[entry.edition]), partial(_history, packed)
            turn = turn or progress_after(setup, game.history).turn
            return UnfinishedGame(game.uid, setup, game.names, game.bots, turn, history)
        return None


def _history(packed: bytes) -> tuple[str, ...]:
    return unpack(packed, GameEntry).game.history
