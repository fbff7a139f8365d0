"""What a player has, what their next building lacks, and where to get it."""

from sobory_pi.game.board import Place
from sobory_pi.game.state import Game, Player, lacks, next_building
from sobory_pi.game.things import HELPERS, SUPPLIES, Thing
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator, tally

_SOURCES = {
    Thing.RUMOUR: phrase("One comes with every turn."),
    Thing.BREAD: phrase("From your villages, or the fair on {cell}."),
    Thing.WAX: phrase("From cards, or the fair on {cell}."),
    Thing.MONK: phrase("Recruit one on your own arch."),
    Thing.BLESSING: phrase("Ask the bishop on {cell}."),
    Thing.ARTEL: phrase("Hire one on {cell}, for silver from the prince or a fair."),
}
_CITY_SOURCES = {
    Thing.BREAD: Place.FAIR,
    Thing.WAX: Place.FAIR,
    Thing.BLESSING: Place.BISHOP,
    Thing.ARTEL: Place.ARTEL,
}


def supplies(player: Player) -> str:
    """Supplies keep their places in the line, until the room is needed for what is held."""
    held = [thing for thing in (Thing.BLESSING, Thing.ARTEL, *HELPERS) if player.holds[thing]]
    counted = [thing for thing in (*SUPPLIES, Thing.MONK) if player.holds[thing] or len(held) < 2]
    return tally({thing: player.holds[thing] for thing in (*counted, *held)})


def martyrdom(player: Player) -> str:
    """What perishing would take and give, in signs."""
    monk = f"−1{ICON[Thing.MONK]} " if player.holds[Thing.MONK] > 1 else ""
    return f"{monk}+1{ICON[Thing.LIFE]}"


def score_sum(player: Player) -> str:
    treasures = tally({thing: player.holds[thing] for thing in (Thing.ICON, Thing.LIFE)})
    return f"{player.buildings}{ICON['building']} {treasures} = {player.score}"


def score_parts(tr: Translator, player: Player) -> tuple[str, ...]:
    treasures = (tr.amount(player.holds[thing], thing) for thing in (Thing.ICON, Thing.LIFE))
    return tr.buildings(player.buildings), *treasures


def next_need(tr: Translator, game: Game, player: Player) -> str:
    building = next_building(game, player)
    if building is None:
        return tr.say("All is built")
    if missing := lacks(player, building):
        return tr.say("{what}: need {things}", what=tr.building(building), things=tally(missing))
    return tr.say("{what}: all is ready", what=tr.building(building))


def source_cell(game: Game, player: Player, thing: Thing) -> str | None:
    if thing is Thing.MONK:
        return player.arch
    places = game.board.places
    return next((cell for cell in places if places[cell] is _CITY_SOURCES.get(thing)), None)


def where_to_get(tr: Translator, game: Game, player: Player, thing: Thing) -> str:
    """For anything that a building can lack."""
    return tr.say(_SOURCES[thing], cell=source_cell(game, player, thing))
