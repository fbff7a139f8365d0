"""Text as pixels.

Letters are spaced by their ink. At this size the font's own spacing is uneven and wastes room.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import fontpkg_pt_sans
from PIL import Image, ImageDraw, ImageFont

from sobory_pi.render.artwork import icon
from sobory_pi.text.icons import ICON_NAME

NORMAL, SMALL = 11, 10
CAPS = {NORMAL: 8, SMALL: 7}
TALLEST = 10
SPACE = 2
_FONT = fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Regular.ttf"
_CANVAS, _ORIGIN = (48, 48), (16, 32)


class Glyph(NamedTuple):
    """The pixels of one letter or icon. A space has none."""

    ink: Image.Image | None
    rise: int
    """How far its top is above the baseline."""

    @property
    def width(self) -> int:
        return self.ink.width if self.ink else SPACE


@lru_cache(maxsize=1024)
def glyph(character: str, size: int) -> Glyph:
    if character in ICON_NAME:
        ink = icon(ICON_NAME[character])
        return Glyph(ink, ink.height)
    canvas = Image.new("1", _CANVAS)
    if not character.isspace():
        ImageDraw.Draw(canvas).text(_ORIGIN, character, fill=1, font=_font(size), anchor="ls")
    if not (box := canvas.getbbox()):
        return Glyph(None, 0)
    ink, rise = canvas.crop(box), _ORIGIN[1] - box[1]
    if character == "/":
        rise = ink.height  # It stands on the line, as the bottom row has nothing below it.
    if (excess := rise - TALLEST) > 0:
        # An accent sits lower, or the top of the display would cut off that of «Ї» or «Й».
        accent = ink.crop((0, 0, ink.width, rise - CAPS[size]))
        ink = ink.crop((0, excess, *ink.size))
        ink.paste(accent, (0, 0))
    return Glyph(ink, min(rise, TALLEST))


@lru_cache(maxsize=1024)
def width(text: str, size: int) -> int:
    return max(sum(glyph(character, size).width + 1 for character in text) - 1, 0)


def write(image: Image.Image, x: int, baseline: int, text: str, size: int) -> None:
    image.paste(1, (x, baseline - TALLEST), _line(text, size))


@lru_cache(maxsize=256)
def _line(text: str, size: int) -> Image.Image:
    """Draws a line. It is cached, as most lines of a frame were in the last one too."""
    line, x = Image.new("1", (width(text, size), 2 * TALLEST)), 0
    for character in text:
        letter = glyph(character, size)
        if letter.ink:
            line.paste(letter.ink, (x, TALLEST - letter.rise))
        x += letter.width + 1
    return line


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)
