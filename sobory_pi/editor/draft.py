"""A draft, which is an edition as the editor's page holds it, and the review of its faults."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Any

from msgspec import Meta, Struct

from sobory_pi.editions.board_file import make_board, read_drawing
from sobory_pi.editions.deck_rows import LONGEST, MOST_CARDS, format_rows, parse_rows
from sobory_pi.editions.edition_file import tidy_name
from sobory_pi.editions.effect_data import effect_from_data, effect_to_data
from sobory_pi.editions.effect_grammar import DEEPEST
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import EditionError, FileError, Problem
from sobory_pi.game.board import Board, Square
from sobory_pi.game.cards import Card, Deck, Effect, Nothing
from sobory_pi.game.record import Edition
from sobory_pi.languages import Language

_PLACEHOLDER = {"do": "text"}
_MOST_FAULTS_A_CARD = 20
_CardText = Annotated[str, Meta(max_length=2 * max(LONGEST.values()))]
"""A card's text. It may be too long, so that the page can say so, but only by this much."""


class DraftCard(Struct):
    """One kind of card in a draft."""

    id: _CardText
    """Empty for a new card, which gets one from its title."""
    count: Annotated[int, Meta(ge=0, le=MOST_CARDS)]
    effect: dict[str, Any]
    titles: dict[Language, _CardText]
    texts: dict[Language, _CardText]
    source: str


class Draft(Struct):
    """An edition that is being edited, and may have faults."""

    name: str
    board: list[str]
    """One symbol a square, top row first."""
    cards: Annotated[list[DraftCard], Meta(max_length=MOST_CARDS)]
    version: str | None = None
    """The version of the stored edition that it may replace."""


class Fault(Struct, omit_defaults=True):
    """What keeps a draft from being played, and where the page should say so."""

    part: str
    """`name`, `board` or `cards`."""
    text: str
    squares: list[tuple[int, int]] = []
    card: int | None = None
    field: str = ""
    """A column of the deck or, as in `effect.steps.0`, the path to a part of an effect."""


class Review(Struct, frozen=True):
    """A draft's faults, and as much of an edition as is valid in spite of them."""

    faults: list[Fault]
    board: Board | None
    cards: list[Card | None]
    edition: Edition | None
    """None while there are faults."""


def draft_data(content: Edition | Board | Deck) -> dict[str, Any]:
    """Returns the keys of a draft that an edition, a board or a deck fills."""
    if isinstance(content, Edition):
        return {"name": content.name, **draft_data(content.board), **draft_data(content.deck)}
    if isinstance(content, Board):
        return {"board": content.rows}
    cards = [vars(card) | {"effect": effect_to_data(card.effect)} for card in content.values()]
    return {"cards": cards}


def review(draft: Draft, tr: EditorTranslator) -> Review:
    """Finds every fault of the draft. Only saving needs a name, so the lack of one is no fault."""
    board, faults = _review_board(draft.board, tr)
    deck, cards, more = _review_cards(draft.cards, tr)
    faults += more
    try:
        name = tidy_name(draft.name) if draft.name.strip() else ""
    except EditionError as error:
        return Review([*faults, Fault("name", tr.reword(error))], board, cards, None)
    return Review(faults, board, cards, Edition(board, deck, name) if board and deck else None)


def edition_of(draft: Draft, tr: EditorTranslator) -> Edition:
    """Returns the draft as an edition, or raises an error with its first faults."""
    found = review(draft, tr)
    if found.edition is None:
        raise EditionError("\n".join(fault.text for fault in found.faults[:10]))
    return found.edition


def _review_board(painted: Sequence[str], tr: EditorTranslator) -> tuple[Board | None, list[Fault]]:
    rows, typos = read_drawing(painted)
    board, problems = (None, typos) if typos else make_board(rows, has_typos=False)
    marked: dict[str, list[Square]] = {}
    for problem in problems:
        marked.setdefault(tr.reword(problem), []).extend(_squares(board, problem))
    faults = [Fault("board", text, squares) for text, squares in marked.items()]
    return None if faults else board, faults


