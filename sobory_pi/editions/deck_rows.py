"""A deck as rows of text, one for each kind of card: in a sheet, an edition or a saved game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from sobory_pi.editions.cells import Trap, count_fault, parse_count, text_fault
from sobory_pi.editions.columns import COLUMNS, LANGUAGES
from sobory_pi.editions.effect_text import LONGEST_EFFECT, format_effect, parse_effect
from sobory_pi.editions.problems import Problem, cause_and_cure, refuse
from sobory_pi.errors import EditionError, quoted, suggest
from sobory_pi.game.cards import Card, Deck
from sobory_pi.parsing.letters import plain, tidy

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
    titles, texts = (
        {language: text for language in LANGUAGES if (text := cells.get(f"{kind}_{language}"))}
        for kind in ("title", "text")
    )
    return Card(card_id, count, effect, titles, cells.get("source", ""), texts)
