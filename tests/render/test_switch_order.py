import pytest

from sobory_pi.config import LedsConfig, PicoConfig
from sobory_pi.editions import load_edition
from sobory_pi.errors import ConfigError
from sobory_pi.game.board import Board
from sobory_pi.render.strip_order import strip_order
from sobory_pi.render.switch_order import switch_order

STANDARD = load_edition(None, None).board
SMALL = Board(["-G-", "P.-", "...", "-R-"])
SMALL_MAP = ("red-arch", "-", "green-arch", "a2", "b2", "c1", "b1", "a1")


def order(board=STANDARD, **keys):
    return switch_order(board, PicoConfig(sensors=True, **keys))


def test_the_matrix_lies_as_the_board_does_and_ends_with_two_switches_for_each_arch():
    cells = [f"{column}{row}" for row in range(1, 9) for column in "abcdefgh"]
    arches = [f"{colour}-arch" for colour in ("red", "blue", "green", "yellow") for _ in "12"]
    assert order() == (*cells, *arches)


def test_a_table_without_sensors_has_no_switches():
    assert switch_order(STANDARD, PicoConfig()) == ()


def test_a_smaller_board_fits_the_same_wiring():
    for small, standard in zip(order(SMALL), order(), strict=True):
        assert small == (standard if standard in SMALL.places else None)


def test_an_ignored_cell_has_no_switch():
    assert set(order()) - set(order(ignore=("c3", "red-arch"))) == {"c3", "red-arch"}


def test_a_map_gives_any_wiring_and_may_leave_out_what_is_ignored():
    wired = order(SMALL, rows=(0, 1, 2), columns=(3, 4, 5), map=SMALL_MAP[:-1], ignore=("a1",))
    assert wired == ("red-arch", None, "green-arch", "a2", "b2", "c1", "b1", None, None)


@pytest.mark.parametrize(
    ("board", "keys", "words"),
    [
        (STANDARD, {"rows": tuple(range(10, 18))}, "8 × 8 switches .* has 8 × 8"),
        (SMALL, {"columns": (2, 3)}, "2 × 3 switches .* has 9 × 2"),
        (STANDARD, {"ignore": ("red-arc",)}, '"pico.ignore" has "red-arc".* mean "red-arch"'),
        (SMALL, {"map": (*SMALL_MAP, "h8")}, '"pico.map" has "h8"'),
        (SMALL, {"map": SMALL_MAP[1:]}, "no switch for red-arch"),
        (SMALL, {"map": SMALL_MAP, "rows": (0,), "columns": (1, 2)}, "8 entries, .* reads only 2"),
    ],
)
def test_a_matrix_that_does_not_fit_the_board_is_named(board, keys, words):
    with pytest.raises(ConfigError, match=words):
        order(board, **keys)


def test_a_strip_too_long_for_the_pico_is_named():
    assert len(strip_order(STANDARD, LedsConfig(driver="pico", skip_first=228))) == 300
    with pytest.raises(ConfigError, match='301 LEDs, and "pico" can drive 300'):
        strip_order(STANDARD, LedsConfig(driver="pico", skip_first=229))
