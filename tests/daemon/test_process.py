"""The daemon as a process of its own."""

import signal
import subprocess
from contextlib import contextmanager

import pytest

from tests.daemon.harness import switched_on
from tools.kills import kill_and_resume
from tools.simulator import HOLD_MS, SOBORY, SimulatorProcess
from tools.table_driver import HOLD_S, menu_path


@contextmanager
def simulator(folder, *options):
    table = SimulatorProcess(folder / "data", "--fast", "--lang", "en", "--seed", "1", *options)
    try:
        yield table
    finally:
        table.kill()


def start_and_move(table):
    *_, state = map(table.press, ["red.ok", "green.ok", "red.ok", "red.ok"])
    return state


def test_no_shown_move_is_lost_to_kill_9(tmp_path):
    tally = kill_and_resume(8, seed=3, data=tmp_path / "data")
    assert (tally.kills, tally.actions > 0) == (8, True)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly(tmp_path, number):
    table = SimulatorProcess(tmp_path / "data")
    table.process.send_signal(number)
    assert table.process.wait(60) == 0


@pytest.mark.parametrize("command", ["run", "selftest"])
def test_off_a_pi_the_real_daemon_names_the_simulator(tmp_path, command):
    (tmp_path / "lgpio.py").write_text("raise ImportError")
    (tmp_path / "table.toml").write_text('data = "data"')
    arguments = [*SOBORY, command, "--config", "table.toml"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert '"sobory sim"' in done.stderr


def test_even_on_a_fast_table_only_a_hold_changes_a_setting(tmp_path):
    with simulator(tmp_path) as table:
        table.press("menu")
        table.choose(*menu_path("language"))
        for ms in 0, 1000 * HOLD_S / 4:
            state = table.choose("uk", ms=ms)
            assert (state["screen"], state["text"][0]) == ("setting", "Language")
        assert "Мова" in " ".join(table.choose("uk", ms=HOLD_MS)["text"])


def test_way_dice_and_deck_is_on_the_table_at_once(tmp_path):
    with simulator(tmp_path, "--way", "dice-and-deck") as table:
        assert (table.get()["screen"], table.get()["busy"]) == ("dice-and-deck", False)
        table.press("red.ok")
        history = table.press("red.next")["history"]
    assert [action.split()[0] for action in history] == ["die", "card"]
    with simulator(tmp_path, "--way", "dice-and-deck") as table:
        assert table.get()["history"] == history


def test_way_dice_and_deck_resumes_a_game_first_and_is_then_what_the_lobby_starts(tmp_path):
    with simulator(tmp_path) as table:
        history = start_and_move(table)["history"]
    with simulator(tmp_path, "--way", "dice-and-deck") as table:
        assert (table.get()["screen"], table.get()["history"]) == ("game", history)
        table.press("menu")
        table.choose(*menu_path("new game"))
        assert table.choose("yes", ms=HOLD_MS)["screen"] == "lobby"
        assert table.press("red.ok")["screen"] == "dice-and-deck"


def test_way_full_draws_the_cards_whatever_was_chosen_last(tmp_path):
    with switched_on(tmp_path / "data") as sim:
        sim.choose("prepare", "way", "their-cards")
    with simulator(tmp_path, "--way", "full") as table:
        assert table.get()["screen"] == "lobby"
        history = start_and_move(table)["history"]
    assert [action.split()[0] for action in history] == ["move", "card"]
