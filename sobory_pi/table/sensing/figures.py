"""Compares the board with the game. The switches can't tell one figure from another, so a move
is read only when everything else stands where it should.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sobory_pi.game.board import Cell, Place
from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour
from sobory_pi.table.sensing.switches import Switches

# One magnet can close two neighbouring switches while it slides, but not for this long.
STUCK_S = 3.0
# A figure that the game has moved on gets longer to leave its old cell.
LEAVING_S = 20.0


@dataclass(frozen=True)
class SensorReading:
    target: Cell | None = None
    """Where the figure on turn has been put, if that is a legal move."""
    settled: bool = False
    astray: Mapping[Colour, Cell] = field(default_factory=dict)
    """Figures that must be put where they belong."""
    wrong: frozenset[Cell] = frozenset()
    """Cells that should be empty."""
    faulty: frozenset[Cell] = frozenset()
    """Switches that chatter or are stuck. They are left out of the reckoning."""


class FigureTracker:
    def __init__(self, settle_s: float) -> None:
        self.switches = Switches(settle_s)
        self.reading = SensorReading()
        self.touched_at = float("-inf")
        """When a sound switch last changed."""
        self._game: Game | None = None
        self._homes: dict[Colour, Cell] = {}
        self._placed: set[Colour] = set()
        """Those seen at rest where they belong. Only such a figure can make a move."""
        self._opening = False
        self._stuck: set[Cell] = set()
        self._left_at: dict[Cell, float] = {}

    def follow(self, game: Game | None, opening: bool = False) -> None:
        """The game has changed. `opening` is for a new one, with figures only just set out."""
        before, self._game, self._opening = self._game, game, opening
        homes = {player.colour: player.cell for player in game.playing} if game else {}
        self._placed = {seat for seat in self._placed if homes.get(seat) == self._homes[seat]}
        # A windfall leaves the game's figure where it was, and the real one a step ahead.
        self._placed -= {before.player.colour} if before else set()
        left = {*self._homes.values(), *filter(None, [self.reading.target])} - {*homes.values()}
        self._left_at |= dict.fromkeys(left, self.switches.heard_at)
        self._homes, self.reading = homes, SensorReading()

    def look(self, targets: Collection[Cell], ignored: Collection[Cell]) -> None:
        """`targets` are the legal steps, if a person is being asked for one."""
        game, switches, now = self._game, self.switches, self.switches.heard_at
        if game is None or not switches.cells:
            self.reading = SensorReading()
            return
        # A figure of a colour that isn't playing may well be left on its arch.
        arches = {player.arch for player in game.playing}
        heeded = {
            c
            for c in switches.cells
            if c in arches or game.board.places.get(c, Place.ARCH) is not Place.ARCH
        }
        heeded -= set(ignored)
        chattering = switches.chattering(now) & heeded
        self._stuck &= (switches.closed & heeded) - set(self._homes.values())
        sound = heeded - chattering - self._stuck

        self.touched_at = switches.changed_at(sound)
        settled = now >= switches.settles_at(sound)
        missing = {s: c for s, c in self._homes.items() if c in sound - switches.closed}
        extra = (sound & switches.closed) - set(self._homes.values())
        if settled and not missing:
            self._stuck |= {cell for cell in extra if self._overstayed(cell, now)}
            extra -= self._stuck
        mover = game.player.colour if targets else None
        self._keep_track(now, settled, sound, missing, extra, mover)
        faulty = chattering | self._stuck
        # A step whose old cell never opened looks just like a stuck switch beside the figure.
        home, beside = game.player.cell, self._stuck.intersection(targets)
        if beside and home in sound and switches.changed_at([home]) < switches.changed_at(beside):
            faulty.add(home)
        self.reading = self._judge(
            settled, sound, missing, extra, mover, targets, frozenset(faulty)
        )

    def _overstayed(self, cell: Cell, now: float) -> bool:
        leaving = now < self._left_at.get(cell, float("-inf")) + LEAVING_S
        return not leaving and now >= self.switches.changed_at([cell]) + STUCK_S

    def _keep_track(
        self,
        now: float,
        settled: bool,
        sound: set[Cell],
        missing: dict[Colour, Cell],
        extra: set[Cell],
        mover: Colour | None,
    ) -> None:
        for seat, home in self._homes.items():
            if home not in sound:
                at_rest = settled and not extra
            else:
                at_rest = (
                    seat not in missing and not extra and now >= self.switches.settles_at([home])
                )
            if at_rest or (self._opening and not missing and not extra):
                self._placed.add(seat)
        if not settled:
            return
        if len(missing) - len(extra) > 1:  # Swept off.
            self._opening = self._opening and not self._placed
            self._placed -= missing.keys()
        elif extra:  # Moved out of turn.
            self._placed -= missing.keys() - {mover}

    def _judge(
        self,
        settled: bool,
        sound: set[Cell],
        missing: dict[Colour, Cell],
        extra: set[Cell],
        mover: Colour | None,
        targets: Collection[Cell],
        faulty: frozenset[Cell],
    ) -> SensorReading:
        if mover in self._placed:
            lifted = mover in missing or self._homes[mover] not in sound
            stepped = [cell for cell in extra if cell in targets] if lifted else []
            if len(stepped) == 1 or not extra:
                # Whatever else is amiss, the mover is not at fault.
                missing = {seat: cell for seat, cell in missing.items() if seat is not mover}
                extra = extra - set(stepped)
            if len(stepped) == 1 and not missing and not extra:
                return SensorReading(stepped[0], settled, faulty=faulty)
        if not settled:
            # What was wrong stays on show until it has been right for a moment.
            return SensorReading(None, False, self.reading.astray, self.reading.wrong, faulty)
        return SensorReading(None, True, missing, frozenset(extra), faulty)
