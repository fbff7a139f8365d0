"""What the real daemon shows by itself, with no press."""

import pytest

from sobory_pi.announcements.slides import AnimationSlide, ResultSlide, StorySlide, TurnSlide
from sobory_pi.render.panels import frames_of
from sobory_pi.table.settings import PACES
from tests.daemon.harness import switched_on
from tests.waiting import eventually


@pytest.fixture
def quick_reading(monkeypatch):
    monkeypatch.setitem(PACES, "steady", 0.05)


def is_busy(sim):
    return sim.read(lambda table: table.busy)


def record_slides(sim):
    """Returns a growing list of each slide's kind, and whether the table was busy with it."""
    seen = []

    def note():
        table = sim.daemon.snapshot
        if table.slide and (entry := (type(table.slide.slide), table.busy)) not in seen:
            seen.append(entry)

    sim.read(lambda _: sim.daemon.watch(note))
    return seen


def leave_a_game(data):
    with switched_on(data) as sim:
        sim.start()
        return sim.game


def test_slides_are_busy_and_end_by_themselves(tmp_path, quick_reading):
    leave_a_game(tmp_path)
    with switched_on(tmp_path, fast=False) as sim:
        eventually(lambda: not is_busy(sim))
        seen = record_slides(sim)
        sim.press("red.ok")
        eventually(lambda: sim.history and not is_busy(sim))
        assert {kind for kind, _ in seen} >= {AnimationSlide, ResultSlide, StorySlide, TurnSlide}
        assert all(busy for _, busy in seen)
        assert (sim.game.player.colour, "Green" in sim.text) == ("green", True)
        eventually(sim.shows_its_panel)


def test_a_fast_table_skips_the_slides(tmp_path):
    with switched_on(tmp_path) as sim:
        seen = record_slides(sim)
        sim.start()
        sim.press("red.ok")
        assert (seen, is_busy(sim), sim.history[0]) == ([], False, "move d1")


def test_after_a_restart_the_table_welcomes_the_players_back_with_a_map(tmp_path):
    game = leave_a_game(tmp_path)
    with switched_on(tmp_path, fast=False) as sim:
        assert ("Welcome back!" in sim.text, is_busy(sim)) == (True, True)
        picture = sim.read(lambda table: frames_of(table).frames[0].picture)
        assert picture.figures == tuple((player.colour, player.cell) for player in game.players)
        assert sim.shows_its_panel()
        assert sim.game == game
