"""The display, pixel for pixel. After a deliberate change: SOBORY_REDRAW=1, then look at them."""

import os
from pathlib import Path

import pytest
from PIL import Image

from sobory_pi.render import artwork
from sobory_pi.render.oled import draw
from tests.table.family import ONE_SET, Family, only, playing
from tools.contact_sheets import sheets

REFERENCES = Path(__file__).parent / "references"
UNDER_WAY = ("move d1", "card village", "build", "move d8", "card hermit")


def scenes(language, large):
    """Yields one frame of each kind, from the lobby to the end of a game."""
    settings = {"language": language, "large_text": large, "tips": False}
    yield Family(buttons=ONE_SET, **settings).frames[0]
    family = playing(*UNDER_WAY, **settings)
    family.press("red.next")
    yield family.frames[0]
    family.press("menu", "red.next")
    yield family.frames[0]
    family.press("menu")
    for card, answers in ("saltworks", ["move d1"]), ("nomads", ["move d1", "roll"]):
        family = playing(edition=only(card), **settings)
        for answer in answers:
            family.choose(answer, then=0)
            while family.shown.slide:
                yield family.frames[len(family.frames) // 2]
                family.wait(family.shown.due - family.now)
            family.wait(1)
            yield family.frames[0]
    yield from playing("last round", *UNDER_WAY, **settings).frames[:1]


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("language", ["uk", "en"])
def test_the_display_matches_its_reference(language, large):
    frames = list(dict.fromkeys(scenes(language, large)))
    (image,) = sheets(frames, columns=5, rows=4)
    path = REFERENCES / f"{language}-{'large' if large else 'normal'}.png"
    if os.environ.get("SOBORY_REDRAW"):
        image.save(path, optimize=True)
    with Image.open(path) as reference:
        assert image.tobytes() == reference.tobytes(), "If that was meant, set SOBORY_REDRAW=1."


def test_upside_down_is_the_same_picture_turned_half_round():
    frame = playing().frames[0]
    assert draw(frame, upside_down=True).tobytes() == draw(frame).rotate(180).tobytes()


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face):
    def dark(image):
        return image.crop((4, 4, 40, 40)).convert("L").tobytes().count(0)

    assert dark(artwork.picture(f"die-{face}")) == face * dark(artwork.picture("die-1")) > 0
