"""Holds a decision back from the players until it is on disk."""

from typing import Any

from sobory_pi.saves.writer import SaveProblem, SaveWriter
from sobory_pi.table.screens.dialogs import notice
from sobory_pi.table.settings import write_settings
from sobory_pi.table.table import Table
from sobory_pi.text.catalogue import phrase

# A card that takes longer than this has hung. Play goes on, under the "not saving" mark.
PATIENCE_S = 5.0

_NOTICES = {
    SaveProblem.DAMAGED: (
        phrase("Damaged saves"),
        phrase("The file is set aside. What could be read is kept."),
    ),
    SaveProblem.NEWER: (
        phrase("Newer saves"),
        phrase("Update Sobory Pi to open them. Until then nothing is saved."),
    ),
}


class CommitGate:
    def __init__(self, keeper: SaveWriter, table: Table) -> None:
        self._keeper, self._table, self._sitting = keeper, table, table.sitting
        self._handed: tuple[Any, ...] = self._wanted()
        self._ticket = self._awaited = self._answered = 0
        self._told: set[SaveProblem] = set()
        self.due: float | None = None
        self._sitting.saving = keeper.restored.problem in (None, SaveProblem.DAMAGED)
        self._tell_of(keeper.restored.problem)

    @property
    def at_rest(self) -> bool:
        return self._answered >= self._ticket or not self._sitting.saving

    def tend(self, now: float) -> None:
        """Hands over whatever has changed."""
        sitting, wanted = self._sitting, self._wanted()
        if any(new is not old for new, old in zip(wanted, self._handed, strict=True)):
            self._handed = wanted
            self._ticket = self._keeper.save(sitting.record, write_settings(sitting.settings))
        if sitting.pending and self.due is None:
            self._awaited, self.due = self._ticket, now + PATIENCE_S
        if self.due is not None and (now >= self.due or not sitting.saving):
            sitting.saving = False
            self._show_result()

    def hear(self, ticket: int, saved: bool) -> None:
        self._answered = ticket
        if not saved or ticket == self._ticket:
            self._sitting.saving = saved
        if self.due is not None and ticket >= self._awaited:
            self._show_result()
        self._tell_of(self._keeper.problem)

    def _wanted(self) -> tuple[Any, ...]:
        sitting = self._sitting
        return (sitting.pending or sitting).play, sitting.settings, sitting.bots

    def _show_result(self) -> None:
        self.due = None
        self._table.saved()

    def _tell_of(self, trouble: SaveProblem | None) -> None:
        if trouble in _NOTICES and trouble not in self._told:
            self._told.add(trouble)
            notice(self._sitting, *map(self._sitting.tr.say, _NOTICES[trouble]))
