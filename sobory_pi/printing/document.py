"""The parts in their order, with a heading and a foot on every page."""

from typing import NamedTuple

from sobory_pi import __version__
from sobory_pi.editions import load_edition
from sobory_pi.game.record import Edition
from sobory_pi.printing.artwork import EDGE, FAINT, KALYNA
from sobory_pi.printing.cards import cards_part
from sobory_pi.printing.cover import draw_cover
from sobory_pi.printing.guide import guide_part
from sobory_pi.printing.kit import FOOTER, HEADER, Kit
from sobory_pi.printing.lettering import RIGHT, Style
from sobory_pi.printing.mats import mats_part
from sobory_pi.printing.pieces import pieces_part
from sobory_pi.printing.tiles import board_part
from sobory_pi.text.icons import printable


class Document(NamedTuple):
    pdf: bytes
    pages: int


def make_document(edition: Edition, language: str, paper: str, pitch: float) -> Document:
    kit = Kit(edition, language, paper, pitch)
    canvas, name = kit.canvas, _name(kit)
    canvas.set_title(f"{kit.say('Sobory')}: {name}")
    canvas.set_creator(f"Sobory Pi {__version__}")
    canvas.set_lang(language)
    parts = [lay(kit) for lay in (board_part, mats_part, pieces_part, guide_part, cards_part)]

    canvas.add_page()
    draw_cover(kit, name, parts)
    _draw_foot(kit)
    for title, pages in parts:
        for number, draw in enumerate(pages, 1):
            canvas.add_page()
            if number == 1:
                canvas.start_section(title)
            counted = kit.say("{title}: {n} of {all}", title=title, n=number, all=len(pages))
            _draw_heading(kit, counted if pages[1:] else title, name)
            draw()
            _draw_foot(kit)
    return Document(bytes(canvas.output()), canvas.pages_count)


def _name(kit: Kit) -> str:
    if name := printable(kit.edition.name):
        return name
    is_standard = kit.edition == load_edition()
    return kit.say("Standard edition") if is_standard else kit.say("Your own edition")


def _draw_heading(kit: Kit, title: str, name: str) -> None:
    line = kit.canvas.printable.cut_top(HEADER - 3)[0]
    left, right = line.columns(2, gap=4)
    kit.write(title, left, Style(15, bold=True, colour=KALYNA), middle=True)
    kit.write(name, right, Style(10, False, FAINT, RIGHT), middle=True)
    kit.canvas.fill(line._replace(y=line.bottom, height=0.3), EDGE)


def _draw_foot(kit: Kit) -> None:
    page = kit.canvas.printable
    line = page.cut_top(page.height - FOOTER + 1.5)[1]
    notice = kit.say("Sobory Pi is unofficial. The standard board and deck are our reconstruction.")
    kit.write(notice, line, Style(7.5, colour=FAINT))
    kit.write(str(kit.canvas.page), line, Style(7.5, False, FAINT, RIGHT))