def _squares(board: Board | None, problem: Problem) -> list[Square]:
    """Returns the painted squares to mark for a problem.

    The problem points at one square of the painting, whereas the board has lost its margins.
    """
    if not (board and problem.row and isinstance(problem.column, int)):
        return []
    cell = problem.text
    first_x, first_y = board.squares[cell][0]
    left, top = problem.column - 1 - first_x, problem.row - 1 - first_y
    joined = board.reachable(board.city[:1])
    cells = {cell} if cell in joined or not joined else board.reachable([cell]) - joined
    return sorted((x + left, y + top) for each in cells for x, y in board.squares[each])


def _review_cards(
    drafted: Sequence[DraftCard], tr: EditorTranslator
) -> tuple[Deck | None, list[Card | None], list[Fault]]:
    """Returns the deck, each card whose effect is valid (for its preview), and the faults."""
    faults: list[Fault] = []
    valid: list[Card | None] = []
    for at, card in enumerate(drafted):
        try:
            valid.append(_card(card, effect_from_data(card.effect)))
        except EditionError as error:
            valid.append(None)
            parts = islice(_bad_parts(card.effect, "effect", 0), _MOST_FAULTS_A_CARD)
            found = list(parts) or [("effect", error)]
            faults += [Fault("cards", tr.reword(bad), [], at, path) for path, bad in found]
    rows = (
        format_rows({"": card or _card(draft, Nothing())})[0]
        for card, draft in zip(valid, drafted, strict=True)
    )
    try:
        deck = parse_rows(enumerate(rows), "The deck")
    except FileError as error:
        faults += [
            Fault("cards", tr.reword(problem), [], problem.row, str(problem.column or ""))
            for problem in error.problems
        ]
        return None, valid, faults
    return None if faults else deck, valid, faults


def _card(card: DraftCard, effect: Effect) -> Card:
    titles: dict[str, str] = {language: title for language, title in card.titles.items() if title}
    texts: dict[str, str] = {language: text for language, text in card.texts.items() if text}
    return Card(card.id, card.count, effect, titles, card.source, texts)


def _bad_parts(
    effect: object, path: str, depth: int, is_option: bool = False
) -> Iterator[tuple[str, EditionError]]:
    """Yields each faulty part by its path. Placeholders inside it let each be judged alone."""
    if depth > DEEPEST:
        return
    alone, inside = _split_off_parts(effect)
    if is_option and isinstance(alone, dict) and "price" in alone:
        alone = {"do": "choice", "options": [alone, _PLACEHOLDER]}  # There, it may buy nothing.
    try:
        effect_from_data(alone)
    except EditionError as error:
        yield path, error
    for step, part in inside.items():
        yield from _bad_parts(part, f"{path}.{step}", depth + 1, step.startswith("options"))


def _split_off_parts(effect: Any) -> tuple[object, dict[str, object]]:
    match effect:
        case {"steps": list(parts)} | {"options": list(parts)}:
            key = "steps" if "steps" in effect else "options"
            inside = {f"{key}.{at}": part for at, part in enumerate(parts)}
            return effect | {key: [_PLACEHOLDER] * len(parts)}, inside
        case {"outcomes": list(parts)} if all(isinstance(part, dict) for part in parts):
            inside = {f"outcomes.{at}.effect": part.get("effect") for at, part in enumerate(parts)}
            emptied = [part | {"effect": _PLACEHOLDER} for part in parts]
            return effect | {"outcomes": emptied}, inside
        case {"instead": instead} if instead != {"do": "nothing"}:
            return effect | {"instead": _PLACEHOLDER}, {"instead": instead}
        case {"reward": reward} if reward != {"do": "nothing"}:
            return effect | {"reward": _PLACEHOLDER}, {"reward": reward}
    return effect, {}
