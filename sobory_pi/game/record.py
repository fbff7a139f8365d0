"""How a game is set up, and the record of it that is saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from sobory_pi.game.actions import Verb
from sobory_pi.game.board import ANY_BOARD, Board
from sobory_pi.game.cards import Deck
from sobory_pi.game.things import Colour

Goal = Literal["temple", "walls"]


@dataclass(frozen=True)
class HouseRules:
    """The points on which families read the rulebook differently."""

    river: Literal["cross", "hold"] = "cross"
    martyrdom: Literal["choice", "rolled"] = "choice"
    sell_wax: bool = False
    rumour_ransom: bool = False
    must_build: bool = False
    tie_break: Literal["shared", "buildings"] = "shared"
    goal: Goal = "temple"


class PlayMode(StrEnum):
    """How much of the game the table runs, and whose die and cards are used."""

    FULL = "full"
    DICE_AND_DECK = "dice-and-deck"
    THEIR_CARDS = "their-cards"
    THEIR_DIE = "their-die"
    THEIR_BOTH = "their-cards-and-die"

    @property
    def our_die(self) -> bool:
        """Whether the table rolls, rather than ask what came up."""
        return self not in (PlayMode.THEIR_DIE, PlayMode.THEIR_BOTH)

    @property
    def our_deck(self) -> bool:
        """Whether the table draws, rather than ask what came up."""
        return self not in (PlayMode.THEIR_CARDS, PlayMode.THEIR_BOTH)

    def gives(self, verb: object) -> bool:
        """Whether the actions with this verb come from the seed."""
        return (verb is Verb.DIE and self.our_die) or (verb is Verb.CARD and self.our_deck)


@dataclass(frozen=True)
class Edition:
    """A board and a deck to play with."""

    board: Board
    deck: Deck
    name: str = ""
    """Empty for the standard edition."""


@dataclass(frozen=True)
class Setup:
    """Everything that is fixed before a game's first action."""

    mode: PlayMode
    edition: Edition
    rules: HouseRules
    order: tuple[Colour, ...]
    """Empty with dice and deck only, where the table keeps no turns."""
    seed: int
    has_map: bool = True
    """False for a game on any board, in which the players say what they landed on."""

    @property
    def board(self) -> Board:
        return self.edition.board if self.has_map else ANY_BOARD


class Progress(NamedTuple):
    """How far a game has come."""

    turn: int
    """With dice and deck only, which has no turns, the number of cards drawn."""
    scores: Mapping[Colour, int] = {}
    """Like `winners`, empty unless the table kept the books of a game that is over."""
    winners: tuple[Colour, ...] = ()


@dataclass(frozen=True)
class Record:
    """A saved game: its setup, its history and who played it."""

    uid: str
    setup: Setup
    history: tuple[str, ...] = ()
    names: Mapping[Colour, str] = field(default_factory=dict)
    finished: bool = False
    bots: Mapping[Colour, str] = field(default_factory=dict)
    """The name of the bot in each seat that has one."""
    progress: Progress | None = field(default=None, compare=False)
    """What the history comes to, if that is known already. It spares a save the replay."""


@dataclass(frozen=True)
class UnfinishedGame:
    """A game that can be continued, as a list shows it."""

    uid: str
    setup: Setup
    names: Mapping[Colour, str]
    bots: Mapping[Colour, str]
    turn: int
    """As in `Progress`."""
    history: Callable[[], tuple[str, ...]] = field(compare=False)
    """Returns its actions, without a disk."""

    def record(self) -> Record:
        return Record(self.uid, self.setup, self.history(), self.names, bots=self.bots)
