"""The deals that bring the player on turn nearer to their next building."""

from sobory_pi.game.board import Cell, Place, Token
from sobory_pi.game.prices import Deal
from sobory_pi.game.state import Game, lacks, next_building
from sobory_pi.game.things import Thing
from sobory_pi.game.visits import deals_at

_HOARD = 15
"""With this much rumour and no village, bread is worth buying with the prince's silver."""


def wanted(game: Game) -> set[Thing]:
    """What the next building lacks, and what is lacking to buy that."""
    player = game.player
    building = next_building(game, player)
    things = set(lacks(player, building)) if building else set()
    if player.holds[Thing.SILVER] < _silver_needed(things):
        things |= {Thing.SILVER} if player.holds[Thing.SALT] else {Thing.SILVER, Thing.SALT}
    if Thing.MONK in things and not player.holds[Thing.BREAD]:
        things.add(Thing.BREAD)
    if Thing.BREAD in things and player.holds[Thing.RUMOUR] >= _HOARD and not _has_village(game):
        things.add(Thing.SILVER)
    return things


def useful_deals(game: Game, cell: Cell, things: set[Thing]) -> list[Deal]:
    """Those that give one of `things`, and can be paid for now."""
    return [
        deal
        for deal in deals_at(game, cell)
        if deal.gives in things
        and game.player.can_pay(deal.price)
        and (game.place_at(cell) is not Place.FAIR or _can_spare(game, deal, things))
    ]


def errands(game: Game) -> list[Cell]:
    things = wanted(game)
    cells = (*game.board.city, *game.tokens, game.player.arch)
    return [cell for cell in cells if useful_deals(game, cell, things)]


def _has_village(game: Game) -> bool:
    return Token(Place.VILLAGE, game.player.colour) in game.tokens.values()


def _silver_needed(things: set[Thing]) -> int:
    return (Thing.ARTEL in things) + (Thing.WAX in things)


def _can_spare(game: Game, trade: Deal, things: set[Thing]) -> bool:
    """What is kept for the building is never sold, so trading can't go round in circles."""
    building = next_building(game, game.player)
    if building is None or trade.gives is Thing.WAX:
        return True
    kept = {**building.price, Thing.SILVER: _silver_needed(things)}
    holds = game.player.holds
    return all(holds[sold] - amount >= kept.get(sold, 0) for sold, amount in trade.price.items())
