"""Robbers, nomads and pagans: the roll, and what the player gives up."""

from sobory_pi.game.actions import PERISH, Verb, format_actions, parse_action
from sobory_pi.game.board import Place, Token
from sobory_pi.game.cards import Threat
from sobory_pi.game.events import Rolled, RollOutcome
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import GOODS, HELPERS, SUPPLIES, Thing


def roll_for_threat(game: Game, face: int) -> None:
    threat, game.face = game.effect, face
    assert isinstance(threat, Threat)
    offer_losses(game)
    if face in threat.death:
        outcome = RollOutcome.DEATH
    elif face in threat.ransom:
        outcome = RollOutcome.RANSOM if game.legal else RollOutcome.NOTHING_TO_TAKE
    else:
        outcome = RollOutcome.HARMLESS
    game.events.append(Rolled(face, outcome))


def offer_losses(game: Game) -> None:
    if losses := _losses(game):
        helpers = [helper for helper in HELPERS if game.player.holds[helper]]
        game.put(Ask.THREAT, [*format_actions(Verb.USE, helpers), *losses])


def answer_threat(game: Game, action: str) -> None:
    if action == PERISH:
        _perish(game)
    else:
        game.lose(1, parse_action(action).thing)


def _losses(game: Game) -> list[str]:
    threat = game.effect
    assert isinstance(threat, Threat)
    if game.face not in threat.ransom:
        return [PERISH] if game.face in threat.death else []
    payable = SUPPLIES if game.rules.rumour_ransom else GOODS
    losses = format_actions(Verb.PAY, [thing for thing in payable if game.player.holds[thing]])
    if threat.death and game.rules.martyrdom == "choice":
        losses.append(PERISH)
    return losses


def _perish(game: Game) -> None:
    player = game.player
    game.pending, game.moves_owed = (), 0
    if game.place_at(player.cell) is Place.LAND:
        game.lay(Token(Place.CHAPEL), player.cell)
    game.send_back(player.arch)
    if player.holds[Thing.MONK] > 1:
        game.lose(1, Thing.MONK)
    game.gain(1, Thing.LIFE)
