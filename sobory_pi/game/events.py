"""What an action brought about, for whoever tells the players."""

from dataclasses import dataclass
from enum import Enum, auto

from sobory_pi.game.board import Cell, Token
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
    card: Card


@dataclass(slots=True)
class Rolled:
    face: int
    outcome: RollOutcome


@dataclass(slots=True)
class Gained:
    """`amount` is 0 at the cap."""

    amount: int
    thing: Thing


@dataclass(slots=True)
class Lost:
    """`amount` is 0 if there was none to lose."""

    amount: int
    thing: Thing


@dataclass(slots=True)
class Laid:
    token: Token
    cell: Cell


@dataclass(slots=True)
class Cleared:
    cell: Cell


@dataclass(slots=True)
class SentBack:
    cell: Cell


@dataclass(slots=True)
class Built:
    building: Building


@dataclass(slots=True)
class Razed:
    building: Building


@dataclass(slots=True)
class Delayed:
    moves: int


@dataclass(slots=True)
class NoEffect:
    """The effect found nothing to work on."""

    effect: Effect


Event = (
    Drew | Rolled | Gained | Lost | Laid | Cleared | SentBack | Built | Razed | Delayed | NoEffect
)
