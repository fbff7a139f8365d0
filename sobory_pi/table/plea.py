"""A phone's question, put on the table for a real button to answer."""

from collections.abc import Callable

from sobory_pi.game.things import Colour
from sobory_pi.table.scene import Panel
from sobory_pi.table.screens.dialogs import Question
from sobory_pi.table.sitting import Sitting


class Plea:
    def __init__(
        self, sitting: Sitting, label: str, seat: Colour | None, then: Callable[[], object]
    ) -> None:
        self.granted = False
        self._sitting, self._then = sitting, then
        tr = sitting.tr
        asker = [tr.player(seat)] if seat else []
        asked = Panel(tr.say("A phone asks"), "", "phone", (*asker, label))
        self._question = Question(sitting, asked, tr.say("Yes, allow it"), self._grant)
        sitting.open(self._question)

    @property
    def is_open(self) -> bool:
        return self._question in self._sitting.overlays

    def withdraw(self) -> None:
        if self.is_open:
            self._sitting.close()

    def _grant(self) -> None:
        self.granted = True
        self._then()
