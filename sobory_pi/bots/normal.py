"""Runs errands towards its next building, and explores when it has none."""

import random
from collections.abc import Sequence
from itertools import islice

from sobory_pi.bots.budget import Budget
from sobory_pi.bots.errands import errands, useful_deals, wanted
from sobory_pi.bots.lookahead import after, best_this_turn
from sobory_pi.bots.routes import first_steps, is_unexplored, rings, route_to_nearest
from sobory_pi.game.actions import PASS, STAY
from sobory_pi.game.board import Cell, Place
from sobory_pi.game.state import Ask, Game, Player, next_building
from sobory_pi.game.things import Thing
from sobory_pi.game.visits import deals_at

_WANDERING = 0.02
"""The share of moves made at random, so that two figures never block each other for ever."""
_CARDS_SPARED = 10
"""For each player."""
_NEAR = 3
_EFFORT = 200
_POINT = 10.0
_WORTH = {
    Thing.RUMOUR: 0.3,
    Thing.BREAD: 1.0,
    Thing.WAX: 1.0,
    Thing.SALT: 3.0,
    Thing.SILVER: 3.0,
    Thing.MONK: 7.0,
    Thing.BLESSING: 4.0,
    Thing.ARTEL: 5.0,
    Thing.RETAINER: 0.8,
    Thing.BOGATYR: 0.8,
}


def answer(game: Game, rng: random.Random) -> str:
    match game.ask:
        case Ask.MOVE if rng.random() < _WANDERING:
            return rng.choice(game.legal)
        case Ask.MOVE:
            return walk(game, _worth_the_walk(game, errands(game)), rng)
        case Ask.VISIT:
            return _visit(game)
        case Ask.BUILD:
            return PASS if building_loses(game) else "build"
        case Ask.PLACE:
            return rng.choice(game.legal)
        case Ask.CLEAR:
            return rng.choice([action for action in game.legal if action != PASS])
        case _:
            return _most_profitable(game, rng)


def building_loses(game: Game) -> bool:
    """Whether building would end the game in defeat, when passing would not."""
    built, passed = after(game, "build"), after(game, PASS)
    lost = built.ask is Ask.OVER and game.player.colour not in built.winners
    return lost and passed.ask is not Ask.OVER


def walk(game: Game, goals: Sequence[Cell], rng: random.Random) -> str:
    """Head for the nearest goal, or else for unexplored land, drawing cards on the way."""
    if game.player.cell == game.player.arch and game.player.arch in goals and STAY in game.legal:
        return STAY
    route = route_to_nearest(game, goals) or route_to_nearest(
        game, {cell for cell in game.board.land if cell not in game.tokens}
    )
    if route is None:
        return rng.choice(game.legal)
    unexplored = [cell for cell in route.first_steps if is_unexplored(game, cell)]
    return f"move {rng.choice(unexplored or route.first_steps)}"


def _worth_the_walk(game: Game, goals: list[Cell]) -> list[Cell]:
    """Cards bring bread faster than villages do, but the last ones would end the game too soon."""
    if game.cards_left > _CARDS_SPARED * len(game.playing):
        near = islice(rings(game, first_steps(game)), _NEAR)
        if any(is_unexplored(game, cell) for ring in near for cell in ring):
            return [cell for cell in goals if game.place_at(cell) is not Place.VILLAGE]
    return goals


def _visit(game: Game) -> str:
    cell = game.player.cell
    free = [deal for deal in deals_at(game, cell) if not deal.price]
    deals = [*useful_deals(game, cell, wanted(game)), *free]
    return next((deal.action for deal in deals if deal.action in game.legal), PASS)


def _most_profitable(game: Game, rng: random.Random) -> str:
    actions = rng.sample(game.legal, len(game.legal))
    seat = game.on_turn
    return best_this_turn(
        game, actions, lambda then: _wealth(then, then.players[seat]), Budget(effort=_EFFORT)
    )


def _wealth(game: Game, player: Player) -> float:
    building = next_building(game, player)
    price = building.price if building else {}
    needed = sum(min(player.holds[thing], amount) for thing, amount in price.items())
    held = sum(player.holds[thing] * worth for thing, worth in _WORTH.items())
    # A building counts for more than all that it costs.
    return _POINT * (player.score + 4 * player.buildings) + held + needed - player.must_wait
