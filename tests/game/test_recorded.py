"""Whole games, a turn to a line. Stored games must replay, so these files never change."""

import tomllib
from pathlib import Path

import pytest

from sobory_pi.game.actions import is_chance, is_intervention
from sobory_pi.game.match import Match
from sobory_pi.game.record import HouseRules
from sobory_pi.game.report import report
from sobory_pi.game.things import Colour
from tests.game.setups import setup_of


@pytest.mark.parametrize("name", ["temple", "empty-deck", "house-rules", "bedtime"])
def test_the_same_seed_and_decisions_bring_the_recorded_game(name):
    file = Path(__file__).parent / "recorded" / f"{name}.toml"
    game = tomllib.loads(file.read_text("utf-8"))
    history = [action for turn in game["history"].splitlines() for action in turn.split(", ")]
    rules = HouseRules(**game["rules"])
    match = Match(setup_of(map(Colour, game["players"]), seed=game["seed"], rules=rules))
    for action in history:
        if is_intervention(action):
            match.intervene(action)
        else:
            match.act(match.chance() if is_chance(action) else action)
    assert match.history == history
    assert report(match.game) == game["end"] | {"to_act": None}
