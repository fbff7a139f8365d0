"""Text, with the table's signs as small pictures, that never leaves its box."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from fpdf.fonts import TTFFont

from sobory_pi.printing.artwork import INK, sign
from sobory_pi.printing.canvas import FONT, Canvas
from sobory_pi.printing.measures import Box
from sobory_pi.text.icons import ICON_NAME

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_POINT = 25.4 / 72
_LEADING, _BASELINE, _SIGN_WIDTH = 1.28, 0.98, 1.3
"""In font sizes."""
_SHRINKS = (1, 0.92, 0.84, 0.76, 0.68, 0.6)
_SIGNS = re.compile(f"([{''.join(ICON_NAME)}])")


class Style(NamedTuple):
    size: float = 10
    """In points."""
    bold: bool = False
    colour: str = INK
    align: float = LEFT

    @property
    def line_height(self) -> float:
        return self.size * _POINT * _LEADING


class Lettering:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._widths: dict[bool, dict[str, float]] = {}
        for font in canvas.fonts.values():
            assert isinstance(font, TTFFont)
            widths = {chr(code): font.cw[code] / 1000 for code in font.cmap}
            self._widths[font.fontkey.endswith("B")] = widths | dict.fromkeys(
                ICON_NAME, _SIGN_WIDTH
            )

    def height(self, text: str, width: float, style: Style) -> float:
        return len(self._wrap(text, width, style)) * style.line_height

    def write(self, text: str, box: Box, style: Style, *, middle: bool = False) -> Box:
        """Too much text is set smaller, then cut short. Returns what is left of the box."""
        lines, style = self._fit(text, box, style)
        height = len(lines) * style.line_height
        top = box.y + (box.height - height) / 2 if middle else box.y
        for number, line in enumerate(lines):
            x = box.x + (box.width - self._width(line, style)) * style.align
            self._set(line, x, top + number * style.line_height, style)
        return box.cut_top(top + height - box.y)[1]

    def _fit(self, text: str, box: Box, style: Style) -> tuple[list[str], Style]:
        for shrink in _SHRINKS:
            smaller = style._replace(size=style.size * shrink)
            lines = self._wrap(text, box.width, smaller)
            room = max(int(box.height / smaller.line_height + 1e-6), 1)
            if len(lines) <= room and len(lines) * smaller.line_height <= box.height + 1e-6:
                return lines, smaller
        if lines[room:]:
            last = next(self._pieces(lines[room - 1], box.width - smaller.size * _POINT, smaller))
            lines[room - 1 :] = [f"{last}…"]
        return lines, smaller

    def _wrap(self, text: str, width: float, style: Style) -> list[str]:
        lines: list[str] = []
        for paragraph in text.split("\n"):
            line = ""
            for word in "".join(self._known(letter, style) for letter in paragraph).split(" "):
                if self._width(longer := f"{line} {word}".lstrip(" "), style) <= width:
                    line = longer
                else:
                    *whole, rest = self._pieces(word, width, style)
                    lines += filter(None, (line, *whole))
                    line = rest
            lines.append(line)
        return lines

    def _pieces(self, word: str, width: float, style: Style) -> Iterator[str]:
        piece = ""
        for letter in word:
            if piece and self._width(piece + letter, style) > width:
                yield piece
                piece = ""
            piece += letter
        yield piece

    def _known(self, letter: str, style: Style) -> str:
        """A letter that the font lacks loses its accents, or else becomes a question mark."""
        widths = self._widths[style.bold]
        if letter in widths:
            return letter
        if unicodedata.category(letter) == "Mn":
            return ""
        parts = unicodedata.normalize("NFKD", letter.replace("ʼ", "’"))
        return "".join(part for part in parts if part in widths) or "?"

    def _width(self, text: str, style: Style) -> float:
        return sum(map(self._widths[style.bold].__getitem__, text)) * style.size * _POINT

    def _set(self, line: str, x: float, top: float, style: Style) -> None:
        canvas = self._canvas
        canvas.set_font(FONT, "B" if style.bold else "", style.size)
        canvas.set_text_color(style.colour)
        for run in filter(None, _SIGNS.split(line)):
            width = self._width(run, style)
            if run in ICON_NAME:
                canvas.picture(sign(ICON_NAME[run]), Box(x, top, width, style.line_height))
            else:
                canvas.text(x, top + style.size * _POINT * _BASELINE, run)
            x += width
