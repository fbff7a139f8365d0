"""Moving the figure, rivers included."""

from sobory_pi.game.actions import STAY, format_card, parse_action
from sobory_pi.game.board import ANY_BOARD, Place
from sobory_pi.game.cards import MoveAgain
from sobory_pi.game.events import NoEffect, Rolled, RollOutcome
from sobory_pi.game.state import Ask, Game, Roll
from sobory_pi.game.turns import offer_moves
from sobory_pi.game.visits import offer_visit

# Looked up once, as in `turns`.
_CARD, _LAND, _RIVER = Ask.CARD, Place.LAND, Place.RIVER


def answer_move(game: Game, action: str) -> None:
    player = game.player
    if action != STAY:
        cell = parse_action(action).argument
        if not game.board.has_map:
            cell = ANY_BOARD.cell_of(cell, player.colour)
        game.came_from, player.cell, game.effect = player.cell, cell, None
        arrive(game)
    elif player.must_wait:
        player.must_wait -= 1
    elif player.cell == player.arch:
        offer_visit(game)


def arrive(game: Game) -> None:
    place = game.place_at(game.player.cell)
    if place is _LAND:
        game.put(_CARD, map(format_card, game.undrawn))
    elif place is not _RIVER:
        offer_visit(game)
    elif game.rules.river == "cross" and game.moves(but_not_to=game.came_from):
        game.call_for_die(Roll.ENTERING_RIVER)


def offer_onward_moves(game: Game) -> None:
    game.put(Ask.MOVE, game.moves(but_not_to=game.came_from))


def offer_another_move(game: Game) -> None:
    game.effect, moves = MoveAgain(), game.moves()
    if moves and game.place_at(game.player.cell) is not Place.RIVER:
        game.put(Ask.MOVE, moves)
    else:
        game.moves_owed = 0
        game.events.append(NoEffect(MoveAgain()))


def roll_on_entering_river(game: Game, face: int) -> None:
    if face % 2 == 0:
        game.events.append(Rolled(face, RollOutcome.CROSSES))
        offer_onward_moves(game)
    else:
        game.events.append(Rolled(face, RollOutcome.HELD_BY_RIVER))


def roll_on_leaving_river(game: Game, face: int) -> None:
    if face % 2 == 0:
        game.events.append(Rolled(face, RollOutcome.CROSSES))
        offer_moves(game)
    else:
        game.events.append(Rolled(face, RollOutcome.HELD_BY_RIVER))
        game.player.river_paid = True
        game.put(Ask.MOVE, [STAY])
