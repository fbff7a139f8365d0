import pytest

from sobory_pi.errors import RulesError
from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.game.record import Edition, PlayMode
from tests.game.setups import STANDARD, deck_of, setup_of

SETUP = setup_of(
    (),
    mode=PlayMode.DICE_AND_DECK,
    edition=Edition(STANDARD.board, deck_of("a,1,wait", "b,2,wait")),
)
WHOLE = ["die 5", "card b", "die 3", "card b", "card a"]


def test_one_press_rolls_and_one_draws():
    play = DiceAndDeck(SETUP)
    play.roll()
    play.draw()
    play.roll()
    assert play.history == WHOLE[:3]
    assert ([card.id for card in play.drawn], play.cards_left) == (["b"], 2)
    assert not play.finished


def test_the_last_card_finishes_the_game_but_the_die_still_rolls():
    play = DiceAndDeck(SETUP, WHOLE)
    play.roll()
    assert (play.finished, play.cards_left, play.history[-1]) == (True, 0, "die 5")


def test_undoing_brings_the_same_card_and_roll_again():
    play = DiceAndDeck(SETUP, WHOLE[:4])
    play.undo()
    play.undo()
    assert play.cards_left == 2
    play.roll()
    play.draw()
    assert play.history == WHOLE[:4]


def test_a_copy_plays_on_alone():
    play = DiceAndDeck(SETUP, WHOLE[:2])
    play.copy().draw()
    assert play.history == WHOLE[:2]


@pytest.mark.parametrize("history", [["die 1"], ["card a"], ["move d1"], [*WHOLE, "card a"]])
def test_a_history_that_the_seed_does_not_bring_is_refused(history):
    with pytest.raises(RulesError, match=history[-1]):
        DiceAndDeck(SETUP, history)


def test_an_empty_deck_gives_no_card_and_an_empty_history_no_undo():
    play = DiceAndDeck(setup_of((), edition=Edition(STANDARD.board, deck_of("a,1,wait"))))
    with pytest.raises(RulesError, match="nothing to undo"):
        play.undo()
    play.draw()
    with pytest.raises(RulesError, match="the deck is empty"):
        play.draw()
    assert play.history == ["card a"]
