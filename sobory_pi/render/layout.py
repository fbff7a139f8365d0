"""Lays a panel out in the largest letters that fit, over as many frames as it needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.render.artwork import Drawing, image_of
from sobory_pi.render.lettering import (
    LARGE,
    LARGE_THIN,
    MEDIUM,
    MEDIUM_THIN,
    SMALL,
    SMALLEST,
    Font,
    Line,
    cut_to_fit,
    width,
    wrap,
)
from sobory_pi.render.panel import BODY_TOP, Box, Frame, Panel, TextRun
from sobory_pi.text.icons import ALL_LIT, ICON

GAP = 3
FOOTER_TOP = HEIGHT - 10
LIST_ROW = 16
CHOICE_LINES = 2
CHOOSING_S = 8.0
"""How long a map stays at least, if what follows it is not about its choice."""
GLANCE_S, LETTER_S = 1.3, 0.075
"""A frame's time at the steady pace: to take it in, and to read each letter of its text."""

_LARGE_FONTS, _MEDIUM_FONTS = (LARGE, LARGE_THIN), (MEDIUM, MEDIUM_THIN)


class _Body(NamedTuple):
    """One frame's body, and the paragraphs that found no room in it."""

    frame: Frame
    left_over: tuple[str, ...]


@lru_cache(maxsize=128)
def lay_out(panel: Panel, large: bool = False, pace: float = 1.0) -> tuple[Frame, ...]:
    """Returns a panel's frames.

    With `large`, every letter has the headline's size. `pace` multiplies the reading time.
    """
    if panel.picture == ALL_LIT:
        return (Frame((), GLANCE_S, ALL_LIT),)
    header = _header(panel.title, panel.corner, HEIGHT + GAP if panel.link else 0, large)
    bodies = _list(panel, large) if panel.highlight is not None else _bodies(panel, large)
    if panel.glance:
        bodies = [replace(body, seconds=GLANCE_S) for body in bodies]
    frames = tuple(
        replace(body, runs=(*header, *body.runs), seconds=panel.seconds or body.seconds * pace)
        for body in bodies
    )
    return frames[:1] if panel.seconds else frames


@lru_cache(maxsize=32)
def _header(title: str, corner: str, left: int, large: bool) -> tuple[TextRun, ...]:
    """Sets the title and the corner. The row above the body stays dark, to part the two."""
    title_fonts = _LARGE_FONTS if large else (LARGE, *_MEDIUM_FONTS)
    corners = list(_corners(corner, large))
    # With large text, the name keeps its size and the corner gives way.
    for runs in (corners, [()]) if large else (corners,):
        for font in title_fonts:
            for each in runs:
                if left + width(title, font) + GAP <= min((r.x for r in each), default=WIDTH + GAP):
                    return _in_header(left, title, font), *each
    kept = () if large else corners[-1]
    room = min((run.x - GAP for run in kept), default=WIDTH) - left
    return _in_header(left, cut_to_fit(title, room, title_fonts[-1]), title_fonts[-1]), *kept


def _corners(corner: str, large: bool) -> Iterator[tuple[TextRun, ...]]:
    """Yields the ways to set the corner, largest first. The last is in two rows."""
    for font in _LARGE_FONTS if large else (LARGE, *_MEDIUM_FONTS):
        yield (_in_header(WIDTH - width(corner, font), corner, font),) if corner else ()
    if not large and len(items := corner.split(" ")) > 1:
        half = (len(items) + 1) // 2
        rows = " ".join(items[:half]), " ".join(items[half:])
        x = WIDTH - max(width(row, SMALLEST) for row in rows)
        yield tuple(
            TextRun(x, n * (SMALLEST.cap + 1) - 1, row, SMALLEST) for n, row in enumerate(rows, 1)
        )


