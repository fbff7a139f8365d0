"""Putting the table right, whatever question is open."""

import pytest

from sobory_pi.errors import RulesError
from sobory_pi.game.board import Place, Token
from sobory_pi.game.corrections import (
    BUILT,
    amounts_for,
    cells_for_figure,
    cells_for_token,
    cells_to_lift,
    tokens_to_lay,
)
from sobory_pi.game.interventions import intervene
from sobory_pi.game.match import Match
from sobory_pi.game.record import HouseRules
from sobory_pi.game.things import Thing
from tests.game.setups import (
    BISHOP,
    GREEN,
    PRINCE,
    RED,
    asks,
    drawing,
    drawing_effect,
    play,
    red,
    setup_of,
    standing_on,
    tokens_of,
    turn_has_passed,
    visiting,
)

HOLD = HouseRules(river="hold")


def corrected(game, *corrections):
    for correction in corrections:
        intervene(game, f"correct {correction}")
    return game


def test_a_supply_a_building_a_figure_and_a_token_can_each_be_corrected():
    game = standing_on("b2", tokens={"g7": "fair"})
    corrected(
        game, "red wax 7", "red buildings 3", "green cell h8", "lay village green a8", "lift g7"
    )
    assert (red(game).wax, red(game).buildings, game.player_of(GREEN).cell) == (7, 3, "h8")
    assert tokens_of(game) == {"a8": "village green"}


def test_a_correction_is_replayed_and_undone():
    match = Match(setup_of())
    match.intervene("correct red wax 7")
    assert red(Match(match.setup, match.history).game).wax == 7
    match.undo()
    assert (red(match.game).wax, match.history) == (0, [])


@pytest.mark.parametrize(
    ("correction", "complaint"),
    [
        ("red monk 0", "from 1 to 3"),
        ("red blessing 2", "from 0 to 1"),
        ("red buildings 5", "from 0 to 4"),
        ("red bread -1", "from 0 to 99"),
        ("red bread 01", "from 0 to 99"),
        ("red bread " + "9" * 5000, "from 0 to 99"),
        ("red bred 1", 'Did you mean "bread"'),
        ("blue bread 1", '"blue" is not playing'),
        ("red cell h8", '"h8" is not free'),
        ("red cell a1", '"a1" is not free'),
        ("red cell blue-arch", '"blue-arch" is not free'),
        ("lay village b4", '"village" is no token'),
        ("lay village blue b4", '"village blue" is no token'),
        ("lay fair d4", '"d4" can\'t take it'),
        ("lay fair a1", '"a1" can\'t take it'),
        ("lay windfall b2", '"b2" can\'t take it'),
        ("lay windfall b8", '"b8" can\'t take it'),
        ("lift b4", '"b4" holds no token'),
        ("red", "it is no correction"),
    ],
)
def test_a_correction_that_would_break_a_rule_is_refused_and_changes_nothing(correction, complaint):
    game = standing_on("b2", tokens={"a1": "windfall", "a7": "windfall"}, others={GREEN: "h8"})
    before = game.copy()
    with pytest.raises(RulesError, match=complaint):
        corrected(game, correction)
    assert game == before


def test_a_finished_game_takes_no_correction():
    game = standing_on("b2")
    intervene(game, "leave green")
    with pytest.raises(RulesError, match="the game is over"):
        corrected(game, "red icon 9")


def test_the_menus_list_what_is_allowed():
    game = standing_on("b2", tokens={"a1": "windfall"}, rules=HouseRules(goal="walls"), wax=500)
    assert amounts_for(game, RED, BUILT) == range(3)
    assert 500 in amounts_for(game, RED, Thing.WAX)
    assert set(game.board.places) - set(cells_for_figure(game, RED)) == {
        *("a1", "b2", "blue-arch", "green-arch", "yellow-arch")
    }
    assert {token.owner for token in tokens_to_lay(game)} == {RED, GREEN, None}
    assert set(game.board.land) - set(cells_for_token(game, Token(Place.FAIR))) == {"a1"}
    assert cells_to_lift(game) == ["a1"]


