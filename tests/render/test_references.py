"""The display, pixel for pixel. After a deliberate change: SOBORY_REDRAW=1, then look at them."""

import os
from pathlib import Path

import pytest
from PIL import Image

from sobory_pi.render import artwork
from sobory_pi.render.layout import lay_out
from sobory_pi.render.oled import draw
from tests.table.family import Family, playing

REFERENCES = Path(__file__).parent / "references"


def pressing(family, *buttons, then=1.0):
    family.press(*buttons, then=then)
    return family


SCENES = {
    "lobby": lambda language: Family(language),
    "move": lambda language: playing(language=language),
    "card": lambda language: playing("move d1", "card saltworks", language=language),
    "flip": lambda language: pressing(playing(language=language), "red.ok", then=0.35),
    "tumble": lambda language: pressing(
        playing("move d1", "card nomads", language=language), "red.ok", then=0.2
    ),
    "roll": lambda language: playing("move d1", "card nomads", "die 3", language=language),
    "built": lambda language: playing("move d1", "card alms", "build", language=language),
    "menu": lambda language: pressing(playing(language=language), "menu", "red.next"),
    "score": lambda language: playing(
        "last round", "move d1", "card hermit", "stay", language=language
    ),
}


@pytest.mark.parametrize("language", ["uk", "en"])
@pytest.mark.parametrize("name", SCENES)
def test_the_display_matches_its_reference(name, language):
    image, path = (
        draw(lay_out(SCENES[name](language).panel)[0]),
        REFERENCES / f"{name}-{language}.png",
    )
    if os.environ.get("SOBORY_REDRAW"):
        image.save(path, optimize=True)
    with Image.open(path) as reference:
        assert image.tobytes() == reference.tobytes()


def test_upside_down_is_the_same_picture_turned_half_round():
    (frame,) = lay_out(playing().panel)
    assert draw(frame, upside_down=True).tobytes() == draw(frame).rotate(180).tobytes()


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face):
    def dark(image):
        return image.crop((2, 2, 18, 18)).convert("L").tobytes().count(0)

    assert dark(artwork.picture(f"die-{face}")) == face * dark(artwork.picture("die-1")) > 0
