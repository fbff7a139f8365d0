"""The two ways into the rules: start a game, and answer its open question."""

from collections.abc import Callable, Sequence

from sobory_pi.errors import RulesError, quoted
from sobory_pi.game import choices, draws, laying, moves, threats, turns, visits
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
        raise RulesError(_refusal(game, action))
    game.events, game.legal = [], ()
    _ANSWERS[game.ask](game, action)
    if not game.legal:
        draws.carry_on(game)


def _refusal(game: Game, action: str) -> str:
    if game.ask is Ask.OVER:
        return f"{quoted(action)} can't be played: the game is over."
    legal = ", ".join(game.legal)
    return f'{quoted(action)} is no answer to the question "{game.ask}". Legal: {legal}.'


def _answer_die(game: Game, action: str) -> None:
    roll, game.roll = game.roll, None
    assert roll is not None
    _ROLLS[roll](game, int(action.removeprefix("die ")))


_ROLLS: dict[Roll, Callable[[Game, int], None]] = {
    Roll.VISIT: visits.roll_for_visit,
    Roll.ENTERING_RIVER: moves.roll_on_entering_river,
    Roll.LEAVING_RIVER: moves.roll_on_leaving_river,
    Roll.THREAT: threats.roll_for_threat,
    Roll.CARD: draws.roll_for_card,
}
_ANSWERS: dict[Ask, Callable[[Game, str], None]] = {
    Ask.MOVE: moves.answer_move,
    Ask.VISIT: visits.answer_visit,
    Ask.THREAT: threats.answer_threat,
    Ask.PLACE: laying.answer_place,
    Ask.CLEAR: laying.answer_clear,
    Ask.CHOOSE: choices.answer_choose,
    Ask.OFFER: choices.answer_offer,
    Ask.GAIN: choices.answer_pick,
    Ask.LOSE: choices.answer_pick,
    Ask.TEXT: draws.answer_text,
    Ask.BUILD: turns.answer_build,
    Ask.DIE: _answer_die,
    Ask.CARD: draws.answer_card,
}
