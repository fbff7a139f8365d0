"""The slides that are waiting to be shown, and their timing."""

from collections import deque
from collections.abc import Callable, Iterable

from sobory_pi.announcements.slides import Slide

# Taps up to a second apart are one run, which began as somebody else's.
TAP_GAP_S = 1.1
AFTER_SPEECH_S = 0.3


class Playback:
    """Shows slides in turn, each for as long as `seconds_for` says, and tells `on_begin` of it."""

    def __init__(
        self, seconds_for: Callable[[Slide], float], on_begin: Callable[[Slide], None]
    ) -> None:
        self._seconds_for, self._on_begin = seconds_for, on_begin
        self.slides: deque[Slide] = deque()
        self.ends: float | None = None
        """When the first slide ends. None if it has yet to begin."""
        self._guard = False

    @property
    def slide(self) -> Slide | None:
        return self.slides[0] if self.slides else None

    @property
    def next_slide(self) -> Slide | None:
        return self.slides[1] if len(self.slides) > 1 else None

    @property
    def is_guarding(self) -> bool:
        """Whether this is the last slide before a question that taps must not run into."""
        return self._guard and len(self.slides) == 1

    def play(self, slides: Iterable[Slide], guard: bool) -> None:
        """Replaces whatever is waiting. With `guard`, taps must not run into the next question."""
        self.slides, self.ends, self._guard = deque(slides), None, guard

    def advance(self, now: float, hidden: bool, speaking: bool) -> None:
        """Moves on to the next slide when it is time. One that a menu hides begins afresh."""
        if hidden:
            self.ends = None
            return
        if self.ends is not None and speaking:
            self.ends = max(self.ends, now + AFTER_SPEECH_S)
        if self.ends is not None and now >= self.ends:
            self.skip()
        if self.slides and self.ends is None:
            least_s = TAP_GAP_S if self.is_guarding else 0
            self.ends = now + max(self._seconds_for(self.slides[0]), least_s)
            self._on_begin(self.slides[0])

    def skip(self) -> None:
        self.slides.popleft()
        self.ends = None

    def wait_for_taps_to_stop(self, now: float) -> None:
        self.ends = now + TAP_GAP_S
