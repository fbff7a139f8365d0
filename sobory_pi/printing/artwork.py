"""The pictures of the browser's page, as whole SVG drawings in the colours for paper."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sobory_pi.game.things import Colour, Thing

INK, FAINT, EDGE, KALYNA = "#33231a", "#66523c", "#b39a68", "#a92f22"
WHITE, PARCHMENT = "#ffffff", "#fdf7e8"
SEATS = {
    Colour.RED: "#c23527",
    Colour.BLUE: "#2a62b5",
    Colour.GREEN: "#217a43",
    Colour.YELLOW: "#f0b81c",
}

_ART = Path(__file__).parent.parent / "web" / "page" / "art"
_SYMBOL = re.compile(r'<symbol id="([^"]+)" viewBox="([^"]+)">(.*?)</symbol>', re.DOTALL)
_WHOLE = re.compile(r'<svg [^>]*viewBox="([^"]+)">(.*)</svg>', re.DOTALL)
_LINE_ART = f'<g fill="none" stroke="{INK}" stroke-linecap="round" stroke-linejoin="round">{{}}</g>'
_BUTTON = (
    f'<circle cx="12" cy="12" r="11" stroke-width="1.4" fill="{PARCHMENT}"/>'
    '<g stroke-width="3" transform="translate(4.2 4.2) scale(0.65)">{}</g>'
)
_ARROW = '<path d="M4 12H20M15 7L20 12L15 17" stroke-width="1.8"/>'


class Picture(NamedTuple):
    """One drawing from the page's art, with the colours to print it in."""

    file: str
    name: str = ""
    """The id of a symbol in the file, or empty for the whole file."""
    colour: str = INK
    """The colour of whatever belongs to a player."""
    paleness: float = 0


def seat_mark(seat: Colour) -> Picture:
    """The shape that tells a seat without its colour."""
    return Picture("things", f"mark-{seat}", SEATS[seat])


def icon_picture(name: str) -> Picture:
    if name in SEATS:
        return seat_mark(Colour(name))
    if name in (*Thing, "building", "card", "die"):
        return Picture("things", "die-4" if name == "die" else name)
    return Picture("controls", name)


def picture_for_card(name: str) -> Picture:
    pictures = Picture("cards", name), Picture("places", name), Picture("cards", "card-back")
    return next(picture for picture in pictures if picture.name in _drawings(picture.file))


def paler(colour: str, paleness: float) -> str:
    """The colour mixed with white, as see-through shapes would show what they overlap."""
    levels = (round(level + (255 - level) * paleness) for level in bytes.fromhex(colour[1:]))
    return f"#{bytes(levels).hex()}"


def as_svg(picture: Picture) -> str:
    view, shapes = _drawings(picture.file)[picture.name]
    shapes = re.sub(
        r"#[0-9a-fA-F]{6}\b",
        lambda colour: paler(colour[0], picture.paleness),
        shapes.replace("currentColor", picture.colour),
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{shapes}</svg>'


@cache
def _drawings(file: str) -> dict[str, tuple[str, str]]:
    """The view box and the shapes of each drawing in a file, by name."""
    text = re.sub(r"<title>.*?</title>", "", (_ART / f"{file}.svg").read_text("utf-8"))
    symbols = {name: (view, shapes) for name, view, shapes in _SYMBOL.findall(text)}
    if file == "controls":
        return {"gives": ("0 0 24 24", _LINE_ART.format(_ARROW))} | {
            name: (view, _LINE_ART.format(_BUTTON.format(shapes)))
            for name, (view, shapes) in symbols.items()
        }
    return symbols or {"": _WHOLE.findall(text)[0]}
