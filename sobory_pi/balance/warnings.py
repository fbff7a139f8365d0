"""What an owner should know about an edition before printing it."""

from collections.abc import Callable
from dataclasses import replace

from sobory_pi.balance.playing import Ending, Plan
from sobory_pi.balance.report import BalanceReport, BalanceWarning, Share, interval

_TRIAL_GAMES = 40
_RARE = 0.1
_UNFAIR = 0.05
"""Above a fair share. No board is exactly even, and enough games would prove that of any."""
_Z_OF_EIGHT = 2.5
"""One-sided 5%, divided among up to four seats and four places in the order."""
_ENDLESS = 0.02

BuiltIn = Callable[[Plan, int], int]
"""Plays until the goal has been built so many times, and tells how often it was."""


def about(report: BalanceReport, plan: Plan, built_in: BuiltIn) -> list[BalanceWarning]:
    endings = {ending.name: ending for ending in report.endings}
    found = _about_the_goal(endings[Ending.GOAL], plan, built_in)
    for seat in _favoured(report.wins_by_seat, report.players):
        found.append(BalanceWarning("seat_favoured", seat.name, seat.count, seat.games))
    for place in _favoured(report.wins_by_order, report.players):
        found.append(BalanceWarning("order_favoured", place.name, place.count, place.games))
    if (cut := endings[Ending.CUT_SHORT]).low > _ENDLESS:
        found.append(BalanceWarning("endless", "", cut.count, cut.games))
    return found


def _about_the_goal(reached: Share, plan: Plan, built_in: BuiltIn) -> list[BalanceWarning]:
    """Random bots can't build and strong ones may not want to, so normal ones have a try."""
    if reached.share >= _RARE:
        return []
    trial = replace(plan, bots=("normal",) * len(plan.bots), games=_TRIAL_GAMES, seed=plan.seed + 1)
    enough = round(_RARE * _TRIAL_GAMES)
    if (built := built_in(trial, enough)) >= enough:
        return []
    count, games = built + reached.count, _TRIAL_GAMES + reached.games
    if count:
        return [BalanceWarning("goal_rarely_built", plan.rules.goal, count, games)]
    return [BalanceWarning("goal_never_built", plan.rules.goal, count, games)]


def _favoured(wins: list[Share], players: int) -> list[Share]:
    limit = 1 / players + _UNFAIR
    return [w for w in wins if interval(w.count, w.games, _Z_OF_EIGHT)[0] > limit]
