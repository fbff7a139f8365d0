"""One cell of a deck, and the ways in which a spreadsheet or an encoding spoils it."""

import re
import unicodedata
from contextlib import suppress
from typing import Self

from sobory_pi.errors import quoted
from sobory_pi.parsing.letters import plain

_SHEET_ERROR = re.compile(r"#(N/A|(NULL|DIV/0|VALUE|REF|NUM|SPILL)!|NAME\?)|Err:5\d\d")
_DATE = re.compile(r"\d+([./-]\d+){2}.*|\d+[ ./-][^\W\d]{3}\.?|[^\W\d]{3}[ ./-]\d+|0\d[./]\d\d")
NOT_A_DATE = 'Set the cell\'s format to "Text", and type it again.'


class Trap(str):
    """A cell that a spreadsheet has spoilt. It only matters in one of our columns."""

    complaint: str

    @classmethod
    def of(cls, shown: str, complaint: str) -> Self:
        trap = cls(shown)
        trap.complaint = complaint
        return trap


def parse_count(text: str) -> int | None:
    """Not "1.000" or "1,000", which is one card in some countries and a thousand in others."""
    text = plain(text).strip().lower().replace(",", ".")
    whole = re.fullmatch(r"[0-9]{1,6}(\.(0{0,2}|0{4,20}))?", text)
    if whole or re.fullmatch(r"[0-9](\.[0-9]{1,20})?e\+?0{0,2}[0-5]", text):
        return int(float(text)) if float(text).is_integer() else None
    return None


def count_fault(count: str) -> str | None:
    if _DATE.fullmatch(count):
        return f"has been turned into a date. {NOT_A_DATE}"
    return 'is not a whole number. Write digits, as in "4".' if parse_count(count) is None else None


def text_fault(text: str, longest: int) -> str | None:
    if len(text) > longest:
        return f"is longer than {longest} letters. Shorten it."
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff" for char in text):
        return "holds a control character. Type it again."
    if _SHEET_ERROR.fullmatch(text):
        return "is a formula's error. Type the value itself."
    if "\ufffd" in text:
        return "has lost letters to a wrong encoding. Type it again."
    for encoding in "cp1251", "cp1252":
        with suppress(UnicodeError):
            if re.search("[а-яіїє]{3}", meant := text.encode(encoding).decode()):
                return f"was once opened in a wrong encoding. Did you mean {quoted(meant)}?"
    return None
