"""The bots, with cards that take all of something, or something else in its place."""

from dataclasses import replace

import pytest

from sobory_pi.bots import LEVELS
from sobory_pi.bots.strong.features import _brings
from sobory_pi.editions.effect_text import parse_effect
from sobory_pi.game.state import Ask
from tests.bots.positions import choice, facing, questions
from tests.game.setups import STANDARD, deck_of, setup_of

DECK = deck_of(
    "alms,8,gain 2 bread",
    "drought,4,lose 1 bread if none lose 1 rumour",
    "ford,4,lay river here",
    "mice,4,lose all bread",
)


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_plays_such_a_deck_to_the_end(level):
    *_, (game, _) = questions(setup_of(edition=replace(STANDARD, deck=DECK)), level)
    assert game.ask is Ask.OVER or game.cards_left <= 1
    assert any(token.place == "river" for token in game.tokens.values())


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
@pytest.mark.parametrize(
    ("effect", "holds", "answer"),
    [
        ("lose all silver or lose 1 silver", {"silver": 4}, "choose 2"),
        ("lose all silver or lose 2 bread", {"bread": 3}, "choose 1"),
        ("(lose 1 wax if none lose 1 icon) or lose 1 rumour", {"icon": 1, "rumour": 6}, "choose 2"),
        ("(lose 1 wax if none gain 1 icon) or nothing", {}, "choose 1"),
    ],
)
def test_a_bot_picks_by_what_it_would_really_lose(level, effect, holds, answer):
    assert choice(level, facing(parse_effect(effect), **holds)) == answer


@pytest.mark.parametrize(
    ("effect", "brought"),
    [
        ("lose all bread", {"bread": -1}),
        ("lose 2 bread if none gain 1 icon", {"bread": -1, "icon": 0.5}),
        ("lay river here", {}),
        ("threat death 1 or 4 or 6", {"life": 0.5}),
    ],
)
def test_the_strong_bot_estimates_what_an_undrawn_card_brings(effect, brought):
    assert dict(_brings(parse_effect(effect), may_choose_death=False)) == brought
