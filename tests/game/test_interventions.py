import pytest

from sobory_pi.errors import RulesError
from sobory_pi.game.interventions import intervene, possible
from sobory_pi.game.record import HouseRules
from sobory_pi.game.report import report
from tests.game.setups import (
    BLUE,
    GREEN,
    PRINCE,
    RED,
    TEMPLE,
    asks,
    deck_of,
    drawing,
    play,
    red,
    standing_on,
    turn_has_passed,
    visiting,
)

AT_HOME = {BLUE: "blue-arch", GREEN: "green-arch"}
BLUE_ON_B4 = AT_HOME | {BLUE: "b4"}


def after_turns(turns, *interventions):
    game = play(standing_on("red-arch", others=AT_HOME), *["stay"] * turns)
    for action in interventions:
        intervene(game, action)
    return game


def remaining_turns(game):
    movers = []
    while game.ask != "over" and len(movers) < 10:
        movers.append(game.player.colour)
        play(game, "stay")
    return movers


@pytest.mark.parametrize(
    ("turns", "movers"),
    [(0, [RED, BLUE, GREEN]), (1, [BLUE, GREEN, RED, BLUE, GREEN]), (2, [GREEN, RED, BLUE, GREEN])],
)
def test_in_a_last_round_everybody_plays_again_and_all_have_as_many_turns(turns, movers):
    assert remaining_turns(after_turns(turns, "last round")) == movers


@pytest.mark.parametrize(
    ("turns", "actions", "movers"),
    [
        (0, ["leave red", "last round"], [BLUE, GREEN]),
        (0, ["last round", "leave red"], [BLUE, GREEN]),
        (0, ["last round", "leave green"], [RED, BLUE]),
        (2, ["last round", "leave green"], [RED, BLUE]),
    ],
)
def test_a_last_round_goes_without_one_who_leaves(turns, actions, movers):
    assert remaining_turns(after_turns(turns, *actions)) == movers


def test_the_temple_cuts_a_last_round_short():
    game = visiting("chapel", **TEMPLE)
    intervene(game, "last round")
    assert asks(game, "build", "build", "pass")
    assert play(game, "build").ask == "over"


def test_one_who_leaves_takes_no_more_turns():
    assert remaining_turns(after_turns(0, "leave blue"))[:4] == [RED, GREEN, RED, GREEN]


def test_leaving_in_the_middle_of_my_turn_ends_it():
    game = play(visiting(PRINCE, others=AT_HOME, rumour=5), "petition")
    intervene(game, "leave red")
    assert turn_has_passed(game)
    assert (red(game).cell, game.roll, game.deal) == ("red-arch", None, None)


def test_the_last_player_at_the_table_wins_whatever_the_score():
    game = standing_on("b2", icon=9)
    intervene(game, "leave red")
    assert (game.ask, game.winners, possible(game)) == ("over", [GREEN], [])


def test_leaving_with_the_last_card_in_hand_ends_the_game():
    game = drawing("last", deck=deck_of("last,1,threat death 1"), others=AT_HOME)
    intervene(game, "leave red")
    assert game.winners == [BLUE, GREEN]


def test_i_can_move_at_once_to_where_a_leaver_stood():
    game = standing_on("a1", tokens={"a2": "windfall"}, others=AT_HOME | {BLUE: "b1"})
    intervene(game, "leave blue")
    assert asks(game, "move", "move b1")


def test_i_can_cross_a_river_at_once_to_where_a_leaver_stood():
    game = play(visiting("river", others=BLUE_ON_B4), "die 2")
    intervene(game, "leave blue")
    assert asks(game, "move", "move a3", "move b4", "move c3")


def test_i_can_lay_a_river_at_once_where_a_leaver_stood():
    game = drawing("river", others=BLUE_ON_B4)
    intervene(game, "leave blue")
    assert "place b4" in game.legal


def test_somebody_leaving_frees_me_from_neither_storm_nor_river():
    waiting = play(drawing("storm", others=AT_HOME), "stay", "stay")
    held = standing_on("b3", tokens={"b3": "river"}, rules=HouseRules(river="hold"), others=AT_HOME)
    for game in waiting, play(held, "die 1"):
        intervene(game, "leave blue")
        assert asks(game, "move", "stay")


def test_somebody_leaving_on_a_later_turn_does_not_bar_my_way_back():
    game = play(drawing("hermit", others=AT_HOME), "stay", "stay")
    intervene(game, "leave blue")
    assert "move b2" in game.legal


@pytest.mark.parametrize("action", ["last round", "leave blue", "leave yellow", "stay", ""])
def test_an_impossible_intervention_is_refused_and_changes_nothing(action):
    game = after_turns(0, "last round", "leave blue")
    before = game.copy()
    with pytest.raises(RulesError, match="Possible: leave red, leave green"):
        intervene(game, action)
    assert game == before


def test_the_report_mentions_interventions_only_once_there_are_any():
    assert not {"left", "rounds_left"} & report(after_turns(1)).keys()
    state = report(after_turns(1, "last round", "leave green"))
    assert (state["left"], state["rounds_left"]) == (["green"], 2)
