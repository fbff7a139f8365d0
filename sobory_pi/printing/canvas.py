"""Draws shapes, pictures and text on the PDF's pages. Only this module uses fpdf2."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import fontpkg_pt_sans
from fpdf import FPDF, ViewerPreferences
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Point, Transform
from fpdf.fonts import TTFFont
from fpdf.svg import SVGObject

from sobory_pi.printing.artwork import INK, Picture, as_svg, icon_picture
from sobory_pi.printing.measures import MARGIN, PAPERS, Rectangle
from sobory_pi.text.icons import ICON_NAME

_FONT = "PTSans"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_POINT = 25.4 / 72
_LEADING, _BASELINE, _ICON_WIDTH = 1.28, 0.98, 1.3
"""In font sizes."""
_SHRINKS = (1, 0.92, 0.84, 0.76, 0.68, 0.6)
_ICONS = re.compile(f"([{''.join(ICON_NAME)}])")


class Canvas(FPDF):
    """A PDF in millimetres, with the shapes and pictures that the pages need."""

    def __init__(self, paper: str) -> None:
        super().__init__(unit="mm", format=PAPERS[paper])
        self.printable = Rectangle(0, 0, *PAPERS[paper]).inset(MARGIN)
        self.pdf_version = "1.7"
        self.viewer_preferences = ViewerPreferences(
            display_doc_title=True, duplex="Simplex", print_scaling="None"
        )
        self.set_auto_page_break(False)
        for style, weight in ("", "Regular"), ("B", "Bold"):
            self.add_font(_FONT, style, fontpkg_pt_sans.ROOT / f"files/PT_Sans-Web-{weight}.ttf")
        self._drawings: dict[Picture, _CachedDrawing] = {}

    def fill(self, box: Rectangle, colour: str, radius: float = 0) -> None:
        self.set_fill_color(colour)
        self.rect(*box, style="F", round_corners=bool(radius), corner_radius=radius)

    def outline(
        self, box: Rectangle, colour: str, width: float, dash: float = 0, radius: float = 0
    ) -> None:
        with self.pen(colour, width, dash):
            self.rect(*box, round_corners=bool(radius), corner_radius=radius)

    @contextmanager
    def pen(self, colour: str, width: float, dash: float = 0) -> Iterator[None]:
        with self.local_context():
            self.set_draw_color(colour)
            self.set_line_width(width)
            self.set_dash_pattern(dash, dash)
            yield

    def picture(self, picture: Picture, box: Rectangle, *, close_up: bool = False) -> None:
        """Draws it as large as fits. A close-up leaves out empty space and a long wall's ends."""
        if picture not in self._drawings:
            self._drawings[picture] = _CachedDrawing(picture)
        drawing = self._drawings[picture]
        view = drawing.view
        if close_up:
            inked = _ink_box(picture.file, picture.name)
            view = inked.around_centre(min(inked.width, 2.2 * inked.height), inked.height)
        scale = min(box.width / view.width, box.height / view.height)
        shown = box.around_centre(view.width * scale, view.height * scale)
        x, y = shown.x - view.x * scale, shown.y - view.y * scale
        placed = GraphicsContext()
        placed.transform = Transform.scaling(scale).translate(x, y)
        placed.add_item(drawing, clone=False)
        with self.rect_clip(*shown):
            self.draw_path(placed, copy=False)


class _CachedDrawing(GraphicsContext):
    """A picture that is turned into PDF operators only once, so it is for one document.

    fpdf2 would work every copy out afresh, and a set has hundreds of them.
    """

    def __init__(self, picture: Picture) -> None:
        super().__init__()
        svg = SVGObject(as_svg(picture))
        assert svg.viewbox
        self.view = Rectangle(*svg.viewbox)
        self.add_item(svg.base_group, clone=False)
        self._rendered: Any = None

    def render(self, *arguments: Any, **options: Any) -> Any:
        self._rendered = self._rendered or super().render(*arguments, **options)
        return self._rendered


