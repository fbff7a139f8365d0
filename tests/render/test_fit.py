"""No text is clipped, on any screen, in either language."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.languages import LANGUAGES
from sobory_pi.render import artwork, lettering
from sobory_pi.render.layout import BODY_TOP, Panel, lay_out
from sobory_pi.text.icons import ALL_LIT, ICON, ICON_NAME
from sobory_pi.text.translator import Translator
from tests.table.gallery import panels
from tools.catalogues import messages_in_code, read_catalogue

WIDEST_NAMES = ("Щ" * 12, "W" * 12, "Олександра", "Їжачок Йосип")


@cache
def extent(run):
    inked = [lettering.glyph(character, run.size) for character in run.text]
    top = min((run.baseline - glyph.rise for glyph in inked if glyph.ink), default=0)
    bottom = max(
        (run.baseline - glyph.rise + glyph.ink.height for glyph in inked if glyph.ink), default=0
    )
    return run.x, top, run.x + lettering.width(run.text, run.size), bottom


def assert_whole(panel):
    frames = lay_out(panel)
    wide, high = (
        artwork.picture(panel.picture).size if panel.picture not in ("", ALL_LIT) else (0, 0)
    )
    for frame in frames:
        edge = {}
        for run in sorted(frame.runs):
            left, top, right, bottom = extent(run)
            assert edge.get(run.baseline, 0) <= left, run
            assert right <= WIDTH, run
            assert 0 <= top <= bottom <= HEIGHT, run
            if BODY_TOP < run.baseline < BODY_TOP + high + 7 and not panel.motion:
                assert left >= wide, run
            edge[run.baseline] = right
    shown = "".join(run.text for frame in frames for run in frame.runs)
    body = panel.body if panel.highlight is None else [panel.body[panel.highlight]]
    said = [] if panel.motion else [*body, panel.choice]
    for text in [panel.title, panel.corner, *panel.footer, *said] * (panel.picture != ALL_LIT):
        letters = iter(shown)
        assert all(letter in letters for letter in "".join(text.split())), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_is_whole_and_needs_no_second_sheet(language):
    seen = panels(language)
    assert set(seen.values()) >= {
        *("bots", "ways", "editions", "correct", "sensors", "calibration", "notice"),
        *("lobby", "game", "over", "dice-and-deck", "menu", "needs", "standings", "recent"),
        *(
            "positions",
            "guide",
            "leave",
            "house-rules",
            "phones",
            "selftest",
            "confirm",
            "agree",
            "farewell",
        ),
    }
    for panel, screen in seen.items():
        assert_whole(panel)
        # Lists grow with the game, and the "not saving" mark takes turns with the supplies.
        if screen not in ("selftest", "recent") and len(panel.footer) < 2:
            assert len(lay_out(panel)) == 1, panel


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_widest_names_are_whole(language):
    for panel in panels(language, WIDEST_NAMES, games=1):
        assert_whole(panel)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_fits_one_sheet_beside_a_picture(language):
    tr = Translator(language, {})
    for message in messages_in_code("table"):
        if message.id and not message.pluralizable:
            names = set(re.findall(r"\{(\w+)\}", message.id)) - set(ICON)
            text = tr.say(message.id, **dict.fromkeys(names, "Червоний"))
            assert len(lay_out(Panel("", picture="warning", body=(text,), choice="."))) == 1, text


def test_the_font_has_every_letter_that_we_use():
    strings = [message.string for message in read_catalogue("uk", "table") if message.id]
    text = "".join(map("".join, strings)) + "".join(
        "".join(m.id) for m in messages_in_code("table")
    )
    missing = lettering.glyph("\N{SNOWMAN}", lettering.NORMAL)
    assert [
        letter
        for letter in set(text)
        if lettering.glyph(letter, lettering.NORMAL) == missing and not letter.isspace()
    ] == []


letters = st.text(
    st.sampled_from([*"ЩWi їґЙ,−", "  ", *list(ICON_NAME)[:3]]).map(lambda s: s[0]), max_size=80
)


@given(
    letters, st.lists(letters, max_size=6), letters, st.sampled_from(["", "village", "monastery-5"])
)
def test_text_of_any_length_goes_on_to_further_sheets(title, body, choice, picture):
    assert_whole(Panel(title, "74", picture, tuple(body), choice=choice.strip()))
