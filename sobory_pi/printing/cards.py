"""A list of the edition's cards: the table draws them, so none is cut out."""

from functools import partial

from sobory_pi.game.cards import Card
from sobory_pi.printing.artwork import EDGE, KALYNA, PARCHMENT, picture_for_card
from sobory_pi.printing.canvas import RIGHT, Style
from sobory_pi.printing.context import DocumentPart, PrintContext
from sobory_pi.printing.measures import Rectangle
from sobory_pi.text.cards import card_effect, card_picture

_PICTURE_WIDTH, _PICTURE_HEIGHT = 27, 22.5
_COUNT_WIDTH, _TALLEST_TITLE, _GAP = 11, 100, 3.5
_TITLE, _TEXT = Style(12.5, bold=True), Style(10.5)


def cards_part(ctx: PrintContext) -> DocumentPart:
    """Lays the cards out two to a row, which is as tall as the longer of them needs."""
    cards = [card for card in ctx.edition.deck.values() if card.count]
    pages: list[list[tuple[Card, Rectangle]]] = []
    room = ctx.body._replace(height=0)
    for first in range(0, len(cards), 2):
        pair = cards[first : first + 2]
        height = min(max(_height(ctx, card) for card in pair), ctx.body.height)
        if height > room.height:
            pages.append([])
            room = ctx.body
        row, room = room.cut_top(height, _GAP)
        pages[-1] += zip(pair, row.columns(2, 2 * _GAP), strict=False)
    page_drawers = [partial(_draw_page, ctx, page) for page in pages]
    return DocumentPart(ctx.say("The Sobornyk's cards"), page_drawers)


def _height(ctx: PrintContext, card: Card) -> float:
    width = ctx.body.columns(2, 2 * _GAP)[0].width - _PICTURE_WIDTH - _GAP
    title = ctx.typesetter.height(ctx.tr.card(card), width - _COUNT_WIDTH, _TITLE)
    text = ctx.typesetter.height("\n".join(card_effect(ctx.tr, card)), width, _TEXT)
    return max(title + text, _PICTURE_HEIGHT)


def _draw_page(ctx: PrintContext, page: list[tuple[Card, Rectangle]]) -> None:
    for card, box in page:
        picture_box, words = box.cut_left(_PICTURE_WIDTH, _GAP)
        _draw_picture(ctx, card_picture(card), picture_box.cut_top(_PICTURE_HEIGHT)[0].inset(0.1))
        heading = words._replace(height=min(box.height, _TALLEST_TITLE))
        title, count = heading.cut_left(words.width - _COUNT_WIDTH)
        ctx.write(f"×{card.count}", count.cut_top(5.5)[0], Style(11, True, KALYNA, RIGHT))
        below = ctx.write(ctx.tr.card(card), title, _TITLE).y
        ctx.write("\n".join(card_effect(ctx.tr, card)), words.cut_top(below - words.y)[1], _TEXT)


def _draw_picture(ctx: PrintContext, name: str, picture_box: Rectangle) -> None:
    ctx.canvas.fill(picture_box, PARCHMENT)
    picture = picture_for_card(name)
    ctx.canvas.picture(picture, picture_box if picture.file == "cards" else picture_box.inset(2))
    ctx.canvas.outline(picture_box, EDGE, 0.2)
