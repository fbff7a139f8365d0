"""Reports all the problems of a board or a deck in one error."""

from collections.abc import Callable, Sequence
from typing import Literal, NoReturn

from sobory_pi.errors import FileError, FileName, Message, Problem
from sobory_pi.game.board import Board
from sobory_pi.game.cards import Deck

_MOST_SHOWN = 100


def refuse(name: FileName, part: Literal["deck", "board"], problems: Sequence[Problem]) -> NoReturn:
    """Raises a FileError with a line for each problem, up to a limit."""
    for problem in problems:
        problem.part = part
    # A map's rows are not the file's lines, so its problems say themselves where they are.
    lines = [
        Message("at.row", name=name, row=problem.row, problem=problem)
        if problem.row and part == "deck"
        else Message("at.file", name=name, problem=problem)
        for problem in problems[:_MOST_SHOWN]
    ]
    if len(problems) > _MOST_SHOWN:
        lines.append(Message("file.more_problems", name=name, count=len(problems) - _MOST_SHOWN))
    raise FileError(*lines, problems=problems)


def read_both(board: Callable[[], Board], deck: Callable[[], Deck]) -> tuple[Board, Deck]:
    """Calls both readers, so that a bad board doesn't hide what is wrong with the deck."""
    try:
        first = board()
    except FileError as error:
        try:
            deck()
        except FileError as other:
            problems = error.problems + other.problems
            raise FileError(*error.args, *other.args, problems=problems) from None
        raise
    return first, deck()
