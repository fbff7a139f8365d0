"""Makes a new card of a row that was copied in a spreadsheet, with the old card's id and words."""

from collections.abc import Sequence

from sobory_pi.editions.deck_rows import TEXT_COLUMNS, TITLE_COLUMNS, CardRow, format_rows
from sobory_pi.parsing.letters import tidy


def separate_copies(rows: Sequence[CardRow]) -> list[CardRow]:
    """Returns the rows, each copy without its original's id and outdated translations."""
    by_id: dict[str, list[CardRow]] = {}
    for row in rows:
        if card_id := _cell(row, "id"):
            by_id.setdefault(card_id, []).append(row)
    originals = {card_id: _original(card_id, same) for card_id, same in by_id.items()}
    # The owner may have cleared the copy's id. Then a title that was left shows the original.
    by_title = {title: row for row in originals.values() for title in _cells(row, TITLE_COLUMNS)}
    separate = []
    for row in rows:
        titles = _cells(row, TITLE_COLUMNS)
        namesakes = (by_title[title] for title in titles if title in by_title)
        original = originals.get(_cell(row, "id")) or next(namesakes, row)
        separate.append(row if original is row or not titles else _as_new_card(row, original))
    return separate


def _original(card_id: str, rows: Sequence[CardRow]) -> CardRow:
    """Picks the row that the id belongs to. It need not be the first: a copy may be put above."""
    if len(rows) == 1:
        return rows[0]
    from sobory_pi.editions import load_edition  # The package's own import leads here.

    ours = (row for row in format_rows(load_edition().deck) if row["id"] == card_id)
    standard = _cells(next(ours, {}), TITLE_COLUMNS)

    def likeness(row: CardRow) -> tuple[int, bool]:
        titles = _cells(row, TITLE_COLUMNS)
        return len(titles & standard), any(title.lower() == card_id for _, title in titles)

    return max(rows, key=likeness)


def _as_new_card(copy: CardRow, original: CardRow) -> CardRow:
    """Leaves out the id, and whatever was rewritten in one language but left in another."""
    outdated = set()
    for columns in TITLE_COLUMNS, TEXT_COLUMNS:
        new, old = _cells(copy, columns), _cells(original, columns)
        if new - old:
            outdated |= {column for column, _ in new & old}
    # A text that is only in the language of an outdated title tells of the old card too.
    titles = dict(zip(TEXT_COLUMNS, TITLE_COLUMNS, strict=True))
    texts = _cells(copy, TEXT_COLUMNS)
    if all(titles[column] in outdated for column, _ in texts):
        outdated |= {column for column, _ in texts & _cells(original, TEXT_COLUMNS)}
    return {column: cell for column, cell in copy.items() if column not in {"id", *outdated}}


def _cell(row: CardRow, column: str) -> str:
    return tidy(row.get(column, ""))


def _cells(row: CardRow, columns: Sequence[str]) -> set[tuple[str, str]]:
    """Returns each of these columns that is filled, with its text."""
    return {(column, text) for column in columns if (text := _cell(row, column))}
