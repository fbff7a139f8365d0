"""The entry points of the rules: starting a game, and answering its open question."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import assert_never

from sobory_pi.errors import RulesError, quoted
from sobory_pi.game import choices, draws, laying, moves, threats, turns, visits
from sobory_pi.game.actions import parse_action
from sobory_pi.game.board import Board
from sobory_pi.game.cards import Deck
from sobory_pi.game.record import HouseRules
from sobory_pi.game.state import Ask, Game, Player, Roll
from sobory_pi.game.things import Colour


def new_game(board: Board, deck: Deck, rules: HouseRules, order: Sequence[Colour]) -> Game:
    if len(order) < 2:
        raise RulesError(f"A game needs two to four players, not {len(order)}.")
    for colour in order:
        if order.count(colour) > 1:
            raise RulesError(f"{quoted(colour)} is listed twice. Each colour can play once.")
        if colour not in board.seats:
            raise RulesError(f"{quoted(colour)} can't play: this board has no {colour} arch.")
    undrawn = {card.id: card.count for card in deck.values() if card.count}
    game = Game(board, deck, rules, [Player.seated(colour) for colour in order], undrawn, {})
    turns.begin_turn(game)
    return game


def apply(game: Game, action: str) -> None:
    """Answer the open question. A refused action changes nothing."""
    if action not in game.legal:
        if game.ask is Ask.OVER:
            raise RulesError(f"{quoted(action)} can't be played: the game is over.")
        fault = f'{quoted(action)} is no answer to the question "{game.ask}"'
        raise RulesError(f"{fault}. Legal: {', '.join(game.legal)}.")
    game.events, game.legal = [], ()
    _handler(game.ask)(game, action)
    if not game.legal:
        draws.carry_on(game)


@cache
def _handler(ask: Ask) -> Callable[[Game, str], None]:  # noqa: C901 - a case for each question
    """The function that plays an answer to this question."""
    assert ask is not Ask.OVER
    match ask:
        case Ask.MOVE:
            return moves.answer_move
        case Ask.VISIT:
            return visits.answer_visit
        case Ask.THREAT:
            return threats.answer_threat
        case Ask.PLACE:
            return laying.answer_place
        case Ask.CLEAR:
            return laying.answer_clear
        case Ask.CHOOSE:
            return choices.answer_choose
        case Ask.OFFER:
            return choices.answer_offer
        case Ask.GAIN | Ask.LOSE:
            return choices.answer_pick
        case Ask.TEXT:
            return draws.answer_text
        case Ask.BUILD:
            return turns.answer_build
        case Ask.DIE:
            return _answer_die
        case Ask.CARD:
            return draws.answer_card
        case _:
            assert_never(ask)


def _answer_die(game: Game, action: str) -> None:
    roll, game.roll, face = game.roll, None, parse_action(action).number
    assert roll is not None
    match roll:
        case Roll.THREAT:
            threats.roll_for_threat(game, face)
        case Roll.VISIT:
            visits.roll_for_visit(game, face)
        case Roll.ENTERING_RIVER:
            moves.roll_on_entering_river(game, face)
        case Roll.LEAVING_RIVER:
            moves.roll_on_leaving_river(game, face)
        case Roll.CARD:
            draws.roll_for_card(game, face)
        case _:
            assert_never(roll)
