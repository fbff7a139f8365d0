"""Makes a snapshot from the state and the open screens, with dimming, sleep and animation."""

from sobory_pi.announcements.cursor_order import facing
from sobory_pi.game.match import Match
from sobory_pi.table.animation import Animation
from sobory_pi.table.dispatcher import Dispatcher
from sobory_pi.table.lights import PULSING, Calibration, Glow, Light, Lighting, Lights, position
from sobory_pi.table.screens.dialogs import ApprovalScreen
from sobory_pi.table.screens.menu import shortcuts
from sobory_pi.table.screens.stack import ScreenStack
from sobory_pi.table.screens.turn import BotTurnScreen
from sobory_pi.table.settings import BRIGHTNESS
from sobory_pi.table.snapshot import SeatsView, TableSnapshot
from sobory_pi.table.state import TableState

BEAT_S = 0.5
DIMMED = 0.3
SLOW_COMMIT_S = 0.4


def compose(state: TableState, screens: ScreenStack, dispatcher: Dispatcher) -> TableSnapshot:
    current, timing, now, top = state.current, state.timing, state.now, screens.top
    lighting = _lighting(state, screens)
    slow_at = current.pending[0].proposed_at + SLOW_COMMIT_S if current.pending else None
    pulses = any(light.glow in PULSING for light in lighting.lights.values())
    changes_at = [
        dispatcher.due(),
        slow_at,
        timing.active_at + state.options.dim_after_s,
        timing.active_at + state.options.sleep_after_s,
        timing.active_at + (_beats(state) + 1) * BEAT_S if pulses else None,
        timing.playback.next_frame_at(now) if timing.playback else None,
    ]
    return TableSnapshot(
        revision=dispatcher.revision,
        settings=state.settings,
        tr=state.tr,
        status=state.status,
        stored=state.stored,
        edition=state.edition,
        uid=current.uid,
        play=current.play,
        seats=SeatsView(
            state.seats_for_people,
            state.seats_for_bots,
            state.seats_taken,
            state.seating.bots,
            dispatcher.seats_asked(),
        ),
        result=screens.root.result,
        root=screens.root.view(),
        overlay=top.view() if screens.overlays else None,
        shortcuts=tuple(option.view() for option in shortcuts(state, screens.root)),
        approvals=[each.approval for each in screens.overlays if isinstance(each, ApprovalScreen)],
        motion=timing.playback.motion(now) if timing.playback else None,
        locked=state.locked,
        busy=state.locked or isinstance(top, BotTurnScreen),
        slow_commit=slow_at is not None and now >= slow_at,
        has_sensors=state.figures is not None,
        asleep=state.asleep,
        active_at=timing.active_at,
        upside_down=_upside_down(state),
        lighting=lighting,
        due=min((time for time in changes_at if time and time > now), default=None),
    )


def _beats(state: TableState) -> int:
    """Counts the lights' pulses from the latest press, so that a cell just chosen starts bright."""
    return int((state.now - state.timing.active_at) / BEAT_S + 1e-9)


def _lighting(state: TableState, screens: ScreenStack) -> Lighting:
    idle = state.asleep or state.now >= state.timing.active_at + state.options.dim_after_s
    return Lighting(
        _lights(state, screens),
        _beats(state) % 2 == 0,
        BRIGHTNESS[state.settings.brightness] * (DIMMED if idle else 1),
        state.board,
        screens.top.calibration() or _stored_calibration(state),
    )


def _lights(state: TableState, screens: ScreenStack) -> Lights:
    if state.asleep:
        # With no display, nothing else would show that the table is alive.
        no_display = "OLED" in state.status.missing
        return {state.board.city[0]: Light(Glow.CALLING)} if no_display else {}
    if (playback := state.timing.playback) and (match := state.current.match):
        return _animation_lights(playback.animation, match)
    own = screens.top.lights()
    return (screens.root.lights() or {}) if own is None else own


def _animation_lights(animation: Animation, match: Match) -> Lights:
    if animation is not Animation.CHEER:
        # The position just before the card or die, so that nothing gives the result away.
        return position(match.steps[-1].before)
    winners, cells = match.game.winners, match.game.board.places
    return {cell: Light(Glow.FIGURE, winners[n % len(winners)]) for n, cell in enumerate(cells)}


def _stored_calibration(state: TableState) -> Calibration | None:
    stored, board = state.settings.calibration, state.board
    return stored if stored and stored.size == (board.width, board.height) else None


def _upside_down(state: TableState) -> bool:
    picture, match = state.settings.picture, state.current.match
    if picture != "follows" or match is None or match.finished:
        return picture == "turned"
    game = match.steps[-1].before if state.timing.playback else match.game
    return facing(game.board, game.player.colour) == 2
