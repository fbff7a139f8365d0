"""The slides that are waiting to be shown, and their timing."""

from collections import deque
from collections.abc import Callable, Iterable

from sobory_pi.announcements.slides import Slide, TurnSlide

# Taps up to a second apart are one run, which began as somebody else's.
TAP_GAP_S = 1.1


class Playback:
    """Shows slides in turn, each for as long as `seconds_for` says, and tells `on_begin` of it."""

    def __init__(
        self, seconds_for: Callable[[Slide], float], on_begin: Callable[[Slide], None]
    ) -> None:
        self._seconds_for, self._on_begin = seconds_for, on_begin
        self.slides: deque[Slide] = deque()
        self.ends: float | None = None
        """When the first slide ends. None if it has yet to begin."""
        self._hands_over = False

    @property
    def slide(self) -> Slide | None:
        return self.slides[0] if self.slides else None

    @property
    def guards_a_turn(self) -> bool:
        """Whether this is the last slide before a person's turn, which `ok` must not run into."""
        return self._hands_over and len(self.slides) == 1

    def play(self, slides: Iterable[Slide]) -> None:
        """Replaces whatever is waiting."""
        self.slides, self.ends = deque(slides), None
        self._hands_over = any(
            isinstance(slide, TurnSlide) and (slide.needs_help or not slide.by_bot)
            for slide in self.slides
        )

    def advance(self, now: float, hidden: bool) -> None:
        """Moves on to the next slide when it is time. One that a menu hides begins afresh."""
        if hidden:
            self.ends = None
            return
        if self.ends is not None and now >= self.ends:
            self.skip()
        if self.slides and self.ends is None:
            least_s = TAP_GAP_S if self.guards_a_turn else 0
            self.ends = now + max(self._seconds_for(self.slides[0]), least_s)
            self._on_begin(self.slides[0])

    def skip(self) -> None:
        self.slides.popleft()
        self.ends = None

    def wait_for_taps_to_stop(self, now: float) -> None:
        self.ends = now + TAP_GAP_S
