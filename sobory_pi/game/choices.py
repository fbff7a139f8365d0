"""The effects that leave the player a choice."""

from dataclasses import replace

from sobory_pi.game.actions import ACCEPT, PASS, parse_action
from sobory_pi.game.cards import Effect, Either, Gain, GainAny, Lose, LoseAny, Offer
from sobory_pi.game.events import NoEffect
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import KINDS


def pose(game: Game, effect: Either | Offer | GainAny | LoseAny) -> None:
    player = game.player
    match effect:
        case Either(options):
            ask = Ask.CHOOSE
            legal = [f"choose {n}" for n, option in enumerate(options, 1) if _open(game, option)]
        case Offer():
            ask, legal = Ask.OFFER, [ACCEPT, PASS] if _open(game, effect) else []
        case GainAny(_, kind):
            ask = Ask.GAIN
            legal = [f"gain {thing}" for thing in KINDS[kind] if player.has_room_for(thing)]
        case LoseAny(_, kind):
            ask, legal = Ask.LOSE, [f"lose {thing}" for thing in KINDS[kind] if player.holds[thing]]
    if legal:
        game.put(ask, legal)
    else:
        game.events.append(NoEffect(effect))


def option_named(game: Game, action: str) -> Effect:
    """What an answer other than `pass` stands for."""
    match game.effect:
        case Either(options):
            return options[int(action.removeprefix("choose ")) - 1]
        case GainAny():
            return Gain(1, parse_action(action).thing)
        case LoseAny():
            return Lose(1, parse_action(action).thing)
    assert isinstance(game.effect, Offer)
    return game.effect


def answer_choose(game: Game, action: str) -> None:
    option = option_named(game, action)
    if isinstance(option, Offer):
        _buy(game, option)
    else:
        game.do_next(option)


def answer_offer(game: Game, action: str) -> None:
    assert isinstance(game.effect, Offer)
    if action == ACCEPT:
        _buy(game, game.effect)


def answer_pick(game: Game, action: str) -> None:
    effect = game.effect
    assert isinstance(effect, GainAny | LoseAny)
    if effect.amount > 1:
        game.do_next(replace(effect, amount=effect.amount - 1))
    game.do_next(option_named(game, action))


def _open(game: Game, option: Effect) -> bool:
    return not isinstance(option, Offer) or game.player.can_pay(option.price)


def _buy(game: Game, offer: Offer) -> None:
    game.pay(offer.price)
    game.do_next(offer.reward)
