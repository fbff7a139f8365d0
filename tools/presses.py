"""Measures presses a turn over whole games: python -m tools.presses"""

import random

from sobory_pi.config import ButtonsConfig
from sobory_pi.editions import load_edition
from sobory_pi.game.board import Cell
from sobory_pi.game.state import Ask
from sobory_pi.game.things import Colour
from sobory_pi.table.settings import Settings
from sobory_pi.table.sitting import TableOptions
from sobory_pi.table.table import Table
from tools.players import sensible_action


def presses_for(choices: list[str], cursor: str, wanted: str) -> list[str]:
    """The keys that take a choice, going the shorter way round the ring."""
    onward = (choices.index(wanted) - choices.index(cursor)) % len(choices)
    return [*min(["next"] * onward, ["prev"] * (len(choices) - onward), key=len), "ok"]


def presses_a_turn(players: int, games: int, sensors: bool = False) -> float:
    """The choice of a river's cell is left out."""
    presses = turns = 0
    for seed in range(games):
        fittings = TableOptions(
            load_edition(),
            tuple(ButtonsConfig().pins),
            fast=True,
            seed=seed,
            settle_s=0.7 if sensors else None,
        )
        table, rng = Table(fittings, Settings(), now=0), random.Random(seed)
        for seat in [*list(Colour)[:players], Colour.RED]:
            _press(table, f"{seat}.ok")
        while (match := table.sitting.match) and not match.finished:
            game, choices = match.game, [option.id for option in table.screen.options()]
            wanted = choices[0] if game.ask is Ask.DIE else sensible_action(game, rng)
            if sensors:
                _stand(table, {player.cell for player in game.players})
            if sensors and wanted.startswith("move "):
                others = {player.cell for player in game.players} - {game.player.cell}
                _stand(table, {*others, wanted.removeprefix("move ")})
                continue
            for key in presses_for(choices, table.screen.chosen.id, wanted):
                _press(table, f"{game.player.colour}.{key}")
                presses += game.ask is not Ask.PLACE
        assert match is not None
        turns += match.game.turn
    return presses / turns


def _stand(table: Table, cells: set[Cell]) -> None:
    for now in table.sitting.now, table.sitting.now + 1:
        table.advance(now)
        table.sense(frozenset(table.sitting.board.places), frozenset(cells), now)
    table.saved()


def _press(table: Table, button: str) -> None:
    for down in True, False:
        table.button(button, down, table.sitting.now)
    table.saved()


if __name__ == "__main__":
    for count in 2, 3, 4:
        buttons, figures = (presses_a_turn(count, 100, sensors) for sensors in (False, True))
        print(
            f"{count} players, 100 games: {buttons:.2f} presses a turn, {figures:.2f} with sensors"
        )
