"""Lays a panel out on the display, in as many frames as it takes to cut nothing off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.render import artwork
from sobory_pi.render.lettering import CAPS, NORMAL, SMALL, width
from sobory_pi.table.animation import Motion
from sobory_pi.text.icons import ALL_LIT, ICON

TITLE_BASELINE, RULE, BODY_TOP = 10, 12, 14
PITCH, DESCENDER = 10, 2
BAR, FOOTER = 12, 8
LIST_PITCH = 12
GAP = 4


@dataclass(frozen=True)
class Panel:
    """What the display shows, top to bottom. Any text may hold the icons of `text.icons`."""

    title: str
    corner: str = ""
    picture: str = ""
    body: tuple[str, ...] = ()
    """Paragraphs. What follows a tab in one is set against the right edge."""
    highlight: int | None = None
    """Makes the body a list that scrolls, with this row under the cursor."""
    choice: str = ""
    has_others: bool = True
    """Whether the ring holds more than this choice."""
    footer: tuple[str, ...] = ()
    """Only icons, digits and capitals: there is no room under the line."""
    link: str = ""
    """Shown as a QR code."""
    motion: Motion | None = None
    """Plays on the picture, in place of the body."""


class TextRun(NamedTuple):
    """A stretch of text at its place on the display."""

    x: int
    baseline: int
    text: str
    size: int


class TextRow(NamedTuple):
    """Where a line of text may go, and how wide it may be."""

    x: int
    baseline: int
    room: int


class WrappedLine(NamedTuple):
    """A wrapped line, with what stands against its right edge."""

    left: str
    right: str = ""


Area = list[list[TextRun]]
"""A part of the panel, as the runs of each of its frames."""


@dataclass(frozen=True)
class Frame:
    """What is on the display at one time. A panel with too much to say has several."""

    panel: Panel
    runs: tuple[TextRun, ...]
    bar: int | None
    """The top of the row that is shown inverted."""
    body_bottom: int
    number: int = 0
    count: int = 1

    @property
    def lines(self) -> list[str]:
        rows = groupby(
            sorted(self.runs, key=lambda run: (run.baseline, run.x)), lambda run: run.baseline
        )
        return [" ".join(run.text for run in row) for _, row in rows]


@lru_cache(maxsize=64)
def lay_out(panel: Panel) -> tuple[Frame, ...]:
    if panel.picture == ALL_LIT:
        return (Frame(panel, (), None, HEIGHT),)
    left = HEIGHT + 2 if panel.link else 0
    panel, title = _title(panel, left)
    bottom, bar, areas = HEIGHT, None, [title]
    if panel.footer:
        areas.append(_area(panel.footer, [(SMALL, [TextRow(left, HEIGHT, WIDTH - left)])]))
        bottom -= FOOTER
    if panel.choice and not panel.motion:
        bar = bottom = bottom - BAR
        areas.append(_choice(panel, bar))
    if panel.highlight is not None:
        bar, rows = _list(panel.body, panel.highlight, bottom)
        areas += rows
    elif not panel.motion:
        areas.append(_body(panel, left, bottom))
    count = max(map(len, areas))
    return tuple(
        Frame(
            panel,
            tuple(run for area in areas for run in area[n % len(area)]),
            bar,
            bottom,
            n,
            count,
        )
        for n in range(count)
    )


def _area(paragraphs: Sequence[str], attempts: Iterable[tuple[int, Sequence[TextRow]]]) -> Area:
    """Tries each size of letters with its rows, and takes the first that needs fewest frames."""
    areas = []
    for size, rows in attempts:
        frames = _break_up(paragraphs, [row.room for row in rows], size)
        areas.append([_runs(frame, rows, size) for frame in frames])
        if len(frames) == 1:
            break
    return min(areas, key=len)


def _runs(frame: Sequence[WrappedLine], rows: Sequence[TextRow], size: int) -> list[TextRun]:
    return [
        TextRun(x, row.baseline, text, size)
        for (left, right), row in zip(frame, rows, strict=False)
        for x, text in ((row.x, left), (row.x + row.room - width(right, size), right))
        if text
    ]


def _line(text: str, x: int, baseline: int, room: int) -> Area:
    return _area([text], [(size, [TextRow(x, baseline, room)]) for size in (NORMAL, SMALL)])


def _title(panel: Panel, left: int) -> tuple[Panel, Area]:
    """Beside a long name the corner gives way, and joins the footer."""
    corner = width(panel.corner, SMALL)
    title = _line(panel.title, left, TITLE_BASELINE, WIDTH - left - corner - GAP // 2)
    if len(title) == 1 and panel.corner:
        return panel, [[*title[0], TextRun(WIDTH - corner, TITLE_BASELINE, panel.corner, SMALL)]]
    if panel.corner:
        first, *rest = panel.footer or ("",)
        panel = replace(panel, footer=(f"{first}\t{panel.corner}", *rest))
    return panel, _line(panel.title, left, TITLE_BASELINE, WIDTH - left)


def _choice(panel: Panel, top: int) -> Area:
    baseline, frames = top + 1 + CAPS[NORMAL], []
    icons = (ICON["prev"], ICON["next"]) if panel.has_others else (ICON["ok"], ICON["ok"])
    for frame in _line(panel.choice, 1, baseline, WIDTH - 2):
        (run,) = frame
        margin = (WIDTH - width(run.text, run.size)) // 2
        runs, edge = [run._replace(x=margin)], width(icons[0], SMALL) + 1
        if margin > edge + 1:
            runs += [
                TextRun(1, baseline, icons[0], SMALL),
                TextRun(WIDTH - edge, baseline, icons[1], SMALL),
            ]
        frames.append(runs)
    return frames


def _body(panel: Panel, left: int, bottom: int) -> Area:
    """Text stands beside the picture, and runs on under it only if it must."""
    wide, high = artwork.picture(panel.picture).size if panel.picture else (0, 0)
    beside, height = wide + 3 if wide else left, bottom - BODY_TOP

    def rows(size: int, under: int) -> list[TextRow]:
        cap = CAPS[size]
        count = height // (cap + DESCENDER)
        tops = [n * min(PITCH, height // count) for n in range(count)]
        edges = {top: beside if top < high else under for top in tops}
        return [TextRow(x, BODY_TOP + top + cap, WIDTH - x) for top, x in edges.items()]

    attempts = [(size, rows(size, under)) for size in (NORMAL, SMALL) for under in (beside, left)]
    return _area(panel.body, attempts)


def _list(rows: Sequence[str], chosen: int, bottom: int) -> tuple[int, list[Area]]:
    shown = (bottom - BODY_TOP) // LIST_PITCH
    first = max(min(chosen - 1, len(rows) - shown), 0)
    tops = {
        at: BODY_TOP + (at - first) * LIST_PITCH
        for at in range(first, min(first + shown, len(rows)))
    }
    return tops[chosen], [
        _line(rows[at], 2, top + 1 + CAPS[NORMAL], WIDTH - 4) for at, top in tops.items()
    ]


def _break_up(
    paragraphs: Sequence[str], rooms: Sequence[int], size: int
) -> list[list[WrappedLine]]:
    """Breaks text into lines and frames. `rooms` holds the width of each of the area's rows."""
    lines: list[WrappedLine] = []
    for paragraph in paragraphs:
        _wrap(paragraph, rooms, size, lines)
    return [lines[at : at + len(rooms)] for at in range(0, len(lines), len(rooms))] or [[]]


def _wrap(paragraph: str, rooms: Sequence[int], size: int, lines: list[WrappedLine]) -> None:
    def room(row: int) -> int:
        return rooms[row % len(rooms)]

    rest, _, right = paragraph.partition("\t")
    while rest:
        end = _break_at(rest, room(len(lines)), size)
        lines.append(WrappedLine(rest[:end]))
        rest = rest[end:].lstrip(" ")
    if not right:
        return
    if lines and width(lines[-1].left, size) + GAP + width(right, size) <= room(len(lines) - 1):
        lines[-1] = WrappedLine(lines[-1].left, right)
    elif width(right, size) <= room(len(lines)):
        lines.append(WrappedLine("", right))
    else:
        _wrap(right, rooms, size, lines)


def _break_at(text: str, room: int, size: int) -> int:
    if width(text, size) <= room:
        return len(text)
    end, used = 0, -1
    while (used := used + width(text[end], size) + 1) <= room:
        end += 1
    space = text.rfind(" ", 1, end + 1)
    return space if space > 0 else max(end, 1)
