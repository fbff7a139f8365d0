"""Reads and writes an effect as a deck file has it, such as `gain 2 bread then move again`."""

from contextlib import suppress
from typing import assert_never

from sobory_pi.editions.effect_faces import format_faces
from sobory_pi.editions.effect_grammar import DEEPEST, EffectParser
from sobory_pi.editions.effect_ukrainian import in_ukrainian
from sobory_pi.editions.effect_words import language_of
from sobory_pi.errors import EditionError, Problem
from sobory_pi.game import cards
from sobory_pi.game.cards import Effect
from sobory_pi.languages import Language

LONGEST_EFFECT = 1000


def parse_effect(text: str) -> Effect:
    too_long = EditionError(Problem("effect.too_long", text=text, most=LONGEST_EFFECT))
    if len(text) > LONGEST_EFFECT:
        raise too_long
    effect = _as_we_write_it(text) or EffectParser(text).parse()
    if _depth(effect) > DEEPEST:
        raise EditionError(Problem("effect.too_deep", text=text, most=DEEPEST))
    # It is stored as we write it, and must be readable again.
    if len(format_effect(effect)) > LONGEST_EFFECT:
        raise too_long
    _refuse_price_without_reward(effect, language_of(text))
    return effect


def format_effect(effect: Effect, language: Language = "en") -> str:
    """Writes an effect so that it reads back the same: in English, if else it would be too long."""
    if language == "uk" and len(text := in_ukrainian(effect)) <= LONGEST_EFFECT:
        return text
    return _in_english(effect)


def _as_we_write_it(text: str) -> Effect | None:
    """Reads our own plainest spellings with no phrases, whose patterns would slow every start."""
    with suppress(EditionError):
        effect = EffectParser(text, with_phrases=False).parse()
        return effect if format_effect(effect) == text else None
    return None


def _in_english(effect: Effect) -> str:  # noqa: C901 - one case for each effect
    """Writes an effect as it is stored. It has no comma, semicolon or quote, to suit any CSV."""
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


def _bracketed(effect: Effect) -> str:
    text = format_effect(effect)
    return text if isinstance(effect, cards.SimpleEffect | cards.Offer) else f"({text})"


def _outcome(faces: cards.Faces, effect: Effect) -> str:
    text = _bracketed(effect) if isinstance(effect, cards.ByDie) else format_effect(effect)
    return f"{format_faces(faces)}: {text}"


def _depth(effect: Effect) -> int:
    return max((1 + _depth(part) for part in cards.parts(effect)), default=0)


def _refuse_price_without_reward(
    effect: Effect, language: Language, is_option: bool = False
) -> None:
    """Refuses a price with no reward outside a choice. Nobody would pay it."""
    if isinstance(effect, cards.Offer) and effect.reward == cards.Nothing() and not is_option:
        raise EditionError(Problem("effect.no_reward", text=format_effect(effect, language)))
    for part in cards.parts(effect):
        _refuse_price_without_reward(part, language, isinstance(effect, cards.Either))
