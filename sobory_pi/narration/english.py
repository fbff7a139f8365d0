"""Reading out in English: buttons, cells, numbers, and names in Cyrillic."""

import re
import unicodedata

from sobory_pi.narration.numbers import number_words
from sobory_pi.text.icons import ICON

LETTERS = "A-Za-z"

_BUTTONS = {"prev": "left", "ok": "middle", "next": "right", "menu": "menu"}
_WORDS = {"Українська": "Ukrainian", "Собори": "Sobory"}
_FROM_CYRILLIC = dict(
    zip(
        "абвгґдеєжзиіїйклмнопрстуфхцчшщюяыэёьъ",
        [
            *("a", "b", "v", "h", "g", "d", "e", "ye", "zh", "z", "y", "ee", "yi", "y", "k", "l"),
            *("m", "n", "o", "p", "r", "s", "t", "oo", "f", "h", "ts", "ch", "sh", "shch", "yu"),
            *("ya", "y", "e", "yo", "", ""),
        ],
        strict=True,
    )
)


def read_out(text: str) -> str:
    text = text.replace(f"{ICON['prev']} {ICON['next']}", "the arrow buttons")
    for icon, name in _BUTTONS.items():
        text = text.replace(ICON[icon], f"the {name} button")
    text = re.sub(r"\b(your|own) the\b", r"\1", text)
    # In lower case, the voice would take the column "a" for the article.
    text = re.sub(r"\b([a-z])([0-9]{1,2})\b", lambda it: f"{it[1].upper()} {it[2]}", text)
    text = re.sub(r"\b([0-9]+)(?:st|nd|rd|th)\b", _ordinal, text)
    # The voices are American, and stumble over the British spelling.
    text = text.replace("umour", "umor")
    text = re.sub(r"[0-9]+", lambda it: f" {number_words('en', it[0])} ", text)
    text = re.sub(r"[Ѐ-ӿ']*[Ѐ-ӿ]", _in_latin, text)
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _ordinal(found: re.Match[str]) -> str:
    return number_words("en", found[1], "spellout-ordinal")


def _in_latin(found: re.Match[str]) -> str:
    letters = (_FROM_CYRILLIC.get(letter, "") for letter in found[0].lower())
    return _WORDS.get(found[0]) or "".join(letters).capitalize()
