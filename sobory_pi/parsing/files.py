"""Reads a file's text, in whichever encoding an editor or a spreadsheet saved it."""

import codecs
import re
import stat
from pathlib import Path

from sobory_pi.errors import Message, Problem, SoboryError

LARGEST_FILE = 1_000_000

# UTF-32's mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
_SAMPLE = 2000
"""How many of a file's first bytes tell its encoding."""
_DATABASE = b"SQLite format 3\0"
_CYRILLIC_IN_UTF8 = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}")
_CAPITAL, _SMALL = "[А-ЯЁЄІЇҐ]", "[а-яёєіїґ]"
_CYRILLIC_WORD = re.compile(f"{_CAPITAL}?{_SMALL}+|{_CAPITAL}+")
_CODE_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*(\n.*\n)```\s*\Z", re.DOTALL)


def read_text(path: Path, error: type[SoboryError], largest: int = LARGEST_FILE) -> str:
    return decode(read_bytes(path, error, largest), str(path), error, largest)


def read_bytes(path: Path, error: type[SoboryError], largest: int = LARGEST_FILE) -> bytes:
    try:
        # Reading a pipe or a terminal could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise error(Problem("file.not_plain", name=path))
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as cause:
        reason = Message("os.failed", reason=cause.strerror)
        raise error(Problem("file.unreadable", name=path, cause=reason)) from None
    except ValueError:
        raise error(Problem("file.bad_name", name=path)) from None
    _refuse_database(data, str(path), error)
    refuse_large(data, str(path), error, largest)
    return data


def refuse_large(
    data: bytes, name: str, error: type[SoboryError], largest: int = LARGEST_FILE
) -> None:
    if len(data) > largest:
        raise error(Problem("file.too_large", name=name, most=largest))


def decode(data: bytes, name: str, error: type[SoboryError], largest: int = LARGEST_FILE) -> str:
    """Returns the bytes as text, with every line ending in a plain line feed."""
    _refuse_database(data, name, error)
    refuse_large(data, name, error, largest)
    declared = _declared_encoding(data)
    if not declared and data.count(0, 0, _SAMPLE) > len(data[:_SAMPLE]) / 2:
        raise error(Problem("file.not_text", name=name))
    encoding = declared or "UTF-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as cause:
        if re.search(rb"[\0-\x08]", data) and not declared:
            raise error(Problem("file.not_text", name=name)) from None
        if declared or _CYRILLIC_IN_UTF8.search(data):
            line = data.count(b"\n", 0, cause.start) + 1
            problem = Problem("file.damaged_text", name=name, encoding=encoding, line=line)
            raise error(problem) from None
        text = data.decode("cp1251", "replace")
        if word := _garbled_word(text):
            raise error(Problem("file.unknown_encoding", name=name, word=word)) from None
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").removesuffix("\x1a"))
    return _CODE_FENCE.sub(r"\1\2", text)  # It comes along with text copied from a chat.


def _refuse_database(data: bytes, name: str, error: type[SoboryError]) -> None:
    if data.startswith(_DATABASE):
        raise error(Problem("file.is_database", name=name))


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: the high byte of a Latin letter is 0, and of a Cyrillic one 4.
    for start, encoding in (1, "UTF-16-LE"), (0, "UTF-16-BE"):
        high, low = data[start:_SAMPLE:2], data[1 - start : _SAMPLE : 2]
        # A file that is no text has its zeros in both halves.
        if high.count(0) + high.count(4) > 0.8 * len(high) > 8 * low.count(0):
            return encoding
    return None


def _garbled_word(text: str) -> str | None:
    """Finds a word that shows Windows-1251 to be the wrong guess. Any bytes decode as that."""
    words: list[str] = re.findall(r"[^\0-\x7f\xa0\xad«»“”„’–—…·•№°]{3,}", text)
    odd = [word for word in words if not _CYRILLIC_WORD.fullmatch(word)]
    if len(odd) > len(words) / 10:
        return odd[0]
    # A western accent turns into one Cyrillic letter in a Latin word.
    accented = re.search(f"[A-Za-z]{{0,20}}[a-z]{_SMALL}[a-z]*|{_SMALL}[a-z]+|\ufffd", text)
    return accented[0] if accented and not words else None
