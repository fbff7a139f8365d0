"""A draft: an edition as the editor's page holds it, finished or not."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from sobory_pi.editions.deck_rows import LONGEST, MOST_CARDS
from sobory_pi.editions.effect_data import effect_to_data
from sobory_pi.game.board import Board
from sobory_pi.game.cards import Card, Deck
from sobory_pi.game.record import Edition
from sobory_pi.languages import Language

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


class Fault(Struct, omit_defaults=True):
    """What keeps a draft from being played, and where the page should say so."""

    part: str
    """`name`, `board` or `cards`."""
    text: str
    squares: list[tuple[int, int]] = []
    card: int | None = None
    field: str = ""
    """A column of the deck or, as in `effect.steps.0`, the path to a part of an effect."""


def _card_data(card: Card) -> dict[str, Any]:
    return {
        "id": card.id,
        "count": card.count,
        "effect": effect_to_data(card.effect),
        "titles": dict(card.titles),
        "texts": dict(card.texts),
        "source": card.source,
    }


def draft_data(content: Edition | Board | Deck) -> dict[str, Any]:
    """Returns the keys of a draft that an edition, a board or a deck fills."""
    if isinstance(content, Edition):
        return {"name": content.name, **draft_data(content.board), **draft_data(content.deck)}
    if isinstance(content, Board):
        return {"board": content.rows}
    return {"cards": [_card_data(card) for card in content.values()]}
