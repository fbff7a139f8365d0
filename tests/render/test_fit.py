"""Every frame keeps to its sizes and to the two parts of the display, and no text is lost."""

import re
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.languages import LANGUAGES
from sobory_pi.render import artwork, lettering
from sobory_pi.render.layout import lay_out
from sobory_pi.render.lettering import LARGE, LARGE_THIN, MEDIUM, MEDIUM_THIN
from sobory_pi.render.oled import draw
from sobory_pi.render.panel import Panel
from sobory_pi.text.icons import ALL_LIT, ICON, ICON_NAME
from sobory_pi.text.translator import Translator
from tests.table.gallery import WIDEST_NAMES, gallery, odd_corners
from tools.catalogues import messages_in_code, read_catalogue

SEAM = 16
each_gallery = pytest.mark.parametrize(
    ("language", "large"), list(product(LANGUAGES, [False, True]))
)


@cache
def extent(run):
    """The box of a run's ink, drawn with room on every side."""
    canvas = Image.new("1", (3 * WIDTH, 3 * HEIGHT))
    lettering.write(canvas, run.x + WIDTH, run.baseline + HEIGHT, run.text, run.font)
    left, top, right, bottom = canvas.getbbox() or (WIDTH, HEIGHT, WIDTH, HEIGHT)
    return left - WIDTH, top - HEIGHT, right - WIDTH, bottom - HEIGHT


def assert_in_bounds(frame):
    boxes = [extent(run) for run in frame.runs if run.text.strip()]
    for left, top, right, bottom in boxes:
        assert 0 <= left <= right <= WIDTH, frame
        assert 0 <= top <= bottom <= HEIGHT, frame
        assert bottom < SEAM or top >= SEAM, frame
    if frame.picture and frame.picture != ALL_LIT:
        wide, high = artwork.image_of(frame.picture).size
        assert SEAM <= frame.picture_top <= HEIGHT - high, frame
        boxes.append((0, frame.picture_top, wide, frame.picture_top + high))
    for one, other in combinations(boxes, 2):
        # A tail may share one row with the capitals beneath it.
        shared_rows = min(one[3], other[3]) - max(one[1], other[1])
        assert shared_rows <= 1 or one[2] <= other[0] or other[2] <= one[0], frame


def assert_whole(panel, large=False):
    frames = lay_out(panel, large)
    for frame in frames:
        assert_in_bounds(frame)
    shown = "".join(run.text for frame in frames for run in frame.runs)
    body = panel.body if panel.highlight is None else [panel.body[panel.highlight]]
    texts = [panel.headline, panel.choice, *([] if panel.brief else body), *panel.notes]
    for text in [] if panel.seconds else texts:
        letters = iter(shown)
        assert all(letter in letters for letter in "".join(text.split())), text


@each_gallery
def test_nothing_is_clipped_overlaps_or_crosses_the_gap_of_a_two_colour_display(language, large):
    seen = gallery(language, large)
    assert set(seen.values()) >= {
        *("lobby", "game", "slide", "over", "dice-and-deck", "menu", "needs", "standings"),
        *("recent", "positions", "guide", "leave", "house-rules", "setting", "phones", "bots"),
        *("ways", "editions", "name", "correct", "calibration", "notice", "selftest"),
        *("confirm", "agree", "farewell"),
    }
    for frame in seen:
        assert_in_bounds(frame)
        if not (frame.link or frame.picture == ALL_LIT):
            assert draw(frame).crop((0, SEAM - 1, WIDTH, SEAM)).getbbox() is None, frame


@each_gallery
def test_none_of_our_own_words_is_cut_short_or_broken(language, large):
    ours = {Translator(language, {}).say(text) for text in ("Thinking…", "More…")}
    for frame in gallery(language, large):
        cursor = frame.inverted
        for run in frame.runs:
            # A list may shorten its other rows, as each is whole under the cursor.
            is_other_row = cursor and run.x == 2 and not cursor.top < run.baseline < cursor.bottom
            assert run.text in ours or is_other_row or run.text[-1:] not in ("…", "-"), frame


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_large_text_every_capital_is_14_pixels_high(language):
    fonts = {run.font for frame in gallery(language, True) for run in frame.runs}
    assert {lettering.glyph("H", font).ink.height for font in fonts} == {14}


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_corner_and_the_footer_are_ever_under_10_pixels(language):
    runs = [run for frame in gallery(language, False) for run in frame.runs]
    small = [run for run in runs if lettering.glyph("H", run.font).ink.height < 10]
    assert all(run.baseline > HEIGHT - 2 or (run.baseline < SEAM and run.x) for run in small)


@pytest.mark.parametrize("large", [False, True])
def test_the_widest_names_stay_in_their_place(large):
    for frame in odd_corners("uk", large, WIDEST_NAMES):
        assert_in_bounds(frame)


def test_every_picture_is_44_pixels_and_fills_them():
    names = re.findall(r"\[(.+)\]", (artwork.ART / "pictures.txt").read_text("utf-8"))
    names += [f"monastery-{n}" for n in range(6)] + [f"die-{n}" for n in range(1, 7)]
    for name in names:
        left, top, right, bottom = artwork.picture(name).getbbox()
        assert max(right - left, bottom - top) == 44, name


@pytest.mark.parametrize("font", [LARGE, LARGE_THIN, MEDIUM, MEDIUM_THIN])
def test_the_font_has_every_letter_that_we_use_and_shortening_keeps_them_apart(font):
    strings = [message.string for message in read_catalogue("uk", "table") if message.id]
    text = "".join(map("".join, strings)) + "".join(
        "".join(m.id) for m in messages_in_code("table")
    )
    missing = lettering.glyph("\N{SNOWMAN}", font)
    assert [c for c in set(text) if lettering.glyph(c, font) == missing and not c.isspace()] == []
    for one, other in ("ЇІ", "ЙИ", "ҐГ", "їі", "йи", "щш", "gq", "yv", ",."):
        assert lettering.glyph(one, font.shallow) != lettering.glyph(other, font.shallow)


letters = st.text(st.sampled_from([*"ЩWi їґЙ,−_j\u0301", *list(ICON_NAME)[:3]]), max_size=60)


@given(
    letters,
    letters,
    st.lists(letters, max_size=4),
    letters,
    st.sampled_from(["", "village"]),
    st.booleans(),
)
def test_text_of_any_length_goes_on_to_further_frames(
    title, headline, body, choice, picture, large
):
    headline, choice = ("", choice.strip()) if choice.strip() else (headline, "")
    panel = Panel(title, f"74{ICON['card']}", picture, headline, tuple(body), choice=choice)
    assert_whole(panel, large)


@given(st.characters(min_codepoint=32, max_codepoint=0x2FFF), st.sampled_from([LARGE, MEDIUM]))
def test_any_character_of_a_name_can_be_drawn(character, font):
    ink = lettering.glyph(character, font.shallow).ink
    assert ink is None or ink.height <= font.cap + 1
