"""Reads and writes board and deck files, and holds the standard ones."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sobory_pi.editions.files import read_board, read_deck
from sobory_pi.editions.problems import read_both
from sobory_pi.errors import FileError
from sobory_pi.game.record import Edition
from sobory_pi.parsing import read_bytes

STANDARD = Path(__file__).parent / "standard"
_BOARD, _DECK = STANDARD / "board.toml", STANDARD / "deck.csv"

Part = TypeVar("Part")


def load_edition(board: Path | None = None, deck: Path | None = None) -> Edition:
    """Reads a board file and a deck file. One that is not given is the standard one."""
    return Edition(
        *read_both(
            lambda: _load(read_board, board or _BOARD), lambda: _load(read_deck, deck or _DECK)
        )
    )


def load_edition_or_standard(board: Path | None, deck: Path | None) -> tuple[Edition, list[str]]:
    """As `load_edition`, but a bad file gives the standard edition and a line for each problem."""
    try:
        return load_edition(board, deck), []
    except FileError as error:
        return load_edition(), str(error).split("\n")
    except Exception as error:  # Not even a bug in a reader may keep the table from starting.
        files = " or ".join(map(str, filter(None, (board, deck))))
        return load_edition(), [f"{files} can't be read: {error!r}."]


def _load(read: Callable[[bytes, str], Part], path: Path) -> Part:
    return read(read_bytes(path, FileError), str(path))
