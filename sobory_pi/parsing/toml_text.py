"""TOML as people type it, also in a word processor or on a phone."""

import re
import tomllib
from typing import Any, cast, get_origin

from sobory_pi.errors import SoboryError, quoted
from sobory_pi.parsing.coerce import TomlKeys
from sobory_pi.parsing.letters import latin, plain
from sobory_pi.parsing.validate import Shape, convert

MOST_LINES = 5000
_LONGEST_LINE = 10_000
_MOST_BAD_LINES = 20
# The parser's time grows with the square of a key's depth.
_DEEP_KEY = re.compile(r"^(?=[ \t]*\[|.*=)(?:[^.#=\n]*\.){40}", re.MULTILINE)
_QUOTES = '"“”„‟«»″'
_APOSTROPHES = "'‘’‚‛′"
_PIECES = re.compile(
    rf"""(?P<comment>\#.*)
    | [{_QUOTES}]{{3}} (?P<lines>(?s:.*?)) (?:[{_QUOTES}]{{3}}|(?P<unclosed>\Z))
    | [{_APOSTROPHES}]{{3}} (?P<raw_lines>(?s:.*?)) [{_APOSTROPHES}]{{3}}
    | (?P<sound>"(?:[^"\\\n{_QUOTES}]|\\.)*" | "[^"\n]*"(?=\s*$) | '[^'\n]*')
    | [{_QUOTES}] (?P<text>[^{_QUOTES}\n]*) [{_QUOTES}]
    | [{_APOSTROPHES}] (?P<raw>[^{_APOSTROPHES}\n]*) [{_APOSTROPHES}]
    | (?P<bare>[^\#\n{_QUOTES}{_APOSTROPHES}]+)""",
    re.VERBOSE | re.MULTILINE,
)
_AROUND = {"lines": '"""', "raw_lines": "'''", "text": '"', "raw": "'"}


def parse_toml(text: str, shape: type[Shape], name: str, error: type[SoboryError]) -> Shape:
    """With a dict for its shape, the keys keep their lines for a later `convert`."""
    lines = text.split("\n")
    if len(lines) > MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise error(
            f"{name} has more than {MOST_LINES:,} lines, or a line of more than "
            f"{_LONGEST_LINE:,} letters. Is it the right file?"
        )
    if deep := _DEEP_KEY.search(text):
        raise error(f"{name}: {quoted(deep[0])} has too many dots for a key. Is it the right file?")
    if _complaint(text):
        text = _PIECES.sub(_retyped, text)
    if problems := _bad_lines(text.split("\n"), lines):
        raise error("\n".join(f"{name} is not valid TOML: {problem}" for problem in problems))
    keys = TomlKeys(_respelt(tomllib.loads(text), name, error), _lines_of_keys(text))
    return cast(Shape, keys) if get_origin(shape) is dict else convert(keys, shape, name, error)


def _complaint(text: str) -> str:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError) as cause:
        return str(cause)
    return ""


def _retyped(piece: re.Match[str]) -> str:
    """What is between quotes stays as it is."""
    if piece["bare"]:
        bare = latin(plain(piece["bare"]))
        return re.sub(r"(?i)\b(true|false)\b", lambda word: word[0].lower(), bare)
    around = _AROUND.get(piece.lastgroup or "")
    return f"{around}{piece[piece.lastgroup or 0]}{around}" if around else piece[0]


def _bad_lines(lines: list[str], as_written: list[str]) -> list[str]:
    """The parser stops at the first, so it is asked again without each one that it found."""
    problems: list[str] = []
    while len(problems) < _MOST_BAD_LINES and (complaint := _complaint("\n".join(lines))):
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", complaint)
        if not found and not complaint.endswith("(at end of document)"):
            return [*problems, "its brackets are too deep or its numbers too long. Mend them."]
        number = int(found[2]) if found else _last_opened(lines)
        line, lines[number - 1] = lines[number - 1], ""
        shown = quoted(as_written[number - 1].strip())
        problems.append(f"line {number} has {shown}. {_cure(line, complaint)}")
        # Without a line that opens or continues something, those after it would all look wrong.
        if not (found and re.fullmatch(r'[^=]+=(?!.*""")([^\[]*|.*\].*)', line)):
            break
    return problems


def _last_opened(lines: list[str]) -> int:
    return max((n for n, line in enumerate(lines, 1) if re.match(r"[^#]*[=\[]", line)), default=1)


def _cure(line: str, complaint: str) -> str:
    key, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
    if re.match("Cannot (overwrite|declare)", complaint):
        return "That is given twice: keep one."
    if (equals or key.startswith("[")) and not key.isascii():
        return 'Keys are English words, such as "map" or "language".'
    if "\\" in value:
        return "Write a path with / in place of \\."
    if equals and re.fullmatch(r"[^\W\d][\w ./-]{0,60}", value):
        return f'Put the text in quotes: "{value}".'
    if equals and re.fullmatch(r"0\d+", value):
        return "Leave out the 0 in front."
    if equals and not value:
        return 'Give a value after the "=", or delete the line.'
    if equals or key.startswith("[") or complaint.startswith("Unclosed"):
        return "Check its quotation marks, brackets and commas, and those just above."
    return 'Write a setting as key = value, and put "#" before a note.'


def _key(written: str) -> str:
    key = re.sub(r"[- ]", "_", latin(plain(written)).strip().lower())
    return key if key.isascii() else written


def _respelt(
    keys: dict[str, Any], name: str, error: type[SoboryError], depth: int = 0
) -> dict[str, Any]:
    respelt = {}
    for written, value in keys.items():
        if (key := _key(written)) in respelt:
            raise error(f"{name}: the key {quoted(key)} is given twice. Keep one.")
        is_section = isinstance(value, dict) and depth < 10
        respelt[key] = _respelt(value, name, error, depth + 1) if is_section else value
    return respelt


def _lines_of_keys(text: str) -> dict[str, int]:
    section: list[str] = []
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if found := re.match(r"(\[?)([\w. -]+)[\]=]", line.strip()):
            path = [_key(part) for part in found[2].split(".")]
            section, path = (path, path) if found[1] else (section, section + path)
            lines.setdefault(".".join(path), number)
    return lines
