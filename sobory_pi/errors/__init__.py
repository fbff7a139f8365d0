"""Every error that is somebody's mistake or a missing part, rather than a bug."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from string import Formatter
from typing import Literal, Self


class Message:
    """Text for a user, held as a stable code and named values so that it can be translated.

    A value may be a list, another message, or a dict of a card's titles by language. The English
    for each code is in `templates`.
    """

    def __init__(self, code: str, /, **values: object) -> None:
        self.code, self.values = code, values

    def __str__(self) -> str:
        return Wording().word(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code!r}, **{self.values!r})"


class Problem(Message):
    """One mistake in somebody's file: its cause and cure and, in a board or deck, its position."""

    part: Literal["deck", "board"] | None = None
    row: int | None = None
    """From 1: as a spreadsheet counts, or from the top of the map."""
    column: str | int | None = None
    """A deck's column by its name, or a map's from 1 at the left."""
    text: str = ""
    """What was written there."""

    def at(self, row: int, column: str | int | None, text: str) -> Self:
        self.row, self.column, self.text = row, column, text
        return self


FileName = str | Message
"""What a message calls a file, or a part of one."""


class Wording(Formatter):
    """Words messages in English. `text/errors.py` extends it for the other languages."""

    language: str = "en"

    def word(self, line: object) -> str:
        from sobory_pi.errors.templates import TEMPLATES  # A start without errors needs none.

        if not isinstance(line, Message):
            return str(line)
        return self.vformat(self.translate(TEMPLATES[line.code]), (), line.values)

    def translate(self, english: str) -> str:
        return english

    def quote(self, text: object) -> str:
        return quoted(text)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Message):
            return self.word(value)
        if isinstance(value, list):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        if isinstance(value, dict):
            return self.quote(value.get(self.language) or next(iter(value.values())))
        if format_spec == "q":
            return self.quote(value)
        return str(value) if format_spec == "cell" else format(value, format_spec)


class SoboryError(Exception):
    """The base of our errors, whose message names the place, the cause and the cure.

    It is shown with no traceback. Each argument is a line of the message: plain text, a `Problem`,
    or a `Message` that says where its value `problem` is.
    """

    def __init__(self, *lines: str | Message, problems: Sequence[Problem] = ()) -> None:
        """`problems` is needed only if the lines leave some out."""
        super().__init__(*lines)
        self.problems = tuple(problems or filter(None, map(_problem_in, lines)))

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


def _problem_in(line: object) -> Problem | None:
    if isinstance(line, Problem):
        return line
    return _problem_in(line.values.get("problem")) if isinstance(line, Message) else None


class RulesError(SoboryError):
    """The rules don't allow this action, or a game set up like this."""


class EditionError(SoboryError):
    """A board or a deck can't be played."""


class FileError(EditionError):
    """A board, deck or edition file can't be read or written."""


class ConfigError(SoboryError):
    """The configuration can't be used."""


class SaveError(SoboryError):
    """Saved games can't be kept, read or imported as asked."""


class RequestError(SoboryError):
    """A program sent the referee or the web server something that it can't do."""


class StaleError(RequestError):
    """The request answers a question that is no longer open."""


class NotAllowedError(RequestError):
    """The request is not this actor's to make."""


class SecretError(NotAllowedError):
    """A phone has no secret, or not the one that the table now shows."""


class DeviceError(SoboryError):
    """A pin, bus or port can't be opened."""


def quoted(text: object) -> str:
    """Returns somebody's text in quotation marks, on one line of bounded length."""
    shown = "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(text)[:61])
    return f'"{shown[:60]}…"' if len(shown) > 60 else f'"{shown}"'


def suggestion(word: str, known: Iterable[str]) -> Message:
    """Returns the cure for an unknown word: the nearest known one, or else the list."""
    options = list(known)
    if near := get_close_matches(word[:60].lower(), options, n=1):
        return Message("cure.nearest", word=near[0])
    if len(options) > 16:
        return Message("cure.one_of_many", words=options[:16])
    return Message("cure.one_of", words=options)


def first_few(items: Sequence[str]) -> Message | list[str]:
    """Returns a list for a message, cut short if it is long."""
    first, more = list(items[:8]), len(items) - 8
    return Message("list.and_more", first=first, more=more) if more > 0 else first


def suggest(word: str, known: Iterable[str]) -> str:
    """Returns the `suggestion` in English, for an error that has no code."""
    return str(suggestion(word, known))
