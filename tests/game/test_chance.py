"""Stored games depend on these values. They were worked out with sha256sum, and never change."""

from collections import Counter

from sobory_pi.game.chance import Chance
from sobory_pi.game.dice_and_deck import DiceAndDeck
from tests.game.setups import STANDARD, deck_of, setup_of


def rolls(seed, count):
    chance = Chance(seed, STANDARD.deck)
    return [int(chance.next_die(thrown)[-1]) for thrown in range(count)]


def test_a_seed_brings_the_same_rolls_in_every_release():
    assert rolls(1, 10) == [5, 3, 5, 6, 2, 3, 6, 4, 4, 1]


def test_a_seed_brings_the_same_cards_in_every_release():
    deck = deck_of("a,2,wait", "b,3,wait", "ріка,1,lay river")
    assert Chance(1, deck).pile == ("b", "b", "ріка", "a", "b", "a")


def test_the_order_of_the_decks_rows_makes_no_difference():
    assert Chance(7, dict(reversed(STANDARD.deck.items()))).pile == Chance(7, STANDARD.deck).pile


def test_the_pile_holds_every_card_of_the_deck():
    counts = {card.id: card.count for card in STANDARD.deck.values()}
    assert Counter(Chance(7, STANDARD.deck).pile) == counts


def test_another_seed_brings_other_cards_and_rolls():
    assert Chance(1, STANDARD.deck).pile != Chance(2, STANDARD.deck).pile
    assert rolls(1, 10) != rolls(2, 10)


def test_rolls_and_draws_do_not_disturb_each_other():
    play = DiceAndDeck(setup_of())
    play.draw()
    play.roll()
    play.draw()
    play.roll()
    first, second, *_ = Chance(1, STANDARD.deck).pile
    assert play.history == [f"card {first}", "die 5", f"card {second}", "die 3"]


def test_the_die_is_fair():
    faces = Counter(rolls(seed, 1)[0] for seed in range(600))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(70 <= times <= 130 for times in faces.values())
