import pytest

from sobory_pi.game.cards import EVEN, ODD, ByDie, Either, Gain, GainAny, Lose, LoseBuilding, Offer
from sobory_pi.game.record import HouseRules
from sobory_pi.game.things import Kind, Thing, purse
from tests.bots.positions import choice, facing, rival_has
from tests.game.setups import (
    BISHOP,
    GREEN,
    TEMPLE,
    deck_of,
    drawing,
    play,
    standing_on,
    visiting,
)

SKILLED = ["normal", "strong"]
LAST_CARD = deck_of("nomads,1,threat death 1-2 ransom 3-4")


@pytest.mark.parametrize("level", ["easy", *SKILLED])
def test_it_takes_a_win(level):
    assert choice(level, rival_has(drawing("alms", **TEMPLE), buildings=4)) == "build"


@pytest.mark.parametrize("level", SKILLED)
def test_it_does_not_end_a_game_that_it_would_lose(level):
    assert choice(level, rival_has(drawing("alms", **TEMPLE), buildings=3, icon=3)) == "pass"


@pytest.mark.parametrize("level", ["easy", *SKILLED])
def test_it_never_passes_a_harvest_or_an_early_building(level):
    assert choice(level, visiting("village red", bread=30)) == "harvest"
    assert choice(level, drawing("alms")) == "build"


def test_it_knows_the_tie_break_and_the_short_game():
    rules = HouseRules(goal="walls", tie_break="buildings")
    game = drawing("alms", rules=rules, buildings=2, monk=3, rumour=3, bread=1)
    assert choice("strong", rival_has(game, buildings=2, icon=1)) == "build"
    assert choice("strong", rival_has(game, buildings=2, icon=2)) == "pass"


def test_a_life_is_worth_more_than_a_monk_when_the_deck_ends():
    game = play(drawing("nomads", deck=LAST_CARD, buildings=2, monk=3, bread=1), "die 3")
    assert choice("strong", rival_has(game, buildings=2)) == "perish"


def test_a_monk_is_worth_more_than_a_life_when_it_wins_the_game():
    game = play(drawing("nomads", salt=1, **TEMPLE), "die 3")
    assert choice("strong", rival_has(game, buildings=4)) == "pay salt"


@pytest.mark.parametrize("level", SKILLED)
def test_a_life_that_costs_no_monk_is_taken(level):
    assert choice(level, play(drawing("nomads", bread=1), "die 3")) == "perish"


def test_it_draws_the_last_card_only_when_ahead():
    chapels = dict.fromkeys(["b3", "a2", "c2"], "chapel")
    game = standing_on("b2", deck=deck_of("rain,1,wait"), tokens=chapels, icon=1)
    assert choice("strong", rival_has(game, icon=0)) == "move b1"
    assert choice("strong", rival_has(game, icon=2)) != "move b1"


@pytest.mark.parametrize("level", SKILLED)
def test_it_fetches_the_blessing_that_the_temple_lacks(level):
    needy = TEMPLE | {"blessing": 0, "rumour": 9}
    assert choice(level, rival_has(standing_on("e7", **needy), buildings=4)) == "move e6"
    assert choice(level, rival_has(visiting(BISHOP, **needy), buildings=4)) == "seek blessing"


def test_normal_walks_round_a_windfall_and_a_figure():
    game = standing_on(
        "e7",
        tokens={"e6": "windfall"},
        others={GREEN: "f7"},
        **TEMPLE | {"blessing": 0},
    )
    assert choice("normal", game) == "move d7"


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize(
    ("effect", "answer"),
    [
        (Either((LoseBuilding(), Lose(1, Thing.RUMOUR))), "choose 2"),
        (Either((Gain(1, Thing.RUMOUR), Gain(1, Thing.ICON))), "choose 2"),
        (Offer(purse(rumour=1), Gain(1, Thing.ICON)), "accept"),
        (Offer(purse(rumour=1), ByDie(((EVEN, Gain(2, Thing.ICON)),))), "accept"),
        (Offer(purse(rumour=1), ByDie(((ODD, LoseBuilding()),))), "pass"),
    ],
)
def test_it_works_out_a_card_that_it_never_met(level, effect, answer):
    assert choice(level, facing(effect, buildings=1, rumour=3)) == answer


@pytest.mark.parametrize("level", SKILLED)
def test_it_picks_the_good_that_finishes_the_temple(level):
    assert choice(level, facing(GainAny(1, Kind.GOOD), **TEMPLE | {"wax": 1})) == "gain wax"
