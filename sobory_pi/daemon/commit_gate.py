"""Holds a decision back from the players until it is on disk."""

from sobory_pi.saves.errors import SaveProblem
from sobory_pi.saves.writer import SaveWriter
from sobory_pi.table.commands import DAEMON, CommitEnded, ReportStatus, ShowNotice
from sobory_pi.table.settings import write_settings
from sobory_pi.table.table import Table
from sobory_pi.text.catalogue import phrase

# A card that takes longer than this has hung. Play goes on, under the "not saving" mark.
TIMEOUT_S = 5.0

_NOTICES = {
    SaveProblem.DAMAGED: ShowNotice(
        phrase("Damaged saves"), phrase("The file is set aside. What could be read is kept.")
    ),
    SaveProblem.NEWER: ShowNotice(
        phrase("Newer saves"), phrase("Update Sobory Pi to open them. Until then nothing is saved.")
    ),
}


class CommitGate:
    """Hands the table's changes to the writer, and ends each commit when its own ticket is back."""

    def __init__(self, writer: SaveWriter, table: Table) -> None:
        self._writer, self._table = writer, table
        self._save_key = table.save_key
        self._ticket = self._awaited = self._answered = 0
        self._reported: set[SaveProblem] = set()
        self._saving = True
        self.due: float | None = None
        """When the commit that is awaited times out."""
        self._set_saving(writer.restored.problem in (None, SaveProblem.DAMAGED))
        self._report(writer.restored.problem)

    @property
    def idle(self) -> bool:
        return self._answered >= self._ticket or not self._saving

    def poll(self, now: float) -> None:
        """Hands over whatever has changed, and stops waiting for a card that is not saving."""
        while True:
            self._hand_over()
            if self._table.awaits_commit and self.due is None:
                self._awaited, self.due = self._ticket, now + TIMEOUT_S
            if self.due is None or (self._saving and now < self.due):
                return
            self._set_saving(False)
            self._end_commit()

    def on_saved(self, ticket: int, saved: bool) -> None:
        self._answered = ticket
        if not saved or ticket == self._ticket:
            self._set_saving(saved)
        if self.due is not None and ticket >= self._awaited:
            self._end_commit()
        self._report(self._writer.problem)

    def _hand_over(self) -> None:
        key = self._table.save_key
        if any(new is not old for new, old in zip(key, self._save_key, strict=True)):
            self._save_key = key
            record, settings = self._table.to_save()
            self._ticket = self._writer.save(record, write_settings(settings))

    def _end_commit(self) -> None:
        self.due = None
        self._table.dispatch(DAEMON, CommitEnded())

    def _set_saving(self, saving: bool) -> None:
        if saving != self._saving:
            self._saving = saving
            self._table.dispatch(DAEMON, ReportStatus({"saving": saving}))

    def _report(self, problem: SaveProblem | None) -> None:
        if problem in _NOTICES and problem not in self._reported:
            self._reported.add(problem)
            self._table.dispatch(DAEMON, _NOTICES[problem])
