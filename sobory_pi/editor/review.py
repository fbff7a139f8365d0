"""A draft, judged as a whole."""

from dataclasses import dataclass

from sobory_pi.editions.edition_file import tidy_name
from sobory_pi.editor.board_faults import review_board
from sobory_pi.editor.card_faults import review_cards
from sobory_pi.editor.draft import Draft, Fault
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import EditionError
from sobory_pi.game.board import Board
from sobory_pi.game.cards import Card
from sobory_pi.game.record import Edition


@dataclass(frozen=True)
class Review:
    faults: list[Fault]
    board: Board | None
    cards: list[Card | None]
    edition: Edition | None
    """None while there are faults."""


def review(draft: Draft, speech: EditorTranslator) -> Review:
    """Only saving needs a name, so the lack of one is no fault."""
    board, faults = review_board(draft.board, speech)
    deck, cards, more = review_cards(draft.cards, speech)
    faults += more
    try:
        name = tidy_name(draft.name) if draft.name.strip() else ""
    except EditionError as error:
        return Review([*faults, Fault("name", speech.reword(error))], board, cards, None)
    return Review(faults, board, cards, Edition(board, deck, name) if board and deck else None)


def finished(draft: Draft, speech: EditorTranslator) -> Edition:
    found = review(draft, speech)
    if found.edition is None:
        raise EditionError("\n".join(fault.text for fault in found.faults[:10]))
    return found.edition
