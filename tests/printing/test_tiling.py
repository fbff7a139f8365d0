import pytest

from sobory_pi.game.board import Board
from sobory_pi.printing.board import OVERLAP, divide, tiles_of
from sobory_pi.printing.context import PrintContext
from sobory_pi.printing.measures import DEFAULT_PITCH_MM, LEAST_PITCH_MM, MOST_PITCH_MM, PAPERS
from tests.game.setups import STANDARD

RING = Board(["." * 26, *["." + "-" * 24 + "."] * 24, "." * 26])


@pytest.mark.parametrize("pitch", [LEAST_PITCH_MM, 50 / 3, DEFAULT_PITCH_MM, 43, MOST_PITCH_MM])
@pytest.mark.parametrize(
    "board", [STANDARD.board, RING, Board(["R.PEFAG"]), Board(list("R.PEFAG"))]
)
def test_the_tiles_fit_and_hold_every_cell_once_and_none_is_empty(board, pitch):
    tiles = divide(board, pitch, 180, 207)
    cells = [[square for square in tile.squares if square in board.cell_at] for tile in tiles]
    assert all(cells)
    assert sorted(square for squares in cells for square in squares) == sorted(board.cell_at)
    assert max(len(tile.columns) for tile in tiles) * pitch + OVERLAP <= 180
    assert max(len(tile.rows) for tile in tiles) * pitch + OVERLAP <= 207


@pytest.mark.parametrize("paper", PAPERS)
def test_the_standard_board_is_four_equal_tiles(paper):
    tiles = tiles_of(PrintContext(STANDARD, "en", paper, DEFAULT_PITCH_MM))
    assert [(len(tile.columns), len(tile.rows)) for tile in tiles] == [(5, 5)] * 4
