"""What a cell offers the player on turn, and what their next building still needs."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from sobory_pi.game.board import Cell, Place
from sobory_pi.game.prices import Building, Deal
from sobory_pi.game.state import Game, Player, lacks, next_building, shortfall
from sobory_pi.game.things import Colour, Purse
from sobory_pi.game.visits import deals_at


class Need(NamedTuple):
    """A player's next building, which is None once all is built, and what they lack for it."""

    building: Building | None
    lacking: Purse


class Obstacle(Enum):
    """Why a player can do nothing at a place that is otherwise visited."""

    NOT_YOURS = auto()
    NOTHING_TO_TRADE = auto()
    AT_THE_CAP = auto()
    CANNOT_PAY = auto()


@dataclass(frozen=True)
class Prospect:
    """What entering a cell would bring the player on turn."""

    cell: Cell
    place: Place
    owner: Colour | None
    deals: tuple[Deal, ...]
    obstacle: Obstacle | None
    lacking: Purse
    """What the player lacks for the price, where the place has one deal."""
    roll_to_cross: bool
    """Whether a river asks for its roll on entering, rather than on leaving."""


def need_of(game: Game, player: Player) -> Need:
    building = next_building(game, player)
    return Need(building, lacks(player, building) if building else {})


def prospect_at(game: Game, cell: Cell) -> Prospect:
    player, deals = game.player, deals_at(game, cell)
    owner = game.tokens[cell].owner if cell in game.tokens else None
    if not deals:
        obstacle = Obstacle.NOT_YOURS if owner else None
    elif any(player.can_pay(deal.price) and player.has_room_for(deal.gives) for deal in deals):
        obstacle = None
    elif len(deals) > 1:
        obstacle = Obstacle.NOTHING_TO_TRADE
    else:
        has_room = player.has_room_for(deals[0].gives)
        obstacle = Obstacle.CANNOT_PAY if has_room else Obstacle.AT_THE_CAP
    lacking = shortfall(player, deals[0].price) if len(deals) == 1 else {}
    crossing = game.rules.river == "cross"
    return Prospect(cell, game.place_at(cell), owner, deals, obstacle, lacking, crossing)
