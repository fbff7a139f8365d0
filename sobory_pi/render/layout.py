"""Where each part of a panel goes on the 128 × 64 display."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sobory_pi.devices.oled import HEIGHT, WIDTH
from sobory_pi.render import artwork
from sobory_pi.render.lettering import CAPS, NORMAL, SMALL, width
from sobory_pi.render.wrapping import GAP, Line, paginate
from sobory_pi.table.scene import ALL_LIT, Panel
from sobory_pi.text.icons import ICON

TITLE_BASELINE, RULE, BODY_TOP = 10, 12, 14
PITCH, DESCENDER = 10, 2
BAR, FOOTER = 12, 8
LIST_PITCH = 12


class Run(NamedTuple):
    x: int
    baseline: int
    text: str
    size: int


class Row(NamedTuple):
    x: int
    baseline: int
    room: int


Box = list[list[Run]]
"""A part of the panel, as the runs of each of its pages."""


@dataclass(frozen=True)
class Sheet:
    """What is on the display at one time. A panel with too much to say has several."""

    panel: Panel
    runs: tuple[Run, ...]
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
def lay_out(panel: Panel) -> tuple[Sheet, ...]:
    if panel.picture == ALL_LIT:
        return (Sheet(panel, (), None, HEIGHT),)
    left = HEIGHT + 2 if panel.link else 0
    panel, title = _title(panel, left)
    bottom, bar, boxes = HEIGHT, None, [title]
    if panel.footer:
        boxes.append(_box(panel.footer, [(SMALL, [Row(left, HEIGHT, WIDTH - left)])]))
        bottom -= FOOTER
    if panel.choice and not panel.motion:
        bar = bottom = bottom - BAR
        boxes.append(_choice(panel, bar))
    if panel.highlight is not None:
        bar, rows = _list(panel.body, panel.highlight, bottom)
        boxes += rows
    elif not panel.motion:
        boxes.append(_body(panel, left, bottom))
    count = max(map(len, boxes))
    return tuple(
        Sheet(
            panel, tuple(run for box in boxes for run in box[n % len(box)]), bar, bottom, n, count
        )
        for n in range(count)
    )


def _box(paragraphs: Sequence[str], attempts: Iterable[tuple[int, Sequence[Row]]]) -> Box:
    """Tries each size of letters with its rows, and takes the first that needs fewest pages."""
    boxes = []
    for size, rows in attempts:
        pages = paginate(paragraphs, [row.room for row in rows], size)
        boxes.append([_runs(page, rows, size) for page in pages])
        if len(pages) == 1:
            break
    return min(boxes, key=len)


def _runs(page: Sequence[Line], rows: Sequence[Row], size: int) -> list[Run]:
    return [
        Run(x, row.baseline, text, size)
        for (left, right), row in zip(page, rows, strict=False)
        for x, text in ((row.x, left), (row.x + row.room - width(right, size), right))
        if text
    ]


def _line(text: str, x: int, baseline: int, room: int) -> Box:
    return _box([text], [(size, [Row(x, baseline, room)]) for size in (NORMAL, SMALL)])


def _title(panel: Panel, left: int) -> tuple[Panel, Box]:
    """Beside a long name the corner gives way, and joins the footer."""
    corner = width(panel.corner, SMALL)
    title = _line(panel.title, left, TITLE_BASELINE, WIDTH - left - corner - GAP // 2)
    if len(title) == 1 and panel.corner:
        return panel, [[*title[0], Run(WIDTH - corner, TITLE_BASELINE, panel.corner, SMALL)]]
    if panel.corner:
        first, *rest = panel.footer or ("",)
        panel = replace(panel, footer=(f"{first}\t{panel.corner}", *rest))
    return panel, _line(panel.title, left, TITLE_BASELINE, WIDTH - left)


def _choice(panel: Panel, top: int) -> Box:
    baseline, pages = top + 1 + CAPS[NORMAL], []
    signs = (ICON["prev"], ICON["next"]) if panel.has_others else (ICON["ok"], ICON["ok"])
    for page in _line(panel.choice, 1, baseline, WIDTH - 2):
        (run,) = page
        margin = (WIDTH - width(run.text, run.size)) // 2
        runs, edge = [run._replace(x=margin)], width(signs[0], SMALL) + 1
        if margin > edge + 1:
            runs += [
                Run(1, baseline, signs[0], SMALL),
                Run(WIDTH - edge, baseline, signs[1], SMALL),
            ]
        pages.append(runs)
    return pages


def _body(panel: Panel, left: int, bottom: int) -> Box:
    """Text stands beside the picture, and runs on under it only if it must."""
    wide, high = artwork.picture(panel.picture).size if panel.picture else (0, 0)
    beside, height = wide + 3 if wide else left, bottom - BODY_TOP

    def rows(size: int, under: int) -> list[Row]:
        cap = CAPS[size]
        count = height // (cap + DESCENDER)
        tops = [n * min(PITCH, height // count) for n in range(count)]
        edges = {top: beside if top < high else under for top in tops}
        return [Row(x, BODY_TOP + top + cap, WIDTH - x) for top, x in edges.items()]

    attempts = [(size, rows(size, under)) for size in (NORMAL, SMALL) for under in (beside, left)]
    return _box(panel.body, attempts)


def _list(rows: Sequence[str], chosen: int, bottom: int) -> tuple[int, list[Box]]:
    shown = (bottom - BODY_TOP) // LIST_PITCH
    first = max(min(chosen - 1, len(rows) - shown), 0)
    tops = {
        at: BODY_TOP + (at - first) * LIST_PITCH
        for at in range(first, min(first + shown, len(rows)))
    }
    return tops[chosen], [
        _line(rows[at], 2, top + 1 + CAPS[NORMAL], WIDTH - 4) for at, top in tops.items()
    ]
