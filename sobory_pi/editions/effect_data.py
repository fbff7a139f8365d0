"""A card's effect as plain data, for an editor that builds it from menus."""

from collections.abc import Callable
from dataclasses import fields
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from sobory_pi.editions.effect_grammar import DEEPEST, LARGEST_AMOUNT, TOO_DEEP, faces_named
from sobory_pi.editions.effect_text import format_effect, format_faces, parse_effect
from sobory_pi.errors import EditionError, quoted, suggest
from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Effect
from sobory_pi.game.things import Kind, Thing

_KINDS: dict[str, type[Effect]] = {
    "gain": cards.Gain,
    "lose": cards.Lose,
    "gain-any": cards.GainAny,
    "lose-any": cards.LoseAny,
    "lose-building": cards.LoseBuilding,
    "lay": cards.Lay,
    "clear": cards.ClearWindfall,
    "wait": cards.Wait,
    "go-home": cards.GoHome,
    "move-again": cards.MoveAgain,
    "threat": cards.Threat,
    "text": cards.Text,
    "nothing": cards.Nothing,
    "series": cards.Series,
    "choice": cards.Either,
    "roll": cards.ByDie,
    "pay": cards.Offer,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}

Named = TypeVar("Named", bound=StrEnum)


def effect_to_data(effect: Effect) -> dict[str, Any]:
    """`do` names the kind of effect, and the other keys are its fields."""
    values = {field.name: _plain(getattr(effect, field.name)) for field in fields(effect)}
    return {"do": _NAMES[type(effect)], **values}


def effect_from_data(data: object) -> Effect:
    # Going through the text holds both forms to the same limits.
    return parse_effect(format_effect(_effect(data, 0)))


def _plain(value: Any) -> Any:
    match value:
        case range():
            return format_faces(value) if value else ""
        case (range() as faces, effect):
            return {"faces": _plain(faces), "effect": effect_to_data(effect)}
        case tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(thing): amount for thing, amount in value.items()}
        case StrEnum():
            return str(value)
        case int():
            return value
    return effect_to_data(value)


def _effect(data: object, depth: int) -> Effect:
    if depth > DEEPEST:
        raise EditionError(f"The effect {TOO_DEEP}")
    name = data.get("do") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in _KINDS:
        cure = suggest(name if isinstance(name, str) else "", _KINDS)
        raise EditionError(f'An effect needs the key "do", with a known kind. {cure}')
    inner = partial(_effect, depth=depth + 1)
    readers: dict[str, Callable[[Any], Any]] = {
        "amount": _amount,
        "moves": _amount,
        "thing": partial(_member, Thing),
        "kind": partial(_member, Kind),
        "place": partial(_member, Place),
        "death": _faces_if_any,
        "ransom": _faces_if_any,
        "steps": partial(_each, inner),
        "options": partial(_each, inner),
        "outcomes": partial(_each, partial(_outcome, inner)),
        "price": _price,
        "reward": inner,
    }
    keys = [field.name for field in fields(_KINDS[name])]
    values = _with_keys(data, ["do", *keys], quoted(name))
    return _KINDS[name](*(readers[key](values[key]) for key in keys))


def _with_keys(data: object, keys: list[str], what: str) -> dict[str, Any]:
    if not isinstance(data, dict) or data.keys() != set(keys):
        raise EditionError(f"{what} needs these keys and no others: {', '.join(keys)}.")
    return data


def _each(read: Callable[[object], Any], items: object) -> tuple[Any, ...]:
    if not isinstance(items, list) or not items:
        raise EditionError("A series, a choice or a roll needs a list of effects. Add one.")
    return tuple(map(read, items))


def _outcome(read: Callable[[object], Effect], data: object) -> tuple[range, Effect]:
    outcome = _with_keys(data, ["faces", "effect"], "An outcome of a roll")
    return _faces(outcome["faces"]), read(outcome["effect"])


def _price(price: object) -> dict[Thing, int]:
    if not isinstance(price, dict) or not price:
        raise EditionError('A price needs something to pay, such as {"bread": 2}.')
    return {_member(Thing, thing): _amount(amount) for thing, amount in price.items()}


def _amount(amount: object) -> int:
    if type(amount) is not int or not 1 <= amount <= LARGEST_AMOUNT:
        raise EditionError(f"An amount must be a whole number from 1 to {LARGEST_AMOUNT}.")
    return amount


def _member(names: type[Named], name: object) -> Named:
    word = name if isinstance(name, str) else ""
    if word not in list(names):
        raise EditionError(f"{quoted(word)} is no {names.__name__.lower()}. {suggest(word, names)}")
    return names(word)


def _faces_if_any(name: object) -> range:
    return range(0) if name == "" else _faces(name)


def _faces(name: object) -> range:
    word = name if isinstance(name, str) else ""
    if not (faces := faces_named(word)):
        raise EditionError(f'{quoted(word)} names no die faces. Write "2", "1-3", "even" or "odd".')
    return faces
