"""Small leagues. Each bound is some three standard errors from what the full league measures."""

import json

import pytest

from sobory_pi.balance import Plan, simulate
from sobory_pi.bots.strong.evaluation import UNIT, WEIGHTS, Evaluation
from sobory_pi.bots.strong.features import FeatureCache
from tests.game.setups import STANDARD, standing_on


@pytest.mark.parametrize(
    ("level", "rival", "games", "least", "most"),
    [
        ("normal", "random", 60, 0.86, 1),
        ("easy", "normal", 100, 0.14, 0.41),
        ("easy", "random", 40, 0.6, 1),
        ("strong", "normal", 40, 0.55, 1),
    ],
)
def test_each_level_wins_its_share(level, rival, games, least, most):
    report = simulate(Plan(STANDARD, (level, rival), games, seed=1, effort=0))
    assert least <= report.wins_by_level[0].share <= most


def test_the_weights_were_fitted_to_these_features():
    game = standing_on("b2")
    names = [name for part in FeatureCache(game, dict).parts(game) for name in part]
    assert names == list(json.loads(WEIGHTS.read_bytes())["rows"])


def test_packed_weights_add_up_as_plain_ones_would():
    rows = {"a": [[0, 0, 0], [-UNIT, 3 * UNIT, -1]], "b": [[2 * UNIT, -UNIT, -5]]}
    network = Evaluation(rows, [UNIT, -UNIT, 9 * UNIT])
    # The hidden layer is 1, 2 and nothing, so the log of the odds is -1.
    chance = network.chance_to_win([network.weigh({"a": 7}), network.weigh({"b": 0})])
    assert chance == pytest.approx(0.26894, abs=1e-5)
