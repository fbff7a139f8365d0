"""The database of games: its schema, what a row holds, and every query.

A row holds an entry, which is one gzipped JSON object. SQLite has no checksums, but gzip has. An
entry also says all about itself, so it can be picked out of a file that SQLite no longer opens.
And a whole game fits in one page, the least that a commit can write.
"""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Self, TypeVar, assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sobory_pi.editions.edition_file import EditionData
from sobory_pi.errors import EditionError, RulesError
from sobory_pi.game.match import Match
from sobory_pi.game.record import PlayMode, Record
from sobory_pi.game.things import Colour
from sobory_pi.saves.errors import DamagedError, recognising_damage
from sobory_pi.saves.format import FORMAT, READABLE_FORMATS, GameData, refuse_newer, replay

_SCHEMA = (
    "CREATE TABLE the_table (one INTEGER PRIMARY KEY, entry BLOB NOT NULL)",
    "CREATE TABLE editions (digest TEXT PRIMARY KEY, entry BLOB NOT NULL)",
    "CREATE TABLE games (number INTEGER PRIMARY KEY, uid TEXT UNIQUE, entry BLOB NOT NULL)",
)
SQL_TABLES = ("the_table", "editions", "games")
_GZIP = 16 + zlib.MAX_WBITS
_GZIP_START = re.compile(b"\x1f\x8b\x08\x00")
_LONGEST_UNBROKEN = 65_536
"""No page is larger."""


class EditionEntry(Struct, tag="edition"):
    """A stored edition, which its games refer to by digest."""

    edition: EditionData

    @property
    def digest(self) -> str:
        return sha256(_json(self.edition)).hexdigest()[:32]


class GameEntry(Struct, tag="game"):
    """A stored game, with its final score if it is over."""

    number: int
    revision: int
    """Rises with each write, so that a rescue knows the last of several copies."""
    edition: str
    """The digest of the game's edition."""
    game: GameData
    scores: dict[Colour, int]
    winners: tuple[Colour, ...]


class TableEntry(Struct, tag="table"):
    """The table's stored settings, and which game it played last."""

    revision: int = 0
    last_game: str | None = None
    at_table: bool = False
    settings: dict[str, Any] = {}


Entry = EditionEntry | GameEntry | TableEntry
EntryT = TypeVar("EntryT", EditionEntry, GameEntry, TableEntry)


def pack(entry: Entry) -> bytes:
    return zlib.compress(_json({"format": FORMAT, **msgspec.to_builtins(entry)}), wbits=_GZIP)


def unpack(packed: object, kind: type[EntryT]) -> EntryT:
    if isinstance(packed, bytes) and isinstance(entry := _unpack(packed), kind):
        return entry
    raise DamagedError("a row holds something else than it should")


def entries_in(data: bytes, *, whole: bool = False) -> Iterator[Entry]:
    """Every entry that lies in one piece anywhere in these bytes: a file's, or a `whole` row's."""
    longest = len(data) if whole else _LONGEST_UNBROKEN
    for found in _GZIP_START.finditer(data):
        with suppress(DamagedError):
            yield _unpack(data[found.start() : found.start() + longest])


def _unpack(packed: bytes) -> Entry:
    try:
        fields = json.loads(zlib.decompress(packed, _GZIP))
        refuse_newer(fields["format"], "The database of games")
        entry: Entry = msgspec.convert(fields, Entry)
    except (zlib.error, ValueError, LookupError, TypeError, msgspec.ValidationError) as cause:
        raise DamagedError(f"a row can't be read: {cause}") from None
    return entry


def _json(data: object) -> bytes:
    return json.dumps(msgspec.to_builtins(data), separators=(",", ":")).encode()


@dataclass(frozen=True)
class GameSummary:
    """What a list of games shows of each."""

    uid: str
    number: int
    """Counts games from 1, in the order that they were started or imported."""
    mode: PlayMode
    order: tuple[Colour, ...]
    names: Mapping[Colour, str]
    finished: bool
    actions: int
    winners: tuple[Colour, ...]
    scores: Mapping[Colour, int]
    """Like `winners`, empty unless the table kept the books of a game that is over."""
    bots: Mapping[Colour, str] = field(default_factory=dict)


class Database:
    """The queries on one open SQLite database of games."""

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
        if version not in READABLE_FORMATS or not schema.issuperset(_SCHEMA):
            raise DamagedError("it is no database of games")

    def check_everything(self) -> None:
        """Raises DamagedError for any damage. It reads every page, so it is slow."""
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

    def games(self, limit: int = -1) -> list[GameSummary]:
        return [_summary(entry) for entry in self._newest(limit)]

    def uids(self) -> set[str]:
        return {uid for (uid,) in self.connection.execute("SELECT uid FROM games")}

    def store_game(self, record: Record, *, even_if_same: bool = False) -> int:
        """Adds or updates a game, and returns its number."""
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
        self.put(GameEntry(number, revision, digest, game, *_final_score(record)))
        return number

    def store_table(self, *, even_if_same: bool = False, **changes: Any) -> None:
        old = self.table()
        if replace(old, **changes) != old or even_if_same:
            self.put(replace(old, revision=old.revision + 1, **changes))

    def put(self, entry: Entry) -> None:
        run = self.connection.execute
        if self._value("PRAGMA user_version") < FORMAT:
            # From this commit on, an earlier release asks for an upgrade.
            run(f"PRAGMA user_version = {FORMAT}")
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
            case _:
                assert_never(entry)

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


def _final_score(record: Record) -> tuple[dict[Colour, int], tuple[Colour, ...]]:
    """The scores and winners, which are stored so that a list of games replays none."""
    with suppress(RulesError):
        if record.finished and isinstance(match := replay(record), Match):
            scores = {player.colour: player.score for player in match.game.players}
            return scores, tuple(match.game.winners)
    return {}, ()


def _summary(entry: GameEntry) -> GameSummary:
    game = entry.game
    return GameSummary(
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
