"""What is wrong with a painted board, and on which squares."""

from collections.abc import Sequence

from sobory_pi.editions.map_text import read_drawing
from sobory_pi.editions.playable import make_board
from sobory_pi.editions.problems import Problem
from sobory_pi.editor.draft import Fault
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.game.board import Board, Square


def review_board(
    painted: Sequence[str], speech: EditorTranslator
) -> tuple[Board | None, list[Fault]]:
    rows, slips = read_drawing(painted)
    board, problems = (None, slips) if slips else make_board(rows, as_meant=True)
    marked: dict[str, list[Square]] = {}
    for problem in problems:
        marked.setdefault(speech.reword(problem), []).extend(_squares(board, problem))
    faults = [Fault("board", text, squares) for text, squares in marked.items()]
    return None if faults else board, faults


def _squares(board: Board | None, problem: Problem) -> list[Square]:
    """A problem points at one square of the painting, and the board has lost its margins."""
    if not (board and problem.row and isinstance(problem.column, int)):
        return []
    cell = problem.text
    first_x, first_y = board.squares[cell][0]
    left, top = problem.column - 1 - first_x, problem.row - 1 - first_y
    joined = board.reachable(board.city[:1])
    cells = {cell} if cell in joined or not joined else board.reachable([cell]) - joined
    return sorted((x + left, y + top) for each in cells for x, y in board.squares[each])
