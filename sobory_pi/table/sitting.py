"""What all screens share: the game on the table, the settings, and the screens that are open."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from sobory_pi.bots import LEVELS
from sobory_pi.game.board import Board
from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.game.match import Match
from sobory_pi.game.record import Edition, PlayMode, Record, Setup
from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour
from sobory_pi.table.scene import Sound
from sobory_pi.table.sensing.figures import FigureTracker
from sobory_pi.table.settings import LONGEST_NAME, Settings
from sobory_pi.text.icons import printable
from sobory_pi.text.translator import Translator

if TYPE_CHECKING:
    from sobory_pi.table.screens.base import Screen

Play = Match | DiceAndDeck

TAPPING_S = 0.7
MOST_SHELVED = 5


@dataclass(frozen=True)
class TableOptions:
    """How this table is built and was started."""

    edition: Edition
    buttons: tuple[str, ...]
    dim_after_s: float = 120
    sleep_after_s: float = 600
    fast: bool = False
    """No animations, pauses or guard against double presses."""
    seed: int | None = None
    """Of the first game. Each later one takes the next number."""
    most_leds: int = 0
    """How many the strip's driver can send. 0 on a table with no lights."""
    settle_s: float | None = None
    """How long a figure must stand still. None on a table with no sensors."""
    thinking_ms: float = 1000

    @property
    def one_set(self) -> bool:
        return "table.ok" in self.buttons

    def has_buttons_for(self, seat: Colour) -> bool:
        return self.one_set or f"{seat}.ok" in self.buttons


@dataclass(frozen=True)
class Change:
    """The game as it will be once that is saved."""

    uid: str
    play: Play | None
    animated: bool = False
    undone_from: Game | None = None
    opening: bool = False


@dataclass
class Sitting:
    fittings: TableOptions
    settings: Settings
    now: float
    uid: str = ""
    play: Play | None = None
    pending: Change | None = None
    shelved: tuple[Record, ...] = ()
    """Unfinished games that the lobby offers to go back to, the latest first."""
    bots: dict[Colour, str] = field(default_factory=dict)
    """The level in each seat that has a bot. It is replaced, never changed in place."""
    editions: dict[str, Edition] = field(default_factory=dict)
    """The family's own, by name."""
    unfit: tuple[str, ...] = ()
    """The names of those that this table's lights can't show."""
    figures: FigureTracker | None = None
    base: "Screen" = field(init=False)
    """The lobby or the game, which lies under all the overlays."""
    overlays: "list[Screen]" = field(default_factory=list)
    question: int = field(default_factory=lambda: secrets.randbits(40))
    """Moves on whenever an answer would mean something else. No two runs share a number."""
    active_at: float = 0.0
    saving: bool = True
    missing: Sequence[str] = ()
    """The parts that do not answer: any of "buttons", "OLED", "LED strip" and "Pico"."""
    proposed_at: float = float("-inf")
    deaf_until: float = float("-inf")
    chooser: Colour | None = None
    """Who took the latest option, where the table can tell."""
    sounds: list[Sound] = field(default_factory=list)
    wants_power_off: bool = False
    address: str | None = None
    """Where phones find the table, while they can."""
    _started: int = 0
    _hurried_until: float = float("-inf")

    def __post_init__(self) -> None:
        self.active_at = self.now
        if self.fittings.settle_s is not None:
            self.figures = FigureTracker(self.fittings.settle_s)
        self.adjust()

    @property
    def screen(self) -> "Screen":
        return self.overlays[-1] if self.overlays else self.base

    @property
    def asleep(self) -> bool:
        return self.now >= self.active_at + self.fittings.sleep_after_s

    @property
    def match(self) -> Match | None:
        return self.play if isinstance(self.play, Match) else None

    @property
    def edition(self) -> Edition:
        """For the next game. One under way keeps its own."""
        return self.editions.get(self.settings.edition, self.fittings.edition)

    @property
    def board(self) -> Board:
        return (self.play.setup.edition if self.play else self.edition).board

    @property
    def record(self) -> Record | None:
        """What should be on disk: a pending change, rather than what is on show."""
        uid, play = (self.pending.uid, self.pending.play) if self.pending else (self.uid, self.play)
        if play is None:
            return None
        names = {
            seat: name for seat, name in self.settings.names.items() if seat in play.setup.order
        }
        bots = {seat: level for seat, level in self.bots.items() if seat in play.setup.order}
        return Record(uid, play.setup, tuple(play.history), names, play.finished, bots)

    @property
    def too_soon(self) -> bool:
        """A press now was meant for something that is no longer on the display."""
        return not self.fittings.fast and self.now < max(self.deaf_until, self._hurried_until)

    def hurry(self) -> None:
        """Somebody is tapping a bot along. Their taps answer nothing until they pause."""
        self._hurried_until = self.now + TAPPING_S

    def keep_hurrying(self) -> None:
        if self.now < self._hurried_until:
            self.hurry()

    def adjust(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.tr = Translator(self.settings.language, self.settings.names)

    def propose(
        self, play: Play | None, animated: bool = False, undone_from: Game | None = None
    ) -> None:
        """Nobody sees `play` until it is saved, and nothing else can be played until then."""
        self._propose(Change(self.uid, play, animated, undone_from))

    def intervene(self, match: Match, action: str) -> None:
        changed = match.copy()
        changed.intervene(action)
        self.propose(changed, animated=True)

    def start(self, way: PlayMode, order: tuple[Colour, ...] = ()) -> None:
        first = self.fittings.seed
        seed = secrets.randbits(48) if first is None else first + self._started
        self._started += 1
        setup = Setup(way, self.edition, self.settings.rules, order, seed)
        self.resume(Record(secrets.token_hex(8), setup, bots=self.bots), opening=True)

    def resume(self, record: Record, opening: bool = False) -> None:
        # An imported game may bring longer names, or bots that this release does not have.
        names = {seat: printable(name)[:LONGEST_NAME] for seat, name in record.names.items()}
        self.adjust(names={**self.settings.names, **names})
        self.bots = {seat: level for seat, level in record.bots.items() if level in LEVELS}
        kind = DiceAndDeck if record.setup.mode is PlayMode.DICE_AND_DECK else Match
        self._propose(Change(record.uid, kind(record.setup, record.history), opening=opening))

    def shelve(self, records: Iterable[Record]) -> None:
        """Of several copies of one game, the first counts."""
        games: dict[str, Record] = {}
        for record in records:
            games.setdefault(record.uid, record)
        begun = [record for record in games.values() if record.history and not record.finished]
        self.shelved = tuple(begun[:MOST_SHELVED])

    def clear_table(self) -> None:
        self.shelve([*filter(None, [self.record]), *self.shelved])
        self.propose(None)

    def open(self, screen: "Screen") -> None:
        self.overlays.append(screen)
        self.question += 1

    def close(self) -> None:
        self.overlays.pop()
        self.question += 1

    def close_all(self) -> None:
        while self.overlays:
            self.close()

    def sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self.sounds.append(sound)

    def _propose(self, change: Change) -> None:
        if self.pending is None:
            self.pending, self.proposed_at = change, self.now
            self.close_all()
            self.question += 1
