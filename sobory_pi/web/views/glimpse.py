"""What the page needs of the table, taken on the loop so that it can be worded off it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sobory_pi.bots.hints import Hint
from sobory_pi.game.board import Board
from sobory_pi.game.things import Colour
from sobory_pi.table import remote, wishes
from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.base import Option
from sobory_pi.table.screens.bot_turn import BotTurn
from sobory_pi.table.screens.correct import CellPicker
from sobory_pi.table.screens.dialogs import Pages
from sobory_pi.table.screens.lobby import Lobby
from sobory_pi.table.screens.menu import hint_items
from sobory_pi.table.screens.preferences import HOUSE_RULES, SETTINGS
from sobory_pi.table.screens.turn import Turn
from sobory_pi.table.screens.ways import edition_label
from sobory_pi.table.sensing.figures import SensorReading
from sobory_pi.table.settings import Settings
from sobory_pi.table.sitting import Play
from sobory_pi.table.table import Table
from sobory_pi.table.wording.news import News
from sobory_pi.text.translator import Translator


@dataclass(frozen=True)
class Overlay:
    name: str
    panel: Panel
    options: Sequence[Option]
    chosen: Option
    is_pages: bool
    picks_a_cell: bool


@dataclass(frozen=True)
class Asking:
    """How an open question of the game stands."""

    by_bot: bool
    pointed_at: str
    """Empty until a bot has made up its mind."""
    can_hint: bool
    thinking: bool
    hint: Hint | None
    guidance: Sequence[str]
    reading: SensorReading | None


@dataclass(frozen=True)
class Glimpse:
    """Nothing in it changes afterwards: the table plays each decision on a copy."""

    tr: Translator
    settings: Settings
    question: int
    busy: bool
    held: bool
    saving: bool
    base: str
    options: Sequence[Option]
    cursor: str
    overlay: Overlay | None
    board: Board
    uid: str
    play: Play | None
    news: News | None
    seats: Sequence[Colour]
    taken: Sequence[Colour]
    asked: Sequence[Colour]
    asking: Asking | None
    bots: Mapping[Colour, str]
    bot_seats: Sequence[Colour]
    edition: str
    editions: Mapping[str, str]
    """What each is called, by its name. The standard one has no name."""
    errands: Sequence[Option]
    preferences: Mapping[str, object]


def glimpse(table: Table) -> Glimpse:
    sitting, base, top = table.sitting, table.base, table.screen
    overlay = None
    if top is not base:
        kinds = isinstance(top, Pages), isinstance(top, CellPicker)
        overlay = Overlay(top.name, top.panel(), top.options(), top.chosen, *kinds)
    names = "", *sitting.editions, *sitting.unfit
    return Glimpse(
        tr=sitting.tr,
        settings=sitting.settings,
        question=sitting.question,
        busy=table.busy,
        held=table.held,
        saving=sitting.saving,
        base=base.name,
        options=base.options(),
        cursor=base.chosen.id,
        overlay=overlay,
        board=sitting.board,
        uid=sitting.uid,
        play=sitting.play,
        news=None if isinstance(base, Lobby) else base.news,
        seats=wishes.seats(table),
        taken=tuple(base.taken) if isinstance(base, Lobby) else (),
        asked=remote.seats_asked(table),
        asking=_asking(base) if isinstance(base, Turn) else None,
        bots=sitting.bots,
        bot_seats=wishes.bot_seats(table),
        edition=sitting.edition.name,
        editions={name: edition_label(sitting, name) for name in names},
        errands=wishes.errands(table),
        preferences={each.key: each.value(sitting) for each in (*SETTINGS, *HOUSE_RULES)},
    )


def _asking(turn: Turn) -> Asking:
    figures = turn.sitting.figures
    return Asking(
        by_bot=isinstance(turn, BotTurn),
        pointed_at=turn.cursor,
        can_hint=bool(hint_items(turn.sitting)),
        thinking=turn.job is not None,
        hint=turn.hint,
        guidance=turn.guidance,
        reading=figures.reading if figures else None,
    )
