"""The tokens that cards lay and clear."""

from sobory_pi.game.actions import PASS, Verb, format_actions, parse_action
from sobory_pi.game.board import Cell, Place, Token
from sobory_pi.game.cards import ClearWindfall, Lay, LayRiverHere
from sobory_pi.game.events import Cleared, LeftToPlayers, NoEffect
from sobory_pi.game.prices import DEALS
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.visits import offer_visit

OWNED = (Place.VILLAGE, Place.SALTWORKS)


def lay(game: Game, place: Place) -> None:
    player = game.player
    if place is Place.RIVER:
        _offer_river_cells(game)
    elif game.place_at(player.cell) is not Place.LAND:
        game.events.append(NoEffect(Lay(place)))
    elif place is Place.WINDFALL:
        _meet_windfall(game)
    elif place in OWNED:
        game.lay(Token(place, player.colour), player.cell)
        (harvest,) = DEALS[place]
        game.gain(harvest.amount, harvest.gives)
    else:
        game.lay(Token(place), player.cell)
        offer_visit(game)


def lay_river_here(game: Game) -> None:
    if game.place_at(game.player.cell) is Place.LAND:
        game.lay(Token(Place.RIVER), game.player.cell)
    else:
        game.events.append(NoEffect(LayRiverHere()))


def offer_windfalls(game: Game) -> None:
    if not game.board.has_map:
        game.events.append(LeftToPlayers(Place.WINDFALL))
    elif windfalls := game.cells_with(Place.WINDFALL):
        game.put(Ask.CLEAR, [*format_actions(Verb.CLEAR, windfalls), PASS])
    else:
        game.events.append(NoEffect(ClearWindfall()))


def answer_place(game: Game, action: str) -> None:
    if action != PASS:
        game.lay(Token(Place.RIVER), parse_action(action).cell)


def answer_clear(game: Game, action: str) -> None:
    if action != PASS:
        cell = parse_action(action).cell
        del game.tokens[cell]
        game.events.append(Cleared(cell))


def free_land(game: Game) -> list[Cell]:
    taken = {*game.tokens, *(player.cell for player in game.players)}
    return [cell for cell in game.board.land if cell not in taken]


def cuts_off(game: Game, cell: Cell) -> bool:
    """Whether a windfall here would part any other cell from the city."""
    board, blocked = game.board, {cell, *game.cells_with(Place.WINDFALL)}
    reached = board.reachable(board.city, blocked)
    sides = set(board.neighbours[cell]) - blocked
    # A path leads in on one side, and another side can be reached in no other way.
    return bool(sides & reached - board.arches and sides - reached)


def _offer_river_cells(game: Game) -> None:
    if not game.board.has_map:
        game.unmapped_tokens += (Token(Place.RIVER),)
        game.events.append(LeftToPlayers(Place.RIVER))
    elif free := free_land(game):
        game.put(Ask.PLACE, [*format_actions(Verb.PLACE, free), PASS])
    else:
        game.events.append(NoEffect(Lay(Place.RIVER)))


def _meet_windfall(game: Game) -> None:
    has_map, cell = game.board.has_map, game.player.cell
    # A correction, or an earlier windfall of the same card, may have closed the way back.
    can_step_back = game.came_from in game.open_neighbours() if has_map else not game.halted
    game.halted = True
    if can_step_back and not (has_map and cuts_off(game, cell)):
        game.lay(Token(Place.WINDFALL), cell)
    else:
        game.events.append(NoEffect(Lay(Place.WINDFALL)))
    if can_step_back:
        game.send_back(game.came_from)
