"""What a player may do at a place."""

from sobory_pi.game.actions import PASS
from sobory_pi.game.board import Cell, Place
from sobory_pi.game.events import Rolled, RollOutcome
from sobory_pi.game.prices import DEALS, SELL_WAX, Deal
from sobory_pi.game.state import Ask, Game, Roll


def deals_at(game: Game, cell: Cell) -> tuple[Deal, ...]:
    """What the place offers the player on turn, whether or not they can pay."""
    place, owner = game.tokens.get(cell) or (game.board.places[cell], None)
    if owner and owner is not game.player.colour:
        return ()
    if cell in game.board.arches and cell != game.player.arch:
        return ()
    if game.rules.sell_wax and place is Place.FAIR:
        return (*DEALS[place], SELL_WAX)
    return DEALS.get(place, ())


def deal_named(game: Game, action: str) -> Deal:
    return next(deal for deal in deals_at(game, game.player.cell) if deal.action == action)


def offer_visit(game: Game) -> None:
    player, actions = game.player, []
    for deal in deals_at(game, player.cell):
        if player.can_pay(deal.price) and player.has_room_for(deal.gives):
            actions.append(deal.action)
    if actions:
        game.put(Ask.VISIT, [*actions, PASS])


def answer_visit(game: Game, action: str) -> None:
    if action == PASS:
        return
    deal = deal_named(game, action)
    game.pay(deal.price)
    if deal.needs_even_roll:
        game.deal = deal
        game.call_for_die(Roll.VISIT)
        return
    game.gain(deal.amount, deal.gives)
    if game.place_at(game.player.cell) is Place.FAIR:
        offer_visit(game)


def roll_for_visit(game: Game, face: int) -> None:
    deal, game.deal = game.deal, None
    assert deal is not None
    if face % 2 == 0:
        game.events.append(Rolled(face, RollOutcome.GRANTED))
        game.gain(deal.amount, deal.gives)
    else:
        game.events.append(Rolled(face, RollOutcome.REFUSED))
