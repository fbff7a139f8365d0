"""Trying answers on copies of a game, within a budget. It needs to know no card's effect."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from time import perf_counter

from sobory_pi.game.actions import parse_action
from sobory_pi.game.rules import apply
from sobory_pi.game.state import CHANCE_ASKS, Ask, Game

Evaluate = Callable[[Game], float]
Stop = Callable[[], bool]

_DEEPEST = 6
"""Actions ahead. Trades and cards that move the figure again could make a turn endless."""


class BudgetSpentError(Exception):
    """Raised when a budget runs out, to unwind the search."""


class Budget:
    """How long a bot may think: by the clock, by a count of its work, or until it is stopped."""

    def __init__(
        self, ms: float | None = None, effort: int | None = None, stop: Stop | None = None
    ) -> None:
        self._deadline = None if ms is None else perf_counter() + ms / 1000
        self._effort = effort
        self._stop = stop

    def spend(self, effort: int = 1) -> None:
        if self._effort is not None:
            self._effort -= effort
            if self._effort < 0:
                raise BudgetSpentError
        if self._deadline is not None and perf_counter() >= self._deadline:
            raise BudgetSpentError
        if self._stop and self._stop():
            raise BudgetSpentError


def after(game: Game, action: str) -> Game:
    """A copy of the game with this action played."""
    twin = game.copy()
    apply(twin, action)
    return twin


def odds(game: Game) -> Iterator[tuple[str, float]]:
    """Each answer to a die or a card, and how likely it is."""
    if game.ask is Ask.DIE:
        return ((face, 1 / len(game.legal)) for face in game.legal)
    left = sum(game.undrawn.values())
    return ((card, game.undrawn[parse_action(card).argument] / left) for card in game.legal)


def best_this_turn(game: Game, actions: list[str], evaluate: Evaluate, budget: Budget) -> str:
    """The action that leads to the best end of the turn. Of equals, the first."""
    best = actions[0]
    with suppress(BudgetSpentError):
        for depth in range(_DEEPEST):
            best = max(actions, key=lambda a: _expect(game, a, depth, evaluate, budget))
    return best


def _expect(before: Game, action: str, depth: int, evaluate: Evaluate, budget: Budget) -> float:
    budget.spend()
    game = after(before, action)
    if not depth or game.ask is Ask.OVER or game.turn != before.turn:
        return evaluate(game)
    if game.ask in CHANCE_ASKS:
        return sum(p * _expect(game, a, depth - 1, evaluate, budget) for a, p in odds(game))
    return max(_expect(game, a, depth - 1, evaluate, budget) for a in game.legal)
