"""Positions to test from. Red is on turn, and green is the other player."""

import random
from types import SimpleNamespace

from sobory_pi.editions import load_edition
from sobory_pi.editions.board_file import parse_map
from sobory_pi.editions.csv_file import parse_deck
from sobory_pi.game.board import Place, Token
from sobory_pi.game.match import Match
from sobory_pi.game.record import Edition, HouseRules, PlayMode, Setup
from sobory_pi.game.report import report
from sobory_pi.game.rules import apply, new_game
from sobory_pi.game.things import Colour, Thing, purse
from sobory_pi.game.turns import begin_turn
from tools.players import sensible_action

STANDARD = load_edition()
RULINGS = HouseRules()
RED, BLUE, GREEN, YELLOW = Colour

PRINCE, FAIR, ARTEL, BISHOP = "d4", "e4", "d5", "e5"
BESIDE = {PRINCE: "d3", FAIR: "e3", ARTEL: "d6", BISHOP: "e6"}
TEMPLE = {"buildings": 4, "monk": 3, "rumour": 5, "bread": 5, "wax": 2, "artel": 1, "blessing": 1}
"""What a player has who can build the temple."""


def board_of(drawing):
    return parse_map(drawing.splitlines(), "the test's board")


def deck_of(*rows):
    return parse_deck("\n".join(["id,count,effect", *rows]), "the test's deck")


def standing_on(
    cell,
    *,
    tokens=None,
    others=None,
    rules=RULINGS,
    board=STANDARD.board,
    deck=STANDARD.deck,
    buildings=0,
    **holds,
):
    """Red's turn has begun, and `holds` counts its rumour. `others` gives the others' cells."""
    cells = {RED: cell} | (others or {GREEN: "green-arch"})
    game = new_game(board, deck, rules, list(cells))
    for player in game.players:
        player.cell = cells[player.colour]
    for where, words in (tokens or {}).items():
        place, *owner = words.split()
        game.tokens[where] = Token(Place(place), *map(Colour, owner))
    game.turn, game.player.holds[Thing.RUMOUR], game.player.buildings = 0, 0, buildings
    begin_turn(game)
    game.player.holds |= purse(**holds)
    return game


def visiting(place, **position):
    """Red has just stepped onto a place in the city, or onto a token, which is then on b3."""
    if place in BESIDE:
        return play(standing_on(BESIDE[place], **position), f"move {place}")
    return play(standing_on("b2", tokens={"b3": place}, **position), "move b3")


def drawing(card, **position):
    """Red has stepped from b2 to b3, and drawn this card."""
    return play(standing_on("b2", **position), "move b3", f"card {card}")


def drawing_effect(effect, **position):
    return drawing("test", deck=deck_of(f"test,2,{effect}"), **position)


def play(game, *actions):
    for action in actions:
        apply(game, action)
    return game


def red(game):
    player = game.player_of(RED)
    return SimpleNamespace(cell=player.cell, buildings=player.buildings, **player.holds)


def tokens_of(game):
    return report(game)["tokens"]


def asks(game, question, *answers):
    return (game.player.colour, game.ask, sorted(game.legal)) == (RED, question, sorted(answers))


def turn_has_passed(game):
    return (game.turn, game.ask) == (2, "move") and game.player.colour is not RED


def setup_of(order=(RED, GREEN), *, seed=1, rules=RULINGS, edition=STANDARD, mode=PlayMode.FULL):
    return Setup(mode, edition, rules, tuple(order), seed)


def played_out(setup):
    """A whole game between sensible players."""
    match, rng = Match(setup), random.Random(setup.seed)
    while not match.finished:
        assert match.game.turn < 2000, "The game never ends."
        match.act(match.chance() or sensible_action(match.game, rng))
    return match


OURS = Edition(board_of("R . P E F A G"), deck_of("дощ,2,wait"), "Наша")
"""The smallest edition that a family could make."""
