import pytest

from sobory_pi.game.board import Place, Token
from sobory_pi.game.events import (
    Built,
    Cleared,
    Drew,
    Gained,
    Laid,
    Lost,
    Rolled,
    RollOutcome,
    SentBack,
)
from sobory_pi.game.prices import BUILDINGS
from sobory_pi.game.things import Thing
from tests.game.setups import PRINCE, STANDARD, drawing, play, visiting


@pytest.mark.parametrize(
    ("face", "wax", "outcome"),
    [(1, 1, RollOutcome.RANSOM), (1, 0, RollOutcome.NOTHING_TO_TAKE), (4, 1, RollOutcome.HARMLESS)],
)
def test_we_are_told_what_a_roll_against_robbers_meant(face, wax, outcome):
    assert play(drawing("robbers", wax=wax), f"die {face}").events == [Rolled(face, outcome)]


@pytest.mark.parametrize(
    ("face", "outcome"), [(1, RollOutcome.HELD_BY_RIVER), (2, RollOutcome.CROSSES)]
)
def test_we_are_told_what_a_roll_at_a_river_meant(face, outcome):
    assert play(visiting("river"), f"die {face}").events == [Rolled(face, outcome)]


def test_we_are_told_what_the_prince_took_and_what_he_said():
    game = play(visiting(PRINCE, rumour=5), "petition")
    assert game.events == [Lost(5, Thing.RUMOUR)]
    assert play(game.copy(), "die 1").events == [Rolled(1, RollOutcome.REFUSED)]
    assert play(game, "die 2").events == [Rolled(2, RollOutcome.GRANTED), Gained(1, Thing.SILVER)]


def test_we_are_told_everything_that_a_death_brings():
    game = play(drawing("pagans", monk=2), "die 1")
    assert game.events == [Rolled(1, RollOutcome.DEATH)]
    assert play(game, "perish").events == [
        Laid(Token(Place.CHAPEL), "b3"),
        SentBack("red-arch"),
        Lost(1, Thing.MONK),
        Gained(1, Thing.LIFE),
    ]


def test_we_are_told_when_a_card_brings_nothing():
    assert drawing("novice", monk=3).events == [
        Drew(STANDARD.deck["novice"]),
        Gained(0, Thing.MONK),
    ]
    assert drawing("beggars").events[1:] == [Lost(0, Thing.BREAD)]


def test_we_are_told_where_a_windfall_goes_and_where_one_is_lifted():
    assert drawing("windfall").events[1:] == [Laid(Token(Place.WINDFALL), "b3"), SentBack("b2")]
    game = drawing("woodcutters", tokens={"h8": "windfall"})
    assert play(game, "clear h8").events == [Cleared("h8")]


def test_we_are_told_what_was_built():
    assert play(visiting("chapel", bread=1), "build").events[-1] == Built(BUILDINGS[0])
