"""Which cells of a game are lit, and how."""

from collections.abc import Iterable

from sobory_pi.game.board import Cell
from sobory_pi.game.state import Ask, Game
from sobory_pi.table.scene import Glow, Light
from sobory_pi.table.sensing.figures import SensorReading


def position(game: Game) -> dict[Cell, Light]:
    """Every token and figure."""
    lights = {cell: Light(Glow.TOKEN, t.owner or t.place) for cell, t in game.tokens.items()}
    for player in game.playing:
        on_turn = player is game.player and game.ask is not Ask.OVER
        lights[player.cell] = Light(Glow.ON_TURN if on_turn else Glow.FIGURE, player.colour)
    return lights


def pointing(game: Game, cells: Iterable[Cell], glow: Glow) -> dict[Cell, Light]:
    """The position, with these cells standing out in the colour of what is on them."""
    lights = position(game)
    return lights | {
        cell: Light(glow, lights[cell].tint if cell in lights else None) for cell in cells
    }


def sensed(game: Game, reading: SensorReading, guiding: bool) -> dict[Cell, Light]:
    if reading.target:
        return {reading.target: Light(Glow.PENDING, game.player.colour)}
    lights = dict.fromkeys(reading.wrong | reading.faulty, Light(Glow.WRONG))
    lights |= {cell: Light(Glow.HOME, seat) for seat, cell in reading.astray.items()}
    return lights if guiding else {}
