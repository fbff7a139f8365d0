"""Paper cards that the table's deck lacks, and the deck that is learnt from them."""

import random
from collections import Counter

import pytest

from sobory_pi.bots.lookahead import odds
from sobory_pi.editions.effect_text import parse_effect
from sobory_pi.errors import RulesError
from sobory_pi.game.cards import Gain, Wait
from sobory_pi.game.interventions import intervene
from sobory_pi.game.things import Thing
from sobory_pi.game.unlisted import card_named, effect_names, learnt_deck
from tests.game.setups import STANDARD, deck_of, play, red, standing_on, tokens_of, turn_has_passed

DECK = STANDARD.deck


def entering(action, **position):
    game = play(standing_on("b2", **position), "move b3")
    intervene(game, action)
    return game


def counts(deck):
    return {card.id: card.count for card in deck.values() if card.count}


def test_each_effect_is_named_as_a_deck_file_writes_it_and_can_be_played():
    for effect, name in effect_names().items():
        assert parse_effect(name) == effect
        assert entering(f"unlisted {name}").cards_left == 73


@pytest.mark.parametrize("verb", ["unlisted", "remember"])
def test_an_unlisted_card_is_played_at_once(verb):
    game = entering(f"{verb} gain 2 salt")
    assert red(game).salt == 2
    assert turn_has_passed(game)


def test_one_more_copy_of_a_card_that_has_run_out_is_played_as_that_card():
    game = entering("unlisted copy hut", deck=deck_of("hut,0,lay village", "rain,3,wait"))
    assert tokens_of(game) == {"b3": "village red"}


def test_the_game_ends_with_the_last_paper_card_though_some_of_ours_never_came():
    game = entering("unlisted nothing", deck=deck_of("rain,1,wait", "sun,1,nothing"))
    play(game, "move d8")
    assert dict(odds(game)) == {"card rain": 0.5, "card sun": 0.5}
    assert (play(game, "card sun").ask, game.cards_left) == ("over", 0)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("unlisted gain 2 bred", 'Did you mean "gain 2 bread"'),
        ("unlisted copy vilage", 'Did you mean "village"'),
    ],
)
def test_an_unknown_card_is_refused_with_the_nearest_and_changes_nothing(action, message):
    game = play(standing_on("b2"), "move b3")
    before = game.copy()
    with pytest.raises(RulesError, match=message):
        intervene(game, action)
    assert game == before


def test_a_card_cannot_be_entered_when_none_is_asked_for():
    with pytest.raises(RulesError, match="not possible now"):
        intervene(standing_on("b2"), "unlisted wait")


def test_a_new_card_takes_the_place_of_one_that_was_not_seen():
    deck = deck_of("rain,70,wait", "sun,4,nothing")
    game = [deck["rain"]] * 70, [card_named(deck, "gain 2 salt")]
    learnt = learnt_deck(deck, *game)
    assert counts(learnt) == {"rain": 70, "sun": 3, "gain 2 salt": 1}
    assert learnt_deck(learnt, *game) == learnt


def test_a_deck_that_is_smaller_than_the_box_grows_by_the_card_that_was_forgotten():
    deck = deck_of("rain,1,wait", "sun,1,nothing")
    learnt = learnt_deck(deck, [], [card_named(deck, "go home")])
    assert counts(learnt) == {"rain": 1, "sun": 1, "go home": 1}


def test_our_own_guesses_give_way_before_a_card_that_the_family_entered():
    first = learnt_deck(DECK, [], [card_named(DECK, "gain 2 salt")] * 20)
    second = learnt_deck(first, [], [card_named(DECK, "go home")])
    assert (second["gain 2 salt"].count, sum(counts(second).values())) == (20, 74)


def test_a_card_does_not_take_the_id_that_the_family_gave_to_another():
    deck = deck_of("wait,3,gain 1 wax")
    learnt = learnt_deck(deck, [], [card_named(deck, "wait")])
    assert {card.effect: card.count for card in learnt.values()} == {
        Gain(1, Thing.WAX): 3,
        Wait(): 1,
    }


@pytest.mark.parametrize("seed", range(5))
def test_one_game_through_the_whole_box_gives_its_exact_counts(seed):
    box = Counter(random.Random(seed).choices([*DECK, "gain 2 salt", "go home"], k=74))
    listed, new = [], []
    for name, count in box.items():
        known = min(count, DECK[name].count) if name in DECK else 0
        card = card_named(DECK, f"copy {name}" if name in DECK else name)
        listed += [card] * known
        new += [card] * (count - known)
    assert counts(learnt_deck(DECK, listed, new)) == box
