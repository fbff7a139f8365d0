"""Lays a deck out as a grid of cells in one language, with a key to its columns and effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sobory_pi.editions.deck_rows import COLUMNS, format_rows
from sobory_pi.editions.effect_key import effect_key
from sobory_pi.editions.effect_text import format_effect
from sobory_pi.game.cards import Deck
from sobory_pi.languages import SOURCE_LANGUAGE, Language


class SheetWords(NamedTuple):
    """The words of an exported sheet. They are in no catalogue, as the reader must know them."""

    deck_title: str
    key_title: str
    headers: Mapping[str, str]
    """By column, from left to right."""
    effects_heading: tuple[str, str]
    columns_heading: tuple[str, str]
    notes: Mapping[str, str]
    """What to write in a column."""


_WORDS = {
    "en": SheetWords(
        "Deck",
        "Key",
        {column: column for column in COLUMNS},
        ("Example of an effect", "What it means"),
        ("Column", "What to write in it"),
        {
            "id": "Leave it as it is, also in a copied row. A new row needs none.",
            "count": "How many such cards there are. 0 leaves the card out.",
            "effect": "What the card does, as in the examples above.",
            "title_uk": "The card's title in Ukrainian. It may be left empty.",
            "title_en": "The card's title. For a new card, copy a row and change it.",
            "text_uk": "The card's own words in Ukrainian. They may be left out.",
            "text_en": "The card's own words, which the table shows. They may be left out.",
            "source": "Any note. Ours say whether the rulebook names the card or only implies it.",
        },
    ),
    "uk": SheetWords(
        "Колода",
        "Пояснення",
        {
            "title_uk": "Назва",
            "count": "Кількість",
            "effect": "Ефект",
            "text_uk": "Текст",
            "title_en": "Назва англійською",
            "text_en": "Текст англійською",
            "source": "Джерело",
            "id": "Код",
        },
        ("Приклад ефекту", "Що він означає"),
        ("Стовпець", "Що в ньому писати"),
        {
            "title_uk": "Назва картки. Щоб додати нову картку, скопіюйте рядок і змініть його.",
            "count": "Скільки таких карток у колоді. Якщо 0, картки в грі не буде.",
            "effect": "Що робить картка, як у прикладах вище.",
            "text_uk": "Слова з картки, які покаже стіл. Можна не заповнювати.",
            "title_en": "Потрібна, лише якщо граєте й англійською.",
            "text_en": "Потрібен, лише якщо граєте й англійською.",
            "source": "Будь-яка примітка. У наших: rulebook — картку названо в правилах, "
            "implied — вона з них випливає, ours — її додали ми.",
            "id": "Не змінюйте його, навіть у скопійованому рядку. У новому рядку він не потрібен.",
        },
    ),
}


def sheet_words(language: Language) -> SheetWords:
    return _WORDS.get(language, _WORDS[SOURCE_LANGUAGE])


def deck_grid(deck: Deck, language: Language) -> Iterator[Sequence[str]]:
    headers = sheet_words(language).headers
    yield list(headers.values())
    for card, row in zip(deck.values(), format_rows(deck), strict=True):
        row["effect"] = format_effect(card.effect, language)
        yield [row.get(column, "") for column in headers]


def effects_grid(language: Language) -> list[tuple[str, str]]:
    return [sheet_words(language).effects_heading, *effect_key(language)]


def columns_grid(language: Language) -> list[tuple[str, str]]:
    words = sheet_words(language)
    notes = [(header, words.notes[column]) for column, header in words.headers.items()]
    return [words.columns_heading, *notes]
