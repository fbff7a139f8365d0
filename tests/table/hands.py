"""A family whose figures have magnets."""

from tests.table.family import STANDARD, Family, record_of

SETTLE_S = 0.7
CELLS = frozenset(STANDARD.board.places)


class Hands(Family):
    def __init__(self, *history, set_out=True, new=False, options=None, **record):
        resumed = None if new else record_of(*history, **record)
        self.closed, self.plugged = set(), True
        super().__init__(
            resumed=resumed,
            seed=record.get("seed", 1),
            options={"settle_s": SETTLE_S, **(options or {})},
        )
        self.watch()
        if set_out and resumed:
            self.put(*(player.cell for player in self.game.players), then=1)

    @property
    def switches(self):
        """The table's own view of the switches, which tells a Pico when to report."""
        return self.table._state.figures.switches

    def catch_up(self):
        self.table.advance(self.now)
        if self.plugged:
            self.sense(CELLS, frozenset(self.closed))
        super().catch_up()

    def wait(self, seconds):
        """The Pico reports as a reading settles, and every half second."""
        end = self.now + seconds
        while self.now < end:
            settles = self.switches.settles_at(CELLS)
            super().wait(
                min(end, self.now + 0.5, settles + 1e-6 if settles > self.now else end) - self.now
            )

    def feel(self, then=0):
        self.catch_up()
        self.wait(then)

    def put(self, *cells, then=0):
        self.closed |= set(cells)
        self.feel(then)

    def lift(self, *cells, then=0):
        self.closed -= set(cells)
        self.feel(then)

    def carry(self, start, end, then=1.5):
        self.lift(start, then=0.2)
        self.put(end, then=then)

    def touch(self, cell, seconds):
        self.put(cell, then=seconds)
        self.lift(cell)
