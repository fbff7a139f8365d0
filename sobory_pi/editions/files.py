"""Every form of file. One is read by what it holds, and its `name` is only for the messages."""

import re
from enum import Enum, auto

from sobory_pi.editions.board_file import parse_board, write_board
from sobory_pi.editions.csv_file import has_header, read_csv, write_csv
from sobory_pi.editions.edition_file import read_edition, write_edition
from sobory_pi.errors import FileError, quoted
from sobory_pi.game.board import Board
from sobory_pi.game.cards import Deck
from sobory_pi.game.record import Edition
from sobory_pi.parsing import decode, refuse_large

_ZIP = b"PK\3\4"
_SAVE_AS_XLSX = 'Open it, and use "Save as" to make an .xlsx or CSV file.'
_NOT_A_SHEET = "Type the cards into a spreadsheet, and save that as .xlsx or CSV."
_FOREIGN = {
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls), or has a password. "
    'Open it, and use "Save as" to make an .xlsx file with no password.',
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|html|!doctype|table)": f"a web page or XML. {_SAVE_AS_XLSX}",
    rb"%PDF": f"a PDF. {_NOT_A_SHEET}",
    rb"\x89PNG|\xff\xd8\xff": f"a picture. {_NOT_A_SHEET}",
    rb"\{\\rtf": "rich text (.rtf). Save it as plain text.",
}
_JSON = re.compile(r'(?:\s*//.*\n){0,9}\s*\{\s*(["}]|\Z)')
_MAP = re.compile(r"""(?im)^[^\w#\n]*m[aа][pр][^\w\n]{0,9}=|=[^\w\n]{0,9}["“”']{3}[^\S\n]*$""")
_SETTING = re.compile(r"(?m)^[^\S\n]*(\[[\w .]+\]|[\w.-]+[^\S\n]*=)")


class FileKind(Enum):
    DECK = auto()
    BOARD = auto()
    EDITION = auto()
    CONFIGURATION = auto()


def read_any(data: bytes, name: str) -> Deck | Board | Edition:
    kind = kind_of(data, name)
    if kind is FileKind.EDITION:
        return read_edition(data, name)
    if kind is FileKind.CONFIGURATION:
        raise FileError(
            f"{name} looks like a configuration. A deck has a header with "
            '"count" and "effect", and a board has a "map".'
        )
    return read_board(data, name) if kind is FileKind.BOARD else read_deck(data, name)


def read_deck(data: bytes, name: str) -> Deck:
    """From CSV, .xlsx or a whole edition."""
    kind = kind_of(data, name)
    if kind is FileKind.EDITION:
        return read_edition(data, name).deck
    if kind is FileKind.BOARD:
        raise FileError(f"{name} is a board, not a deck. A deck is an .xlsx or CSV file.")
    if not data.startswith(_ZIP):
        return read_csv(data, name)
    from sobory_pi.editions.xlsx_file import read_xlsx  # It takes a Pi Zero seconds to import.

    return read_xlsx(data, name)


def read_board(data: bytes, name: str) -> Board:
    """From TOML or a whole edition."""
    kind = kind_of(data, name)
    if kind is FileKind.EDITION:
        return read_edition(data, name).board
    if kind is FileKind.DECK:
        raise FileError(f'{name} is a spreadsheet, not a board. A board is text with a "map".')
    return parse_board(decode(data, name, FileError), name)


def write_as(suffix: str, edition: Edition) -> bytes:
    """The whole edition, its deck or its board, as the suffix of a file's name asks."""
    match suffix.lower():
        case ".json":
            return write_edition(edition)
        case ".toml":
            return write_board(edition.board)
        case ".csv":
            return write_csv(edition.deck)
        case ".xlsx":
            from sobory_pi.editions.xlsx_file import write_xlsx

            return write_xlsx(edition.deck)
    raise FileError(
        f"A file whose name ends in {quoted(suffix)} can't be written. Use .xlsx or .csv for the "
        "deck, .toml for the board, or .json for both."
    )


def kind_of(data: bytes, name: str) -> FileKind | None:
    """None for text that gives no sign, such as an empty file."""
    refuse_large(data, name, FileError)
    for signature, what in _FOREIGN.items():
        if re.match(signature, data):
            raise FileError(f"{name} is {what}")
    if data.startswith(_ZIP):
        return FileKind.DECK
    text = decode(data, name, FileError)
    if _JSON.match(text):
        return FileKind.EDITION
    if has_header(text):
        return FileKind.DECK
    if _MAP.search(re.split(r"(?m)^[ \t]*\[", text, maxsplit=1)[0]):
        return FileKind.BOARD
    return FileKind.CONFIGURATION if _SETTING.search(text.removeprefix("sep=")) else None
