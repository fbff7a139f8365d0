"""Why a hint suggests what it does. Each is a fact about the suggested answer."""

from dataclasses import dataclass

from sobory_pi.game.board import Cell, Place
from sobory_pi.game.prices import Building
from sobory_pi.game.things import Colour, Thing


@dataclass(frozen=True)
class OnlyChoice:
    """No other answer is possible."""


@dataclass(frozen=True)
class Wins:
    """It ends the game, and the player is among the winners."""


@dataclass(frozen=True)
class Builds:
    """It puts up this building, which is a point."""

    building: Building


@dataclass(frozen=True)
class WouldLose:
    """Building this now would end a game that the player loses."""

    building: Building


@dataclass(frozen=True)
class Point:
    """It brings a life or an icon at once, which is a point."""

    thing: Thing


@dataclass(frozen=True)
class Approaches:
    """A building still to come lacks something, and the move is on a shortest way to get it."""

    building: Building
    lacks: Thing
    gives: Thing
    """What the place offers: the thing itself, or else silver or salt to get it with."""
    place: Place
    cell: Cell
    steps: int
    """The suggested move included."""


@dataclass(frozen=True)
class Brings:
    """A building still to come lacks something, and this answer gets it, or rolls for it."""

    building: Building
    lacks: Thing
    gives: Thing
    """As in `Approaches`."""


@dataclass(frozen=True)
class Explores:
    """The move is on a shortest way to unexplored land, where a card is drawn."""

    steps: int
    """1 if the move itself draws it."""


@dataclass(frozen=True)
class Keeps:
    """Another answer would give up some of this, and the suggested one gives up none."""

    thing: Thing
    building: Building | None
    """The one that would be short of it. None for a helper, who is kept for a worse day."""


@dataclass(frozen=True)
class Blocks:
    """The river goes right beside this rival's figure, where they could have drawn a card."""

    rival: Colour


@dataclass(frozen=True)
class LooksBest:
    """The strong bot chose it, for no reason that is short to tell."""


Reason = (
    OnlyChoice
    | Wins
    | Builds
    | WouldLose
    | Point
    | Approaches
    | Brings
    | Explores
    | Keeps
    | Blocks
    | LooksBest
)
