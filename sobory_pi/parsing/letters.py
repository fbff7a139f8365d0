"""Normalises typed text, so that what looks the same compares as the same."""

import re
import unicodedata

INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
_LATIN_LOOK_ALIKES = str.maketrans("АВСЕНІКМОРТХУасеіорху", "ABCEHIKMOPTXYaceiopxy")
# Unicode has these four after «я».
_UKRAINIAN_ORDER = str.maketrans({"ґ": "гѐ", "є": "еѐ", "і": "иѐ", "ї": "иё"})


def tidy(text: str) -> str:
    """Returns somebody's own text on one line, without invisible characters."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_WITHOUT_INVISIBLE).split()))


def plain(text: str) -> str:
    """Replaces a typographer's spaces, dashes, dots and digits with a keyboard's."""
    return unicodedata.normalize("NFKC", text.translate(_WITHOUT_INVISIBLE)).translate(_DASHES)


def latin(text: str) -> str:
    """Replaces each Cyrillic letter that looks like a Latin one with that letter."""
    return text.translate(_LATIN_LOOK_ALIKES)


def skeleton(word: str) -> str:
    """Returns a key for the word that ignores its case, spacing and look-alike letters."""
    return re.sub(r"[\W_]+", "", latin(plain(word).upper())) or plain(word).strip()


def alphabetical(text: str) -> str:
    """Returns a key that sorts Ukrainian and English as their alphabets do."""
    return text.casefold().translate(_UKRAINIAN_ORDER)
