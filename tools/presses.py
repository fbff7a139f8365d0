"""Measures presses a turn over whole games: python -m tools.presses"""

import random
from collections.abc import Iterator
from itertools import count, islice

from sobory_pi.config import ButtonsConfig
from sobory_pi.editions import load_edition
from sobory_pi.game.actions import Verb, parse_action
from sobory_pi.game.board import Board, Cell
from sobory_pi.game.state import Ask
from sobory_pi.game.things import Colour
from sobory_pi.render.panels import reading_s
from sobory_pi.table.commands import (
    BUTTONS,
    DAEMON,
    SENSORS,
    ButtonChanged,
    CommitEnded,
    SwitchesRead,
)
from sobory_pi.table.settings import Settings
from sobory_pi.table.table import Table, TableOptions
from tools.players import sensible_action


def presses_for(choices: list[str], cursor: str, wanted: str) -> list[str]:
    """The keys that take a choice, going the shorter way round the ring."""
    onward = (choices.index(wanted) - choices.index(cursor)) % len(choices)
    return [*min(["next"] * onward, ["prev"] * (len(choices) - onward), key=len), "ok"]


def presses_a_turn(players: int, games: int, sensors: bool = False) -> float:
    """Returns the mean over seeded games. The choice of a river's cell is left out."""
    presses = turns = 0
    for seed in range(games):
        buttons, settle_s = tuple(ButtonsConfig().pins), 0.7 if sensors else None
        options = TableOptions(
            load_edition(), buttons, reading_s, fast=True, seed=seed, settle_s=settle_s
        )
        table, rng, seconds = Table(options, Settings(), now=0), random.Random(seed), count()
        for seat in [*list(Colour)[:players], Colour.RED]:
            _press(table, f"{seat}.ok")
        while (match := (shown := table.snapshot()).match) and not match.finished:
            game, choices = match.game, [option.id for option in shown.screen.options]
            wanted = choices[0] if game.ask is Ask.DIE else sensible_action(game, rng)
            action, standing = parse_action(wanted), {player.cell for player in game.players}
            if sensors:
                _stand(table, game.board, standing, seconds)
            if sensors and action.verb is Verb.MOVE:
                _stand(table, game.board, standing - {game.player.cell} | {action.cell}, seconds)
                continue
            for key in presses_for(choices, shown.screen.chosen.id, wanted):
                _press(table, f"{game.player.colour}.{key}")
                presses += game.ask is not Ask.PLACE
        assert match is not None
        turns += match.game.turn
    return presses / turns


def _stand(table: Table, board: Board, cells: set[Cell], seconds: Iterator[int]) -> None:
    """Leaves figures on these cells for a second."""
    for now in islice(seconds, 2):
        table.advance(now)
        table.dispatch(SENSORS, SwitchesRead(frozenset(board.places), frozenset(cells), now))
    table.dispatch(DAEMON, CommitEnded())


def _press(table: Table, button: str) -> None:
    for down in True, False:
        table.dispatch(BUTTONS, ButtonChanged(button, down, 0))
    table.dispatch(DAEMON, CommitEnded())


if __name__ == "__main__":
    for players in 2, 3, 4:
        buttons, figures = (presses_a_turn(players, 100, sensors) for sensors in (False, True))
        print(f"{players} players: {buttons:.2f} presses a turn, {figures:.2f} with sensors")
