"""The steps of a full game, and totals over them that cost the same however long it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, TypeVar

from sobory_pi.game.state import Game

T = TypeVar("T")

_KEPT_EVERY = 16


@dataclass(frozen=True, slots=True)
class Step:
    """One action, between two states that never change again."""

    before: Game
    action: str
    after: Game
    totals: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)
    """What `total` has worked out for the game up to here."""


def total(steps: Sequence[Step], add: Callable[[T, Step], T], empty: T) -> T:
    """As `reduce` over a game's steps from its first, but it goes on from an earlier result.

    Results are kept under `add`, so that must be a module's own function, and change nothing.
    """
    known = last = len(steps) - len(steps) % _KEPT_EVERY
    while known and add not in steps[known - 1].totals:
        known -= _KEPT_EVERY
    value: T = steps[known - 1].totals[add] if known else empty
    for start in range(known, last, _KEPT_EVERY):
        run = steps[start : start + _KEPT_EVERY]
        value = run[-1].totals[add] = reduce(add, run, value)
    return reduce(add, steps[last:], value)
