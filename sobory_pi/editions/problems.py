"""What is wrong with a board or a deck: as one message for people, and as data for the editor."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from sobory_pi.errors import FileError, Problem
from sobory_pi.game.board import Board
from sobory_pi.game.cards import Deck

_MOST_SHOWN = 100


def refuse(name: str, problems: Sequence[Problem]) -> NoReturn:
    lines = [f"{name}{_place(problem)}: {problem}" for problem in problems[:_MOST_SHOWN]]
    if len(problems) > _MOST_SHOWN:
        lines.append(f"{name} has {len(problems) - _MOST_SHOWN:,} more problems.")
    raise FileError("\n".join(lines), problems)


def both(board: Callable[[], Board], deck: Callable[[], Deck]) -> tuple[Board, Deck]:
    """A bad board doesn't hide what is wrong with the deck."""
    try:
        first = board()
    except FileError as error:
        try:
            deck()
        except FileError as other:
            raise FileError(f"{error}\n{other}", error.problems + other.problems) from None
        raise
    return first, deck()


def _place(problem: Problem) -> str:
    # A map's rows are not the file's lines, so its problems say themselves where they are.
    return f", row {problem.row}" if problem.row and problem.part == "deck" else ""
