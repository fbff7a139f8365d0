"""The figures that stand on the simulated board, and the switches that they close."""

from collections.abc import Mapping

from sobory_pi.errors import RequestError, quoted, suggest
from sobory_pi.game.board import Cell
from sobory_pi.game.things import Colour
from sobory_pi.web.protocols import Daemon, Electronics


class Figures:
    """A switch can't tell one figure from another, so only this knows which stands where."""

    def __init__(self, daemon: Daemon, electronics: Electronics) -> None:
        self._daemon, self._electronics = daemon, electronics
        self._wiring = daemon.wiring
        self._standing: dict[Colour, Cell] = {}

    def put(self, places: Mapping[Colour, Cell | None]) -> None:
        """None takes a figure off the board."""
        self._follow_the_board()
        for cell in filter(None, places.values()):
            self._require_cell(cell)
        left = {self._standing[seat] for seat in places if seat in self._standing}
        self._standing = {seat: cell for seat, cell in {**self._standing, **places}.items() if cell}
        for cell in left.difference(self._standing.values()):
            self._switch(cell, False)
        for cell in filter(None, places.values()):
            self._switch(cell, True)

    def sense(self, cell: Cell, present: bool) -> None:
        """Work one cell's sensor, as any magnet would."""
        self._follow_the_board()
        self._require_cell(cell)
        if cell not in self._wiring.switches:
            raise RequestError(f'{cell} has no sensor. See "pico.map" and "pico.ignore".')
        if not present:
            self._standing = {seat: at for seat, at in self._standing.items() if at != cell}
        self._switch(cell, present)

    def section(self) -> dict[str, object] | None:
        self._follow_the_board()
        switches = self._wiring.switches
        if not switches:
            return None
        closed = self._electronics.closed_switches
        felt = {cell for number, cell in enumerate(switches) if cell and number in closed}
        return {"standing": self._standing, "strays": sorted(felt - set(self._standing.values()))}

    def _follow_the_board(self) -> None:
        """Nobody lays another board without taking the figures off."""
        if (wiring := self._daemon.wiring) != self._wiring:
            self._wiring, self._standing = wiring, {}
            for number in self._electronics.closed_switches:
                self._electronics.set_switch(number, False)

    def _require_cell(self, cell: Cell) -> None:
        if not self._wiring.switches:
            raise RequestError("This table has no sensors. Start the simulator with --sensors.")
        if cell not in (places := self._wiring.board.places):
            raise RequestError(f"{quoted(cell)} is no cell of this board. {suggest(cell, places)}")

    def _switch(self, cell: Cell, closed: bool) -> None:
        """A figure closes only one of an arch's two switches."""
        numbers = [number for number, each in enumerate(self._wiring.switches) if each == cell]
        for number in numbers[:1] if closed else numbers:
            self._electronics.set_switch(number, closed)
