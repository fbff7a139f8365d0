"""The tables of the database, and every query."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Self

from msgspec.structs import replace

from sobory_pi.editions.edition_file import EditionData
from sobory_pi.errors import EditionError, RulesError
from sobory_pi.game.match import Match
from sobory_pi.game.record import PlayMode, Record
from sobory_pi.game.things import Colour
from sobory_pi.saves.entries import EditionEntry, Entry, GameEntry, TableEntry, pack, unpack
from sobory_pi.saves.errors import DamagedError, recognising_damage
from sobory_pi.saves.format import FORMAT, GameData, refuse_newer, replay

_SCHEMA = (
    "CREATE TABLE the_table (one INTEGER PRIMARY KEY, entry BLOB NOT NULL)",
    "CREATE TABLE editions (digest TEXT PRIMARY KEY, entry BLOB NOT NULL)",
    "CREATE TABLE games (number INTEGER PRIMARY KEY, uid TEXT UNIQUE, entry BLOB NOT NULL)",
)
TABLES = ("the_table", "editions", "games")


@dataclass(frozen=True)
class Summary:
    uid: str
    number: int
    """Counts games from 1, in the order that they were started or imported."""
    way: PlayMode
    order: tuple[Colour, ...]
    names: Mapping[Colour, str]
    finished: bool
    actions: int
    winners: tuple[Colour, ...]
    scores: Mapping[Colour, int]
    """Like `winners`, empty unless the table kept the books of a game that is over."""
    bots: Mapping[Colour, str] = field(default_factory=dict)


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    @classmethod
    def in_memory(cls) -> Self:
        database = cls(sqlite3.connect(":memory:", isolation_level=None))
        for statement in (f"PRAGMA user_version = {FORMAT}", *_SCHEMA):
            database.connection.execute(statement)
        database.put(TableEntry())
        return database

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with recognising_damage(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    def check_format(self, name: str) -> None:
        version = self._value("PRAGMA user_version")
        refuse_newer(version, name)
        schema = {sql for (sql,) in self.connection.execute("SELECT sql FROM sqlite_master")}
        if version != FORMAT or not schema.issuperset(_SCHEMA):
            raise DamagedError("it is no database of games")

    def check_everything(self) -> None:
        """Reads every page, so it is only for when there is a reason to suspect damage."""
        self.connection.execute("PRAGMA shrink_memory")  # The disk's pages, not the cache's.
        if self._value("PRAGMA integrity_check(1)") != "ok":
            raise DamagedError("it fails SQLite's integrity check")
        self.table()
        for digest in {entry.edition for entry in self._newest(-1)}:
            self._edition(digest)

    def table(self) -> TableEntry:
        return unpack(self._value("SELECT entry FROM the_table"), TableEntry)

    def last_game(self) -> Record | None:
        if (uid := self.table().last_game) is None:
            return None
        if (record := self.load(uid)) is None:
            raise DamagedError("the last game is missing")
        try:
            replay(record)
        except RulesError as cause:
            raise DamagedError(f"the last game can't be replayed: {cause}") from None
        return record

    def load(self, uid: str) -> Record | None:
        if (entry := self._game(uid)) is None:
            if self._value("SELECT 1 FROM games NOT INDEXED WHERE uid = ?", uid):
                raise DamagedError("the index of games is wrong")
            return None
        try:
            return entry.game.record(self._edition(entry.edition).edition.edition("its edition"))
        except EditionError as cause:
            raise DamagedError(f"a game can't be played with {cause}") from None

    def games(self, limit: int = -1) -> list[Summary]:
        return [_summary(entry) for entry in self._newest(limit)]

    def uids(self) -> set[str]:
        return {uid for (uid,) in self.connection.execute("SELECT uid FROM games")}

    def store_game(self, record: Record, *, even_if_same: bool = False) -> int:
        """Returns the game's number."""
        game, edition = GameData.of(record), EditionEntry(EditionData.of(record.setup.edition))
        digest = edition.digest
        if old := self._game(record.uid):
            number, revision = old.number, old.revision + 1
            if (old.game, old.edition) == (game, digest) and not even_if_same:
                return number
        else:
            number, revision = (self._value("SELECT max(number) FROM games") or 0) + 1, 0
        if self._value("SELECT 1 FROM editions WHERE digest = ?", digest):
            self._edition(digest)  # The game would be lost with a damaged one.
        else:
            self.put(edition)
        self.put(GameEntry(number, revision, digest, game, *_result(record)))
        return number

    def store_table(self, *, even_if_same: bool = False, **changes: Any) -> None:
        old = self.table()
        if replace(old, **changes) != old or even_if_same:
            self.put(replace(old, revision=old.revision + 1, **changes))

    def put(self, entry: Entry) -> None:
        run = self.connection.execute
        match entry:
            case TableEntry():
                run("REPLACE INTO the_table VALUES (1, ?)", [pack(entry)])
            case EditionEntry():
                run("INSERT INTO editions VALUES (?, ?)", [entry.digest, pack(entry)])
            case GameEntry():
                # Unlike REPLACE, this leaves the index's page unwritten.
                run(
                    "INSERT INTO games VALUES (?, ?, ?) "
                    "ON CONFLICT (number) DO UPDATE SET entry = excluded.entry",
                    [entry.number, entry.game.uid, pack(entry)],
                )

    def _game(self, uid: str) -> GameEntry | None:
        row = self.connection.execute("SELECT number, entry FROM games WHERE uid = ?", [uid])
        for number, packed in row.fetchall():
            entry = unpack(packed, GameEntry)
            if (entry.number, entry.game.uid) != (number, uid):
                raise DamagedError("the index of games is wrong")
            return entry
        return None

    def _newest(self, limit: int) -> Iterator[GameEntry]:
        query = "SELECT entry FROM games ORDER BY number DESC LIMIT ?"
        return (unpack(packed, GameEntry) for (packed,) in self.connection.execute(query, [limit]))

    def _edition(self, digest: str) -> EditionEntry:
        packed = self._value("SELECT entry FROM editions WHERE digest = ?", digest)
        entry = unpack(packed, EditionEntry)
        if entry.digest != digest:
            raise DamagedError("the index of editions is wrong")
        return entry

    def _value(self, query: str, *values: object) -> Any:
        rows = self.connection.execute(query, values).fetchall()
        return rows[0][0] if rows else None


def _result(record: Record) -> tuple[dict[Colour, int], tuple[Colour, ...]]:
    """Worked out once, so that a list of games replays none."""
    with suppress(RulesError):
        if record.finished and isinstance(match := replay(record), Match):
            scores = {player.colour: player.score for player in match.game.players}
            return scores, tuple(match.game.winners)
    return {}, ()


def _summary(entry: GameEntry) -> Summary:
    game = entry.game
    return Summary(
        game.uid,
        entry.number,
        game.way,
        game.order,
        game.names,
        game.finished,
        len(game.history),
        entry.winners,
        entry.scores,
        game.bots,
    )