def test_the_moves_follow_the_figures_and_the_windfalls():
    game = corrected(standing_on("b2"), "red cell a8", "green cell a7")
    assert asks(game, "move", "move b8")
    assert asks(corrected(game, "lay windfall b8"), "move", "stay")


def test_a_waiting_figure_still_waits():
    game = play(drawing("storm"), "stay")
    assert asks(corrected(game, "red cell g7"), "move", "stay")


def test_a_card_gives_way_to_the_visit_that_the_board_shows_and_the_other_way_round():
    game = corrected(play(standing_on("b2"), "move b3"), "lay village red b3")
    assert asks(game, "visit", "harvest", "pass")
    assert corrected(game, "lift b3").ask == "card"


def test_lifting_the_token_that_a_card_laid_draws_no_second_card():
    assert turn_has_passed(corrected(drawing("fair", silver=1), "lift b3"))


def test_a_visit_or_a_building_that_can_no_longer_be_paid_for_is_dropped():
    assert turn_has_passed(corrected(visiting(BISHOP, rumour=4), "red rumour 3"))
    assert turn_has_passed(corrected(drawing("alms"), "red bread 0"))


def test_the_building_on_offer_is_the_one_that_is_now_next():
    game = corrected(drawing("alms", rumour=3, bread=1, monk=3), "red buildings 2")
    assert (red(play(game, "build")).buildings, red(game).bread) == (3, 0)


def test_a_roll_that_is_paid_for_is_still_thrown():
    game = corrected(play(visiting(PRINCE, rumour=5), "petition"), "red cell a1")
    assert red(play(game, "die 2")).silver == 1


def test_a_threat_keeps_its_roll_and_asks_for_what_the_player_now_has():
    game = corrected(play(drawing("robbers", wax=1), "die 1"), "red salt 1", "red retainer 1")
    assert asks(game, "threat", "pay wax", "pay salt", "use retainer")
    assert turn_has_passed(corrected(game, "red wax 0", "red salt 0"))


@pytest.mark.parametrize("rolls", [[], ["die 2"]])
def test_a_river_that_is_not_there_becomes_a_card(rolls):
    game = play(visiting("river"), *rolls)
    assert corrected(game, "lift b3").ask == "card"


def test_a_crossing_with_no_way_on_stops_on_the_river():
    game = play(standing_on("a2", tokens={"a1": "river"}), "move a1", "die 2")
    assert turn_has_passed(corrected(game, "green cell b1"))


@pytest.mark.parametrize("rolls", [[], ["die 1"]])
def test_a_river_that_is_lifted_holds_nobody(rolls):
    game = play(standing_on("a1", tokens={"a1": "river"}, rules=HOLD), *rolls)
    asked = game.legal
    assert corrected(game, "red wax 1").legal == asked
    assert asks(corrected(game, "lift a1"), "move", "move a2", "move b1")


def test_a_cards_question_is_asked_afresh_and_its_earlier_effects_are_not_repeated():
    game = drawing_effect("gain 1 icon then lose 1 any good then gain 1 life", wax=1)
    assert asks(corrected(game, "red salt 1"), "lose", "lose wax", "lose salt")
    assert turn_has_passed(corrected(game, "red wax 0", "red salt 0"))
    assert (red(game).icon, red(game).life) == (1, 1)


def test_a_further_move_starts_from_where_the_figure_is_put():
    game = corrected(drawing_effect("move again"), "red cell a1")
    assert asks(game, "move", "move a2", "move b1")


def test_a_windfall_with_the_way_back_closed_lays_no_token():
    game = corrected(play(standing_on("b2"), "move b3"), "green cell b2")
    play(game, "card windfall")
    assert (red(game).cell, tokens_of(game), turn_has_passed(game)) == ("b3", {}, True)


def test_another_card_waits_for_corrections_and_then_offers_the_building_they_pay_for():
    game = play(standing_on("b2"), "move b3")
    intervene(game, "other card")
    assert asks(corrected(game, "red bread 1"), "text", "done")
    assert asks(play(game, "done"), "build", "build", "pass")
    assert game.cards_left == 74


def test_another_card_is_refused_unless_a_card_is_asked():
    with pytest.raises(RulesError, match="not possible now"):
        intervene(standing_on("b2"), "other card")
