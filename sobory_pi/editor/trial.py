"""Runs a balance trial, in which bots play an edition in a child process of low priority."""

import logging
import secrets
import threading
from typing import TYPE_CHECKING

from sobory_pi.errors import SoboryError
from sobory_pi.game.record import Edition, HouseRules

if TYPE_CHECKING:
    from sobory_pi.balance import BalanceReport

log = logging.getLogger(__name__)

GAMES = 300
"""The games in a trial, enough to know a share to within 6 points."""


class _CancelledError(Exception):
    pass


class Trial:
    """One balance trial. It starts at once, on a thread that only waits for the child."""

    def __init__(self, edition: Edition, players: int, rules: HouseRules) -> None:
        from sobory_pi.balance import Plan

        self.id = secrets.token_hex(8)
        # With one seed, a change in the report comes from a change in the edition.
        self._plan = Plan(edition, ("normal",) * players, GAMES, seed=1, rules=rules)
        self.deck, self.games, self.played = edition.deck, GAMES, 0
        self.state = "running"
        """Then `done`, `cancelled` or `failed`."""
        self.report: BalanceReport | None = None
        self._cancelled = False
        threading.Thread(target=self._run, name="trial", daemon=True).start()

    def cancel(self) -> None:
        """Stops the trial when the current game ends."""
        self._cancelled = True

    def _run(self) -> None:
        from sobory_pi.balance import simulate

        ending = "failed"
        try:
            self.report = simulate(self._plan, 1, self._count, in_background=True)
            ending = "done"
        except _CancelledError:
            ending = "cancelled"
        except SoboryError as error:
            log.error("An edition could not be tried. %s", error)
        finally:
            self.state = ending

    def _count(self, played: int) -> None:
        if self._cancelled:
            raise _CancelledError
        self.played = played
