"""What a row of the database holds: one gzipped JSON object.

SQLite has no checksums, but gzip has. An entry also says all about itself, so it can be picked
out of a file that SQLite no longer opens. And a whole game fits in one page, the least that a
commit can write.
"""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from sobory_pi.editions.edition_file import EditionData
from sobory_pi.game.things import Colour
from sobory_pi.saves.errors import DamagedError
from sobory_pi.saves.format import FORMAT, GameData, refuse_newer

_GZIP = 16 + zlib.MAX_WBITS
_GZIP_START = re.compile(b"\x1f\x8b\x08\x00")
_LONGEST_UNBROKEN = 65_536
"""No page is larger."""


class EditionEntry(Struct, tag="edition"):
    edition: EditionData

    @property
    def digest(self) -> str:
        return sha256(_json(self.edition)).hexdigest()[:32]


class GameEntry(Struct, tag="game"):
    number: int
    revision: int
    """Rises with each write, so that a rescue knows the last of several copies."""
    edition: str
    """Its digest."""
    game: GameData
    scores: dict[Colour, int]
    winners: tuple[Colour, ...]


class TableEntry(Struct, tag="table"):
    revision: int = 0
    last_game: str | None = None
    at_table: bool = False
    settings: dict[str, Any] = {}


Entry = EditionEntry | GameEntry | TableEntry
Kind = TypeVar("Kind", EditionEntry, GameEntry, TableEntry)


def pack(entry: Entry) -> bytes:
    return zlib.compress(_json({"format": FORMAT, **msgspec.to_builtins(entry)}), wbits=_GZIP)


def unpack(packed: object, kind: type[Kind]) -> Kind:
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
