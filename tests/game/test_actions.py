import tracemalloc

import pytest

from sobory_pi.errors import RulesError
from sobory_pi.game.actions import (
    Action,
    Verb,
    arguments_of,
    format_action,
    is_chance,
    is_intervention,
    parse_action,
)
from sobory_pi.game.match import Match
from tests.game.setups import played_out, setup_of


def test_every_action_of_a_game_has_a_verb_and_is_formatted_as_it_was_spelled():
    for text in {action for step in played_out(setup_of()).steps for action in step.before.legal}:
        verb, argument = parse_action(text)
        assert verb is not None
        assert format_action(verb, *argument.split()) == text


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("last round", Action(Verb.LAST_ROUND)),
        ("other card", Action(Verb.OTHER_CARD)),
        ("card die 3", Action(Verb.CARD, "die 3")),
        ("trade salt for wax", Action(Verb.TRADE, "salt for wax")),
    ],
)
def test_a_verb_or_its_argument_may_have_several_words(text, action):
    assert parse_action(text) == action


@pytest.mark.parametrize("text", ["", "leave", "correct", "die", "card", "stay here", "Move d1"])
def test_a_missing_or_needless_argument_or_an_unknown_verb_makes_no_action(text):
    assert parse_action(text) == Action(None)
    assert not is_chance(text)
    assert not is_intervention(text)


@pytest.mark.parametrize("text", ["leave", "correct"])
def test_a_bare_verb_is_refused_with_what_is_possible_instead(text):
    with pytest.raises(RulesError, match="Legal: move d1"):
        Match(setup_of(), [text])
    with pytest.raises(RulesError, match="Possible: last round"):
        Match(setup_of()).intervene(text)


def test_arguments_are_picked_by_their_verb():
    assert arguments_of(Verb.MOVE, ["move d1", "stay", "card move e1", "move e1"]) == ["d1", "e1"]


@pytest.mark.parametrize(("texts", "length"), [(200, 60_000), (20_000, 80)])
def test_parsing_keeps_little_memory_however_long_or_many_the_texts(texts, length):
    tracemalloc.start()
    try:
        for number in range(texts):
            assert len(parse_action(f"card {number:0{length}}").card_id) == length
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000_000
