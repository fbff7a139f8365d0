"""What the parts of the printed set share while they are laid out and drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sobory_pi.game.record import Edition
from sobory_pi.printing.canvas import Canvas, Typesetter
from sobory_pi.text.catalogue import catalogue
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator

HEADER, FOOTER = 11, 5


class DocumentPart(NamedTuple):
    """A titled run of pages, each a function that draws it.

    Every part is laid out before any is drawn, so that the cover can list the pages.
    """

    title: str
    pages: Sequence[Callable[[], None]]


class PrintContext:
    """The edition being printed, with the canvas, the pitch and the language."""

    def __init__(self, edition: Edition, language: str, paper: str, pitch: float) -> None:
        self.edition, self.board, self.pitch = edition, edition.board, pitch
        self.tr = Translator(language, {})
        self.canvas = Canvas(paper)
        self.typesetter = Typesetter(self.canvas)
        self.write = self.typesetter.write
        page = self.canvas.printable
        self.body = page.cut_top(HEADER)[1]._replace(height=page.height - HEADER - FOOTER)
        self._catalogue = catalogue(language, "print")

    def say(self, message: str, **fields: object) -> str:
        """Translates a message of the print catalogue, as `Translator.say` does the table's."""
        return self._catalogue.gettext(message).format_map(ICON | fields)

    def millimetres(self, length: float, decimals: int = 1) -> str:
        whole, _, fraction = f"{round(length, decimals):g}".partition(".")
        number = self.say("{whole}.{fraction}", whole=whole, fraction=fraction)
        text = self.say("{number} mm", number=number if fraction else whole)
        return text.replace(" ", "\N{NO-BREAK SPACE}")
