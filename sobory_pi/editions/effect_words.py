"""Splits an effect's text into words, and finds what each one means."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

from sobory_pi.editions.effect_patterns import EffectWord, rewritten
from sobory_pi.editions.effect_phrases import PHRASES
from sobory_pi.editions.effect_spellings import FILLER, FORMS
from sobory_pi.errors import Message, suggestion
from sobory_pi.languages import Language
from sobory_pi.parsing.letters import skeleton

# A comma is a decimal one unless it lies in a list of die faces.
_FRACTION = r"(?:\.[0-9]+|,0+|,[0-9]+(?![0-9]*,))(?![0-9]*[:-])"
_NUMBER = rf"[0-9]+(?:{_FRACTION})?(?: ?- ?[0-9]+)?"
_APOSTROPHE = "['’ʼ`]"
_LETTERS = rf"[^\W0-9]+(?:{_APOSTROPHE}[^\W0-9]+)?"
_WORD = re.compile(rf"{_NUMBER}|будь ?- ?\w+|{_LETTERS}|\S", re.IGNORECASE)
_SLASH_IN_A_LIST = re.compile("(?<=[0-9])/(?=[0-9])")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_MEANINGS = {form: meaning for meaning, forms in FORMS.items() for form in forms}


def normalise(text: str) -> str:
    """Makes spaces and dashes plain, and removes stress marks and invisible characters."""
    shown = (
        "-" if unicodedata.category(char) == "Pd" or char == "\N{MINUS SIGN}" else char
        for char in unicodedata.normalize("NFKC", text)
        if unicodedata.category(char) not in ("Cf", "Mn")
    )
    return " ".join("".join(shown).split())


def words_of(text: str, with_phrases: bool) -> list[EffectWord]:
    """Returns the grammar's words for normalised text."""
    found = _WORD.finditer(_SLASH_IN_A_LIST.sub(",", text))
    words = (EffectWord(_meaning(word[0]), *word.span()) for word in found)
    return rewritten(
        [word for word in words if word.meaning != FILLER], PHRASES if with_phrases else ()
    )


def language_of(text: str) -> Language:
    return "uk" if _CYRILLIC.search(text) else "en"


def cure_for(spelling: str, meanings: Iterable[str]) -> Message:
    """Returns a suggestion in the language that the word was written in."""
    if language_of(spelling) == "en":
        return suggestion(spelling, meanings)
    known = [[form for form in FORMS[meaning] if _CYRILLIC.match(form)] for meaning in meanings]
    near = get_close_matches(spelling.lower(), [form for forms in known for form in forms], n=1)
    return suggestion(spelling, near or [forms[0] for forms in known])


def _meaning(spelling: str) -> str:
    word = spelling.lower().replace(" ", "")
    if word[0] in "0123456789":
        return re.sub(r"[.,]0+$", "", word)
    word = re.sub(rf"(?<=.)(?:{_APOSTROPHE}|-)", "", word)
    if _CYRILLIC.search(word) and re.search("[a-z]", word):
        return _meanings_by_skeleton().get(skeleton(word), word)
    return _MEANINGS.get(word, word)


@cache
def _meanings_by_skeleton() -> dict[str, str]:
    """Returns the meanings of words that mix in look-alikes, such as a Latin i for «і»."""
    forms = {skeleton(form): meaning for form, meaning in _MEANINGS.items()}
    return forms | {skeleton(meaning): meaning for meaning in FORMS if meaning}
