"""Words for what a place offers, or for why it offers nothing."""

from typing import assert_never

from sobory_pi.announcements.prospects import Obstacle, Prospect
from sobory_pi.game.board import Place
from sobory_pi.game.prices import Deal
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator, tally


def terms(deal: Deal) -> str:
    """Returns a deal's price, die and gain, in icons."""
    die = ICON["die"] if deal.needs_even_roll else ""
    parts = (tally(deal.price), die, tally({deal.gives: deal.amount}))
    return ICON["gives"].join(filter(None, parts))


def prospect_line(tr: Translator, prospect: Prospect) -> str:
    """Returns one line on what entering a cell would bring."""
    if prospect.obstacle:
        return _obstacle_line(tr, prospect, prospect.obstacle)
    if prospect.place is Place.LAND:
        return tr.say("You draw a card")
    if prospect.place is Place.RIVER:
        crossing = prospect.roll_to_cross
        return tr.say("Even roll to cross") if crossing else tr.say("Even roll to leave")
    if prospect.place is Place.FAIR:
        return tr.say("You can trade")
    return terms(prospect.deals[0]) if prospect.deals else tr.say("A quiet place")


def _obstacle_line(tr: Translator, prospect: Prospect, obstacle: Obstacle) -> str:
    match obstacle:
        case Obstacle.NOT_YOURS:
            assert prospect.owner is not None
            return tr.say("Not yours: {name}", name=tr.name(prospect.owner))
        case Obstacle.NOTHING_TO_TRADE:
            return tr.say("Nothing to trade")
        case Obstacle.AT_THE_CAP:
            return tr.say("You can hold no more")
        case Obstacle.CANNOT_PAY:
            first, *others = (tr.amount(n, thing) for thing, n in prospect.lacking.items())
            return tr.say("Lacking {things}", things=tally(prospect.lacking) if others else first)
    assert_never(obstacle)
