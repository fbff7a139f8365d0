"""Reads and writes a deck as rows of text, as a sheet, an edition or a saved game holds it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Self

from sobory_pi.editions.effect_text import LONGEST_EFFECT, format_effect, parse_effect
from sobory_pi.editions.problems import refuse
from sobory_pi.errors import EditionError, FileName, Message, Problem, suggestion
from sobory_pi.game.cards import Card, Deck
from sobory_pi.languages import LANGUAGES, SOURCE_LANGUAGE
from sobory_pi.parsing.letters import plain, tidy

TITLE_COLUMNS = tuple(f"title_{language}" for language in LANGUAGES)
TEXT_COLUMNS = tuple(f"text_{language}" for language in LANGUAGES)
COLUMNS = ("id", "count", "effect", *TITLE_COLUMNS, *TEXT_COLUMNS, "source")
MOST_CARDS = 1000
MOST_LETTERS = 150_000
"""The limit for all the cells together, so that every form of the deck fits the largest file."""
LONGEST_TITLE = 200
LONGEST_TEXT = 500
LONGEST = (
    dict.fromkeys(COLUMNS, LONGEST_TITLE)
    | dict.fromkeys(TEXT_COLUMNS, LONGEST_TEXT)
    | {"effect": LONGEST_EFFECT}
)
_FORMULA_ERROR = re.compile(r"#(N/A|(NULL|DIV/0|VALUE|REF|NUM|SPILL)!|NAME\?)|Err:5\d\d")
_DATE = re.compile(r"\d+([./-]\d+){2}.*|\d+[ ./-][^\W\d]{3}\.?|[^\W\d]{3}[ ./-]\d+|0\d[./]\d\d")

CardRow = Mapping[str, str]
"""The cells of one kind of card, by column."""


class SpoiltCell(str):
    """A cell that a spreadsheet has spoilt. It is a problem only in one of our columns."""

    code: str

    @classmethod
    def of(cls, shown: str, code: str) -> Self:
        cell = cls(shown)
        cell.code = code
        return cell


def parse_rows(
    rows: Iterable[tuple[int, CardRow]], name: FileName, earlier: Sequence[Problem] = ()
) -> Deck:
    """Builds a deck from numbered rows. `earlier` problems are reported with those found here."""
    filled = [(number, row) for number, row in rows if any(map(tidy, row.values()))]
    if len(filled) > MOST_CARDS:
        refuse(name, "deck", [Problem("deck.too_many_rows", count=len(filled), most=MOST_CARDS)])
    deck: dict[str, Card | None] = {}
    problems, total = list(earlier), 0
    for (number, row), card_id in zip(filled, _ids([row for _, row in filled]), strict=True):
        cells = {column: tidy(cell) for column, cell in row.items()}
        found = {column: one for column in row if (one := _cell_problem(column, row[column]))}
        for column, problem in _card_problems(card_id, cells, deck):
            found.setdefault(column, problem)
        total += (count := parse_count(cells.get("count", "")) or 0)
        deck[card_id] = None
        try:
            if "effect" not in found:
                deck[card_id] = _card(card_id, count, cells)
        except EditionError as error:
            (found["effect"],) = error.problems
        problems += [one.at(number, column, cells.get(column, "")) for column, one in found.items()]
    cards = {card_id: card for card_id, card in deck.items() if card}
    problems.sort(key=lambda problem: problem.row or 0)
    if total > MOST_CARDS or not (total or problems):
        problems.append(Problem("deck.wrong_size", count=total, most=MOST_CARDS))
    if sum(len(cell) for row in format_rows(cards) for cell in row.values()) > MOST_LETTERS:
        problems.append(Problem("deck.too_much_text", most=MOST_LETTERS))
    if problems:
        refuse(name, "deck", problems)
    return cards


def format_rows(deck: Deck) -> list[dict[str, str]]:
    return [
        {"id": card.id, "count": str(card.count), "effect": format_effect(card.effect)}
        | {f"title_{language}": title for language, title in card.titles.items()}
        | {f"text_{language}": text for language, text in card.texts.items()}
        | {"source": card.source}
        for card in deck.values()
    ]


def _ids(rows: Sequence[CardRow]) -> Iterator[str]:
    """Yields each row's id. A missing one is made from the title, and numbered if it is taken."""
    taken = {tidy(row.get("id", "")) for row in rows}
    for row in rows:
        card_id = tidy(row.get("id", ""))
        titles = (row.get(column, "") for column in (f"title_{SOURCE_LANGUAGE}", *TITLE_COLUMNS))
        title = next(filter(None, map(tidy, titles)), "")
        stem = _id_from(title)
        if stem and not card_id:
            numbered = (f"{stem} {number}" for number in range(2, len(rows) + 2))
            card_id = next(free for free in chain([stem], numbered) if free not in taken)
            taken.add(card_id)
        yield card_id


