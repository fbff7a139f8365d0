"""A deck's columns, and the headers that people give them."""

import re
from collections.abc import Container, Sequence
from difflib import get_close_matches
from string import ascii_uppercase

from sobory_pi.editions.problems import Problem
from sobory_pi.errors import quoted
from sobory_pi.parsing.letters import skeleton

LANGUAGES = ("uk", "en")
COLUMNS = ("id", "count", "effect", "title_uk", "title_en", "text_uk", "text_en", "source")
REQUIRED = ("count", "effect")

_TITLE = (
    "title, name, card, card name, card title",
    "назва, назва картки, назва карти, картка, карта",
)
_TEXT = "text, card text", "текст, текст картки, текст карти"
_WAYS_TO_SAY = {
    "id": "id, card id, ід, ідентифікатор, код",
    "count": "count, quantity, qty, copies, кількість, кількість карток, кількість карт, к-сть, "
    "к-ть, кількість шт, штук",
    "effect": "effect, effects, action, ефект, ефекти, дія",
    "source": "source, джерело",
    # The language of these two is that of the cells below them.
    "title": _TITLE[0],
    "text": _TEXT[0],
    "title_uk": _TITLE[1],
    "text_uk": _TEXT[1],
}
_LANGUAGE_NAMES = {
    "uk": "uk, ua, ukr, ukrainian, in ukrainian, укр, українська, українською",
    "en": "en, eng, english, in english, англ, англійська, англійською",
}
_SPELLINGS = {
    **{word: column for column, words in _WAYS_TO_SAY.items() for word in words.split(", ")},
    **{
        spelling: f"{kind}_{language}"
        for kind, words in (("title", _TITLE), ("text", _TEXT))
        for word in ", ".join(words).split(", ")
        for language, names in _LANGUAGE_NAMES.items()
        for name in names.split(", ")
        for spelling in (f"{word}_{name}", f"{name} {word}")
    },
}
_BY_SKELETON = {skeleton(spelling): column for spelling, column in _SPELLINGS.items()}


def column_of(header: str) -> str | None:
    return _BY_SKELETON.get(skeleton(header[:60]))


def is_header(cells: Sequence[str]) -> bool:
    return set(REQUIRED) <= set(map(column_of, cells))


def read_header(
    number: int, cells: Sequence[str], below: Sequence[Sequence[str]]
) -> tuple[dict[int, str], list[Problem]]:
    """Our columns by their place. Any other is the owner's own, unless it is a slip of the pen."""
    found = _recognised(cells, below)
    columns: dict[int, str] = {}
    problems = []

    def complain(cause: str, cure: str, text: str = "") -> None:
        problems.append(Problem(cause, cure, text, number, part="deck"))

    for place, cell in enumerate(cells):
        if place in found and found[place] in columns.values():
            complain(f'the header has the column "{found[place]}" twice.', "Rename one.", cell)
        elif place in found:
            columns[place] = found[place]
        elif meant := _slip(cell, set(found.values())):
            complain(f"{quoted(cell)} is no column.", f'Did you mean "{meant}"?', cell)
            columns[place] = _SPELLINGS[meant]
    for column in REQUIRED:
        if column not in columns.values():
            complain(f'the header has no column "{column}".', "Add it, or rename another.")
    if not {"id", "title_uk", "title_en"} & set(columns.values()):
        complain("no column names the cards.", 'Add one with the header "title" or "назва".')
    return columns, problems


def letter(place: int) -> str:
    """As a spreadsheet calls the column."""
    return (ascii_uppercase[place // 26 - 1] if place >= 26 else "") + ascii_uppercase[place % 26]


def _recognised(cells: Sequence[str], below: Sequence[Sequence[str]]) -> dict[int, str]:
    found = {place: column for place, cell in enumerate(cells) if (column := column_of(cell))}
    for place, kind in found.items():
        if kind not in COLUMNS:
            texts = "".join(row[place] for row in below if place < len(row)).lower()
            is_ukrainian = re.search("[а-яіїєґ]", texts) or f"{kind}_en" in found.values()
            is_free = f"{kind}_uk" not in found.values()
            found[place] = f"{kind}_{'uk' if is_ukrainian and is_free else 'en'}"
    return found


def _slip(header: str, present: Container[str]) -> str | None:
    """A title in a third language is no slip, however like ours its header looks."""
    if re.fullmatch(r"(?i)(title|text)[\W_]+(de|es|fr|pl|ru)", header):
        return None
    absent = [word for word, column in _SPELLINGS.items() if column not in present]
    for spellings in [word for word in absent if word in COLUMNS], absent:
        for near in get_close_matches(header[:60].lower(), spellings, n=1, cutoff=0.8):
            return near
    return None
