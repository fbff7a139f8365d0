"""A list of the edition's cards: the table draws them, so none is cut out."""

from functools import partial

from sobory_pi.game.cards import Card
from sobory_pi.printing.artwork import EDGE, KALYNA, PARCHMENT, Picture, first_drawn
from sobory_pi.printing.kit import Kit, Part
from sobory_pi.printing.lettering import RIGHT, Style
from sobory_pi.printing.measures import Box
from sobory_pi.text.cards import card_effect, card_picture

_PICTURE_WIDTH, _PICTURE_HEIGHT = 27, 22.5
_COUNT_WIDTH, _TALLEST_TITLE, _GAP = 11, 100, 3.5
_TITLE, _TEXT = Style(12.5, bold=True), Style(10.5)


def cards_part(kit: Kit) -> Part:
    """Two to a row, which is as tall as the longer of them needs."""
    cards = [card for card in kit.edition.deck.values() if card.count]
    pages: list[list[tuple[Card, Box]]] = []
    room = kit.body._replace(height=0)
    for first in range(0, len(cards), 2):
        pair = cards[first : first + 2]
        height = min(max(_height(kit, card) for card in pair), kit.body.height)
        if height > room.height:
            pages.append([])
            room = kit.body
        row, room = room.cut_top(height, _GAP)
        pages[-1] += zip(pair, row.columns(2, 2 * _GAP), strict=False)
    return Part(kit.say("The Sobornyk's cards"), [partial(_draw_page, kit, page) for page in pages])


def _height(kit: Kit, card: Card) -> float:
    width = kit.body.columns(2, 2 * _GAP)[0].width - _PICTURE_WIDTH - _GAP
    title = kit.lettering.height(kit.tr.card(card), width - _COUNT_WIDTH, _TITLE)
    return max(title + kit.lettering.height(_words(kit, card), width, _TEXT), _PICTURE_HEIGHT)


def _words(kit: Kit, card: Card) -> str:
    return "\n".join(card_effect(kit.tr, card))


def _draw_page(kit: Kit, page: list[tuple[Card, Box]]) -> None:
    for card, box in page:
        frame, words = box.cut_left(_PICTURE_WIDTH, _GAP)
        _draw_picture(kit, card_picture(card), frame.cut_top(_PICTURE_HEIGHT)[0].inset(0.1))
        title, count = words.cut_top(min(box.height, _TALLEST_TITLE))[0].cut_left(
            words.width - _COUNT_WIDTH
        )
        kit.write(f"×{card.count}", count.cut_top(5.5)[0], Style(11, True, KALYNA, RIGHT))
        below = kit.write(kit.tr.card(card), title, _TITLE).y
        kit.write(_words(kit, card), words.cut_top(below - words.y)[1], _TEXT)


def _draw_picture(kit: Kit, name: str, frame: Box) -> None:
    kit.canvas.fill(frame, PARCHMENT)
    picture = first_drawn(
        Picture("cards", name), Picture("places", name), Picture("cards", "card-back")
    )
    kit.canvas.picture(picture, frame if picture.file == "cards" else frame.inset(2))
    with kit.canvas.pen(EDGE):
        kit.canvas.outline(frame)
