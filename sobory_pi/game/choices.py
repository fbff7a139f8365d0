"""The effects that leave the player a choice."""

from dataclasses import replace
from typing import assert_never

from sobory_pi.game.actions import ACCEPT, PASS, Verb, format_actions, parse_action
from sobory_pi.game.cards import Effect, Either, Gain, GainAny, Lose, LoseAny, Offer
from sobory_pi.game.events import NoEffect
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import KINDS

Choice = Either | Offer | GainAny | LoseAny


def offer_choice(game: Game, effect: Choice) -> None:
    player = game.player
    match effect:
        case Either(options):
            numbers = [str(n) for n, option in enumerate(options, 1) if _affordable(game, option)]
            ask, legal = Ask.CHOOSE, format_actions(Verb.CHOOSE, numbers)
        case Offer():
            ask, legal = Ask.OFFER, [ACCEPT, PASS] if _affordable(game, effect) else []
        case GainAny(_, kind):
            things = [thing for thing in KINDS[kind] if player.has_room_for(thing)]
            ask, legal = Ask.GAIN, format_actions(Verb.GAIN, things)
        case LoseAny(_, kind):
            things = [thing for thing in KINDS[kind] if player.holds[thing]]
            ask, legal = Ask.LOSE, format_actions(Verb.LOSE, things)
        case _:
            assert_never(effect)
    if legal:
        game.put(ask, legal)
    else:
        game.events.append(NoEffect(effect))


def option_named(game: Game, action: str) -> Effect:
    """The effect that an answer other than `pass` stands for."""
    effect, answer = game.effect, parse_action(action)
    assert isinstance(effect, Choice)
    match effect:
        case Either(options):
            return options[answer.number - 1]
        case Offer():
            return effect
        case GainAny():
            return Gain(1, answer.thing)
        case LoseAny():
            return Lose(1, answer.thing)
        case _:
            assert_never(effect)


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


def _affordable(game: Game, option: Effect) -> bool:
    return not isinstance(option, Offer) or game.player.can_pay(option.price)


def _buy(game: Game, offer: Offer) -> None:
    game.pay(offer.price)
    game.do_next(offer.reward)
