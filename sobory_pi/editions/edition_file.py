"""A whole edition in one JSON file: the same on the shelf and when it is exported."""

import json
from collections.abc import Mapping
from typing import Self

import msgspec
from msgspec import Struct

from sobory_pi.editions.board_file import format_map, parse_map
from sobory_pi.editions.deck_rows import format_rows, parse_rows
from sobory_pi.editions.problems import both
from sobory_pi.errors import FileError, quoted
from sobory_pi.game.record import Edition
from sobory_pi.parsing import convert, decode, parse_json
from sobory_pi.parsing.letters import tidy

FORMAT = 1
"""Every later release must open the samples in tests/editions/samples."""
LONGEST_NAME = 40


class NewerEditionError(FileError):
    """A later release wrote this."""


class EditionData(Struct):
    """An edition as plain data. Saved games hold it too."""

    name: str
    board: list[str]
    deck: list[Mapping[str, str | int]]

    @classmethod
    def of(cls, edition: Edition) -> Self:
        return cls(edition.name, format_map(edition.board), [*format_rows(edition.deck)])

    def edition(self, place: str) -> Edition:
        rows = ({column: str(cell) for column, cell in row.items()} for row in self.deck)
        board, deck = both(
            lambda: parse_map(self.board, f"{place}: its board"),
            lambda: parse_rows(enumerate(rows, 1), f"{place}: its deck"),
        )
        return Edition(board, deck, name=self.name)


def read_edition(data: bytes, name: str) -> Edition:
    """`name` is the file's, for the messages."""
    fields = parse_json(decode(data, name, FileError), name, FileError)
    version = fields.pop("format", None)
    if isinstance(version, int) and version > FORMAT:
        raise NewerEditionError(too_new(name, version, FORMAT))
    if "game" in fields:
        raise FileError(f'{name} is a saved game. Add it with "sobory games import".')
    if version != FORMAT:
        raise FileError(
            f'{name} is no edition: its "format" must be the number {FORMAT}. '
            'Make one with "sobory editions export".'
        )
    written = convert(fields, EditionData, name, FileError)
    if written.name:
        written.name = tidy_name(written.name, f"{name}: ")
    return written.edition(name)


def write_edition(edition: Edition) -> bytes:
    fields = {"format": FORMAT, **msgspec.to_builtins(EditionData.of(edition))}
    return (json.dumps(fields, ensure_ascii=False, indent=2) + "\n").encode()


def too_new(name: str, version: int, newest: int) -> str:
    return (
        f"{name} is from a newer release of Sobory Pi: it has format {version}, and this "
        f"release reads up to {newest}. It was left as it is. Upgrade Sobory Pi to use it."
    )


def tidy_name(name: str, place: str = "") -> str:
    """An edition's name as it is kept."""
    name = tidy(name)
    if not name:
        raise FileError(f'{place}An edition needs a name. Try "Our box".')
    if len(name) > LONGEST_NAME:
        raise FileError(
            f"{place}The name {quoted(name)} is longer than {LONGEST_NAME} letters. Shorten it."
        )
    # A joiner holds the parts of an emoji together.
    if not name.replace("\u200d", "").isprintable() or not name.strip("\u200d "):
        raise FileError(
            f"{place}The name {quoted(name)} holds an invisible character. Type it again."
        )
    return name
