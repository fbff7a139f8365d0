"""The parts of the rules that the table explains when a family first meets them."""

from collections.abc import Iterator
from enum import StrEnum

from sobory_pi.announcements.instructions import PlayersChoice
from sobory_pi.announcements.result import Result, VisitImpossible
from sobory_pi.game.actions import PERISH, STAY
from sobory_pi.game.board import Place
from sobory_pi.game.events import Gained
from sobory_pi.game.state import Ask, Game, Roll
from sobory_pi.game.things import Thing
from sobory_pi.game.visits import deals_at


class Lesson(StrEnum):
    """One thing to explain. The values are stored with the settings, so they never change."""

    RUMOUR = "rumour"
    EVEN_ROLL = "even roll"
    RECRUIT = "recruit"
    HARVEST = "harvest"
    RIVER = "river"
    WINDFALL = "windfall"
    FAIR = "fair"
    THREAT = "threat"
    HELPER = "helper"
    LIFE = "life"
    ICON = "icon"
    BLESSING = "blessing"
    ARTEL = "artel"
    BUILDING = "building"
    LANDING = "landing"
    PAPER_CARD = "paper card"


_OF_A_TOKEN = {
    Place.VILLAGE: Lesson.HARVEST,
    Place.SALTWORKS: Lesson.HARVEST,
    Place.RIVER: Lesson.RIVER,
    Place.WINDFALL: Lesson.WINDFALL,
}
_OF_A_GAIN = {
    Thing.MONK: Lesson.RECRUIT,
    Thing.RETAINER: Lesson.HELPER,
    Thing.BOGATYR: Lesson.HELPER,
    Thing.LIFE: Lesson.LIFE,
    Thing.ICON: Lesson.ICON,
    Thing.BLESSING: Lesson.BLESSING,
    Thing.ARTEL: Lesson.ARTEL,
}


def lessons_of(result: Result) -> Iterator[Lesson]:
    """Yields the lessons that explain what has just happened."""
    if isinstance(result.cause, VisitImpossible):
        gives = (deal.gives for deal in result.cause.prospect.deals)
        yield from (_OF_A_GAIN[thing] for thing in gives if thing in _OF_A_GAIN)
    for each in result.consequences:
        if isinstance(each, Gained) and each.thing in _OF_A_GAIN and each.thing is not Thing.MONK:
            yield _OF_A_GAIN[each.thing]
        elif isinstance(each, PlayersChoice):
            yield _OF_A_TOKEN[each.token]
    yield from (_OF_A_TOKEN[t.place] for t in result.tokens_laid if t.place in _OF_A_TOKEN)


def lessons_before(game: Game) -> Iterator[Lesson]:
    """Yields the lessons that a player needs to answer the open question."""
    at_a_river = game.ask is Ask.DIE and game.roll in (Roll.ENTERING_RIVER, Roll.LEAVING_RIVER)
    if game.ask is Ask.PLACE or at_a_river:
        yield from (Lesson.RIVER, Lesson.EVEN_ROLL)
    elif game.ask is Ask.DIE and game.roll is Roll.THREAT:
        yield Lesson.THREAT
    elif game.ask is Ask.MOVE and not game.board.has_map and STAY not in game.legal:
        yield Lesson.LANDING
    elif game.ask is Ask.CARD:
        yield Lesson.PAPER_CARD
    elif game.ask is Ask.BUILD:
        yield Lesson.BUILDING
    elif game.ask is Ask.THREAT and PERISH in game.legal:
        yield Lesson.LIFE
    elif game.ask is Ask.VISIT:
        deal, *trades = deals_at(game, game.player.cell)
        if trades or deal.gives in _OF_A_GAIN:
            yield Lesson.FAIR if trades else _OF_A_GAIN[deal.gives]
        if deal.needs_even_roll:
            yield Lesson.EVEN_ROLL
