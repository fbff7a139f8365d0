"""Numbers as words, by the rules that Unicode's CLDR gives for each language."""

from functools import cache

from unicode_rbnf import RbnfEngine

LONGEST = 6
"""A number with more digits is read a digit at a time."""


def number_words(language: str, digits: str, rules: str = "spellout-numbering") -> str:
    if len(digits) > LONGEST or (digits.startswith("0") and digits[1:]):
        return " ".join(number_words(language, digit) for digit in digits)
    words = _engine(language).format_number(int(digits), ruleset_names=[rules]).text
    return words.replace("ʼ", "'")


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)
