import pytest
from hypothesis import given

from sobory_pi.editions.board_file import format_map, parse_board, parse_map
from sobory_pi.editions.files import read_board
from sobory_pi.errors import FileError
from tests.editions.problems import cure_of
from tests.game.generated import boards
from tests.game.setups import STANDARD, board_of

NOWHERE = (None, None, "")
STRIP = "R . P E F A G"


def test_the_standard_board_is_eight_by_eight_around_a_city_of_four():
    board = STANDARD.board
    assert len(board.land) == 60
    city = {cell: board.places[cell] for cell in board.city}
    assert city == {"d4": "prince", "e4": "fair", "d5": "artel", "e5": "bishop"}
    assert board.neighbours["blue-arch"] == ("a5", "a4")


@pytest.mark.parametrize(
    "drawing",
    [
        "R.PEFAG",
        "\n\t R  .\u00a0P E F A G \n\n",
        "- - - - - - - - -\n- R . P E F A G -\n- - - - - - - - -",
        "– R . P E F A G —",
        "r . p e f a g",
        "Ｒ · P E F A G",
    ],
)
def test_spacing_and_empty_margins_mean_nothing(drawing):
    assert board_of(drawing) == board_of(STRIP)


@pytest.mark.parametrize(
    ("drawing", "cell", "neighbours"),
    [
        pytest.param("R P . E . F . A G", "d1", {"c1", "e1"}, id="a city in pieces"),
        pytest.param("R . c P E F F A G", "f1", {"e1", "g1"}, id="a street and two fairs"),
        pytest.param("R G B -\n. . . P\nE F A -", "green-arch", {"red-arch", "blue-arch", "b2"}),
        pytest.param("R R - -\nR . P E\nG . F A", "red-arch", {"a2", "green-arch"}, id="bent arch"),
        pytest.param(". . . P\n. R . E\n. G F A", "red-arch", {"b3", "a2", "c2", "green-arch"}),
        pytest.param("R . . P\n- . - E\nG . F A", "a2", {"a1", "a3"}, id="a hole"),
        pytest.param("R" + "." * 22 + "PEFAG", "z1", {"y1", "green-arch"}, id="widest"),
    ],
)
def test_a_board_may_have_any_shape(drawing, cell, neighbours):
    assert set(board_of(drawing).neighbours[cell]) == neighbours


@pytest.mark.parametrize(
    ("drawing", "complaint"),
    [
        ("", "no land"),
        ("R P E F A G", "no land"),
        ("R . E F A G", 'no prince. Mark a cell with "P"'),
        ("R . P F A G", "no bishop"),
        ("R . P E A G", "no fair"),
        ("R . P E F G", "no artel"),
        ("R . P E F A", "at least two colours"),
        ("R . P E F A Q G", 'row 1 of the map has "Q" .* in place 7'),
        ("\u0420 . P E F A G B", 'Cyrillic "\u0420" in place 1, .* Latin "P" or "R"'),
        ("." * 65, "65 × 1 symbols. The most is 64 × 64"),
        ("R . P E Є F A G", r'U\+0404.*Did you mean "E"'),
        (f"{STRIP}\n. .", "row 2 of the map has 2 symbols, but row 1 has 7"),
        ("R . P E F A G\n- - - R - - -", "red arch is drawn in pieces"),
        ("R . P E F A G - .", "no path leads from the city at b1 to h1"),
        (". R . P E F A G", "to a1"),
        ("R . P E - F A G", "to e1, f1, green-arch"),
        ("B R . P E F A G", "to blue-arch"),
        ("R" + "." * 23 + "PEFAG", "27 × 1 cells. The most is 26 × 26"),
        ("\n".join("R" + "." * 23 + "PEFAG"), "1 × 27 cells"),
        ("R" * 27 + ".PEFAG", "33 × 1 cells. The most is 32 × 32"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused_with_the_cause(drawing, complaint):
    with pytest.raises(FileError, match=f"(?m)^the test's board: .*{complaint}"):
        board_of(drawing)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", 'it needs the key "map"'),
        (f'mpa = "{STRIP}"', 'Did you mean "map"'),
        (f'map = ["{STRIP}"]', "expected text, got a list"),
        (f"map = {STRIP}", "not valid TOML.*line 1"),
        pytest.param("map = " + "[" * 5000, "not valid TOML", id="deep"),
    ],
)
def test_a_file_that_is_no_board_is_refused(text, complaint):
    with pytest.raises(FileError, match=f"^mine.toml.*{complaint}"):
        parse_board(text, "mine.toml")


def test_cyrillic_letters_are_read_as_the_latin_ones_that_they_look_like():
    latin = "B . . . P E A c c F Y"
    cyrillic = "\u0412 … \u0420 \u0415 \u0410 \u0441 \u0421 F \u0423"
    assert board_of(cyrillic) == board_of(latin)


@pytest.mark.parametrize(
    "text",
    [
        f"map = “““\n{STRIP}\n”””",
        f"map\u00a0=\u00a0«{STRIP}»",
        f"# Оленчина “дошка”, it's ours\nMap = ‘{STRIP}’",
        f'm\u0430\u0440 = "{STRIP}"',
    ],
)
def test_a_board_may_be_typed_in_a_word_processor(text):
    assert read_board(text.encode(), "mine.toml") == board_of(STRIP)


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("R , P E\n. . ? .\n. G .", [(1, 2, ","), (2, 3, "?"), (3, None, ".G."), *[NOWHERE] * 2]),
        (
            "- - - - - - - - -\n- R . P E F G - .\n- - - R - - - - -\n- . . - - - - - -",
            [NOWHERE, (2, 2, "red-arch"), (2, 9, "h3"), (4, 2, "a1")],
        ),
    ],
)
def test_every_fault_of_a_map_is_reported_at_once_with_its_position(drawing, expected):
    with pytest.raises(FileError) as error:
        board_of(drawing)
    problems = error.value.problems
    assert [(problem.row, problem.column, problem.text) for problem in problems] == expected
    assert all(cure_of(problem) and problem.part == "board" for problem in problems)


@given(boards)
def test_a_written_board_reads_back_the_same(board):
    assert parse_map(format_map(board), "saved") == board
