"""The strong bot, which searches over dice and cards, and rates positions by a fitted network."""

import random
from contextlib import suppress

from sobory_pi.bots import heuristic
from sobory_pi.bots.lookahead import Budget, BudgetSpentError
from sobory_pi.bots.routes import steps_from
from sobory_pi.bots.strong.evaluation import Evaluation, fitted
from sobory_pi.bots.strong.search import Search
from sobory_pi.game.actions import PASS, Verb, arguments_of, format_action
from sobory_pi.game.state import Ask, Game

_FIRST_SEARCH_EFFORT = 500
"""The most effort that the shallowest search may take. It is made whatever the budget."""
_HORIZON_LIMIT = 16
_MOST_ROUNDS = 120
"""After these it plays as `normal`: fitted to shorter games, it might keep one going for ever."""


def answer(
    game: Game, rng: random.Random, budget: Budget, evaluation: Evaluation | None = None
) -> str:
    if game.ask is Ask.PLACE:
        return _place_river(game)
    if game.turn > _MOST_ROUNDS * len(game.players):
        return heuristic.normal_answer(game, rng)
    search, best = Search(game, evaluation or fitted()), None
    with suppress(BudgetSpentError):
        best = search.best(1, Budget(effort=_FIRST_SEARCH_EFFORT))
        # Searches of different depths could disagree, and undo each other's trades for ever.
        if not arguments_of(Verb.TRADE, game.legal):
            for horizon in range(2, _HORIZON_LIMIT):
                if search.saw_every_ending:
                    break
                best = search.best(horizon, budget)
    return best or heuristic.normal_answer(game, rng)


def _place_river(game: Game) -> str:
    """Lays the river right in front of the leading rival, and away from oneself.

    The rival loses a card to draw. The search has rivals stand still, so it could not tell.
    """
    leader = max((other for other in game.playing if other is not game.player), key=game.rank)
    theirs, mine = steps_from(game, leader.cell), steps_from(game, game.player.cell)
    cells = arguments_of(Verb.PLACE, game.legal)
    if not (near := [cell for cell in cells if cell in theirs]):
        return PASS
    best = min(near, key=lambda cell: (theirs[cell], -mine.get(cell, len(mine))))
    return format_action(Verb.PLACE, best)
