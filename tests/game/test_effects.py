"""The effects that the standard deck lacks, and how effects meet."""

import pytest

from sobory_pi.game.interventions import intervene
from tests.game.setups import (
    BLUE,
    GREEN,
    asks,
    deck_of,
    drawing,
    drawing_effect,
    play,
    red,
    tokens_of,
    turn_has_passed,
)

DIE = [f"die {face}" for face in range(1, 7)]
FROM_B3 = ["move a3", "move b2", "move b4", "move c3"]
CAN_BUILD = {"rumour": 1, "bread": 1}


def test_effects_in_a_row_happen_in_order():
    assert red(drawing_effect("lose 5 wax then gain 2 wax", wax=1)).wax == 2
    assert red(drawing_effect("gain 2 wax then lose 5 wax", wax=1)).wax == 0


@pytest.mark.parametrize(("face", "wax", "salt"), [(1, 1, 0), (2, 0, 1), (3, 0, 0), (6, 0, 1)])
def test_the_die_picks_the_outcome_and_a_face_left_out_brings_nothing(face, wax, salt):
    game = drawing_effect("roll 1: gain 1 wax / even: gain 1 salt")
    assert asks(game, "die", *DIE)
    assert turn_has_passed(play(game, f"die {face}"))
    assert (red(game).wax, red(game).salt) == (wax, salt)


def test_a_choice_brings_only_the_option_taken_and_then_the_rest_of_the_card():
    game = drawing_effect("gain 1 wax or gain 1 salt then gain 1 icon")
    assert asks(game, "choose", "choose 1", "choose 2")
    play(game, "choose 2")
    assert (red(game).wax, red(game).salt, red(game).icon) == (0, 1, 1)


@pytest.mark.parametrize(("answer", "left"), [("accept", (1, 0, 1)), ("pass", (3, 1, 0))])
def test_a_price_may_be_paid_or_declined(answer, left):
    game = drawing_effect("pay 2 wax and 1 salt to gain 1 icon", wax=3, salt=1)
    assert asks(game, "offer", "accept", "pass")
    play(game, answer)
    assert (red(game).wax, red(game).salt, red(game).icon) == left


def test_a_price_that_cannot_be_paid_is_not_asked():
    game = drawing_effect("pay 2 wax to gain 1 icon then gain 1 salt", wax=1)
    assert turn_has_passed(game)
    assert (red(game).wax, red(game).icon, red(game).salt) == (1, 0, 1)


def test_a_price_among_options_is_paid_by_choosing_it_and_only_by_those_who_can():
    assert asks(drawing_effect("pay 2 wax or wait", wax=1), "choose", "choose 2")
    game = play(drawing_effect("pay 2 wax or wait", wax=2), "choose 1")
    assert turn_has_passed(game)
    assert red(game).wax == 0
    assert turn_has_passed(drawing_effect("pay 2 wax or pay 2 salt"))


def test_losing_all_takes_however_many_there_are_and_nothing_else():
    game = drawing_effect("lose all bread", bread=17, wax=2)
    assert turn_has_passed(game)
    assert (red(game).bread, red(game).wax) == (0, 2)


def test_losing_all_goods_leaves_the_rumour_and_losing_all_monks_leaves_the_figure():
    left = red(drawing_effect("lose all goods and monks", wax=2, silver=1, rumour=4, monk=3))
    assert (left.wax, left.silver, left.rumour, left.monk) == (0, 0, 4, 1)


@pytest.mark.parametrize(("wax", "left"), [(3, (1, 5)), (1, (0, 5)), (0, (0, 4))])
def test_the_second_loss_comes_only_with_none_of_the_first_and_nobody_chooses(wax, left):
    game = drawing_effect("lose 2 wax if none lose 1 rumour", wax=wax, rumour=5)
    assert turn_has_passed(game)
    assert (red(game).wax, red(game).rumour) == left


@pytest.mark.parametrize(
    ("loss", "one"),
    [
        ("lose 1 monk", {"monk": 2}),
        ("lose 1 building", {"buildings": 1}),
        ("lose all helpers", {"bogatyr": 1}),
        ("lose 1 any good", {"salt": 1}),
    ],
)
def test_any_loss_can_have_something_in_its_place(loss, one):
    assert red(drawing_effect(f"{loss} if none gain 1 icon")).icon == 1
    assert red(drawing_effect(f"{loss} if none gain 1 icon", **one)).icon == 0


