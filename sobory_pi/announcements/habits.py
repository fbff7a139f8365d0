"""What the players have done so far that decides where the cursor starts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sobory_pi.game.actions import Verb, parse_action
from sobory_pi.game.board import Cell
from sobory_pi.game.steps import Step, total
from sobory_pi.game.things import Colour


class Move(NamedTuple):
    """A figure's step from one cell to the next."""

    start: Cell
    end: Cell


class Landings(NamedTuple):
    """Where one player has landed, in a game with no map."""

    last: str = ""
    counts: Mapping[tuple[str, str], int] = {}
    """How often each landing has followed another. The first follows an empty one."""

    @property
    def places(self) -> set[str]:
        return {then for _, then in self.counts}


class Habits(NamedTuple):
    """The totals of a game's moves, landings and remembered cards."""

    moves: Mapping[Colour, tuple[Move, ...]] = {}
    """Each player's last two, the latest first."""
    landings: Mapping[Colour, Landings] = {}
    remembered: tuple[str, ...] = ()
    """The name of each card that the table was asked to remember, once."""


def habits_of(steps: Sequence[Step]) -> Habits:
    return total(steps, _add, Habits())


def _add(habits: Habits, step: Step) -> Habits:
    seat, (verb, argument) = step.before.player.colour, parse_action(step.action)
    if verb is Verb.MOVE:
        moves = Move(step.before.player.cell, argument), *habits.moves.get(seat, ())[:1]
        return habits._replace(moves={**habits.moves, seat: moves})
    if verb is Verb.LAND:
        last, counts = habits.landings.get(seat, Landings())
        counts = {**counts, (last, argument): counts.get((last, argument), 0) + 1}
        return habits._replace(landings={**habits.landings, seat: Landings(argument, counts)})
    if verb is Verb.REMEMBER and argument not in habits.remembered:
        return habits._replace(remembered=(*habits.remembered, argument))
    return habits
