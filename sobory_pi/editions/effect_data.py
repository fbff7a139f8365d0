"""Reads and writes an effect as plain data, for an editor that builds it from menus."""

from collections.abc import Callable
from dataclasses import fields
from enum import StrEnum
from functools import partial
from typing import Any

from sobory_pi.editions.effect_faces import faces_named, format_faces
from sobory_pi.editions.effect_grammar import DEEPEST
from sobory_pi.editions.effect_lists import LARGEST_AMOUNT
from sobory_pi.editions.effect_text import format_effect, parse_effect
from sobory_pi.errors import EditionError, Problem, suggestion
from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Effect, Faces
from sobory_pi.game.things import Kind, Thing

EFFECTS_BY_NAME: dict[str, type[Effect]] = {
    "gain": cards.Gain,
    "lose": cards.Lose,
    "gain-any": cards.GainAny,
    "lose-any": cards.LoseAny,
    "lose-building": cards.LoseBuilding,
    "lose-all": cards.LoseAll,
    "lay": cards.Lay,
    "lay-here": cards.LayRiverHere,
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
    "if-none": cards.IfNone,
}
_NAMES = {kind: name for name, kind in EFFECTS_BY_NAME.items()}


def effect_to_data(effect: Effect) -> dict[str, Any]:
    """Returns a dict whose `do` names the kind of effect, and whose other keys are its fields."""
    values = {field.name: _to_data(getattr(effect, field.name)) for field in fields(effect)}
    return {"do": _NAMES[type(effect)], **values}


def effect_from_data(data: object) -> Effect:
    # Going through the text holds both forms to the same limits.
    return parse_effect(format_effect(_effect(data, 0)))


def _to_data(value: Any) -> Any:
    match value:
        case () | (int(), *_):
            return format_faces(value) if value else ""
        case ((int(), *_) as faces, effect):
            return {"faces": _to_data(faces), "effect": effect_to_data(effect)}
        case tuple():
            return [_to_data(item) for item in value]
        case dict():
            return {str(thing): amount for thing, amount in value.items()}
        case StrEnum():
            return str(value)
        case int():
            return value
    return effect_to_data(value)


def _effect(data: object, depth: int) -> Effect:
    if depth > DEEPEST:
        raise EditionError(Problem("data.too_deep", most=DEEPEST))
    values = data if isinstance(data, dict) else {}
    name = values.get("do")
    if not isinstance(name, str) or name not in EFFECTS_BY_NAME:
        cure = suggestion(name if isinstance(name, str) else "", EFFECTS_BY_NAME)
        raise EditionError(Problem("data.unknown_effect", cure=cure))
    inner = partial(_effect, depth=depth + 1)
    readers: dict[str, Callable[[Any], Any]] = {
        "amount": _amount,
        "moves": _amount,
        "thing": partial(_member, Thing, "data.unknown_thing"),
        "kind": partial(_member, Kind, "data.unknown_kind"),
        "place": partial(_member, Place, "data.unknown_place"),
        "death": _faces_if_any,
        "ransom": _faces_if_any,
        "steps": partial(_each, inner),
        "options": partial(_each, inner),
        "outcomes": partial(_each, partial(_outcome, inner)),
        "price": _price,
        "reward": inner,
        "what": _thing_or_kind,
        "loss": partial(_loss, inner),
        "instead": inner,
    }
    keys = [field.name for field in fields(EFFECTS_BY_NAME[name])]
    if values.keys() != {"do", *keys}:
        raise EditionError(Problem("data.effect_keys", effect=name, keys=["do", *keys]))
    return EFFECTS_BY_NAME[name](*(readers[key](values[key]) for key in keys))


def _each(read: Callable[[object], Any], items: object) -> tuple[Any, ...]:
    if not isinstance(items, list) or not items:
        raise EditionError(Problem("data.no_parts"))
    return tuple(map(read, items))


def _outcome(read: Callable[[object], Effect], data: object) -> tuple[Faces, Effect]:
    if not isinstance(data, dict) or data.keys() != {"faces", "effect"}:
        raise EditionError(Problem("data.outcome_keys"))
    return _faces(data["faces"]), read(data["effect"])


def _loss(read: Callable[[object], Effect], data: object) -> Effect:
    if not isinstance(loss := read(data), cards.Loss):
        raise EditionError(Problem("data.no_loss"))
    return loss


def _thing_or_kind(name: object) -> StrEnum:
    return _member(Kind if name in list(Kind) else Thing, "data.unknown_thing", name)


def _price(price: object) -> dict[StrEnum, int]:
    if not isinstance(price, dict) or not price:
        raise EditionError(Problem("data.no_price"))
    return {_member(Thing, "data.unknown_thing", key): _amount(price[key]) for key in price}


def _amount(amount: object) -> int:
    if type(amount) is not int or not 1 <= amount <= LARGEST_AMOUNT:
        raise EditionError(Problem("data.bad_amount", most=LARGEST_AMOUNT))
    return amount


def _member(names: type[StrEnum], code: str, name: object) -> StrEnum:
    word = name if isinstance(name, str) else ""
    if word not in list(names):
        raise EditionError(Problem(code, word=word, cure=suggestion(word, names)))
    return names(word)


def _faces_if_any(name: object) -> Faces:
    return () if name == "" else _faces(name)


def _faces(name: object) -> Faces:
    word = name if isinstance(name, str) else ""
    if not (faces := faces_named(word)):
        raise EditionError(Problem("data.bad_faces", word=word))
    return faces
