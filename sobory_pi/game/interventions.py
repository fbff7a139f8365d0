"""Interventions: what the players may agree on at any moment, whatever question is open."""

from sobory_pi.errors import RulesError, quoted
from sobory_pi.game.actions import (
    LAST_ROUND,
    OTHER_CARD,
    STAY,
    UNLISTED_VERBS,
    Verb,
    format_actions,
    parse_action,
)
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Text
from sobory_pi.game.corrections import correct, read_correction
from sobory_pi.game.draws import carry_on, play_card, take_effect
from sobory_pi.game.moves import arrive, offer_another_move, offer_onward_moves
from sobory_pi.game.state import Ask, Game, Player, Roll
from sobory_pi.game.threats import offer_losses
from sobory_pi.game.turns import end_turn, offer_building, offer_moves
from sobory_pi.game.unlisted import card_named
from sobory_pi.game.visits import offer_visit


def possible(game: Game) -> list[str]:
    """The interventions that are possible now, but for corrections and unlisted cards."""
    if game.ask is Ask.OVER:
        return []
    return [
        *([LAST_ROUND] if game.rounds_left is None else []),
        *format_actions(Verb.LEAVE, [player.colour for player in game.playing]),
        *([OTHER_CARD] if game.ask is Ask.CARD else []),
    ]


def intervene(game: Game, action: str) -> None:
    parsed, correction, card = parse_action(action), None, None
    if parsed.verb is Verb.CORRECT and game.ask is not Ask.OVER:
        correction = read_correction(game, action)
    elif parsed.verb in UNLISTED_VERBS and game.ask is Ask.CARD:
        card = card_named(game.deck, parsed.argument)
    elif action not in (allowed := possible(game)):
        choices = ", ".join(allowed) or "none, as the game is over"
        raise RulesError(f"{quoted(action)} is not possible now. Possible: {choices}.")
    game.events = []
    if correction:
        correct(game, correction)
        _ask_again(game)
    elif card:
        game.legal, game.unlisted_drawn = (), game.unlisted_drawn + 1
        play_card(game, card)
        carry_on(game)
    elif action == OTHER_CARD:
        game.card = None
        take_effect(game, Text())
    elif action == LAST_ROUND:
        # Everybody plays at least once more, and all end with the same number of turns.
        game.rounds_left = 1 if game.player is game.playing[0] else 2
    else:
        _leave(game, game.player_of(parsed.seat))


def _leave(game: Game, player: Player) -> None:
    # Nobody else may enter an arch, so a figure there is out of everybody's way.
    player.left, player.cell = True, player.arch
    if len(game.playing) == 1:
        game.put(Ask.OVER, [])
    elif player is game.player:
        game.roll = game.deal = None
        end_turn(game)
    else:
        _ask_again(game)


def _ask_again(game: Game) -> None:
    """Fit the open question to a changed position. One that no longer arises is dropped."""
    if game.roll is Roll.VISIT:
        return  # It is paid for.
    ask, roll = game.ask, game.roll
    game.legal, game.roll = (), None
    if ask is Ask.BUILD:
        offer_building(game)
    elif ask is Ask.THREAT:
        offer_losses(game)
    elif ask is Ask.VISIT and (game.effect or not game.came_from):
        offer_visit(game)
    elif ask is Ask.MOVE and game.effect:
        offer_another_move(game)
    elif game.effect:
        take_effect(game, game.effect)
    elif not game.came_from:
        _begin_again(game, roll)
    elif ask is Ask.MOVE and _on_river(game):
        offer_onward_moves(game)
    else:
        arrive(game)
    carry_on(game)


def _begin_again(game: Game, roll: Roll | None) -> None:
    """Ask for the turn's first move again. A river that the figure was put on needs no roll."""
    player = game.player
    player.river_paid = player.river_paid and _on_river(game)
    if player.must_wait or player.river_paid:
        game.put(Ask.MOVE, [STAY])
    elif roll and _on_river(game) and game.moves():
        game.call_for_die(roll)
    else:
        offer_moves(game)


def _on_river(game: Game) -> bool:
    return game.place_at(game.player.cell) is Place.RIVER
