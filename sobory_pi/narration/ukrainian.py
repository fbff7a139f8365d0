"""Reading out in Ukrainian: buttons, cells, numbers that agree, and names in Latin letters."""

import re
import unicodedata
from string import ascii_lowercase

from sobory_pi.narration.ukrainian_numbers import numbers_as_words
from sobory_pi.text.icons import ICON, ICON_NAME

LETTERS = "А-ЩЬЮЯЄІЇҐа-щьюяєіїґ"

_BUTTONS = {
    "prev": ("ліва кнопка", "ліву кнопку", "лівою кнопкою"),
    "ok": ("середня кнопка", "середню кнопку", "середньою кнопкою"),
    "next": ("права кнопка", "праву кнопку", "правою кнопкою"),
    "menu": ("кнопка меню", "кнопку меню", "кнопкою меню"),
}
"""Each in the nominative, the accusative and the instrumental."""
_BUTTON = re.compile(rf"(?:кнопк\w+ )?([{''.join(ICON[name] for name in _BUTTONS)}])")
_TAKES_AN_OBJECT = re.compile(r"(тисніть|тримайте|свою) $", re.IGNORECASE)

# The first eight are as chess players say them.
_COLUMNS = dict(
    zip(
        ascii_lowercase,
        [
            *("а", "бе", "це", "де", "е", "еф", "же", "аш", "і", "йот", "ка", "ель", "ем", "ен"),
            *("о", "пе", "ку", "ер", "ес", "те", "у", "ве", "дубль-ве", "ікс", "ігрек", "зет"),
        ],
        strict=True,
    )
)
_WORDS = {
    "english": "англійська",
    "sobory": "собори",
    "pi": "пай",
    "wi": "вай",
    "fi": "фай",
    "qr": "ку-ар",
    "local": "локал",
}
_FROM_LATIN = {
    "shch": "щ",
    "sch": "ш",
    "zh": "ж",
    "kh": "х",
    "ts": "ц",
    "ch": "ч",
    "sh": "ш",
    "th": "т",
    "ph": "ф",
    "ck": "к",
    "ee": "і",
    "oo": "у",
    "qu": "кв",
    "ce": "се",
    "ci": "сі",
    "ya": "я",
    "yu": "ю",
    "ye": "є",
    "yi": "ї",
    "yo": "йо",
    "ia": "ія",
    "j": "дж",
    "x": "кс",
    "ay": "ай",
    "ey": "ей",
    "iy": "ій",
    "oy": "ой",
    "ii": "ій",
    **dict(zip("abcdefghiklmnopqrstuvwyz", "абкдефґгіклмнопкрстуввиз", strict=True)),
}
_LATIN_SOUND = re.compile("|".join(sorted(_FROM_LATIN, key=len, reverse=True)))
_OTHER_CYRILLIC = str.maketrans(
    {"ы": "и", "э": "е", "ё": "йо", "ъ": "'", "Ы": "И", "Э": "Е", "Ё": "Йо", "Ъ": "'"}
)
_LOOK_ALIKES = str.maketrans("aceiopxyABCEHIKMOPTX", "асеіорхуАВСЕНІКМОРТХ")


def read_out(text: str) -> str:
    text = _buttons_as_words(text.translate(_OTHER_CYRILLIC))
    text = re.sub(r"\b([a-z])([0-9]{1,2})?\b", _cell_as_words, _without_accents(text))
    text = re.sub(r"[^\W\d_]*[A-Za-z][^\W\d_]*", _in_cyrillic, text)
    text = numbers_as_words(text)
    return re.sub(
        r"\bіз (?=[аеиіоуя])|(?<=[аеєиіїоуюя] )із (?![зсшщ])", "з ", " ".join(text.split())
    )


def _buttons_as_words(text: str) -> str:
    arrows = f"{ICON['prev']} {ICON['next']}"
    text = re.sub(rf"(?<=\w )(?:кнопками )?{arrows}", "стрілками", text).replace(arrows, "стрілки")

    def declined(found: re.Match[str]) -> str:
        nominative, accusative, instrumental = _BUTTONS[ICON_NAME[found[1]]]
        if _TAKES_AN_OBJECT.search(text[: found.start()]):
            return accusative
        return instrumental if "кнопкою" in text[: found.end()] else nominative

    return _BUTTON.sub(declined, text)


def _without_accents(text: str) -> str:
    """Takes the accents off Latin letters. Those of й and ї are part of the letter."""
    plain = (unicodedata.normalize("NFD", letter)[0] for letter in text)
    bare = (new if new.isascii() else old for old, new in zip(text, plain, strict=True))
    return "".join(letter for letter in bare if not unicodedata.combining(letter))


def _cell_as_words(found: re.Match[str]) -> str:
    """Returns a column or a cell. Its row is a name, so it agrees with nothing."""
    return f"{_COLUMNS[found[1]]} {numbers_as_words(found[2] or '')}"


def _in_cyrillic(found: re.Match[str]) -> str:
    word = found[0]
    if not word.isascii():
        # People type a Latin letter for a Ukrainian one that their keyboard lacks.
        word = word.translate(_LOOK_ALIKES)
    known = _WORDS.get(word.lower())
    return known or _LATIN_SOUND.sub(lambda sound: _FROM_LATIN[sound[0]], word.lower())
