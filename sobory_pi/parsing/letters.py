"""Letters as a person sees them, and not as Unicode numbers them."""

import re
import unicodedata

INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
_LATIN_TWINS = str.maketrans("АВСЕНІКМОРТХУасеіорху", "ABCEHIKMOPTXYaceiopxy")
# Unicode has these four after «я».
_IN_THEIR_PLACES = str.maketrans({"ґ": "гѐ", "є": "еѐ", "і": "иѐ", "ї": "иё"})


def tidy(text: str) -> str:
    """Somebody's own text, on one line and with nothing in it that can't be seen."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_WITHOUT_INVISIBLE).split()))


def plain(text: str) -> str:
    """With a keyboard's spaces, dashes, dots and digits in place of a typographer's."""
    return unicodedata.normalize("NFKC", text.translate(_WITHOUT_INVISIBLE)).translate(_DASHES)


def latin(text: str) -> str:
    """With each Cyrillic letter that looks like a Latin one replaced by it."""
    return text.translate(_LATIN_TWINS)


def skeleton(word: str) -> str:
    """The same for every way to type a word, whatever its case, spacing and look-alikes."""
    return re.sub(r"[\W_]+", "", latin(plain(word).upper())) or plain(word).strip()


def alphabetical(text: str) -> str:
    """A key that sorts Ukrainian and English as their alphabets do."""
    return text.casefold().translate(_IN_THEIR_PLACES)
