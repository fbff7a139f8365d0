"""Events: what an action brought about, as data for the table to announce."""

from dataclasses import dataclass
from enum import Enum, auto

from sobory_pi.game.board import Cell, Place, Token
from sobory_pi.game.cards import Card, Effect
from sobory_pi.game.prices import Building
from sobory_pi.game.things import Thing


class RollOutcome(Enum):
    """What a roll meant."""

    GRANTED = auto()
    REFUSED = auto()
    CROSSES = auto()
    HELD_BY_RIVER = auto()
    HARMLESS = auto()
    NOTHING_TO_TAKE = auto()
    RANSOM = auto()
    DEATH = auto()
    AS_THE_CARD_SAYS = auto()


@dataclass(slots=True)
class Drew:
    """The player drew a card."""

    card: Card


@dataclass(slots=True)
class Rolled:
    """The player rolled the die."""

    face: int
    outcome: RollOutcome


@dataclass(slots=True)
class Gained:
    """The player gained something. `amount` is 0 at the cap."""

    amount: int
    thing: Thing


@dataclass(slots=True)
class Lost:
    """The player lost or paid something. `amount` is 0 if there was none to lose."""

    amount: int
    thing: Thing


@dataclass(slots=True)
class Laid:
    """A token was laid on a cell."""

    token: Token
    cell: Cell


@dataclass(slots=True)
class Cleared:
    """A windfall was taken off a cell."""

    cell: Cell


@dataclass(slots=True)
class LeftToPlayers:
    """With no map, the player may lay a river or clear a windfall without telling the table."""

    token: Place


@dataclass(slots=True)
class SentBack:
    """The figure was sent to its arch, or to the cell that it came from."""

    cell: Cell


@dataclass(slots=True)
class Built:
    """The player put up a building."""

    building: Building


@dataclass(slots=True)
class Razed:
    """The player lost a building."""

    building: Building


@dataclass(slots=True)
class Delayed:
    """The player must miss so many more moves."""

    moves: int


@dataclass(slots=True)
class NoEffect:
    """An effect found nothing to work on."""

    effect: Effect


Event = (
    Drew
    | Rolled
    | Gained
    | Lost
    | Laid
    | Cleared
    | LeftToPlayers
    | SentBack
    | Built
    | Razed
    | Delayed
    | NoEffect
)
