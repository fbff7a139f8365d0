"""A card's effect as it is written in a deck file, such as `gain 2 bread then move again`."""

from sobory_pi.editions.effect_grammar import DEEPEST, NAMED_FACES, TOO_DEEP, Grammar
from sobory_pi.errors import EditionError, quoted
from sobory_pi.game import cards
from sobory_pi.game.cards import Effect

LONGEST_EFFECT = 1000
_FIXED_FORMS: dict[Effect, str] = {
    cards.ClearWindfall(): "clear windfall",
    cards.LoseBuilding(): "lose 1 building",
    cards.Wait(): "wait",
    cards.GoHome(): "go home",
    cards.MoveAgain(): "move again",
    cards.Text(): "text",
    cards.Nothing(): "nothing",
}


def parse_effect(text: str) -> Effect:
    too_long = EditionError(f"{quoted(text)} is longer than {LONGEST_EFFECT} letters. Shorten it.")
    if len(text) > LONGEST_EFFECT:
        raise too_long
    effect = Grammar(text).whole()
    if _depth(effect) > DEEPEST:
        raise EditionError(f"{quoted(text)} {TOO_DEEP}")
    # It is stored as we write it, and must be readable again.
    if len(format_effect(effect)) > LONGEST_EFFECT:
        raise too_long
    _refuse_idle_price(effect)
    return effect


def format_effect(effect: Effect) -> str:
    """In English, with no comma, semicolon or quotation mark, so any CSV cell can hold it."""
    match effect:
        case cards.Series(steps):
            return " then ".join(map(_bracketed, steps))
        case cards.Either(options):
            return " or ".join(map(_bracketed, options))
        case cards.ByDie(outcomes):
            return "roll " + " / ".join(_outcome(*outcome) for outcome in outcomes)
        case cards.Offer(price, reward):
            paid = "pay " + " and ".join(f"{amount} {thing}" for thing, amount in price.items())
            return paid if reward == cards.Nothing() else f"{paid} to {_bracketed(reward)}"
    return _FIXED_FORMS.get(effect) or _simple(effect)


def format_faces(faces: range) -> str:
    named = next((name for name, known in NAMED_FACES.items() if faces == known), None)
    return named or (f"{faces[0]}-{faces[-1]}" if len(faces) > 1 else str(faces[0]))


def _simple(effect: Effect) -> str:
    match effect:
        case cards.Lay(place):
            return f"lay {place}"
        case cards.Gain(amount, thing):
            return f"gain {amount} {thing}"
        case cards.Lose(amount, thing):
            return f"lose {amount} {thing}"
        case cards.GainAny(amount, kind):
            return f"gain {amount} any {kind}"
        case cards.LoseAny(amount, kind):
            return f"lose {amount} any {kind}"
        case cards.Wait(moves):
            return f"wait {moves}"
    assert isinstance(effect, cards.Threat)
    ranges = (("death", effect.death), ("ransom", effect.ransom))
    return "threat" + "".join(f" {part} {format_faces(faces)}" for part, faces in ranges if faces)


def _bracketed(effect: Effect) -> str:
    text = format_effect(effect)
    return f"({text})" if isinstance(effect, cards.Series | cards.Either | cards.ByDie) else text


def _outcome(faces: range, effect: Effect) -> str:
    text = _bracketed(effect) if isinstance(effect, cards.ByDie) else format_effect(effect)
    return f"{format_faces(faces)}: {text}"


def _depth(effect: Effect) -> int:
    return max((1 + _depth(part) for part in cards.parts(effect)), default=0)


def _refuse_idle_price(effect: Effect, is_option: bool = False) -> None:
    """Nobody would pay for nothing, so the writer meant something else."""
    if isinstance(effect, cards.Offer) and effect.reward == cards.Nothing() and not is_option:
        raise EditionError(
            f'{quoted(format_effect(effect))} buys nothing. Add "to" and a reward, or "or" and '
            'what happens otherwise. For a loss that can\'t be refused, write "lose".'
        )
    for part in cards.parts(effect):
        _refuse_idle_price(part, isinstance(effect, cards.Either))
