"""The strong bot's answer, with a reason that a child can check on the board."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sobory_pi.bots import decide, reasons
from sobory_pi.bots.heuristic import building_loses
from sobory_pi.bots.lookahead import Stop, after
from sobory_pi.bots.reasons import Reason
from sobory_pi.bots.routes import first_steps, is_unexplored, rings
from sobory_pi.game.actions import BUILD, STAY, parse_action
from sobory_pi.game.board import Cell
from sobory_pi.game.prices import BUILDINGS, BUILDINGS_TO_END, Building
from sobory_pi.game.state import Ask, Game, Player, lacks
from sobory_pi.game.things import HELPERS, Thing
from sobory_pi.game.visits import deals_at

_BUYS = {
    Thing.SILVER: (Thing.ARTEL, Thing.WAX, Thing.BREAD),
    Thing.SALT: (Thing.WAX, Thing.BREAD, Thing.ARTEL),
}
_IN_SIGHT = 5
"""In steps. A deal further off is not why a figure steps onto unexplored land."""


@dataclass(frozen=True)
class Hint:
    """A suggested answer, and the reason for it."""

    action: str
    reason: Reason


def hint(game: Game, rng: random.Random, ms: float = 1000, stop: Stop | None = None) -> Hint:
    action = decide("strong", game, rng, ms, stop)
    return Hint(action, explain(game, action))


def explain(game: Game, action: str) -> Reason:
    if len(game.legal) == 1:
        return reasons.OnlyChoice()
    then = after(game, action)
    if game.player.colour in then.winners:
        return reasons.Wins()
    if game.ask is Ask.MOVE:
        found = _for_moving(game, action)
    elif game.ask is Ask.BUILD:
        found = _for_building(game, action)
    elif game.ask is Ask.PLACE:
        found = _for_the_river(game, action)
    else:
        found = _for_holdings(game, then)
    return next(found, reasons.LooksBest())


def _for_moving(game: Game, action: str) -> Iterator[Reason]:
    player = game.player
    if action == STAY:
        yield from _for_deals_at(game, player.cell, 0)
        return
    step = parse_action(action).cell
    draws, land = is_unexplored(game, step), None
    # A cell that this step reaches as soon as any step does lies on a shortest way.
    both = zip(rings(game, [step]), rings(game, first_steps(game)), strict=False)
    for steps, (ring, nearest) in enumerate(both, 1):
        ahead = [cell for cell in ring if cell in nearest]
        if steps <= _IN_SIGHT or not draws:
            for cell in ahead:
                yield from _for_deals_at(game, cell, steps, harvests=not draws)
        if land is None and any(is_unexplored(game, cell) for cell in nearest):
            land = [reasons.Explores(steps) for cell in ahead if is_unexplored(game, cell)]
    yield from land or ()


def _for_deals_at(game: Game, cell: Cell, steps: int, harvests: bool = True) -> Iterator[Reason]:
    arriving = game.player.copy()
    arriving.holds[Thing.RUMOUR] += max(0, steps - 1)
    for deal in deals_at(game, cell):
        possible = arriving.can_pay(deal.price) and arriving.has_room_for(deal.gives)
        if possible and (harvests or deal.price) and (use := _use_of(game, deal.gives, deal.price)):
            yield reasons.Approaches(*use, deal.gives, game.place_at(cell), cell, steps)


def _for_building(game: Game, action: str) -> Iterator[Reason]:
    building = BUILDINGS[game.player.buildings]
    if action == BUILD:
        yield reasons.Builds(building)
    elif building_loses(game):
        yield reasons.WouldLose(building)


def _for_the_river(game: Game, action: str) -> Iterator[Reason]:
    for rival in game.playing:
        beside = game.board.neighbours[rival.cell]
        if rival is not game.player and parse_action(action).cell in beside:
            yield reasons.Blocks(rival.colour)


def _for_holdings(game: Game, then: Game) -> Iterator[Reason]:
    had, has = game.player.holds, then.players[game.on_turn].holds
    gained = [thing for thing in Thing if has[thing] > had[thing]]
    spent = [thing for thing in Thing if has[thing] < had[thing]]
    if then.players[game.on_turn].score > game.player.score:
        yield from (reasons.Point(thing) for thing in gained if thing in (Thing.ICON, Thing.LIFE))
    for gives in [then.deal.gives] if then.deal else gained:
        if use := _use_of(game, gives, spent):
            yield reasons.Brings(*use, gives)
    others = [after(game, other).players[game.on_turn] for other in game.legal]
    for thing in reversed(Thing):
        poorest = min(others, key=lambda other: other.holds[thing])
        if poorest.holds[thing] < had[thing] <= has[thing]:
            if thing in HELPERS:
                yield reasons.Keeps(thing, None)
            elif building := _first_lacking(game, poorest, thing):
                yield reasons.Keeps(thing, building)


def _use_of(game: Game, gives: Thing, paid: Collection[Thing]) -> tuple[Building, Thing] | None:
    """The building that this helps, and what it lacks."""
    player = game.player
    for thing in _BUYS.get(gives, (gives,)):
        # Money is no goal for one who has some, nor a way to get what it was bought with.
        if gives in _BUYS and (player.holds[Thing.SILVER] or thing in paid):
            continue
        if building := _first_lacking(game, player, thing):
            return building, thing
    return None


def _first_lacking(game: Game, player: Player, thing: Thing) -> Building | None:
    to_come = BUILDINGS[player.buildings : BUILDINGS_TO_END[game.rules.goal]]
    return next((building for building in to_come if thing in lacks(player, building)), None)
