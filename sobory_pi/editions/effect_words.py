"""The words of the effect language, in English and in Ukrainian as people inflect it."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from sobory_pi.errors import Message, suggestion
from sobory_pi.parsing.letters import skeleton

FILLER = ""

# A meaning, and its other spellings. "хліб/а/и" stands for хліб, хліба and хліби; "сол-і/ю" for
# солі and солю. The first Ukrainian one is what a suggestion offers.
_SPELLINGS = {
    "gain": "отрима-й/йте/ти/єш/єте/є отриму-єш/єте/є одерж-и/іть/ати/уєш візьм-и/іть взяти узяти "
    "здобу-дь/дьте/ти get take +",
    "lose": "втра-ть/тьте/тити/тиш/чаєш/чаєте/чає утра-ть/тити відда-й/йте/ти/єш/єте/є -",
    "lay": "поклад-и/іть покласти постав/те/ити виклад-и/іть викласти",
    "clear": "прибер-и/іть прибрати розчист-и/іть/ити",
    "wait": "чека-й/йте/ти/єш зачека-й/йте/ти пропуст-и/іть/ити пропуска-й/єш/єте/є пропуск miss",
    "go": "ід-и/іть йд-и/іть іти йти поверн-ись/ися/іться/утися/утись поверта-йся/йтеся/єшся/єтеся",
    "home": "додому",
    "move": "ход-и/іть/ити/иш/у/ів хід moves turn/s",
    "again": "ще знов/у",
    "threat": "загроза напад",
    "death": "смерть загибель",
    "ransom": "викуп відкуп",
    "roll": "кин-ь/ьте/ути кидок",
    "even": "парн-е/ий/а/і чет",
    "odd": "непарн-е/ий/а/і нечет",
    "pay": "заплат-и/іть/ити сплат-и/іть/ити",
    "to": "щоб аби",
    "then": "потім далі тоді",
    "and": "і й та а i",
    "or": "або чи",
    "if": "якщо",
    "none": "немає",
    "all": "весь",
    "here": "тут",
    "nothing": "нічого",
    "text": "текст",
    "any": "будьяк-ий/ого/і/их/у/е",
    "good": "товар/у/и/ів ресурс/у/и/ів goods",
    "helper": "помічник/а/и/ів helpers",
    "building": "будівл-ю/я/і споруд-у/а/и будов-у/а buildings",
    "rumour": "молв-а/у/и молв rumours rumor/s",
    "bread": "хліб/а/у/и/ів",
    "wax": "віск воск-у/и/ів/а",
    "salt": "сіль сол-і/ей",
    "silver": "срібл-о/а срібел",
    "monk": "монах/а/и/ів чернець ченц-я/і/ів monks",
    "blessing": "благословен-ня/ь blessings",
    "artel": "артіл-ь/і/ей artels",
    "retainer": "дружинник/а/и/ів retainers",
    "bogatyr": "богатир/я/і/ів bogatyrs",
    "icon": "образ/и/ів/а/у ікон-а/у/и ікон icons",
    "life": "житі-є/я/й житт-я/ів lives",
    "village": "сел-о/а",
    "saltworks": "солеварн-ю/я/і",
    "fortress": "фортец-ю/я/і",
    "fair": "ярмар-ок/ку",
    "river": "рік-у/а/и річк-у/а/и",
    "windfall": "бурелом/у",
    "1": "один одн-у/а/е/ого/ієї one",
    "2": "два дві двох two",
    "3": "три трьох three",
    FILLER: "кубик/а раз a an the die",
}
_NUMBER = r"[0-9]+(?:[.,][0-9]+(?![0-9]*[:-]))?(?: ?- ?[0-9]+)?"
_WORD = re.compile(rf"{_NUMBER}|будь ?- ?\w+|[^\W0-9]+|\S", re.IGNORECASE)
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_CONJUNCTIONS = ("then", "or", "and", "to", "if", "death", "ransom", ")")
_STOPS = (",", ";", ".", "!")


class EffectWord(NamedTuple):
    """One word of an effect, and where it lies in the text."""

    meaning: str
    """The English spelling, or the word itself if it is unknown. Die faces keep their colon."""
    start: int
    end: int


def _forms(spellings: str) -> list[str]:
    forms = []
    for spelling in spellings.split():
        first, *endings = spelling.split("/")
        stem, _, ending = first.partition("-")
        forms += [stem + end for end in (ending, *endings)] if stem else [spelling]
    return forms


_FORMS = {meaning: _forms(spellings) for meaning, spellings in _SPELLINGS.items()}
_MEANINGS = {form: meaning for meaning, forms in _FORMS.items() for form in forms}
_BY_SKELETON = {
    skeleton(form): meaning for meaning in _FORMS for form in (meaning, *_FORMS[meaning])
}


def normalise(text: str) -> str:
    """Makes spaces and dashes plain, and removes stress marks and invisible characters."""
    shown = (
        "-" if unicodedata.category(char) == "Pd" or char == "\N{MINUS SIGN}" else char
        for char in unicodedata.normalize("NFKC", text)
        if unicodedata.category(char) not in ("Cf", "Mn")
    )
    return " ".join("".join(shown).split())


def words_of(text: str) -> list[EffectWord]:
    """Splits normalised text. A comma or full stop becomes `then`, unless it joins nothing."""
    words: list[EffectWord] = []
    for found in _WORD.finditer(text):
        word = EffectWord(_meaning(found[0]), *found.span())
        if word.meaning == ":":
            if words and re.fullmatch(r"[0-9][0-9-]*|even|odd", words[-1].meaning):
                words[-1] = EffectWord(f"{words[-1].meaning}:", words[-1].start, word.end)
        elif word.meaning != FILLER:
            words.append(word)
    following = [word.meaning for word in words[1:]]
    return [
        word._replace(meaning="then") if word.meaning in _STOPS else word
        for word, after in zip(words, [*following, ")"], strict=False)
        if not _is_punctuation(word.meaning, after)
    ]


def cure_for(spelling: str, meanings: Iterable[str]) -> Message:
    """Returns a suggestion in the language that the word was written in."""
    if not _CYRILLIC.search(spelling):
        return suggestion(spelling, meanings)
    known = [[form for form in _FORMS[meaning] if _CYRILLIC.match(form)] for meaning in meanings]
    near = get_close_matches(spelling.lower(), [form for forms in known for form in forms], n=1)
    return suggestion(spelling, near or [forms[0] for forms in known])


def _meaning(spelling: str) -> str:
    word = spelling.lower().replace(" ", "")
    if word[0] in "0123456789":
        return re.sub(r"[.,]0+$", "", word)
    if _CYRILLIC.search(word):
        word = word.replace("-", "")
        if re.search("[a-z]", word):  # Look-alikes, such as a Latin i for the Ukrainian one.
            return _BY_SKELETON.get(skeleton(word), word)
    return _MEANINGS.get(word, word)


def _is_punctuation(meaning: str, after: str) -> bool:
    if meaning in (*_STOPS, "/") and after.endswith(":"):
        return True
    return (meaning in _STOPS and after in _CONJUNCTIONS) or (meaning, after) == ("and", "then")
