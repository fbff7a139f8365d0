"""The players' colours, and everything that a player can hold."""

from collections.abc import Mapping
from enum import StrEnum


class Colour(StrEnum):
    """The seats, clockwise."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"


class Thing(StrEnum):
    """Something that a player can hold."""

    RUMOUR = "rumour"
    BREAD = "bread"
    WAX = "wax"
    SALT = "salt"
    SILVER = "silver"
    MONK = "monk"
    BLESSING = "blessing"
    ARTEL = "artel"
    RETAINER = "retainer"
    BOGATYR = "bogatyr"
    ICON = "icon"
    LIFE = "life"


class Kind(StrEnum):
    """Things among which a card may let the player pick."""

    GOOD = "good"
    HELPER = "helper"


GOODS = (Thing.BREAD, Thing.WAX, Thing.SALT, Thing.SILVER)
SUPPLIES = (Thing.RUMOUR, *GOODS)
HELPERS = (Thing.RETAINER, Thing.BOGATYR)
KINDS = {Kind.GOOD: GOODS, Kind.HELPER: HELPERS}
CAPS = {Thing.MONK: 3, Thing.BLESSING: 1, Thing.ARTEL: 1, Thing.RETAINER: 1, Thing.BOGATYR: 1}

Purse = Mapping[Thing, int]


def things_of(what: Thing | Kind) -> tuple[Thing, ...]:
    return KINDS[what] if isinstance(what, Kind) else (what,)


def purse(**amounts: int) -> Purse:
    return {Thing(name): amount for name, amount in amounts.items()}
