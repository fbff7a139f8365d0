"""Drawing a card, doing what it says, and going on with the turn."""

from typing import assert_never

from sobory_pi.game import cards, choices, laying
from sobory_pi.game.actions import DONE, parse_action
from sobory_pi.game.events import Delayed, Drew, NoEffect, Razed, Rolled, RollOutcome
from sobory_pi.game.moves import offer_another_move
from sobory_pi.game.prices import BUILDINGS
from sobory_pi.game.state import Ask, Game, Player, Roll
from sobory_pi.game.things import things_of
from sobory_pi.game.turns import end_turn, offer_building

# Looked up once, as in `turns`.
_OVER = Ask.OVER


def carry_on(game: Game) -> None:
    """Play on to the next question: the rest of the card, the moves it gave, then building."""
    while not game.legal and game.ask is not _OVER:
        if game.pending:
            effect, game.pending = game.pending[0], game.pending[1:]
            take_effect(game, effect)
        elif game.halted:
            end_turn(game)
        elif game.moves_owed:
            game.moves_owed -= 1
            offer_another_move(game)
        else:
            offer_building(game)


def answer_card(game: Game, action: str) -> None:
    card = game.deck[parse_action(action).argument]
    game.undrawn[card.id] -= 1
    if not game.undrawn[card.id]:
        del game.undrawn[card.id]
    play_card(game, card)


def play_card(game: Game, card: cards.Card) -> None:
    """Does what a card says, once it has been counted as drawn."""
    if game.unlisted_drawn and not game.cards_left:
        game.undrawn, game.unlisted_drawn = {}, 0
    game.card = card
    game.events.append(Drew(card))
    take_effect(game, card.effect)


def answer_text(game: Game, action: str) -> None:
    """Does nothing, as the players have done what the card says."""


def roll_for_card(game: Game, face: int) -> None:
    assert isinstance(game.effect, cards.ByDie)
    game.events.append(Rolled(face, RollOutcome.AS_THE_CARD_SAYS))
    take_effect(game, game.effect.outcome(face))


def take_effect(game: Game, effect: cards.Effect) -> None:  # noqa: C901 - a case for each effect
    game.effect = effect
    match effect:
        # The commonest come first, and bind no fields, which is slow.
        case cards.Gain():
            game.gain(effect.amount, effect.thing)
        case cards.Lay():
            laying.lay(game, effect.place)
        case cards.Threat():
            game.call_for_die(Roll.THREAT)
        case cards.Lose(amount, thing):
            game.lose(amount, thing)
        case cards.ClearWindfall():
            laying.offer_windfalls(game)
        case cards.Wait(moves):
            game.player.must_wait += moves
            game.events.append(Delayed(moves))
        case cards.Series(steps):
            game.do_next(*steps)
        case cards.ByDie():
            game.call_for_die(Roll.CARD)
        case cards.Either() | cards.Offer() | cards.GainAny() | cards.LoseAny():
            choices.offer_choice(game, effect)
        case cards.LoseBuilding():
            _raze(game)
        case cards.LoseAll():
            _lose_all(game, effect)
        case cards.IfNone(loss, instead):
            _lose_or_else(game, loss, instead)
        case cards.LayRiverHere():
            laying.lay_river_here(game)
        case cards.GoHome():
            game.send_back(game.player.arch)
        case cards.MoveAgain():
            game.moves_owed += 1
        case cards.Text():
            game.put(Ask.TEXT, [DONE])
        case cards.Nothing():
            pass
        case _:
            assert_never(effect)


def has_any(player: Player, loss: cards.Loss) -> bool:
    """Whether the loss would take anything from the player."""
    match loss:
        case cards.LoseBuilding():
            return player.buildings > 0
        case cards.Lose(_, what) | cards.LoseAny(_, what) | cards.LoseAll(what):
            return any(map(player.can_lose, things_of(what)))
        case _:
            assert_never(loss)


def _lose_or_else(game: Game, loss: cards.Loss, instead: cards.Effect) -> None:
    if has_any(game.player, loss):
        take_effect(game, loss)
    else:
        game.events.append(NoEffect(loss))
        take_effect(game, instead)


def _lose_all(game: Game, loss: cards.LoseAll) -> None:
    if not has_any(game.player, loss):
        game.events.append(NoEffect(loss))
    for thing in things_of(loss.what):
        if amount := game.player.can_lose(thing):
            game.lose(amount, thing)


def _raze(game: Game) -> None:
    player = game.player
    if player.buildings:
        player.buildings -= 1
        game.events.append(Razed(BUILDINGS[player.buildings]))
    else:
        game.events.append(NoEffect(cards.LoseBuilding()))
