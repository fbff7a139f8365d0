"""How a game is set up, and the record of it that is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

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
