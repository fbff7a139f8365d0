"""Checks plain data against a struct or dataclass, and names every key that is wrong."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from types import UnionType
from typing import Any, TypeVar, overload

import msgspec
from msgspec import inspect

from sobory_pi.errors import SoboryError, quoted, suggest
from sobory_pi.parsing.coerce import StructInfo, TomlKeys, choices_of, coerce, fields_of

MOST_PROBLEMS = 100

_KINDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys",
    "Path": "a path in quotes",
}
_Sequence = inspect.ListType | inspect.VarTupleType
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)

Shape = TypeVar("Shape")


@overload
def convert(data: object, shape: type[Shape], name: str, error: type[SoboryError]) -> Shape: ...
@overload
def convert(data: object, shape: UnionType, name: str, error: type[SoboryError]) -> Any: ...
def convert(data: object, shape: Any, name: str, error: type[SoboryError]) -> Any:
    """Returns the data as `shape`, or raises `error` with a line for each mistake.

    An unknown key is a mistake at any depth. `shape` may be a tagged union of structs.
    """
    lines: Mapping[str, int] = {}
    info = _type_info(shape)
    if isinstance(data, TomlKeys):
        lines, data = data.lines, coerce(data, info)
    if tagged := _tagged_structs(info):
        tag_field = str(next(iter(tagged.values())).tag_field)
        tag = data.get(tag_field) if isinstance(data, dict) else None
        if not isinstance(tag, str):
            raise error(f'{name} needs "{tag_field}", as text. {suggest("", tagged)}')
        if tag not in tagged:
            raise error(f'{name}: "{tag_field}" can\'t be {quoted(tag)}. {suggest(tag, tagged)}')
        info, name = tagged[tag], f'{name} "{tag}"'
    problems = []
    for key, problem in _problems(data, shape, info):
        problems.append(f"{name}{_line_of(key, lines)}: {problem}")
        if len(problems) == MOST_PROBLEMS:
            break
    if problems:
        raise error("\n".join(problems))
    return msgspec.convert(data, shape)


def _tagged_structs(info: inspect.Type) -> dict[str, inspect.StructType]:
    options = info.types if isinstance(info, inspect.UnionType) else ()
    return {str(one.tag): one for one in options if isinstance(one, inspect.StructType) and one.tag}


def _problems(data: object, shape: Any, info: inspect.Type) -> Iterator[tuple[str, str]]:
    """msgspec stops at the first mistake, so it is asked again without each one that it found."""
    unknown: list[tuple[str, str]] = []
    data = _without_unknown(data, info, "", unknown)
    yield from unknown
    dropped = bool(unknown)
    while True:
        try:
            msgspec.convert(data, shape)
        except msgspec.ValidationError as cause:
            found = re.fullmatch(r"(.*?)(?: - at `\$\.?(.*)`)?", str(cause), re.DOTALL)
            problem, key = (found[1], found[2] or "") if found else (str(cause), "")
        else:
            return
        if dropped and problem.startswith("Object missing"):
            return
        value = _drop(data, key)
        shown = f" is {quoted(value)}" if isinstance(value, str | int | float) else ""
        yield key, (f'"{key}"{shown}: ' if key else "") + _in_plain_words(problem)
        if value is None:
            return
        dropped = True


def _without_unknown(
    data: object, shape: inspect.Type, key: str, found: list[tuple[str, str]]
) -> object:
    """A copy. msgspec suggests no cure for an unknown word, and lets a dataclass ignore a key."""
    if len(found) >= MOST_PROBLEMS:
        return data
    if isinstance(shape, StructInfo) and isinstance(data, dict):
        return _known_keys(data, shape, key, found)
    if isinstance(shape, _Sequence) and isinstance(data, list):
        return [_without_unknown(item, shape.item_type, key, found) for item in data]
    if isinstance(shape, inspect.UnionType):
        for option in shape.types:
            if _has_other_tag(data, option):
                continue
            data = _without_unknown(data, option, key, found)
    known = choices_of(shape)
    if type(data) in map(type, known) and data not in known:
        cure = suggest(str(data), map(str, known))
        found.append((key, f"{quoted(key)} can't be {quoted(data)}. {cure}"))
        return known[0]
    return dict(data) if isinstance(data, dict) else data


def _has_other_tag(data: object, shape: inspect.Type) -> bool:
    if isinstance(shape, inspect.StructType) and shape.tag_field and isinstance(data, dict):
        return bool(data.get(shape.tag_field) != shape.tag)
    return False


def _known_keys(
    data: dict[str, object], shape: StructInfo, key: str, found: list[tuple[str, str]]
) -> dict[str, object]:
    fields, kept = fields_of(shape), {}
    for name, value in data.items():
        path = f"{key}.{name}" if key else name
        if name in fields:
            kept[name] = _without_unknown(value, fields[name], path, found)
        elif name == getattr(shape, "tag_field", None):
            kept[name] = value
        elif len(found) < MOST_PROBLEMS:
            found.append((path, f"{quoted(path)} is no known key. {_cure(name, fields)}"))
    return kept


def _cure(name: str, fields: dict[str, inspect.Type]) -> str:
    homes = [
        f"[{section}]"
        for section, shape in fields.items()
        if isinstance(shape, inspect.StructType) and name in fields_of(shape)
    ]
    if homes:
        return f"It belongs under {' or '.join(homes)}."
    return suggest(name, fields) if fields else "Leave it out."


def _drop(data: Any, key: str) -> object:
    """Removes the key, or the list that it points into. Returns the value, or None if it can't."""
    holder: tuple[dict[str, object], str] | None = None
    try:
        for index, name in re.findall(r"\[(\d+)\]|([^.\[]+)", key):
            holder = (data, name) if name else holder
            data = data[name or int(index)]
    except (LookupError, TypeError):
        return None
    if holder is None:
        return None
    del holder[0][holder[1]]
    return data


def _line_of(key: str, lines: Mapping[str, int]) -> str:
    key = key.partition("[")[0]
    while key and key not in lines:
        key = key.rpartition(".")[0]
    return f", line {lines[key]}" if key else ""


def _in_plain_words(problem: str) -> str:
    def kinds(found: re.Match[str]) -> str:
        # TOML has no null, so offering it as a cure would mislead.
        named = [_KINDS.get(kind, kind) for kind in found[1].split(" | ") if kind != "null"]
        return " or ".join(named) or "null"

    if problem.startswith("Expected"):
        problem = re.sub(r"`(.*?)`", kinds, problem)
    problem = re.sub(r"Object missing required field `(.*)`", r'it needs the key "\1"', problem)
    return f"{problem[0].lower()}{problem[1:]}.".replace("`", "")