@cache
def _ink_box(file: str, name: str) -> Rectangle:
    """The box round a picture's ink. It is slow to find, and the same in any colour."""
    shapes = SVGObject(as_svg(Picture(file, name))).base_group
    left, top, right, bottom = shapes.bounding_box(Point(0, 0))[0].to_tuple()
    return Rectangle(left, top, right - left, bottom - top).inset(-1)


class Style(NamedTuple):
    """The size, weight, colour and alignment of text."""

    size: float = 10
    """In points."""
    bold: bool = False
    colour: str = INK
    align: float = LEFT

    @property
    def line_height(self) -> float:
        return self.size * _POINT * _LEADING


class Typesetter:
    """Writes text on a canvas, with icons as small pictures, and never outside its box."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._widths: dict[bool, dict[str, float]] = {}
        for font in canvas.fonts.values():
            assert isinstance(font, TTFFont)
            widths = {chr(code): font.cw[code] / 1000 for code in font.cmap}
            widths |= dict.fromkeys(ICON_NAME, _ICON_WIDTH)
            self._widths[font.fontkey.endswith("B")] = widths

    def height(self, text: str, width: float, style: Style) -> float:
        return len(self._wrap(text, width, style)) * style.line_height

    def write(self, text: str, box: Rectangle, style: Style, *, middle: bool = False) -> Rectangle:
        """Writes text, and returns the rest of the box. Too much is set smaller, then cut short."""
        lines, style = self._fit(text, box, style)
        height = len(lines) * style.line_height
        top = box.y + (box.height - height) / 2 if middle else box.y
        for number, line in enumerate(lines):
            x = box.x + (box.width - self._width(line, style)) * style.align
            self._draw_line(line, x, top + number * style.line_height, style)
        return box.cut_top(top + height - box.y)[1]

    def _fit(self, text: str, box: Rectangle, style: Style) -> tuple[list[str], Style]:
        for shrink in _SHRINKS:
            smaller = style._replace(size=style.size * shrink)
            lines = self._wrap(text, box.width, smaller)
            room = max(int(box.height / smaller.line_height + 1e-6), 1)
            if len(lines) <= room and len(lines) * smaller.line_height <= box.height + 1e-6:
                return lines, smaller
        if lines[room:]:
            width = box.width - smaller.size * _POINT
            lines[room - 1 :] = [next(self._break_word(lines[room - 1], width, smaller)) + "…"]
        return lines, smaller

    def _wrap(self, text: str, width: float, style: Style) -> list[str]:
        lines: list[str] = []
        for paragraph in text.split("\n"):
            line = ""
            for word in "".join(self._in_font(letter, style) for letter in paragraph).split(" "):
                if self._width(longer := f"{line} {word}".lstrip(" "), style) <= width:
                    line = longer
                else:
                    *whole, rest = self._break_word(word, width, style)
                    lines += filter(None, (line, *whole))
                    line = rest
            lines.append(line)
        return lines

    def _break_word(self, word: str, width: float, style: Style) -> Iterator[str]:
        piece = ""
        for letter in word:
            if piece and self._width(piece + letter, style) > width:
                yield piece
                piece = ""
            piece += letter
        yield piece

    def _in_font(self, letter: str, style: Style) -> str:
        """The letter if the font has it, or else without its accents, or else a question mark."""
        widths = self._widths[style.bold]
        if letter in widths:
            return letter
        if unicodedata.category(letter) == "Mn":
            return ""
        parts = unicodedata.normalize("NFKD", letter.replace("ʼ", "’"))
        return "".join(part for part in parts if part in widths) or "?"

    def _width(self, text: str, style: Style) -> float:
        return sum(map(self._widths[style.bold].__getitem__, text)) * style.size * _POINT

    def _draw_line(self, line: str, x: float, top: float, style: Style) -> None:
        canvas = self._canvas
        canvas.set_font(_FONT, "B" if style.bold else "", style.size)
        canvas.set_text_color(style.colour)
        for run in filter(None, _ICONS.split(line)):
            width = self._width(run, style)
            if run in ICON_NAME:
                canvas.picture(
                    icon_picture(ICON_NAME[run]), Rectangle(x, top, width, style.line_height)
                )
            else:
                canvas.text(x, top + style.size * _POINT * _BASELINE, run)
            x += width
