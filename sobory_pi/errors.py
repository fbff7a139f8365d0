"""Every error that is somebody's mistake or a missing part, rather than a bug."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal


class SoboryError(Exception):
    """Its message names the place, the cause and the cure, and is shown with no traceback."""


class RulesError(SoboryError):
    """The rules don't allow this action, or a game set up like this."""


class EditionError(SoboryError):
    """A board or a deck can't be played."""


class ConfigError(SoboryError):
    """The configuration can't be used."""


class SaveError(SoboryError):
    """Saved games can't be kept, read or imported as asked."""


class RequestError(SoboryError):
    """A program sent the referee or the web server something that it can't do."""


class StaleError(RequestError):
    """The request answers a question that is no longer open."""


class NotAllowedError(RequestError):
    """The request is not this visitor's to make."""


class DeviceError(SoboryError):
    """A pin, bus or port can't be opened."""


def quoted(text: object) -> str:
    """Show somebody's text inside a message: one line, of bounded length."""
    shown = "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(text)[:61])
    return f'"{shown[:60]}…"' if len(shown) > 60 else f'"{shown}"'


def suggest(word: str, known: Iterable[str]) -> str:
    """The cure for an unknown word: the nearest known one, or else the list."""
    options = list(known)
    if near := get_close_matches(word[:60].lower(), options, n=1):
        return f'Did you mean "{near[0]}"?'
    more = ", …" if len(options) > 16 else "."
    return "Use one of: " + ", ".join(options[:16]) + more


_FIRST_SENTENCE = re.compile(r'((?:"[^"]*"|[^"])*?[.?]) (.*)', re.DOTALL)


@dataclass(frozen=True)
class Problem:
    cause: str
    suggestion: str = ""
    text: str = ""
    """What was written there."""
    row: int | None = None
    """From 1: as a spreadsheet counts, or from the top of the map."""
    column: str | int | None = None
    """A deck's column by its name, or a map's from 1 at the left."""
    part: Literal["deck", "board"] | None = None

    def __str__(self) -> str:
        return f"{self.cause} {self.suggestion}".strip()


class FileError(EditionError):
    """Its message has a line for each of its `problems`."""

    def __init__(self, message: str, problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = tuple(problems) or tuple(
            Problem(*cause_and_cure(line)) for line in message.splitlines()
        )


def cause_and_cure(message: str) -> tuple[str, str]:
    """Each of our messages gives the cause in its first sentence."""
    found = _FIRST_SENTENCE.fullmatch(message)
    return (found[1], found[2]) if found else (message, "")
