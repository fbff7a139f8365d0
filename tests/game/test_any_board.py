"""The game with no map, in which the players say what they landed on."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from sobory_pi import bots
from sobory_pi.errors import RulesError
from sobory_pi.game.board import Place
from sobory_pi.game.cards import MoveAgain
from sobory_pi.game.corrections import COUNTED, SetAmount, amounts_for
from sobory_pi.game.events import LeftToPlayers
from sobory_pi.game.match import Match
from sobory_pi.game.record import HouseRules
from sobory_pi.game.report import report
from sobory_pi.game.state import Roll
from tests.game.generated import setups
from tests.game.setups import STANDARD, asks, deck_of, red, setup_of, turn_has_passed
from tools.players import as_told, sensible_action

PLACES = "unexplored village saltworks fortress fair prince bishop artel arch river elsewhere"
LANDINGS = [f"land {place}" for place in PLACES.split()]


def told(*history, deck=STANDARD.deck, **rules):
    setup = setup_of(rules=HouseRules(**rules), edition=replace(STANDARD, deck=deck))
    return Match(replace(setup, has_map=False), history).game


def books(game):
    """All that the table keeps, but for where things stand."""
    state = report(game) | {"tokens": None, "undrawn": game.undrawn}
    for player in game.players:
        state["players"][player.colour] |= {"cell": None, "waits": player.must_wait}
    return state | {"legal": None if game.ask == "move" else game.legal}


@settings(max_examples=150)
@given(setups())
def test_a_mapped_game_told_to_a_table_with_no_map_keeps_the_same_books(setup):
    mapped, mapless = Match(setup), Match(replace(setup, has_map=False))
    rng = random.Random(setup.seed)
    randomness = rng.choice([0, 0.3, 1])
    while not mapped.finished and len(mapped.steps) < 400:
        game = mapped.game
        if rng.random() < 0.02 and game.ask not in ("place", "clear"):
            colour, what = rng.choice(game.playing).colour, rng.choice(COUNTED)
            action = str(SetAmount(colour, what, rng.choice(amounts_for(game, colour, what)[:6])))
            mapped.intervene(action)
            mapless.intervene(action)
        else:
            at_random = rng.random() < randomness
            decision = rng.choice(game.legal) if at_random else sensible_action(game, rng)
            mapped.act(mapped.chance() or decision)
            if action := as_told(mapped.steps[-1]):
                mapless.act(action)
        game = mapped.game
        if game.ask in ("place", "clear"):
            continue  # The table with no map asks nothing, and so is ahead until this is answered.
        while has_another_move(mapless.game) and not has_another_move(game):
            mapless.act("land elsewhere")  # No move is possible.
        if mapless.game.roll is Roll.LEAVING_RIVER and not game.open_neighbours():
            break  # Only a map shows that a figure on a river is hemmed in, and rolls for nothing.
        assert books(mapless.game) == books(game)


def has_another_move(game):
    return game.ask == "move" and game.effect == MoveAgain()


def test_every_landing_is_always_allowed_and_nothing_has_a_cell():
    game = told("land unexplored", "card village", "pass", "land elsewhere")
    assert asks(game, "move", *LANDINGS)
    state = report(game)
    assert (state["tokens"], state["players"]["red"]["cell"]) == ({}, None)


@pytest.mark.parametrize(
    ("place", "answer"),
    [
        ("village", "harvest"),
        ("saltworks", "harvest"),
        ("fortress", "hire retainer"),
        ("fair", "trade silver for wax"),
        ("prince", "petition"),
        ("bishop", "seek blessing"),
        ("artel", "hire artel"),
        ("arch", "recruit"),
    ],
)
def test_landing_on_a_place_brings_its_visit(place, answer):
    rich = [f"correct red {thing} 5" for thing in ("rumour", "bread", "silver")]
    game = told(*rich, f"land {place}")
    assert game.ask == "visit"
    assert answer in game.legal


def test_an_even_roll_on_a_river_asks_for_the_move_again_and_an_odd_one_ends_it():
    assert asks(told("land river", "die 2"), "move", *LANDINGS)
    assert turn_has_passed(told("land river", "die 3"))


def test_a_river_that_holds_is_remembered_until_the_next_turn():
    on_the_river = "land river", "land elsewhere"
    assert told(*on_the_river, river="hold").ask == "die"
    assert asks(told(*on_the_river, "die 2", river="hold"), "move", *LANDINGS)
    assert asks(told(*on_the_river, "die 1", river="hold"), "move", "stay")
    held = *on_the_river, "die 1", "stay", "land elsewhere"
    assert asks(told(*held, river="hold"), "move", *LANDINGS)


def test_a_storm_leaves_only_staying_and_gives_no_visit_on_the_arch():
    deck = deck_of("gale,2,gain 9 bread then gain 9 rumour then go home then wait")
    game = told("land unexplored", "card gale", "pass", "land elsewhere", deck=deck)
    assert asks(game, "move", "stay")


@pytest.mark.parametrize(("card", "token"), [("river", "river"), ("woodcutters", "windfall")])
def test_laying_a_river_or_clearing_a_windfall_asks_nothing(card, token):
    game = told("land unexplored", f"card {card}")
    assert turn_has_passed(game)
    assert LeftToPlayers(Place(token)) in game.events


def test_a_windfall_ends_the_turn_with_no_building():
    assert told("correct red bread 1", "land elsewhere").ask == "build"
    game = told("correct red bread 1", "land unexplored", "card windfall")
    assert turn_has_passed(game)
    assert red(game).buildings == 0


@pytest.mark.parametrize("correction", ["red cell b3", "lay river b3", "lift b3"])
def test_a_figure_or_a_token_cannot_be_corrected(correction):
    with pytest.raises(RulesError, match="no map has no cells"):
        told(f"correct {correction}")


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_bot_says_that_it_needs_a_map(level):
    with pytest.raises(RulesError, match="needs a map"):
        bots.decide(level, told(), random.Random(1))
