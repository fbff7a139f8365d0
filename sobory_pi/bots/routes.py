"""Where the figure on turn can get to, and how."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from sobory_pi.game.actions import Verb, arguments_of
from sobory_pi.game.board import Board, Cell, Place
from sobory_pi.game.state import Game


@dataclass(frozen=True)
class Route:
    """A goal, its distance, and the moves that begin a shortest path to it."""

    goal: Cell
    steps: int
    first_steps: list[Cell]


def first_steps(game: Game) -> list[Cell]:
    return arguments_of(Verb.MOVE, game.legal)


def is_unexplored(game: Game, cell: Cell) -> bool:
    return game.board.places[cell] is Place.LAND and cell not in game.tokens


def rings(game: Game, starts: Collection[Cell]) -> Iterator[list[Cell]]:
    """`starts`, then the cells one step further, and so on, round figures and windfalls."""
    places, neighbours, home = game.board.places, game.board.neighbours, game.player.arch
    seen = {*starts, *game.cells_with(Place.WINDFALL), *(player.cell for player in game.players)}
    ring = list(starts)
    while ring:
        yield ring
        previous, ring = ring, []
        for cell in previous:
            for near in neighbours[cell]:
                if near not in seen and (places[near] is not Place.ARCH or near == home):
                    seen.add(near)
                    ring.append(near)


def route_to_nearest(game: Game, goals: Collection[Cell]) -> Route | None:
    """The shortest way that begins with a legal move, if there is one."""
    starts = first_steps(game)
    for steps, ring in enumerate(rings(game, starts) if goals else (), 1):
        for goal in ring:
            if goal in goals:
                near = (cell for back in rings(game, [goal]) if (cell := _among(back, starts)))
                return Route(goal, steps, next(near))
    return None


def _among(cells: list[Cell], wanted: Collection[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell in wanted]


def steps_from(game: Game, start: Cell) -> Mapping[Cell, int]:
    """The distance to each reachable cell, nearest first, as if no figure stood in the way."""
    return _steps(game.board, tuple(game.cells_with(Place.WINDFALL)), start)


@lru_cache(maxsize=512)
def _steps(board: Board, windfalls: tuple[Cell, ...], start: Cell) -> Mapping[Cell, int]:
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for near in board.neighbours[cell]:
            if near not in steps and near not in windfalls:
                steps[near] = steps[cell] + 1
                if board.places[near] is not Place.ARCH:
                    queue.append(near)
    return steps
