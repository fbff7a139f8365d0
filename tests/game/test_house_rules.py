import pytest

from sobory_pi.game.record import HouseRules
from sobory_pi.game.things import purse
from tests.game.setups import (
    FAIR,
    GREEN,
    RED,
    TEMPLE,
    asks,
    drawing,
    play,
    red,
    standing_on,
    turn_has_passed,
    visiting,
)

HOLD = HouseRules(river="hold")
ROLLED = HouseRules(martyrdom="rolled")
OFF_THE_RIVER = ("move a3", "move b2", "move b4", "move c3")


def on_a_holding_river(**holds):
    return standing_on("b3", tokens={"b3": "river"}, rules=HOLD, **holds)


def test_a_holding_river_ends_the_move_with_no_roll():
    assert asks(visiting("river", rules=HOLD, bread=1), "build", "build", "pass")


def test_on_a_holding_river_i_roll_after_my_rumour_and_before_moving():
    game = play(visiting("river", rules=HOLD), "stay")
    assert (game.ask, red(game).rumour) == ("die", 2)


@pytest.mark.parametrize("face", [2, 4, 6])
def test_a_holding_river_lets_me_go_any_way_on_an_even_roll(face):
    assert asks(play(on_a_holding_river(), f"die {face}"), "move", *OFF_THE_RIVER)


@pytest.mark.parametrize("face", [1, 3, 5])
def test_a_holding_river_keeps_me_on_an_odd_roll_but_i_may_build(face):
    game = play(on_a_holding_river(bread=1), f"die {face}")
    assert asks(game, "move", "stay")
    assert asks(play(game, "stay"), "build", "build", "pass")


def test_a_river_holds_me_only_once():
    assert asks(play(on_a_holding_river(), "die 1", "stay", "stay"), "move", *OFF_THE_RIVER)


def test_the_next_holding_river_needs_its_own_roll():
    game = standing_on("b3", tokens={"b3": "river", "b4": "river"}, rules=HOLD)
    assert play(game, "die 1", "stay", "stay", "move b4", "stay").ask == "die"


def test_boxed_in_on_a_holding_river_i_roll_nothing():
    tokens = {"a1": "river", "a2": "windfall", "b1": "windfall"}
    assert asks(standing_on("a1", tokens=tokens, rules=HOLD), "move", "stay")


def test_with_rolled_martyrdom_i_cannot_choose_death():
    assert asks(play(drawing("nomads", rules=ROLLED, wax=1), "die 3"), "threat", "pay wax")


def test_with_rolled_martyrdom_and_nothing_to_pay_i_lose_nothing():
    assert turn_has_passed(play(drawing("nomads", rules=ROLLED, bogatyr=1), "die 3"))


def test_with_rolled_martyrdom_a_death_roll_is_still_death():
    assert asks(play(drawing("nomads", rules=ROLLED, wax=1), "die 2"), "threat", "perish")


@pytest.mark.parametrize("fair", [FAIR, "fair"])
def test_where_wax_sells_two_bring_one_silver(fair):
    game = play(visiting(fair, rules=HouseRules(sell_wax=True), wax=3), "trade wax for silver")
    assert (red(game).wax, red(game).silver) == (1, 1)
    assert asks(game, "visit", "trade silver for bread", "trade silver for wax", "pass")


def test_rumour_can_be_made_a_ransom():
    game = play(drawing("robbers", rules=HouseRules(rumour_ransom=True), rumour=2, wax=1), "die 1")
    assert asks(game, "threat", "pay rumour", "pay wax")
    assert red(play(game, "pay rumour")).rumour == 1


def test_building_can_be_made_compulsory_and_is_still_asked():
    assert asks(visiting("chapel", rules=HouseRules(must_build=True), bread=1), "build", "build")


@pytest.mark.parametrize(("icons", "winners"), [(5, [RED]), (6, [GREEN])])
def test_buildings_can_break_a_tie_but_never_beat_a_higher_score(icons, winners):
    game = visiting("chapel", rules=HouseRules(tie_break="buildings"), **TEMPLE)
    game.player_of(GREEN).holds |= purse(icon=icons)
    assert play(game, "build").winners == winners


@pytest.mark.parametrize(
    ("goal", "built", "then"), [("walls", 2, "over"), ("walls", 1, "move"), ("temple", 2, "move")]
)
def test_the_walls_end_a_short_game(goal, built, then):
    game = visiting("chapel", rules=HouseRules(goal=goal), **TEMPLE | {"buildings": built})
    assert play(game, "build").ask == then
