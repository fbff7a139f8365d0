"""What the players must do on the printed board, so that it matches the game."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sobory_pi.game.actions import Verb, parse_action
from sobory_pi.game.board import Cell, Token
from sobory_pi.game.match import Step
from sobory_pi.game.prices import BUILDINGS, Building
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


@dataclass(frozen=True)
class BuildingToTake:
    """Put this building in the seat's monastery."""

    seat: Colour
    building: Building


@dataclass(frozen=True)
class BuildingToReturn:
    """Take this building out of the seat's monastery."""

    seat: Colour
    building: Building


@dataclass(frozen=True)
class BoardToCheck:
    """See that every figure stands where the game has it, as the game has been away."""


Instruction = (
    TokenToLay
    | TokenToLift
    | FigureToMove
    | FigureToLift
    | BuildingToTake
    | BuildingToReturn
    | BoardToCheck
)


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
    lost: Colour | None = None
    """The figure on turn, if it was lifted a while ago and has not come down on a free cell."""


def to_restore(undone: Game, game: Game) -> list[Instruction]:
    """Returns what puts the board back from `undone` to `game`."""
    steps: list[Instruction] = [TokenToLift(c) for c in undone.tokens if c not in game.tokens]
    steps += [TokenToLay(token, c) for c, token in game.tokens.items() if c not in undone.tokens]
    for player in game.playing:
        then = undone.player_of(player.colour)
        if then.left or then.cell != player.cell:
            steps.append(FigureToMove(player.colour, player.cell))
    return steps + building_changes(undone, game)


def building_changes(before: Game, after: Game) -> list[Instruction]:
    changes: list[Instruction] = []
    for then, now in zip(before.players, after.players, strict=True):
        had, has = then.buildings, now.buildings
        changes += [BuildingToTake(now.colour, each) for each in BUILDINGS[had:has]]
        changes += [BuildingToReturn(now.colour, each) for each in BUILDINGS[has:had]]
    return changes


def bot_step(step: Step, game: Game, bots: Collection[Colour]) -> list[FigureToMove]:
    """Returns the move to make for a bot, if the step is one and the figure is still there."""
    seat, action = step.before.player.colour, parse_action(step.action)
    moved = seat in bots and action.verb is Verb.MOVE and game.player_of(seat).cell == action.cell
    return [FigureToMove(seat, action.cell)] if moved else []


def seat_of(instruction: Instruction) -> Colour | None:
    """Returns whose piece an instruction is about, if it is anybody's."""
    if isinstance(instruction, TokenToLay):
        return instruction.token.owner
    return None if isinstance(instruction, TokenToLift | BoardToCheck) else instruction.seat


def cells_of(instruction: Instruction) -> tuple[Cell, ...]:
    if isinstance(instruction, TokenToLay | TokenToLift | FigureToMove):
        return (instruction.cell,)
    return ()
