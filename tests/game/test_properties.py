"""What holds at every step of any game, on the standard edition and on generated ones."""

import pickle
import random
from collections import Counter

from hypothesis import given, settings

from sobory_pi.game.board import Place, arch_of
from sobory_pi.game.interventions import possible
from sobory_pi.game.match import Match
from sobory_pi.game.prices import BUILDINGS
from sobory_pi.game.record import Edition
from sobory_pi.game.rules import apply
from sobory_pi.game.state import lacks
from sobory_pi.game.visits import deal_named
from tests.game.generated import any_correction, decks, seeds, setups
from tests.game.setups import STANDARD, played_out, setup_of
from tools.players import sensible_action

CAPS = {"monk": 3, "blessing": 1, "artel": 1, "retainer": 1, "bogatyr": 1}


def random_match(setup, actions=500):
    """A game in which sensible answers reach the late buildings, and random ones the rest."""
    match, rng = Match(setup), random.Random(setup.seed)
    randomness, intervening = rng.choice([0, 0.2, 1]), rng.choice([0, 0.05, 0.3])
    for _ in range(actions):
        if match.finished:
            break
        if rng.random() < 0.002:
            match.intervene(rng.choice(possible(match.game)))
        elif rng.random() < intervening:
            other_card = match.game.ask == "card" and rng.random() < 0.2
            match.intervene("other card" if other_card else any_correction(match.game, rng))
        elif chance := match.chance():
            match.act(chance)
        elif rng.random() < randomness:
            match.act(rng.choice(match.game.legal))
        else:
            match.act(sensible_action(match.game, rng))
    return match


def check_holdings(game):
    for player in game.players:
        assert min(player.holds.values()) >= 0
        assert player.holds["monk"] >= 1
        assert all(player.holds[thing] <= cap for thing, cap in CAPS.items())


def check_figures(game):
    cells = [player.cell for player in game.players]
    assert len(set(cells)) == len(cells)
    for player in game.players:
        if player.cell != player.arch:
            assert game.place_at(player.cell) not in (Place.WINDFALL, Place.ARCH)


def check_tokens(game):
    assert game.tokens.keys() <= set(game.board.land)
    reached = game.board.reachable(game.board.city, game.cells_with(Place.WINDFALL))
    assert reached >= set(map(arch_of, game.board.seats))


def check_question(game):
    assert bool(game.legal) == (game.ask != "over") != bool(game.winners)
    assert len(set(game.legal)) == len(game.legal)
    assert game.legal != ("pass",)
    assert game.ask == "over" or not game.player.left
    assert (game.ask == "die") == bool(game.roll) or game.ask == "over"
    for action in game.legal:
        check_answer(game, *action.split(" ", 1))


def check_answer(game, verb, word=""):
    player = game.player
    if verb == "move":
        assert word in game.open_neighbours()
    elif verb in ("pay", "use", "lose"):
        assert player.holds[word]
    elif verb in ("card", "place"):
        assert game.place_at(player.cell if verb == "card" else word) is Place.LAND
    elif verb == "clear":
        assert game.place_at(word) is Place.WINDFALL
    elif verb == "build":
        assert not lacks(player, BUILDINGS[player.buildings])
    elif game.ask == "visit" and verb != "pass":
        assert player.can_pay(deal_named(game, f"{verb} {word}".strip()).price)


@settings(max_examples=100)
@given(setups())
def test_holdings_figures_cards_and_questions_are_always_valid(setup):
    cards = Counter({card.id: card.count for card in setup.edition.deck.values()})
    drawn = Counter()
    tokens = None
    for step in random_match(setup).steps:
        check_holdings(step.after)
        check_figures(step.after)
        if step.after.tokens != tokens:
            check_tokens(step.after)
            tokens = step.after.tokens
        check_question(step.after)
        if step.action.startswith("card "):
            drawn[step.action.removeprefix("card ")] += 1
        assert drawn + Counter(step.after.undrawn) == cards


@settings(max_examples=30)
@given(setups())
def test_every_answer_on_offer_can_be_played_on_a_copy_that_leaves_the_game_alone(setup):
    for step in random_match(setup, actions=200).steps:
        game = step.before
        changeable = pickle.dumps((game.players, game.undrawn, game.tokens))
        assert game.copy() == game
        for action in game.legal:
            apply(twin := game.copy(), action)
            check_question(twin)
        assert (game.players, game.undrawn, game.tokens) == pickle.loads(changeable)


@settings(max_examples=30)
@given(setups())
def test_a_history_replays_to_the_same_state_and_undoes_to_the_start(setup):
    match = random_match(setup)
    assert Match(setup, match.history).game == match.game
    while match.history:
        match.undo()
    assert match.game == Match(setup).game


@settings(max_examples=30)
@given(setups())
def test_a_last_round_ends_any_game_within_two_rounds(setup):
    match, rng = random_match(setup, actions=60), random.Random(setup.seed)
    if "last round" in possible(match.game):
        match.intervene("last round")
    limit = match.game.turn + 2 * len(setup.order)
    while not match.finished:
        match.act(match.chance() or sensible_action(match.game, rng))
        assert match.game.turn < limit


@settings(max_examples=40)
@given(decks(), seeds)
def test_a_game_with_any_deck_comes_to_its_end(deck, seed):
    game = played_out(setup_of(seed=seed, edition=Edition(STANDARD.board, deck))).game
    assert game.winners
    assert not game.cards_left or game.player.buildings == 5


def test_sensible_players_end_two_player_games_with_a_temple():
    games = [played_out(setup_of(seed=seed)).game for seed in range(20)]
    assert sum(game.player.buildings == 5 for game in games) >= 18
    assert 40 <= sum(game.turn for game in games) / len(games) / 2 <= 65
