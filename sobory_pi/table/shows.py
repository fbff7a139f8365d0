"""The short animation between a decision and its result."""

from dataclasses import dataclass, replace

from sobory_pi.game.match import Match
from sobory_pi.table.lighting import position
from sobory_pi.table.scene import (
    FRAME_S,
    FRAMES,
    Animation,
    Glow,
    Light,
    Lights,
    Motion,
    Panel,
    Sound,
)
from sobory_pi.table.screens.lobby import Lobby
from sobory_pi.table.screens.score import verdict
from sobory_pi.table.screens.turn import frame_of
from sobory_pi.table.screens.underneath import Base
from sobory_pi.table.sitting import Sitting
from sobory_pi.table.wording.news import News
from sobory_pi.text.translator import Translator

_SOUNDS = {
    Animation.FLIP: Sound.CARD,
    Animation.TUMBLE: Sound.DIE,
    Animation.RISE: Sound.BUILDING,
    Animation.CHEER: Sound.VICTORY,
}


@dataclass(frozen=True)
class Show:
    animation: Animation
    stage: Panel
    """Its picture is the one that the animation ends on."""
    glowing: Lights
    began: float

    @property
    def ends(self) -> float:
        return self.began + FRAMES[self.animation] * FRAME_S

    def frame(self, now: float) -> int:
        return min(int((now - self.began) / FRAME_S + 1e-9), FRAMES[self.animation] - 1)

    def due(self, now: float) -> float:
        return self.began + (self.frame(now) + 1) * FRAME_S

    def panel(self, now: float) -> Panel:
        return replace(self.stage, motion=Motion(self.animation, self.frame(now)))


def begin_show(sitting: Sitting, base: Base) -> Show | None:
    """For the result that has just landed. Its sounds play even if the show is skipped."""
    match, news = sitting.match, None if isinstance(base, Lobby) else base.news
    show = None
    if match:
        show = _match_show(sitting.tr, match, news, sitting.now)
    elif news and news.animation:
        show = Show(news.animation, base.panel(), base.lights(), sitting.now)
    if show:
        sitting.sound(_SOUNDS[show.animation])
    if match and match.steps[-1].before.turn < match.game.turn:
        sitting.sound(Sound.TURN)
    return show


def _match_show(tr: Translator, match: Match, news: News | None, now: float) -> Show | None:
    game = match.game
    if match.finished:
        winner = game.player_of(game.winners[0])
        stage = Panel(verdict(tr, game), picture=f"monastery-{winner.buildings}")
        winners, cells = game.winners, game.board.places
        flood = {
            cell: Light(Glow.FIGURE, winners[n % len(winners)]) for n, cell in enumerate(cells)
        }
        return Show(Animation.CHEER, stage, flood, now)
    if news is None or news.animation is None:
        return None
    if news.animation is not Animation.RISE and not match.is_from_seed(match.steps[-1].action):
        return None  # They have seen their own die or card already.
    # The state just before the card or die, so that nothing gives the result away.
    before = match.steps[-1].before
    return Show(
        news.animation,
        replace(frame_of(tr, before), picture=news.picture),
        position(before),
        now,
    )
