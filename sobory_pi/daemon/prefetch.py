"""Draws ahead of the cursor, as a press has little time to spare beside the OLED's bus."""

from dataclasses import replace

from sobory_pi.daemon.display import Display
from sobory_pi.render.panels import frames_of
from sobory_pi.table.snapshot import TableSnapshot

# By then the present picture has been sent, and no finger has pressed again.
PREFETCH_AFTER_S = 0.05


class Prefetcher:
    """Puts the frames of the options on both sides of the cursor into the drawing's caches."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self.due: float | None = None
        self._cursor: tuple[int, int] | None = None

    def poll(self, table: TableSnapshot, now: float) -> None:
        if table.busy or len(table.screen.options) < 2:
            self.due = self._cursor = None
        elif self._cursor != (cursor := (table.revision, table.screen.position)):
            self.due, self._cursor = now + PREFETCH_AFTER_S, cursor
        elif self.due is not None and now >= self.due:
            self.due = None
            for step in 1, -1:
                for frame in frames_of(_with_cursor_moved(table, step)).frames[:1]:
                    self._display.prepare(frame, table.upside_down)


def _with_cursor_moved(table: TableSnapshot, step: int) -> TableSnapshot:
    screen = table.screen
    moved = screen._replace(position=(screen.position + step) % len(screen.options))
    return replace(table, overlay=moved) if table.overlay else replace(table, root=moved)
