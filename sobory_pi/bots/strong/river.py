"""Where the river goes. The search has rivals stand still, so it could not tell."""

from sobory_pi.bots.routes import steps_from
from sobory_pi.game.actions import PASS
from sobory_pi.game.state import Game


def place_river(game: Game) -> str:
    """Right in front of the leading rival, who loses a card to draw, and away from oneself."""
    leader = max((other for other in game.playing if other is not game.player), key=game.rank)
    theirs, mine = steps_from(game, leader.cell), steps_from(game, game.player.cell)
    cells = [action.removeprefix("place ") for action in game.legal if action != PASS]
    if not (near := [cell for cell in cells if cell in theirs]):
        return PASS
    return f"place {min(near, key=lambda cell: (theirs[cell], -mine.get(cell, len(mine))))}"
