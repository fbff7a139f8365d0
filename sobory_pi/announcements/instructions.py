"""What the players must do on the printed board, so that it matches the game."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from sobory_pi.game.board import Cell, Token
from sobory_pi.game.events import Laid
from sobory_pi.game.match import Match
from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour


@dataclass(frozen=True)
class TokenToLay:
    """Lay this token on the cell."""

    token: Token
    cell: Cell


@dataclass(frozen=True)
class TokenToLift:
    """Take the token off the cell."""

    cell: Cell
    cleared: bool = False
    """It is a windfall that a card has cleared, rather than a token laid by mistake."""


@dataclass(frozen=True)
class FigureToMove:
    """Put this seat's figure on the cell."""

    seat: Colour
    cell: Cell


@dataclass(frozen=True)
class FigureToLift:
    """Take this seat's figure off the board."""

    seat: Colour


Instruction = TokenToLay | TokenToLift | FigureToMove | FigureToLift


@dataclass(frozen=True)
class SensorReading:
    """How the figures on the board differ from the game, as far as the sensors can tell."""

    target: Cell | None = None
    """Where the figure on turn has been put, if that is a legal move."""
    settled: bool = False
    astray: Mapping[Colour, Cell] = field(default_factory=dict)
    """Figures that must be put where they belong."""
    wrong: frozenset[Cell] = frozenset()
    """Cells that should be empty."""
    faulty: frozenset[Cell] = frozenset()
    """Switches that chatter or are stuck. They are ignored."""


def to_restore(undone: Game, game: Game) -> list[Instruction]:
    """Returns what puts the board back from `undone` to `game`."""
    steps: list[Instruction] = [TokenToLift(c) for c in undone.tokens if c not in game.tokens]
    steps += [TokenToLay(token, c) for c, token in game.tokens.items() if c not in undone.tokens]
    for player in game.playing:
        then = undone.player_of(player.colour)
        if then.left or then.cell != player.cell:
            steps.append(FigureToMove(player.colour, player.cell))
    return steps


def for_bots(match: Match, bots: Collection[Colour]) -> list[TokenToLay | FigureToMove]:
    """Returns what people must do for the bots that have played since a person's last turn.

    It looks back one round at most, as with only bots left that turn may be long ago. The latest
    step's tokens are left out, because its own result asks for them.
    """
    game = match.game
    since_turn = game.turn - len(game.playing)
    steps = list(
        takewhile(
            lambda step: step.before.player.colour in bots and step.before.turn > since_turn,
            reversed(match.steps),
        )
    )
    events = [event for step in steps[:0:-1] for event in step.after.events]
    tokens = {e.cell: e.token for e in events if isinstance(e, Laid) and e.cell in game.tokens}
    figures = [(step.before.player, game.player_of(step.before.player.colour)) for step in steps]
    moved = {now.cell: now.colour for then, now in figures if now.cell != then.cell}
    return [
        *(TokenToLay(token, cell) for cell, token in tokens.items()),
        *(FigureToMove(seat, cell) for cell, seat in moved.items()),
    ]