def _in_header(x: int, text: str, font: Font) -> TextRun:
    return TextRun(x, (LARGE.cap + font.cap) // 2, text, font.shallow if font.cap > 10 else font)


def _list(panel: Panel, large: bool) -> Sequence[Frame]:
    assert panel.highlight is not None
    rows, chosen, room = panel.body, panel.highlight, WIDTH - 4
    fonts = _LARGE_FONTS if large else _MEDIUM_FONTS
    if width(rows[chosen], fonts[-1]) > room:
        return _bodies(replace(panel, body=(), choice=rows[chosen]), large)
    shown = (HEIGHT - BODY_TOP) // LIST_ROW
    first = max(min(chosen - 1, len(rows) - shown), 0)
    runs = []
    for at, row in enumerate(rows[first : first + shown]):
        font = next((font for font in fonts if width(row, font) <= room), fonts[-1])
        baseline = BODY_TOP + at * LIST_ROW + (LIST_ROW + font.cap) // 2
        runs.append(TextRun(2, baseline, cut_to_fit(row, room, font), _in_a_box(font)))
    top = BODY_TOP + (chosen - first) * LIST_ROW
    frame = Frame(tuple(runs), _reading_s(runs), inverted=Box(0, top, WIDTH, top + LIST_ROW))
    return [frame]


def _bodies(panel: Panel, large: bool) -> list[Frame]:
    """Returns the body's frames. A picture gives its room to a paragraph that won't fit by it."""
    drawing = "" if isinstance(panel.picture, str) else panel.picture
    picture = drawing if large and panel.choice else panel.picture
    first, rest = _body(panel, picture, panel.headline, panel.body, large)
    if rest and panel.brief:
        return _bodies(replace(panel, body=(panel.brief,), brief=""), large)
    if rest and panel.choice and not drawing:
        # A price and a gain are better read together than beside a picture.
        without_picture = _body(panel, "", panel.headline, panel.body, large)
        first, rest = (first, rest) if without_picture.left_over else without_picture
    is_only_a_picture = rest and rest == panel.body and not (panel.headline or drawing)
    frames = [] if is_only_a_picture else [first]
    whole_choice = [panel.choice] if _is_cut_short(panel.choice, first) else []
    for paragraphs in rest, (*whole_choice, *panel.notes):
        left = paragraphs
        while left:
            frame, still_left = _body(panel, drawing, "", left, large)
            if still_left == left:
                frame, still_left = _body(panel, "", "", left, large)
            left = still_left
            frames.append(frame)
    if drawing and panel.choice and not rest:
        frames[0] = replace(frames[0], seconds=max(frames[0].seconds, CHOOSING_S))
    if drawing and rest == panel.body and rest and not panel.choice_first:
        frames.append(frames.pop(0))  # A map with no words comes after the words that explain it.
    return frames


def _is_cut_short(choice: str, frame: Frame) -> bool:
    box = frame.inverted
    in_box = (run.text for run in frame.runs if box and box.top < run.baseline < box.bottom)
    return "…" not in choice and any(text.endswith("…") for text in in_box)


def _body(
    panel: Panel, picture: str | Drawing, headline: str, paragraphs: tuple[str, ...], large: bool
) -> _Body:
    """Returns a body with the extra line and the footer, or without those that leave no room."""
    height = image_of(picture).height if picture else 0
    has_a_footer = panel.footer and not large and height <= FOOTER_TOP - BODY_TOP
    for lines in ((*paragraphs, panel.extra), paragraphs) if has_a_footer else ():
        body = _fill(panel, picture, headline, lines, large, FOOTER_TOP)
        if not body.left_over:
            font = (SMALL if width(panel.footer, SMALL) <= WIDTH else SMALLEST).shallow
            footer = TextRun(0, HEIGHT - font.descent, cut_to_fit(panel.footer, WIDTH, font), font)
            return _Body(replace(body.frame, runs=(footer, *body.frame.runs)), ())
    return _fill(panel, picture, headline, paragraphs, large, HEIGHT)


def _fill(
    panel: Panel,
    picture: str | Drawing,
    headline: str,
    paragraphs: tuple[str, ...],
    large: bool,
    bottom: int,
) -> _Body:
    wide, high = image_of(picture).size if picture else (HEIGHT if panel.link else -GAP, 0)
    area = Box(wide + GAP, BODY_TOP, WIDTH, bottom)
    # A picture that leaves room for the footer stays where it is without it.
    margin = (HEIGHT - BODY_TOP - high) // 2 if high > FOOTER_TOP - BODY_TOP else 0
    box, choice = _choice(panel, area, large) if panel.choice else (None, [])
    if box and panel.choice_first:
        area = area._replace(top=box.bottom + 1)
    elif box:
        area = area._replace(bottom=box.top)
    # Under a headline, large letters are only for short lines, or it would not stand out.
    is_short = not headline or all(width(p, LARGE) <= area.right - area.left for p in paragraphs)
    fonts = (*[LARGE] * (is_short and not box), *_MEDIUM_FONTS)
    if large:
        # Weak eyes would rather lose the picture than have thin letters.
        fonts = (LARGE,) if picture else _LARGE_FONTS
    if panel.choice_first:
        fonts = tuple(font.shallow for font in fonts)
    runs, left_over = _text(headline, (), area, _LARGE_FONTS, may_split=True)
    top = runs[-1].baseline + runs[-1].font.descent if runs else area.top
    if left_over:
        left_over += paragraphs
    else:
        may_split = not (headline or picture)
        below, left_over = _text("", paragraphs, area._replace(top=top), fonts, may_split)
        runs += below
    if runs and not panel.choice_first:
        spare = area.bottom - runs[-1].baseline - runs[-1].font.descent
        runs = [run._replace(baseline=run.baseline + spare // 2) for run in runs]
    frame = Frame((*runs, *choice), _reading_s(runs), picture, BODY_TOP + margin, box, panel.link)
    return _Body(frame, left_over)


def _text(
    headline: str, paragraphs: tuple[str, ...], area: Box, fonts: Sequence[Font], may_split: bool
) -> tuple[list[TextRun], tuple[str, ...]]:
    """Sets as much as fits, and returns the rest. Only a first paragraph is ever split."""
    paragraphs = tuple(filter(None, (headline, *paragraphs)))
    room, height = area.right - area.left, area.bottom - area.top
    attempts = []
    for font in fonts:
        most = (height + 1 - font.descent) // (font.cap + 1)
        lines: list[Line] = []
        left_over: tuple[str, ...] = ()
        for at, paragraph in enumerate(paragraphs):
            wrapped = _wrapped(paragraph, room, font)
            is_whole = may_split or not any(line.breaks_a_word for line in wrapped)
            if len(lines) + len(wrapped) <= most and is_whole:
                lines += wrapped
                continue
            left_over = paragraphs[at:]
            if may_split and not lines and most:
                lines, left_over = list(wrapped[:most]), (wrapped[most - 1].rest, *left_over[1:])
            break
        breaks = sum(line.breaks_a_word for line in lines)
        attempts.append((breaks, len(left_over), font, lines, left_over))
        if not (breaks or left_over):
            break
    *_, font, lines, left_over = min(attempts, key=lambda attempt: attempt[:2])
    return _set(lines, area, font), left_over


def _wrapped(paragraph: str, room: int, font: Font) -> tuple[Line, ...]:
    left, tab, right = paragraph.partition("\t")
    if not tab:
        return wrap(paragraph, room, font)
    return (Line(f"{cut_to_fit(left, room - width(right, font) - GAP, font)}\t{right}", ""),)


def _set(lines: Sequence[Line], area: Box, font: Font) -> list[TextRun]:
    spare = area.bottom - area.top - font.cap - font.descent
    pitch = min(font.cap + font.descent + 1, spare // max(len(lines) - 1, 1))
    runs = []
    for at, line in enumerate(lines):
        baseline = area.top + font.cap + at * pitch
        left, _, right = line.text.partition("\t")
        runs.append(TextRun(area.left, baseline, left, font))
        runs += [TextRun(area.right - width(right, font), baseline, right, font)] if right else []
    return runs


def _choice(panel: Panel, area: Box, large: bool) -> tuple[Box, list[TextRun]]:
    """Sets the choice at one end of the area, between the ring's arrows if there is room."""
    room, fonts = area.right - area.left - 2, _LARGE_FONTS if large else _MEDIUM_FONTS

    def cost(font: Font) -> tuple[bool, int]:
        lines = wrap(panel.choice, room, font)
        # Thin letters read badly when inverted, but beside a map a second line costs more.
        rows = max(len(lines), CHOICE_LINES) if isinstance(panel.picture, str) else len(lines)
        return any(line.breaks_a_word for line in lines), rows

    font = min(fonts, key=cost)
    lines = wrap(panel.choice, room, font)
    texts = [line.text for line in lines[:CHOICE_LINES]]
    if len(lines) > CHOICE_LINES:
        texts[-1] = cut_to_fit(lines[CHOICE_LINES - 2].rest, room, font)
    font = font.shallow if panel.choice_first else _in_a_box(font)
    pitch = font.cap + font.descent
    height = len(texts) * pitch + 1
    top = area.top if panel.choice_first else area.bottom - height
    box = area._replace(top=top, bottom=top + height)
    x, baseline = box.left + 1, box.top + 1 + font.cap
    runs = [
        TextRun(x + (room - width(text, font)) // 2, baseline + at * pitch, text, font)
        for at, text in enumerate(texts)
    ]
    before, after = (ICON["prev"], ICON["next"]) if panel.has_others else (ICON["ok"],) * 2
    edge, last = width(before, font) + 1, runs[-1]
    if last.x - box.left > edge + 1:
        runs.append(TextRun(box.left + 1, last.baseline, before, font))
        runs.append(TextRun(box.right - edge, last.baseline, after, font))
    return box, runs


def _in_a_box(font: Font) -> Font:
    return font.shallow if font in _LARGE_FONTS else font


def _reading_s(runs: Sequence[TextRun]) -> float:
    return GLANCE_S + LETTER_S * sum(len(run.text) for run in runs)
