"""A PDF as poppler reads and draws it."""

import html
import io
import re
import subprocess
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from tests.programs import need

POINT = 25.4 / 72
_WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')


class PdfWord(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str


class PdfPages:
    """A PDF's text and pixels. Lengths are in millimetres, and pages count from 1."""

    def __init__(self, pdf):
        self.pdf = pdf

    def _run(self, program, *options):
        command = [need(program), *map(str, options)]
        done = subprocess.run(command, input=self.pdf, capture_output=True, check=True)
        assert not done.stderr
        return done.stdout

    @cached_property
    def _listing(self):
        return self._run("pdftotext", "-bbox", "-enc", "UTF-8", "-", "-").decode().split("<page ")

    @cached_property
    def texts(self):
        pages = self._run("pdftotext", "-raw", "-enc", "UTF-8", "-", "-").decode().split("\f")
        return {number: " ".join(text.split()) for number, text in enumerate(pages[:-1], 1)}

    def size(self, page):
        sides = re.match(r'width="(.*?)" height="(.*?)"', self._listing[page]).groups()
        return tuple(float(side) * POINT for side in sides)

    def words(self, page):
        return [
            PdfWord(*(float(edge) * POINT for edge in edges), html.unescape(text))
            for *edges, text in _WORD.findall(self._listing[page])
        ]

    def headed(self, heading):
        return [page for page, text in self.texts.items() if text.startswith(heading)]

    def text_of(self, heading):
        return " ".join(self.texts[page] for page in self.headed(heading))

    def picture(self, page, dots_per_mm):
        options = "-gray", "-r", dots_per_mm * 25.4, "-f", page, "-l", page
        return Image.open(io.BytesIO(self._run("pdftoppm", *options, "-")))


def dark_runs(levels):
    """Where each dark stretch of a line of dots starts and ends."""
    return [run.span() for run in re.finditer(rb"[\x00-\x9f]+", bytes(levels))]
