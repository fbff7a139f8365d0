import pytest

from sobory_pi.game.record import HouseRules
from sobory_pi.game.state import lacks, next_building, shortfall
from sobory_pi.game.things import purse
from tests.game.setups import TEMPLE, asks, play, red, standing_on, turn_has_passed, visiting

PRICES = [
    (0, 1, {"rumour": 1, "bread": 1}),
    (1, 2, {"rumour": 2, "bread": 2, "wax": 1, "blessing": 1}),
    (2, 3, {"rumour": 3, "bread": 3}),
    (3, 3, {"rumour": 4, "bread": 4, "artel": 1}),
    (4, 3, {"rumour": 5, "bread": 5, "wax": 2, "artel": 1, "blessing": 1}),
]
each_building = pytest.mark.parametrize(
    ("built", "monks", "price"), PRICES, ids=["cells", "church", "walls", "belfry", "temple"]
)


@each_building
def test_a_building_takes_its_price_but_no_monk_wherever_i_stand(built, monks, price):
    game = play(visiting("chapel", buildings=built, monk=monks, **price), "build")
    assert {thing: n for thing, n in game.players[0].holds.items() if n} == {"monk": monks}
    assert red(game).buildings == built + 1


@each_building
def test_one_short_of_anything_i_am_not_asked_to_build(built, monks, price):
    needed = price | {"monk": monks}
    for thing, amount in needed.items():
        game = visiting("chapel", buildings=built, **needed | {thing: amount - 1})
        assert turn_has_passed(game), thing


def test_buildings_go_up_in_order():
    assert turn_has_passed(visiting("chapel", buildings=1, monk=3, rumour=3, bread=3))


def test_one_building_a_turn():
    game = visiting("chapel", **TEMPLE | {"buildings": 0})
    assert turn_has_passed(play(game, "build"))
    assert red(game).buildings == 1


def test_i_need_not_build():
    game = play(visiting("chapel", bread=1), "pass")
    assert turn_has_passed(game)
    assert (red(game).buildings, red(game).bread) == (0, 1)


def test_i_may_build_with_what_this_turns_visit_brought():
    assert asks(play(visiting("village red"), "harvest", "die 2"), "build", "build", "pass")


def test_i_am_told_what_the_next_building_lacks():
    game = standing_on("b2", buildings=1, rumour=9, bread=1, wax=1)
    church = next_building(game, game.player)
    assert church.name == "church"
    assert lacks(game.player, church) == {"bread": 1, "blessing": 1, "monk": 1}


def test_i_am_told_how_far_i_am_from_a_price():
    player = standing_on("b2", rumour=2, bread=1).player
    assert shortfall(player, purse(rumour=5, bread=1)) == {"rumour": 3}


@pytest.mark.parametrize(("goal", "built"), [("temple", 5), ("walls", 3)])
def test_no_building_comes_after_the_goal(goal, built):
    game = standing_on("b2", rules=HouseRules(goal=goal), buildings=built - 1)
    assert next_building(game, game.player).name == goal
    game.player.buildings = built
    assert next_building(game, game.player) is None
