"""Text as pixels.

Letters are spaced by their ink, as at these sizes the font's own spacing is uneven and wastes room.
Accents and tails are shortened, so that a line takes only its capitals' height and two rows more.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import fontpkg_pt_sans_narrow
from PIL import Image, ImageDraw, ImageFont

from sobory_pi.render.artwork import icon
from sobory_pi.text.icons import ICON_NAME

DESCENT = 2
_CANVAS, _ORIGIN = (48, 48), (16, 32)


class Font(NamedTuple):
    """A weight and size of PT Sans Narrow. `cap` is the height of its capitals, in pixels."""

    weight: str
    size: int
    cap: int
    descent: int = DESCENT

    @property
    def shallow(self) -> "Font":
        """The same, with its tails a row higher, for a line with one row beneath it."""
        return self._replace(descent=1)


LARGE, LARGE_THIN = Font("Bold", 19, 14), Font("Regular", 19, 14)
MEDIUM, MEDIUM_THIN = Font("Bold", 14, 10), Font("Regular", 14, 10)
SMALL, SMALLEST = Font("Regular", 12, 8), Font("Regular", 10, 7)


class Glyph(NamedTuple):
    """The pixels of one letter or icon. A space has none."""

    ink: Image.Image | None
    width: int
    rise: int = 0
    """How far its top is above the baseline."""


class Line(NamedTuple):
    """A wrapped line, and the text that follows it."""

    text: str
    rest: str
    breaks_a_word: bool = False


@lru_cache(maxsize=2048)
def glyph(character: str, font: Font) -> Glyph:
    if character in ICON_NAME:
        ink = icon(ICON_NAME[character], doubled=font.cap >= LARGE.cap)
        return Glyph(ink, ink.width, (font.cap + ink.height) // 2)
    if character in "+−":
        return _sign(character, font)
    canvas = Image.new("1", _CANVAS)
    if not character.isspace():
        ImageDraw.Draw(canvas).text(_ORIGIN, character, fill=1, font=_typeface(font), anchor="ls")
    if not (box := canvas.getbbox()):
        return Glyph(None, max(font.cap // 4, 2))
    rows = [canvas.crop((box[0], y, box[2], y + 1)).tobytes() for y in range(box[1], box[3])]
    rise = _ORIGIN[1] - box[1]
    above, below = rows[: max(rise, 0)], rows[max(rise, 0) :]
    lift = max(min(len(below), DESCENT) - font.descent, 0) if len(above) > 1 else 0
    kept = _shortened(above, min(len(above), font.cap) - lift)
    kept += _shortened(below, font.descent + lift)
    ink = Image.frombytes("1", (box[2] - box[0], len(kept)), b"".join(kept))
    return Glyph(ink, ink.width, min(max(rise, 0), font.cap))


@lru_cache(maxsize=2048)
def width(text: str, font: Font) -> int:
    return max(sum(glyph(character, font).width + 1 for character in text) - 1, 0)


@lru_cache(maxsize=512)
def wrap(text: str, room: int, font: Font) -> tuple[Line, ...]:
    return tuple(_lines(text.strip(" "), room, font))


def cut_to_fit(text: str, room: int, font: Font) -> str:
    """Returns the text, with an ellipsis in place of its end if it is too wide."""
    if width(text, font) <= room:
        return text
    return text[: _letters_within(text, room - width("…", font) - 1, font)].rstrip() + "…"


def write(image: Image.Image, x: int, baseline: int, text: str, font: Font) -> None:
    image.paste(1, (x, baseline - font.cap), _line(text, font))


def _sign(character: str, font: Font) -> Glyph:
    """Draws a plus or a minus, as the font's are too small for how much depends on them."""
    stroke = 2 if font.weight == "Bold" else 1
    arm = (font.cap - stroke) // 3
    ink = Image.new("1", (2 * arm + stroke,) * 2)
    ink.paste(1, (0, arm, ink.width, arm + stroke))
    if character == "+":
        ink.paste(1, (arm, 0, arm + stroke, ink.height))
    return Glyph(ink, ink.width, (font.cap + ink.height) // 2)


def _lines(text: str, room: int, font: Font) -> Iterator[Line]:
    while (end := _letters_within(text, room, font)) < len(text):
        if (space := text.rfind(" ", 1, end + 1)) < 0:
            # A number is better parted from its noun than the noun is broken.
            space = text.rfind("\N{NO-BREAK SPACE}", 1, end + 1)
        if space > 0:
            line = Line(text[:space], text[space + 1 :].lstrip(" "))
        else:
            end = max(_letters_within(text, room - width("-", font) - 1, font), 1)
            line = Line(text[:end] + "-", text[end:], breaks_a_word=True)
        yield line
        text = line.rest
    if text:
        yield Line(text, "")


def _letters_within(text: str, room: int, font: Font) -> int:
    used = -1
    for count, character in enumerate(text):
        if (used := used + glyph(character, font).width + 1) > room:
            return count
    return len(text)


def _shortened(rows: list[bytes], count: int) -> list[bytes]:
    """Drops the rows that differ least from the next, until `count` are left."""
    rows = rows.copy()
    while len(rows) > count:
        pairs = pairwise(map(int.from_bytes, rows))
        differences = [(upper ^ lower).bit_count() if upper else 99 for upper, lower in pairs]
        # From the middle, so that the dots of «Ї» outlast its stem.
        middle = len(differences) / 2
        del rows[min(range(len(differences)), key=lambda at: (differences[at], abs(at - middle)))]
    return rows


@lru_cache(maxsize=256)
def _line(text: str, font: Font) -> Image.Image:
    """Draws a line. It is cached, as most lines of a frame were in the last one too."""
    line, x = Image.new("1", (width(text, font), font.cap + font.descent)), 0
    for character in text:
        letter = glyph(character, font)
        if letter.ink:
            line.paste(letter.ink, (x, font.cap - letter.rise))
        x += letter.width + 1
    return line


@cache
def _typeface(font: Font) -> ImageFont.FreeTypeFont:
    file = fontpkg_pt_sans_narrow.ROOT / "files" / f"PT_Sans-Narrow-Web-{font.weight}.ttf"
    return ImageFont.truetype(file, font.size, layout_engine=ImageFont.Layout.BASIC)
