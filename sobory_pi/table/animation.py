"""The short animations between a decision and its result, and their timing."""

from enum import StrEnum
from typing import NamedTuple


class Animation(StrEnum):
    """A card that flips, a die that tumbles, a building that rises, or the winners' crown."""

    FLIP = "flip"
    TUMBLE = "tumble"
    RISE = "rise"
    CHEER = "cheer"


FRAME_S = 0.08
FRAMES = {Animation.FLIP: 6, Animation.TUMBLE: 8, Animation.RISE: 8, Animation.CHEER: 12}


class Motion(NamedTuple):
    """One frame of an animation."""

    animation: Animation
    frame: int


class Playback(NamedTuple):
    """An animation that is playing, and when it began."""

    animation: Animation
    began: float

    @property
    def ends(self) -> float:
        return self.began + FRAMES[self.animation] * FRAME_S

    def motion(self, now: float) -> Motion:
        frame = int((now - self.began) / FRAME_S + 1e-9)
        return Motion(self.animation, min(frame, FRAMES[self.animation] - 1))

    def next_frame_at(self, now: float) -> float:
        return self.began + (self.motion(now).frame + 1) * FRAME_S
