"""Reads and writes an effect as a deck file has it, such as `gain 2 bread then move again`."""

from typing import assert_never

from sobory_pi.editions.effect_grammar import DEEPEST, NAMED_FACES, EffectParser
from sobory_pi.errors import EditionError, Problem
from sobory_pi.game import cards
from sobory_pi.game.cards import Effect

LONGEST_EFFECT = 1000


def parse_effect(text: str) -> Effect:
    too_long = EditionError(Problem("effect.too_long", text=text, most=LONGEST_EFFECT))
    if len(text) > LONGEST_EFFECT:
        raise too_long
    effect = EffectParser(text).parse()
    if _depth(effect) > DEEPEST:
        raise EditionError(Problem("effect.too_deep", text=text, most=DEEPEST))
    # It is stored as we write it, and must be readable again.
    if len(format_effect(effect)) > LONGEST_EFFECT:
        raise too_long
    _refuse_price_without_reward(effect)
    return effect


def format_effect(effect: Effect) -> str:  # noqa: C901 - one case for each effect
    """Writes an effect in English. It has no comma, semicolon or quote, to suit any CSV."""
    match effect:
        case cards.Lay(place):
            return f"lay {place}"
        case cards.LayRiverHere():
            return "lay river here"
        case cards.LoseAll(what):
            return f"lose all {what}"
        case cards.IfNone(loss, instead):
            return f"{format_effect(loss)} if none {_bracketed(instead)}"
        case cards.ClearWindfall():
            return "clear windfall"
        case cards.Gain(amount, thing):
            return f"gain {amount} {thing}"
        case cards.Lose(amount, thing):
            return f"lose {amount} {thing}"
        case cards.GainAny(amount, kind):
            return f"gain {amount} any {kind}"
        case cards.LoseAny(amount, kind):
            return f"lose {amount} any {kind}"
        case cards.LoseBuilding():
            return "lose 1 building"
        case cards.Wait(moves):
            return "wait" if moves == 1 else f"wait {moves}"
        case cards.GoHome():
            return "go home"
        case cards.MoveAgain():
            return "move again"
        case cards.Threat(death, ransom):
            ranges = (("death", death), ("ransom", ransom))
            return "threat" + "".join(f" {word} {format_faces(on)}" for word, on in ranges if on)
        case cards.Text():
            return "text"
        case cards.Nothing():
            return "nothing"
        case cards.Series(steps):
            return " then ".join(map(_bracketed, steps))
        case cards.Either(options):
            return " or ".join(map(_bracketed, options))
        case cards.ByDie(outcomes):
            return "roll " + " / ".join(_outcome(*outcome) for outcome in outcomes)
        case cards.Offer(price, reward):
            paid = "pay " + " and ".join(f"{amount} {thing}" for thing, amount in price.items())
            return paid if reward == cards.Nothing() else f"{paid} to {_bracketed(reward)}"
    assert_never(effect)


def format_faces(faces: cards.Faces) -> str:
    named = next((name for name, known in NAMED_FACES.items() if faces == known), None)
    return named or (f"{faces[0]}-{faces[-1]}" if len(faces) > 1 else str(faces[0]))


def _bracketed(effect: Effect) -> str:
    text = format_effect(effect)
    is_joined = isinstance(effect, cards.Series | cards.Either | cards.ByDie | cards.IfNone)
    return f"({text})" if is_joined else text


def _outcome(faces: cards.Faces, effect: Effect) -> str:
    text = _bracketed(effect) if isinstance(effect, cards.ByDie) else format_effect(effect)
    return f"{format_faces(faces)}: {text}"


def _depth(effect: Effect) -> int:
    return max((1 + _depth(part) for part in cards.parts(effect)), default=0)


def _refuse_price_without_reward(effect: Effect, is_option: bool = False) -> None:
    """Refuses a price with no reward outside a choice. Nobody would pay it."""
    if isinstance(effect, cards.Offer) and effect.reward == cards.Nothing() and not is_option:
        raise EditionError(Problem("effect.no_reward", text=format_effect(effect)))
    for part in cards.parts(effect):
        _refuse_price_without_reward(part, isinstance(effect, cards.Either))
