"""Parses JSON. Programs write it, so it is read strictly."""

import json
from typing import Any

from sobory_pi.errors import Message, Problem, SoboryError


def parse_json(text: str | bytes, name: str, error: type[SoboryError]) -> dict[str, Any]:
    if not text.strip():
        raise error(Problem("json.empty", name=name))
    try:
        decoded = text.decode("utf-8-sig") if isinstance(text, bytes) else text
        data = json.loads(decoded, object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # Half of a surrogate pair is no text.
    except UnicodeError:
        raise error(Problem("json.not_utf8", name=name)) from None
    except KeyError as cause:
        raise error(Problem("json.repeated_key", name=name, key=cause.args[0])) from None
    except json.JSONDecodeError as cause:
        code = "json.control" if cause.msg.startswith("Invalid control") else "json.invalid"
        reason = Message(
            "json.position", reason=cause.msg, line=cause.lineno, column=cause.colno, char=cause.pos
        )
        raise error(Problem(code, name=name, reason=reason)) from None
    except (ValueError, RecursionError) as cause:
        raise error(Problem("json.invalid", name=name, reason=str(cause))) from None
    if not isinstance(data, dict):
        raise error(Problem("json.not_object", name=name))
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise KeyError(key)
        data[key] = value
    return data
