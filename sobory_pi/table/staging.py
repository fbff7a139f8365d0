"""Makes the scene from the open screen, and from what lies over every screen: an animation, the
"not saving" mark, dimming and sleep.
"""

from dataclasses import replace

from sobory_pi.table.bearings import facing
from sobory_pi.table.scene import PULSING, Calibration, Glow, Light, Lights, Panel, Scene
from sobory_pi.table.settings import BRIGHTNESS
from sobory_pi.table.shows import Show
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.icons import ICON

BEAT_S = 0.5
DIMMED = 0.3
HOURGLASS_AFTER_S = 0.4


def scene_of(sitting: Sitting, show: Show | None) -> Scene:
    idle = sitting.now >= sitting.active_at + sitting.fittings.dim_after_s or sitting.asleep
    return Scene(
        None if sitting.asleep else _panel(sitting, show),
        _lights(sitting, show),
        _beats(sitting) % 2 == 0,
        BRIGHTNESS[sitting.settings.brightness] * (DIMMED if idle else 1),
        sitting.board,
        _calibration(sitting),
        _upside_down(sitting, show),
    )


def changes_at(sitting: Sitting, show: Show | None) -> list[float]:
    """The times at which any of this changes by itself."""
    fittings = sitting.fittings
    times = [sitting.active_at + fittings.dim_after_s, sitting.active_at + fittings.sleep_after_s]
    if show:
        times.append(show.due(sitting.now))
    if sitting.pending:
        times.append(sitting.proposed_at + HOURGLASS_AFTER_S)
    if any(light.glow in PULSING for light in _lights(sitting, show).values()):
        times.append(sitting.active_at + (_beats(sitting) + 1) * BEAT_S)
    return times


def _beats(sitting: Sitting) -> int:
    """Counted from the latest press, so that a cell just chosen starts bright."""
    return int((sitting.now - sitting.active_at) / BEAT_S + 1e-9)


def _panel(sitting: Sitting, show: Show | None) -> Panel:
    screen = sitting.screen
    if show:
        panel = show.panel(sitting.now)
    else:
        panel = replace(screen.panel(), has_others=len(screen.options()) > 1)
    if sitting.pending and sitting.now >= sitting.proposed_at + HOURGLASS_AFTER_S:
        panel = replace(panel, corner=ICON["hourglass"])
    if "Pico" in sitting.missing and sitting.figures and sitting.match:
        panel = replace(panel, footer=(*panel.footer, sitting.tr.say("NO PICO: USE THE BUTTONS")))
    if sitting.saving:
        return panel
    warning = sitting.tr.say("{unsaved} NOT SAVING")
    return replace(panel, corner=ICON["unsaved"] + panel.corner, footer=(*panel.footer, warning))


def _lights(sitting: Sitting, show: Show | None) -> Lights:
    if sitting.asleep:
        # With no display, nothing else would show that the box is alive.
        return {sitting.board.city[0]: Light(Glow.CALLING)} if "OLED" in sitting.missing else {}
    if show:
        return show.glowing
    own = sitting.screen.lights()
    return (sitting.base.lights() or {}) if own is None else own


def _calibration(sitting: Sitting) -> Calibration | None:
    kept, board = sitting.settings.calibration, sitting.board
    fitting = kept if kept and kept.size == (board.width, board.height) else None
    return sitting.screen.calibration() or fitting


def _upside_down(sitting: Sitting, show: Show | None) -> bool:
    picture, match = sitting.settings.picture, sitting.match
    if picture != "follows" or match is None or match.finished:
        return picture == "turned"
    game = match.steps[-1].before if show else match.game
    return facing(game.board, game.player.colour) == 2
