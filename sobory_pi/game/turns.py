"""How a turn begins, and how it ends: with building, and perhaps the game."""

from sobory_pi.game.actions import BUILD, PASS, STAY
from sobory_pi.game.board import Place
from sobory_pi.game.events import Built
from sobory_pi.game.prices import BUILDINGS, BUILDINGS_TO_END
from sobory_pi.game.state import Ask, Game, Roll
from sobory_pi.game.things import Thing

# Python 3.11 is slow to look up a member of an enum, and every turn needs these.
_MOVE, _RUMOUR = Ask.MOVE, Thing.RUMOUR


def begin_turn(game: Game) -> None:
    game.turn += 1
    game.card = game.effect = None
    game.came_from, game.pending, game.moves_owed, game.halted = "", (), 0, False
    player = game.player
    player.holds[_RUMOUR] += 1
    river_paid, player.river_paid = player.river_paid, False
    if player.must_wait:
        game.put(_MOVE, [STAY])
    elif (
        game.rules.river == "hold"
        and game.place_at(player.cell) is Place.RIVER
        and not river_paid
        and game.moves()
    ):
        game.call_for_die(Roll.LEAVING_RIVER)
    else:
        offer_moves(game)


def offer_moves(game: Game) -> None:
    moves = game.moves()
    if not moves or (game.player.cell == game.player.arch and game.board.has_map):
        moves.append(STAY)
    game.put(_MOVE, moves)


def offer_building(game: Game) -> None:
    player = game.player
    building = BUILDINGS[player.buildings]
    if player.can_pay(building.price) and player.holds[Thing.MONK] >= building.monks:
        game.put(Ask.BUILD, [BUILD] if game.rules.must_build else [BUILD, PASS])
    else:
        end_turn(game)


def answer_build(game: Game, action: str) -> None:
    if action != PASS:
        building = BUILDINGS[game.player.buildings]
        game.pay(building.price)
        game.player.buildings += 1
        game.events.append(Built(building))
    end_turn(game)


def goal_reached(game: Game) -> bool:
    return game.player.buildings >= BUILDINGS_TO_END[game.rules.goal]


def end_turn(game: Game) -> None:
    following = (game.on_turn + 1) % len(game.players)
    while game.players[following].left:
        following = (following + 1) % len(game.players)
    if game.rounds_left and following <= game.on_turn:
        game.rounds_left -= 1
    if goal_reached(game) or not game.undrawn or game.rounds_left == 0:
        game.put(Ask.OVER, [])
    else:
        game.hand_over(following)
        begin_turn(game)
