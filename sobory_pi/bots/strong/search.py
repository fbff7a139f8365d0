"""Expectimax over one player's coming turns, while the rivals stand still."""

from collections.abc import Sequence
from math import fsum

from sobory_pi.bots.lookahead import Budget, after, odds
from sobory_pi.bots.strong.evaluation import Evaluation
from sobory_pi.bots.strong.features import FeatureCache
from sobory_pi.game.actions import BUILD, HARVEST, PASS
from sobory_pi.game.prices import BUILDINGS_TO_END
from sobory_pi.game.state import CHANCE_ASKS, Ask, Game

_SEARCH_WEIGHT = 0.7
"""The weight of a searched turn against the evaluation, which alone knows that rivals move too."""
_ACTION_COST = 1e-6
"""Subtracted for each action, so that of two ways to one end the shorter is taken."""
_MOST_CHOICES = 3
"""In a turn. After so many, only one answer is followed."""
_LONGEST_TURN = 12
"""In actions. A figure could cross a ring of rivers for ever."""
# Python 3.11 is slow to look up a member of an enum, and every position needs these.
_CARD, _OVER = Ask.CARD, Ask.OVER


def without_rivals(game: Game) -> Game:
    """A copy in which nobody else has a turn."""
    twin = game.copy()
    for player in twin.players:
        player.left = player is not twin.player
    return twin


class Search:
    """A search from one position, which can be repeated to greater depths."""

    def __init__(self, game: Game, evaluation: Evaluation) -> None:
        self._root = without_rivals(game)
        self._features = FeatureCache(game, evaluation.weigh)
        self._evaluation = evaluation
        self._rivals = [game.rank(other) for other in game.playing if other is not game.player]
        self._horizon = 0
        self._budget = Budget()
        self.saw_every_ending = False

    def best(self, horizon: int, budget: Budget) -> str:
        """The best answer.

        `horizon` is in half turns: 1 stops before this turn's card, and 2 at the turn's end.
        """
        actions = _worth_trying(self._root)
        if len(actions) == 1:
            self.saw_every_ending = True
            return actions[0]
        chances = self.chances(horizon, budget)
        return max(chances, key=chances.__getitem__)

    def chances(self, horizon: int, budget: Budget) -> dict[str, float]:
        """The chance to win after each answer that is worth trying."""
        self._horizon, self._budget, self.saw_every_ending = horizon, budget, True
        root = self._root
        # The move is a turn's first choice, so a trade is searched as deep as it was foreseen.
        choices = 1 if root.ask is Ask.MOVE else 2
        return {a: self._value(self._try(root, a), 0, choices) for a in _worth_trying(root)}

    def _try(self, game: Game, action: str) -> Game:
        self._budget.spend()
        return after(game, action)

    def _value(self, game: Game, turns: int, choices: int, actions: int = 0) -> float:
        """The chance to win from here.

        `turns` had ended before the latest action, and the other counts are of that turn.
        """
        if game.ask is _OVER:
            return self._result(game)
        if game.turn > self._root.turn + turns:
            guess = self._evaluate(game)
            if 2 * (turns + 1) >= self._horizon:
                return guess
            return guess + _SEARCH_WEIGHT * (self._expand(game, turns + 1, 0, 0) - guess)
        if actions >= _LONGEST_TURN or (game.ask is _CARD and 2 * turns + 1 >= self._horizon):
            return self._evaluate(game)
        return self._expand(game, turns, choices, actions)

    def _expand(self, game: Game, turns: int, choices: int, actions: int) -> float:
        if game.ask in CHANCE_ASKS:
            return fsum(
                chance * self._value(outcome, turns, choices, actions + 1)
                for outcome, chance in self._outcomes(game)
            )
        best = max(
            self._value(self._try(game, action), turns, choices + 1, actions + 1)
            for action in _worth_trying(game, choices)
        )
        return best - _ACTION_COST

    def _outcomes(self, game: Game) -> list[tuple[Game, float]]:
        """Where each die or card leads, and how likely that is. Like faces count as one."""
        outcomes: list[Game] = []
        chances: list[float] = []
        for action, chance in odds(game):
            outcome = self._try(game, action)
            if game.ask is Ask.DIE and outcome in outcomes:
                chances[outcomes.index(outcome)] += chance
            else:
                outcomes.append(outcome)
                chances.append(chance)
        return list(zip(outcomes, chances, strict=True))

    def _evaluate(self, game: Game) -> float:
        self.saw_every_ending = False
        self._budget.spend(2)
        return self._evaluation.chance_to_win(self._features.parts(game))

    def _result(self, game: Game) -> float:
        mine = game.rank(game.player)
        return 0 if mine < max(self._rivals) else 1 / (1 + self._rivals.count(mine))


def _worth_trying(game: Game, choices: int = 0) -> Sequence[str]:
    """The legal answers, less those that only a bad evaluation could prefer, or are too deep."""
    if game.ask is Ask.BUILD:
        is_last = game.player.buildings + 1 == BUILDINGS_TO_END[game.rules.goal]
        return game.legal if is_last else [BUILD]
    if HARVEST in game.legal:
        return [HARVEST]
    if choices < _MOST_CHOICES and game.ask is not Ask.PLACE:
        return game.legal
    return [PASS] if PASS in game.legal else game.legal[:1]
