"""Which building a thing would help the player on turn to put up."""

from collections.abc import Collection
from typing import NamedTuple

from sobory_pi.game.prices import BUILDINGS, BUILDINGS_TO_END, Building
from sobory_pi.game.state import Game, Player, lacks
from sobory_pi.game.things import Thing

_BOUGHT_WITH = {
    Thing.WAX: (Thing.SILVER, Thing.SALT),
    Thing.ARTEL: (Thing.SILVER, Thing.SALT),
    Thing.BREAD: (Thing.SILVER, Thing.SALT),
}
"""Salt hires no artel, but trades for the silver that does."""


class Use(NamedTuple):
    """A building still to come, what it lacks, and the thing that helps."""

    building: Building
    lacks: Thing
    gives: Thing
    """What is lacking itself, or else silver or salt to get it with."""


def use_of(game: Game, gives: Thing, paid: Collection[Thing] = ()) -> Use | None:
    """The earliest use of a thing that is got by paying with `paid`, if it has one."""
    player = game.player
    for building in _to_come(game, player):
        lacking = lacks(player, building)
        if gives in lacking:
            return Use(building, gives, gives)
        for thing, means in _BOUGHT_WITH.items():
            if thing in lacking and gives in means and _needs_means(player, thing, gives, paid):
                return Use(building, thing, gives)
    return None


def first_lacking(game: Game, player: Player, thing: Thing) -> Building | None:
    return next((each for each in _to_come(game, player) if thing in lacks(player, each)), None)


def _to_come(game: Game, player: Player) -> tuple[Building, ...]:
    return BUILDINGS[player.buildings : BUILDINGS_TO_END[game.rules.goal]]


def _needs_means(player: Player, thing: Thing, means: Thing, paid: Collection[Thing]) -> bool:
    """Whether `means` must come first: the player can't buy `thing` yet, and isn't selling it."""
    salt_will_do = thing is not Thing.ARTEL or means is Thing.SALT
    can_buy = player.holds[Thing.SILVER] or (salt_will_do and player.holds[Thing.SALT])
    return not can_buy and thing not in paid