def _id_from(title: str) -> str:
    return tidy("".join(filter(str.isprintable, title.lower()))[:100])


def has_id_from_title(card: Card) -> bool:
    """Says if the card's id is one that would be made for it, which tells its owner nothing."""
    stems = card.id, re.sub(r" \d+$", "", card.id)
    return any(_id_from(title) in stems for title in card.titles.values())


def _cell_problem(column: str, cell: str) -> Problem | None:
    text = tidy(cell)
    if column not in COLUMNS and text:
        return Problem("sheet.unknown_column", text=column, cure=suggestion(column, COLUMNS))
    if isinstance(cell, SpoiltCell):
        return Problem(cell.code, text=text, column=column)
    return _text_problem(column, text) if text else None


def _text_problem(column: str, text: str) -> Problem | None:
    if len(text) > LONGEST[column]:
        return Problem("cell.too_long", text=text, column=column, most=LONGEST[column])
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff" for char in text):
        return Problem("cell.control", text=text, column=column)
    if _FORMULA_ERROR.fullmatch(text):
        return Problem("cell.formula_error", text=text, column=column)
    if "\ufffd" in text:
        return Problem("cell.lost_letters", text=text, column=column)
    for encoding in "cp1251", "cp1252":
        with suppress(UnicodeError):
            if re.search("[а-яіїє]{3}", meant := text.encode(encoding).decode()):
                return Problem("cell.garbled", text=text, column=column, meant=meant)
    return None


def _card_problems(
    card_id: str, cells: CardRow, deck: Mapping[str, object]
) -> Iterator[tuple[str, Problem]]:
    # Its id is a name to the owner only if it has no title.
    names = _by_language(cells, "title") or {SOURCE_LANGUAGE: card_id}
    card = names if card_id else Message("name.unnamed_card")
    count = cells.get("count", "")
    if not card_id:
        yield "id", Problem("card.no_id")
    elif card_id in deck:
        yield "id", Problem("card.repeated_id", id=card_id)
    elif not card_id.isprintable():
        yield "id", Problem("card.invisible_id", id=card_id)
    if not count:
        yield "count", Problem("card.no_count", card=card)
    elif _DATE.fullmatch(count):
        yield "count", Problem("card.count_is_date", text=count)
    elif parse_count(count) is None:
        yield "count", Problem("card.bad_count", text=count)
    if not cells.get("effect"):
        yield "effect", Problem("card.no_effect", card=card)


def _card(card_id: str, count: int, cells: CardRow) -> Card:
    effect = parse_effect(plain(cells["effect"]))
    titles, texts = _by_language(cells, "title"), _by_language(cells, "text")
    return Card(card_id, count, effect, titles, cells.get("source", ""), texts)


def _by_language(cells: CardRow, kind: str) -> dict[str, str]:
    return {language: text for language in LANGUAGES if (text := cells.get(f"{kind}_{language}"))}


def parse_count(text: str) -> int | None:
    """Reads a whole number. "1.000" and "1,000" are refused: they mean 1 or 1000 by country."""
    text = plain(text).strip().lower().replace(",", ".")
    whole = re.fullmatch(r"[0-9]{1,6}(\.(0{0,2}|0{4,20}))?", text)
    if whole or re.fullmatch(r"[0-9](\.[0-9]{1,20})?e\+?0{0,2}[0-5]", text):
        return int(float(text)) if float(text).is_integer() else None
    return None
