from collections import Counter

import pytest

from sobory_pi.game.record import Edition
from sobory_pi.game.things import Colour, Thing
from sobory_pi.printing.pieces import counters_needed, tokens_needed
from tests.game.setups import STANDARD, board_of, deck_of, played_out, setup_of

BOARD = board_of("R . . . . . . . P E F A G")


def tokens(*rows):
    return {str(token): n for token, n in tokens_needed(Edition(BOARD, deck_of(*rows))).items()}


def can_lay_out(amounts, counters, thing):
    """Whether each player can be given their amount at once, large counters first."""
    left = list(amounts)
    for worth in sorted((worth for each, worth in counters if each is thing), reverse=True):
        for _ in range(counters[thing, worth]):
            if max(left) >= worth:
                left[left.index(max(left))] -= worth
    return not any(left)


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("wait", {}),
        ("lay village", {"village red": 2, "village green": 2}),
        ("lay river then lay river", {"river": 4}),
        ("lay river or lay river or lay fair", {"river": 2, "fair": 2}),
        ("roll 1: (pay 1 wax to lay fortress) / 2: lay fortress", {"fortress": 2}),
        ("threat ransom 1-6", {}),
        ("threat death 1 then threat death 2", {"chapel": 2}),
    ],
)
def test_two_cards_get_the_most_tokens_that_they_could_lay(effect, expected):
    assert tokens(f"card,2,{effect}") == expected


def test_there_are_never_more_of_a_token_than_cells_for_it():
    assert tokens("flood,900,lay river") == {"river": 7}


def test_a_rich_deck_gets_larger_counters_rather_than_a_heap():
    counters = counters_needed(Edition(BOARD, deck_of("hoard,3,gain 999 icon")))
    assert sum(n for (thing, _), n in counters.items() if thing is Thing.ICON) < 40
    assert all(can_lay_out((n, 2997 - n), counters, Thing.ICON) for n in range(2998))


def test_a_choice_of_goods_counts_for_each_of_them():
    counters = counters_needed(Edition(BOARD, deck_of("gift,10,gain 9 any good")))
    assert can_lay_out((90, 20), counters, Thing.SALT)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("seed", range(3))
def test_the_set_is_enough_for_a_whole_game(seats, seed):
    game = played_out(setup_of(tuple(Colour)[:seats], seed=seed)).game
    assert Counter() < Counter(game.tokens.values()) <= Counter(tokens_needed(STANDARD))
    for thing in Thing:
        amounts = [player.holds[thing] - (thing is Thing.MONK) for player in game.players]
        assert can_lay_out(amounts, counters_needed(STANDARD), thing), thing
