"""Words for what players have, where they stand, and what they score."""

from sobory_pi.game.board import Place
from sobory_pi.game.state import Game, Player
from sobory_pi.game.things import HELPERS, SUPPLIES, Thing
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator, tally

_SPENT = (*SUPPLIES, Thing.MONK, Thing.BLESSING, Thing.ARTEL, *HELPERS)


def supplies(player: Player) -> str:
    """Returns the holdings, in icons. An empty supply keeps its place while there is room."""
    held = [thing for thing in (Thing.BLESSING, Thing.ARTEL, *HELPERS) if player.holds[thing]]
    counted = [thing for thing in (*SUPPLIES, Thing.MONK) if player.holds[thing] or len(held) < 2]
    return tally({thing: player.holds[thing] for thing in (*counted, *held)})


def supplies_line(tr: Translator, player: Player) -> str:
    held = (tr.amount(player.holds[thing], thing) for thing in _SPENT if player.holds[thing])
    return tr.say("You have: {things}", things=", ".join(held))


def scores(game: Game) -> str:
    """Returns everybody's points, each after their seat's shape."""
    return " ".join(f"{ICON[player.colour]}{player.score}" for player in game.playing)


def score_parts(tr: Translator, player: Player) -> tuple[str, ...]:
    treasures = (tr.amount(player.holds[thing], thing) for thing in (Thing.ICON, Thing.LIFE))
    return tr.buildings(player.buildings), *treasures


def ranked(game: Game) -> list[Player]:
    return sorted(game.playing, key=game.rank, reverse=True)


def standings(tr: Translator, game: Game) -> tuple[str, ...]:
    return tuple(f"{tr.player(player.colour)}\t{player.score}" for player in ranked(game))


def positions(tr: Translator, game: Game) -> tuple[str, ...]:
    """Returns where each figure stands, after its seat's shape."""
    arch = tr.place(Place.ARCH).lower()
    cells = ((p.colour, arch if p.cell == p.arch else p.cell) for p in game.playing)
    return (", ".join(f"{ICON[seat]}\N{NO-BREAK SPACE}{cell}" for seat, cell in cells),)
