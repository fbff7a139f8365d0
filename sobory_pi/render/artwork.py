"""The display's pictures. Those in art/ are plain text, so that anybody can edit them."""

import re
from collections.abc import Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

from PIL import Image, ImageDraw

from sobory_pi.game.things import Colour

ART = Path(__file__).parent / "art"
PICTURE = 44

_PIPS = {
    1: [(1, 1)],
    2: [(0, 2), (2, 0)],
    3: [(0, 2), (1, 1), (2, 0)],
    4: [(0, 0), (0, 2), (2, 0), (2, 2)],
    5: [(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)],
    6: [(0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2)],
}


class Drawing(Hashable, Protocol):
    """A picture that is drawn from data, such as a map."""

    def image(self) -> Image.Image: ...


@lru_cache(maxsize=64)
def image_of(shown: str | Drawing) -> Image.Image:
    return picture(shown) if isinstance(shown, str) else shown.image()


def icon(name: str, doubled: bool = False) -> Image.Image:
    small = _drawings("icons")[name]
    if doubled and name in tuple(Colour):
        return seat_shape(name, 2 * small.height - 2)
    return small.resize((2 * small.width, 2 * small.height)) if doubled else small


def map_symbol(name: str) -> Image.Image:
    return _drawings("map")[name]


def picture(name: str) -> Image.Image:
    kind, _, which = name.partition("-")
    if kind == "die":
        return die(int(which), PICTURE)
    if kind == "seat":
        return seat_shape(which, PICTURE)
    return _drawings("monastery")[which] if kind == "monastery" else _drawings("pictures")[name]


def die(face: int, size: int) -> Image.Image:
    image = Image.new("1", (size, size))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, size - 1, size - 1), size // 6, fill=1)
    pip, pitch = size // 5 // 2 * 2, round(size * 0.28)
    margin = (size - 2 * pitch - pip) // 2
    for column, row in _PIPS[face]:
        x, y = margin + column * pitch, margin + row * pitch
        draw.ellipse((x, y, x + pip - 1, y + pip - 1), fill=0)
    return image


def seat_shape(seat: str, size: int) -> Image.Image:
    """Draws the shape that tells a seat apart, which a child who can't read yet knows."""
    image, last, half = Image.new("1", (size, size)), size - 1, (size - 1) // 2
    draw = ImageDraw.Draw(image)
    if seat == "red":
        draw.ellipse((0, 0, last, last), fill=1)
    elif seat == "blue":
        draw.rectangle((0, 0, last, last), fill=1)
    elif seat == "green":
        draw.polygon([(half, 0), (last - half, 0), (last, last), (0, last)], fill=1)
    else:
        for y in range(size):
            reach = min(y, last - y)
            draw.line((half - reach, y, last - half + reach, y), fill=1)
    return image


@cache
def _drawings(file: str) -> dict[str, Image.Image]:
    text = (ART / f"{file}.txt").read_text(encoding="utf-8")
    return {name: _bitmap(rows.split()) for name, rows in re.findall(r"\[(.+)\]\n([.#\n]+)", text)}


def _bitmap(rows: list[str]) -> Image.Image:
    dots = "".join(rows).encode().translate(bytes.maketrans(b".#", b"\x00\xff"))
    return Image.frombytes("L", (len(rows[0]), len(rows)), dots).convert("1")
