"""Ukrainian numbers as words, in the gender and the case that the words around them call for.

The display's text has already put each noun in its right form, so that form and the preposition
tell which numeral goes with it. For a noun of a family's own card, that is a guess from its ending.
"""

import re

from sobory_pi.narration.numbers import number_words

_NUMBER = re.compile(r"(?:\b(\w+)\s+)?(?<![0-9])([0-9]+)(?=(?:\s+([^\W\d]+))?)")
_BEFORE_THE_GENITIVE = {"з", "із", "зі", "від", "до", "без", "крім", "після", "близько", "бракує"}
_FEMININE = (
    *("молв", "сіль", "сол", "артіл", "будівл", "картк", "карт", "клітинк", "фігурк", "гр"),
    *("секунд", "хвилин", "годин", "монет", "свічк", "ікон", "церкв", "книг", "дорог", "рік"),
)
_FEMININE_FORM = re.compile(rf"({'|'.join(_FEMININE)})[аяуюиіь]?")
_PEOPLE = re.compile(r"(монах|дружинник|богатир|помічник|гравц|бот|кон)(а|я|ів)")
"""Somebody as the object of a verb, which takes the form of the genitive."""
_NOT_A_NOUN = {"і", "й", "та", "а", "або", "чи", "на", "за", "до", "з", "із", "у", "це", "що"}
_GENITIVE = {
    "нуль": "нуля",
    "один": "одного",
    "одне": "одного",
    "одна": "однієї",
    "два": "двох",
    "дві": "двох",
    "три": "трьох",
    "чотири": "чотирьох",
    "шість": "шести",
    "сім": "семи",
    "вісім": "восьми",
    "сорок": "сорока",
    "дев'яносто": "дев'яноста",
    "сто": "ста",
    "двісті": "двохсот",
    "триста": "трьохсот",
    "чотириста": "чотирьохсот",
    "п'ятсот": "п'ятисот",
    "шістсот": "шестисот",
    "сімсот": "семисот",
    "вісімсот": "восьмисот",
    "дев'ятсот": "дев'ятисот",
    "тисяча": "тисячі",
    "тисячі": "тисяч",
}


def numbers_as_words(text: str) -> str:
    return _NUMBER.sub(_agreeing, text)


def _agreeing(found: re.Match[str]) -> str:
    before, digits, after = found[1] or "", found[2], (found[3] or "").lower()
    noun = "" if after in _NOT_A_NOUN else after
    words = number_words("uk", digits, f"spellout-cardinal-{_gender(noun, digits)}").split()
    is_an_object = _PEOPLE.fullmatch(noun) and digits in ("1", "2", "3", "4")
    if before.lower() in _BEFORE_THE_GENITIVE or is_an_object:
        words = [_in_the_genitive(word) for word in words]
    elif words[-1] == "одна" and noun.endswith(("у", "ю")):
        words[-1] = "одну"
    return f"{before} {' '.join(words)} "


def _gender(noun: str, digits: str) -> str:
    if _FEMININE_FORM.fullmatch(noun):
        return "feminine"
    # Only after "one" is the noun in the singular, where its ending tells its gender.
    if not digits.endswith("1") or _PEOPLE.fullmatch(noun):
        return "masculine"
    if noun.endswith(("о", "е", "є", "ння")):
        return "neuter"
    return "feminine" if noun.endswith(("а", "я", "у", "ю")) else "masculine"


def _in_the_genitive(word: str) -> str:
    if word in _GENITIVE:
        return _GENITIVE[word]
    return word.removesuffix("ь") + "и" if word.endswith(("ть", "десят")) else word
