"""A deck as rows of text, one for each kind of card: in a sheet, an edition or a saved game."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Self

from sobory_pi.editions.effect_text import LONGEST_EFFECT, format_effect, parse_effect
from sobory_pi.editions.problems import refuse
from sobory_pi.errors import EditionError, Problem, cause_and_cure, quoted, suggest
from sobory_pi.game.cards import Card, Deck
from sobory_pi.languages import LANGUAGES
from sobory_pi.parsing.letters import plain, tidy

TITLE_COLUMNS = tuple(f"title_{language}" for language in LANGUAGES)
TEXT_COLUMNS = tuple(f"text_{language}" for language in LANGUAGES)
COLUMNS = ("id", "count", "effect", *TITLE_COLUMNS, *TEXT_COLUMNS, "source")
MOST_CARDS = 1000
MOST_LETTERS = 150_000
"""Of all the cells together, so that every form of the deck fits in the largest file."""
LONGEST = dict.fromkeys(COLUMNS, 200) | {"effect": LONGEST_EFFECT, "text_uk": 500, "text_en": 500}

Row = Mapping[str, str]


def parse_rows(rows: Iterable[tuple[int, Row]], name: str, earlier: Sequence[Problem] = ()) -> Deck:
    """`rows` pairs each row with its number. `earlier` is reported along with what is found."""
    filled = [(number, row) for number, row in rows if any(map(tidy, row.values()))]
    if len(filled) > MOST_CARDS:
        cause = f"the deck has {len(filled):,} rows of cards."
        refuse(name, [Problem(cause, f"The most is {MOST_CARDS:,}.", part="deck")])
    deck: dict[str, Card | None] = {}
    problems, total = list(earlier), 0
    for (number, row), card_id in zip(filled, _ids([row for _, row in filled]), strict=True):
        cells = {column: tidy(cell) for column, cell in row.items()}
        complaints = dict(_spoilt(row))
        for column, complaint in _lacks(card_id, cells, deck):
            complaints.setdefault(column, complaint)
        total += (count := parse_count(cells.get("count", "")) or 0)
        deck[card_id] = None
        try:
            if "effect" not in complaints:
                deck[card_id] = _card(card_id, count, cells)
        except EditionError as error:
            complaints["effect"] = str(error)
        problems += [
            Problem(*cause_and_cure(complaint), cells.get(column, ""), number, column, "deck")
            for column, complaint in complaints.items()
        ]
    cards = {card_id: card for card_id, card in deck.items() if card}
    problems.sort(key=lambda problem: problem.row or 0)
    if total > MOST_CARDS or not (total or problems):
        cause = f"the deck has {total} cards."
        problems.append(Problem(cause, f"It needs 1 to {MOST_CARDS}.", part="deck"))
    if sum(len(cell) for row in format_rows(cards) for cell in row.values()) > MOST_LETTERS:
        cause = f"the deck has more than {MOST_LETTERS:,} letters."
        problems.append(Problem(cause, "Shorten its texts.", part="deck"))
    if problems:
        refuse(name, problems)
    return cards


def format_rows(deck: Deck) -> list[dict[str, str]]:
    return [
        {"id": card.id, "count": str(card.count), "effect": format_effect(card.effect)}
        | {f"title_{language}": title for language, title in card.titles.items()}
        | {f"text_{language}": text for language, text in card.texts.items()}
        | {"source": card.source}
        for card in deck.values()
    ]


def _ids(rows: Sequence[Row]) -> Iterator[str]:
    """One that is left out is made from the title, and numbered if another card has it."""
    taken = {tidy(row.get("id", "")) for row in rows}
    for row in rows:
        card_id = tidy(row.get("id", ""))
        title = tidy(row.get("title_en", "")) or tidy(row.get("title_uk", ""))
        stem = tidy("".join(filter(str.isprintable, title.lower()))[:100])
        if stem and not card_id:
            numbered = (f"{stem} {number}" for number in range(2, len(rows) + 2))
            card_id = next(free for free in chain([stem], numbered) if free not in taken)
            taken.add(card_id)
        yield card_id


def _spoilt(row: Row) -> Iterator[tuple[str, str]]:
    for column, cell in row.items():
        text = tidy(cell)
        if column not in COLUMNS and text:
            yield column, f"{quoted(column)} is no column. {suggest(column, COLUMNS)}"
        elif isinstance(cell, Trap):
            yield column, f"{quoted(text)} in {column} {cell.complaint}"
        elif text and (fault := text_fault(text, LONGEST[column])):
            yield column, f"{quoted(text)} in {column} {fault}"


def _lacks(card_id: str, cells: Row, deck: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    card = quoted(card_id) if card_id else "the card"
    count = cells.get("count", "")
    if not card_id:
        yield "id", 'the card needs an id or a title. Give it a short name such as "village".'
    elif card_id in deck:
        yield "id", f"the id {card} is used twice. Rename one."
    elif not card_id.isprintable():
        yield "id", f"the id {card} holds an invisible character. Type it again."
    if not count:
        yield "count", f"{card} needs a count. Write how many there are, or delete the row."
    elif fault := count_fault(count):
        yield "count", f"the count {quoted(count)} {fault}"
    if not cells.get("effect"):
        yield "effect", f'{card} needs an effect. Write one such as "gain 2 bread".'


def _card(card_id: str, count: int, cells: Row) -> Card:
    effect = parse_effect(plain(cells["effect"]))
    titles, texts = _by_language(cells, "title"), _by_language(cells, "text")
    return Card(card_id, count, effect, titles, cells.get("source", ""), texts)


def _by_language(cells: Row, kind: str) -> dict[str, str]:
    return {language: text for language in LANGUAGES if (text := cells.get(f"{kind}_{language}"))}


_SHEET_ERROR = re.compile(r"#(N/A|(NULL|DIV/0|VALUE|REF|NUM|SPILL)!|NAME\?)|Err:5\d\d")
_DATE = re.compile(r"\d+([./-]\d+){2}.*|\d+[ ./-][^\W\d]{3}\.?|[^\W\d]{3}[ ./-]\d+|0\d[./]\d\d")
NOT_A_DATE = 'Set the cell\'s format to "Text", and type it again.'


class Trap(str):
    """A cell that a spreadsheet has spoilt. It only matters in one of our columns."""

    complaint: str

    @classmethod
    def of(cls, shown: str, complaint: str) -> Self:
        trap = cls(shown)
        trap.complaint = complaint
        return trap


def parse_count(text: str) -> int | None:
    """Not "1.000" or "1,000", which is one card in some countries and a thousand in others."""
    text = plain(text).strip().lower().replace(",", ".")
    whole = re.fullmatch(r"[0-9]{1,6}(\.(0{0,2}|0{4,20}))?", text)
    if whole or re.fullmatch(r"[0-9](\.[0-9]{1,20})?e\+?0{0,2}[0-5]", text):
        return int(float(text)) if float(text).is_integer() else None
    return None


def count_fault(count: str) -> str | None:
    if _DATE.fullmatch(count):
        return f"has been turned into a date. {NOT_A_DATE}"
    return 'is not a whole number. Write digits, as in "4".' if parse_count(count) is None else None


def text_fault(text: str, longest: int) -> str | None:
    if len(text) > longest:
        return f"is longer than {longest} letters. Shorten it."
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff" for char in text):
        return "holds a control character. Type it again."
    if _SHEET_ERROR.fullmatch(text):
        return "is a formula's error. Type the value itself."
    if "\ufffd" in text:
        return "has lost letters to a wrong encoding. Type it again."
    for encoding in "cp1251", "cp1252":
        with suppress(UnicodeError):
            if re.search("[а-яіїє]{3}", meant := text.encode(encoding).decode()):
                return f"was once opened in a wrong encoding. Did you mean {quoted(meant)}?"
    return None
