"""A game as plain data, in the shape that the referee and the web server publish."""

from typing import Any

from sobory_pi.game.state import Ask, Game, Player
from sobory_pi.game.things import Thing

_PLURAL_KEYS = {Thing.MONK: "monks", Thing.ICON: "icons", Thing.LIFE: "lives"}


def report(game: Game) -> dict[str, Any]:
    state = {
        "turn": game.turn,
        "to_act": None if game.ask is Ask.OVER else str(game.player.colour),
        "ask": str(game.ask),
        "cards_left": game.cards_left,
        "winners": [str(colour) for colour in game.winners],
        "tokens": {cell: str(token) for cell, token in game.tokens.items()},
        "players": {str(player.colour): _report_player(game, player) for player in game.players},
    }
    if left := [str(player.colour) for player in game.players if player.left]:
        state["left"] = left
    if game.rounds_left is not None:
        state["rounds_left"] = game.rounds_left
    return state


def _report_player(game: Game, player: Player) -> dict[str, Any]:
    holds = {_PLURAL_KEYS.get(thing, str(thing)): amount for thing, amount in player.holds.items()}
    cell = player.cell if game.board.has_map else None
    return {"cell": cell, **holds, "buildings": player.buildings, "score": player.score}
