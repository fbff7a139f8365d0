"""What an owner should know about an edition before printing it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from sobory_pi.balance.playing import Ending, Plan
from sobory_pi.balance.report import BalanceReport, BalanceWarning, Share, interval

_RETRY_GAMES = 40
_RARE = 0.1
_UNFAIR = 0.05
"""The margin allowed above a fair share, as enough games would show any board to be uneven."""
_Z_OF_EIGHT = 2.5
"""One-sided 5%, divided among up to four seats and four places in the order."""
_ENDLESS = 0.02

CountBuilt = Callable[[Plan, int], int]
"""Plays until the goal has been built so many times, and tells how often it was."""


def find_warnings(
    report: BalanceReport, plan: Plan, count_built: CountBuilt
) -> list[BalanceWarning]:
    endings = {ending.name: ending for ending in report.endings}
    found = _about_the_goal(endings[Ending.GOAL], plan, count_built)
    for seat in _favoured(report.wins_by_seat, report.players):
        found.append(BalanceWarning("seat_favoured", seat.name, seat.count, seat.games))
    for place in _favoured(report.wins_by_order, report.players):
        found.append(BalanceWarning("order_favoured", place.name, place.count, place.games))
    if (cut := endings[Ending.CUT_SHORT]).low > _ENDLESS:
        found.append(BalanceWarning("endless", "", cut.count, cut.games))
    return found


def _about_the_goal(reached: Share, plan: Plan, count_built: CountBuilt) -> list[BalanceWarning]:
    """Warns of a goal that is seldom built, even in more games between normal bots.

    Random bots can't build, and strong ones may not want to.
    """
    if reached.share >= _RARE:
        return []
    retry = replace(plan, bots=("normal",) * len(plan.bots), games=_RETRY_GAMES, seed=plan.seed + 1)
    enough = round(_RARE * _RETRY_GAMES)
    if (built := count_built(retry, enough)) >= enough:
        return []
    count, games = built + reached.count, _RETRY_GAMES + reached.games
    code: Final = "goal_rarely_built" if count else "goal_never_built"
    return [BalanceWarning(code, plan.rules.goal, count, games)]


def _favoured(wins: list[Share], players: int) -> list[Share]:
    limit = 1 / players + _UNFAIR
    return [w for w in wins if interval(w.count, w.games, _Z_OF_EIGHT)[0] > limit]
