"""What a cell holds for the player on turn, or why it holds nothing."""

from sobory_pi.game.board import Cell, Place
from sobory_pi.game.prices import Deal
from sobory_pi.game.state import Game, shortfall
from sobory_pi.game.visits import deals_at
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator, tally


def terms(deal: Deal) -> str:
    """Price, die and gain, in signs."""
    die = ICON["die"] if deal.needs_even_roll else ""
    parts = (tally(deal.price), die, tally({deal.gives: deal.amount}))
    return ICON["gives"].join(filter(None, parts))


def at_the_cap(tr: Translator) -> str:
    return tr.say("You can hold no more")


def why_nothing(tr: Translator, game: Game, cell: Cell) -> str | None:
    """None unless this is a place to visit and the player can do nothing there."""
    player, deals = game.player, deals_at(game, cell)
    token = game.tokens.get(cell)
    if token and token.owner and not deals:
        return tr.say("Not yours: {name}", name=tr.name(token.owner))
    if not deals or any(player.can_pay(d.price) and player.has_room_for(d.gives) for d in deals):
        return None
    if len(deals) > 1:
        return tr.say("Nothing to trade")
    if not player.has_room_for(deals[0].gives):
        return at_the_cap(tr)
    missing = shortfall(player, deals[0].price)
    words = [tr.amount(n, thing) for thing, n in missing.items()]
    return tr.say("Lacking {things}", things=tally(missing) if len(words) > 1 else words[0])


def prospect(tr: Translator, game: Game, cell: Cell) -> str:
    """One line on what entering a cell would bring."""
    place, deals = game.place_at(cell), deals_at(game, cell)
    if reason := why_nothing(tr, game, cell):
        return reason
    if place is Place.LAND:
        return tr.say("You draw a card")
    if place is Place.RIVER:
        crossing = game.rules.river == "cross"
        return tr.say("Even roll to cross") if crossing else tr.say("Even roll to leave")
    if place is Place.FAIR:
        return tr.say("You can trade")
    return terms(deals[0]) if deals else tr.say("A quiet place")
