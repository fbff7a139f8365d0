"""Words for what players have and score, what they lack, and where to get it."""

from sobory_pi.announcements.prospects import Need
from sobory_pi.game.board import Place
from sobory_pi.game.state import Game, Player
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
    """Returns the holdings, in icons. An empty supply keeps its place while there is room."""
    held = [thing for thing in (Thing.BLESSING, Thing.ARTEL, *HELPERS) if player.holds[thing]]
    counted = [thing for thing in (*SUPPLIES, Thing.MONK) if player.holds[thing] or len(held) < 2]
    return tally({thing: player.holds[thing] for thing in (*counted, *held)})


def martyrdom(loses_monk: bool) -> str:
    """Returns what perishing takes and gives, in icons."""
    monk = f"−1{ICON[Thing.MONK]} " if loses_monk else ""
    return f"{monk}+1{ICON[Thing.LIFE]}"


def score_sum(player: Player) -> str:
    treasures = tally({thing: player.holds[thing] for thing in (Thing.ICON, Thing.LIFE)})
    return f"{player.buildings}{ICON['building']} {treasures} = {player.score}"


def score_parts(tr: Translator, player: Player) -> tuple[str, ...]:
    treasures = (tr.amount(player.holds[thing], thing) for thing in (Thing.ICON, Thing.LIFE))
    return tr.buildings(player.buildings), *treasures


def ranked(game: Game) -> list[Player]:
    return sorted(game.playing, key=game.rank, reverse=True)


def standings(tr: Translator, game: Game) -> tuple[str, ...]:
    return tuple(f"{tr.player(player.colour)}\t{score_sum(player)}" for player in ranked(game))


def winners_line(tr: Translator, game: Game) -> str:
    first, *others = game.winners
    if others:
        return tr.say("{crown} Shared win: {names}", names=" ".join(ICON[c] for c in game.winners))
    return tr.say("{crown} {name} wins!", name=tr.name(first))


def need_line(tr: Translator, need: Need) -> str:
    if need.building is None:
        return tr.say("All is built")
    what = tr.building(need.building)
    if need.lacking:
        return tr.say("{what}: need {things}", what=what, things=tally(need.lacking))
    return tr.say("{what}: all is ready", what=what)


def source_cell(game: Game, player: Player, thing: Thing) -> str | None:
    if thing is Thing.MONK:
        return player.arch
    places = game.board.places
    return next((cell for cell in places if places[cell] is _CITY_SOURCES.get(thing)), None)


def where_to_get(tr: Translator, game: Game, player: Player, thing: Thing) -> str:
    """Returns where to get a thing that a building needs."""
    return tr.say(_SOURCES[thing], cell=source_cell(game, player, thing))
