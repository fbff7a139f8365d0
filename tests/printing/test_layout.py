from dataclasses import replace

import pytest

from sobory_pi.printing.canvas import CENTRE, Style
from sobory_pi.printing.context import PrintContext
from sobory_pi.printing.guide import guide_part
from sobory_pi.printing.measures import DEFAULT_PITCH_MM, MOST_PITCH_MM, Rectangle
from sobory_pi.printing.pieces import pieces_part
from tests.game.setups import STANDARD, board_of, deck_of
from tests.printing.pages import PdfPages


def drawn(ctx, *pages):
    for draw in pages:
        ctx.canvas.add_page()
        draw()
    return PdfPages(bytes(ctx.canvas.output()))


def is_inside(word, box):
    box = box.inset(-0.3)
    return (
        box.x <= word.left <= word.right <= box.right
        and box.y <= word.top <= word.bottom <= box.bottom
    )


def test_the_longest_guide_fits_the_shortest_paper_with_nothing_shrunk_or_cut():
    ctx = PrintContext(STANDARD, "uk", "letter", DEFAULT_PITCH_MM)
    pages = drawn(ctx, *guide_part(ctx).pages)
    assert "будь-яка ваша кнопка покаже ваші запаси." in pages.texts[1]
    assert all(is_inside(word, ctx.body) for word in pages.words(1))
    assert min(word.bottom - word.top for word in pages.words(1)) > 4


def test_figures_and_tokens_fit_the_narrowest_paper_at_the_largest_pitch():
    edition = replace(STANDARD, board=board_of("R . P E F A G"), deck=deck_of("x,1,lay river"))
    ctx = PrintContext(edition, "en", "a4", MOST_PITCH_MM)
    words = drawn(ctx, pieces_part(ctx).pages[0]).words(1)
    assert {"glue", "River"} <= {word.text for word in words}
    assert all(is_inside(word, ctx.body) for word in words)


@pytest.mark.parametrize("text", ["Щ" * 300, "слово " * 300, "a\n" * 300, "龍" * 300], ids=range(4))
def test_too_much_text_is_cut_short_inside_its_box(text):
    ctx, box = PrintContext(STANDARD, "uk", "a4", DEFAULT_PITCH_MM), Rectangle(50, 50, 30, 12)
    words = drawn(ctx, lambda: ctx.write(text, box, Style(12, align=CENTRE), middle=True)).words(1)
    assert all(is_inside(word, box) for word in words)
    assert words[-1].text.endswith("…")
