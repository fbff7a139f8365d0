"""JSON, which programs write, and which is therefore read strictly."""

import json
from typing import Any

from sobory_pi.errors import SoboryError, quoted


def parse_json(text: str | bytes, name: str, error: type[SoboryError]) -> dict[str, Any]:
    if not text.strip():
        raise error(f"{name} is empty. It must be a JSON object, in braces.")
    try:
        decoded = text.decode("utf-8-sig") if isinstance(text, bytes) else text
        data = json.loads(decoded, object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # Half of a surrogate pair is no text.
    except UnicodeError:
        raise error(f"{name} is not UTF-8 text.") from None
    except (ValueError, RecursionError) as cause:
        raise error(f"{name} is not valid JSON: {cause}.") from None
    if not isinstance(data, dict):
        raise error(f"{name} must be a JSON object, in braces.")
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the key {quoted(key)} is given twice")
        data[key] = value
    return data