def test_a_river_laid_here_goes_under_the_figure_with_no_question_and_no_roll():
    game = drawing_effect("lay river here")
    assert turn_has_passed(game)
    assert (tokens_of(game), red(game).cell) == ({"b3": "river"}, "b3")


def test_a_figure_leaves_its_own_river_on_its_next_turn_with_no_roll():
    game = play(drawing_effect("lay river here then move again"), "stay")
    while game.player.colour is GREEN:
        play(game, "pass")
    play(game, "move c3")
    assert (red(game).cell, game.ask) == ("c3", "card")


def test_a_river_laid_here_needs_bare_land():
    assert tokens_of(drawing_effect("lay village then lay river here")) == {"b3": "village red"}
    assert tokens_of(drawing_effect("go home then lay river here")) == {}


@pytest.mark.parametrize("face", range(1, 7))
def test_a_threat_kills_on_just_the_faces_listed(face):
    game = play(drawing_effect("threat death 1 or 4"), f"die {face}")
    assert asks(game, "threat", "perish") == (face in (1, 4))


def test_any_goods_are_lost_one_at_a_time_while_there_are_some():
    game = drawing_effect("lose 3 any goods", wax=1, salt=1, rumour=4)
    assert asks(game, "lose", "lose wax", "lose salt")
    assert asks(play(game, "lose salt"), "lose", "lose wax")
    assert turn_has_passed(play(game, "lose wax"))
    assert (red(game).wax, red(game).salt, red(game).rumour) == (0, 0, 4)


def test_any_helper_is_one_that_the_player_lacks():
    game = drawing_effect("gain 2 any helpers", bogatyr=1)
    assert asks(game, "gain", "gain retainer")
    assert turn_has_passed(play(game, "gain retainer"))
    assert red(game).retainer == 1


@pytest.mark.parametrize("thing", ["retainer", "bogatyr", "blessing", "artel"])
def test_a_card_gives_no_second_helper_blessing_or_artel(thing):
    assert getattr(red(drawing_effect(f"gain 2 {thing}")), thing) == 1


def test_the_last_monk_is_never_lost():
    assert red(drawing_effect("lose 5 monks", monk=3)).monk == 1


def test_a_fire_takes_the_latest_building_gives_nothing_back_and_it_can_be_rebuilt_at_once():
    game = drawing_effect("lose 1 building", buildings=1, **CAN_BUILD)
    assert (red(game).buildings, red(game).bread, game.player.score) == (0, 1, 0)
    assert red(play(game, "build")).buildings == 1
    assert red(drawing_effect("lose 1 building")).buildings == 0


def test_a_helper_saves_from_a_threat_and_from_nothing_else():
    game = play(drawing_effect("roll 1: lose 1 building", buildings=2, bogatyr=1), "die 1")
    assert (red(game).buildings, red(game).bogatyr, turn_has_passed(game)) == (1, 1, True)


@pytest.mark.parametrize("effect", ["wait 2", "wait then wait"])
def test_waiting_twice_misses_two_moves(effect):
    game = drawing_effect(effect)
    for _ in range(2):
        assert asks(play(game, "stay"), "move", "stay")
        play(game, "stay")
    assert asks(play(game, "stay"), "move", *FROM_B3)


def test_going_home_brings_no_recruiting_but_building_follows():
    game = drawing_effect("go home", rumour=9, bread=9)
    assert red(game).cell == "red-arch"
    assert asks(game, "build", "build", "pass")


def test_a_text_waits_for_the_players_and_changes_nothing():
    game = drawing_effect("text", **CAN_BUILD)
    assert asks(game, "text", "done")
    assert asks(play(game, "done"), "build", "build", "pass")


def test_a_second_token_finds_no_room_and_gives_nothing():
    game = drawing_effect("lay village then lay saltworks then lay windfall", rumour=0)
    assert tokens_of(game) == {"b3": "village red"}
    assert (red(game).bread, red(game).salt, red(game).cell) == (1, 0, "b3")


