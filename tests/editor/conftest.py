import pytest

from sobory_pi import balance
from sobory_pi.balance.workers import play_games
from sobory_pi.editor import trial
from tests.web.conftest import (
    axe,
    browsers,
    chromium,
    no_traceback_is_logged,
    node_modules,
    pi,
    sim,
)

__all__ = ["axe", "browsers", "chromium", "no_traceback_is_logged", "node_modules", "pi", "sim"]


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    """Still in child processes, but not at the lowest priority, where other tests starve them."""

    def at_usual_priority(plan, jobs, in_background):
        return play_games(plan, 2 if in_background else jobs, in_background=False)

    monkeypatch.setattr(trial, "GAMES", 12)
    monkeypatch.setattr(balance, "play_games", at_usual_priority)