def test_no_token_is_laid_on_the_arch_but_a_river_can_still_go_elsewhere():
    game = drawing_effect("go home then lay village then lay river")
    assert (tokens_of(game), red(game).bread) == ({}, 0)
    assert tokens_of(play(game, "place b3")) == {"b3": "river"}


def test_after_a_windfall_the_card_goes_on_but_moves_and_building_are_lost():
    game = drawing_effect("move again then lay windfall then gain 1 wax", **CAN_BUILD)
    assert (red(game).cell, red(game).wax, turn_has_passed(game)) == ("b2", 1, True)


def test_two_windfalls_lay_one_token():
    game = drawing_effect("lay windfall then lay windfall")
    assert (tokens_of(game), red(game).cell) == ({"b3": "windfall"}, "b2")


def test_death_ends_the_card_and_its_moves_and_lays_no_chapel_on_a_token():
    game = drawing_effect("lay village then move again then threat death 1 then gain 1 icon")
    play(game, "die 1", "perish")
    assert (red(game).cell, red(game).life, red(game).icon) == ("red-arch", 1, 0)
    assert tokens_of(game) == {"b3": "village red"}
    assert asks(game, "build", "build", "pass")


def test_death_at_home_lays_no_chapel():
    game = play(drawing_effect("go home then threat death 1"), "die 1", "perish")
    assert (tokens_of(game), red(game).life) == ({}, 1)


@pytest.mark.parametrize("answers", [["die 6"], ["die 2", "pay wax"], ["die 1", "use bogatyr"]])
def test_the_card_goes_on_after_a_threat_that_is_survived(answers):
    game = drawing_effect("threat death 1 ransom 2 then gain 1 icon", wax=1, bogatyr=1)
    assert red(play(game, *answers)).icon == 1


def test_a_fair_is_visited_to_the_end_before_the_card_goes_on():
    game = drawing_effect("lay fair then lose 9 silver", silver=3)
    play(game, "trade silver for wax")
    assert (game.ask, red(game).silver) == ("visit", 2)
    assert red(play(game, "pass")).silver == 0


def test_moving_again_waits_for_the_end_of_the_card_and_may_go_back():
    game = drawing_effect("move again then gain 1 wax")
    assert (red(game).wax, red(game).rumour) == (1, 1)
    assert asks(game, "move", *FROM_B3)


def test_moves_add_up_across_cards_and_building_comes_once_at_the_end():
    deck = deck_of("twice,1,move again then move again", "once,1,move again", "no,9,nothing")
    game = drawing("twice", deck=deck, **CAN_BUILD)
    play(game, "move b4", "card once", "move b5", "card no", "move b6", "card no")
    assert asks(game, "build", "build", "pass")


def test_moving_again_on_the_last_card_draws_nothing_and_the_game_ends():
    game = drawing("last", deck=deck_of("last,1,move again"))
    assert (play(game, "move b4").ask, red(game).cell) == ("over", "b4")


def test_moving_again_makes_a_visit():
    game = drawing_effect("move again", tokens={"b4": "fortress"}, bread=2)
    assert asks(play(game, "move b4"), "visit", "hire retainer", "pass")


def test_a_figure_that_is_boxed_in_loses_its_further_move():
    closed = {"c1": "windfall", "e1": "windfall", "f1": "windfall"}
    game = drawing_effect("go home then move again", tokens=closed, others={GREEN: "d1"})
    assert (red(game).cell, game.turn) == ("red-arch", 2)


def test_a_river_that_holds_the_figure_ends_its_further_moves():
    game = drawing_effect("move again then move again", tokens={"b4": "river"})
    assert turn_has_passed(play(game, "move b4", "die 1"))


def test_a_wait_falls_on_the_next_turn_and_not_on_a_further_move():
    game = drawing_effect("wait then move again", tokens={"b4": "chapel"})
    assert asks(play(game, "move b4", "stay"), "move", "stay")


def test_nobody_inherits_the_rest_of_a_leavers_card():
    others = {GREEN: "green-arch", BLUE: "blue-arch"}
    game = drawing_effect("move again then text then gain 1 icon", others=others)
    intervene(game, "leave red")
    play(game, "stay")
    assert (game.turn, [player.score for player in game.players]) == (3, [0, 0, 0])
