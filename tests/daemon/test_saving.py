import sqlite3
import threading
from contextlib import closing

import pytest

from sobory_pi.daemon import commit_gate
from sobory_pi.errors import SaveError
from sobory_pi.saves.connection import Connection
from tests.daemon.box import eventually, switched_on
from tools.presses import presses_for


@pytest.fixture
def card(monkeypatch):
    """An SD card that can be made to hang, or to refuse."""

    class Card:
        awake, full = threading.Event(), False

    def write(vault, *arguments, **options):
        Card.awake.wait()
        if Card.full:
            raise OSError(28, "No space left on device")
        return real_write(vault, *arguments, **options)

    real_write = Connection.write
    Card.awake.set()
    monkeypatch.setattr(Connection, "write", write)
    monkeypatch.setattr("sobory_pi.saves.writer.RETRY_S", 0.05)
    yield Card
    Card.awake.set()


def test_the_table_comes_back_on_the_same_question_with_the_same_luck_to_come(tmp_path):
    with switched_on(tmp_path / "steady") as box:
        box.start()
        box.play(20)
        box.play(20, seed=1)
        uninterrupted = box.history
    with switched_on(tmp_path / "cut") as box:
        box.start()
        box.play(20)
        before = box.game, box.ring, box.electronics.oled_image().tobytes(), box.lit.keys()
    with switched_on(tmp_path / "cut", seed=99) as box:
        assert (
            box.game,
            box.ring,
            box.electronics.oled_image().tobytes(),
            box.lit.keys(),
        ) == before
        box.play(20, seed=1)
        assert box.history == uninterrupted


def test_dice_and_deck_and_the_settings_come_back_too(tmp_path):
    with switched_on(tmp_path) as box:
        box.choose("language", "dice and deck")
        box.press("red.next", "red.ok", "red.next")
        before = box.history, box.text
    with switched_on(tmp_path) as box:
        assert (box.history, box.text) == before
        assert "кубик" in box.text


def test_a_new_game_keeps_the_old_one_which_the_lobby_offers_after_a_restart(tmp_path):
    with switched_on(tmp_path) as box:
        box.start()
        box.play(3)
        old = box.history
        box.press("menu")
        box.choose("new game", "yes")
    with switched_on(tmp_path) as box:
        assert "continue" in box.ring[0]
        box.start()
        assert [game.actions for game in box.daemon.saves.games(9)] == [0, len(old)]


def test_a_slow_card_holds_the_result_back_but_not_the_buttons(tmp_path, card, monkeypatch):
    monkeypatch.setattr(commit_gate, "PATIENCE_S", 600)
    with switched_on(tmp_path) as box:
        box.start()
        lit = box.lit.keys()
        card.awake.clear()
        box.push("red.ok")
        box.push("menu")
        eventually(lambda: box.screen == "menu" and box.shows_its_panel())
        assert (box.history, box.lit.keys()) == ([], lit)
        card.awake.set()
        eventually(lambda: box.history)


def test_on_a_card_that_hangs_play_goes_on_under_the_mark_and_catches_up(
    tmp_path, card, monkeypatch
):
    with switched_on(tmp_path) as box:
        box.start()
        monkeypatch.setattr(commit_gate, "PATIENCE_S", 0.05)
        card.awake.clear()
        box.play(4)
        assert "not saving" in box.text
        played = box.history
        card.awake.set()
        eventually(lambda: "not saving" not in box.text)
    with switched_on(tmp_path) as box:
        assert box.history == played


def test_on_a_full_card_play_goes_on_under_the_mark_and_catches_up(tmp_path, card):
    with switched_on(tmp_path) as box:
        box.start()
        card.full = True
        box.play(4)
        assert "not saving" in box.text
        assert box.shows_its_panel()
        played, card.full = box.history, False
        eventually(lambda: "not saving" not in box.text)
        assert list(box.daemon.saves.load(box.ask(lambda t: t.sitting.uid)).history) == played


def test_turning_the_ring_and_looking_at_menus_write_nothing(tmp_path, monkeypatch):
    with switched_on(tmp_path) as box:
        box.start()
        kept = []
        monkeypatch.setattr(box.daemon.saves, "save", lambda *what: kept.append(what))
        box.press("red.next", "green.ok", "menu")
        box.choose("standings")
        assert kept == []


def test_a_damaged_database_is_set_aside_and_the_display_says_so(tmp_path):
    (tmp_path / "games.sqlite3").write_bytes(b"not a database" * 500)
    with switched_on(tmp_path) as box:
        assert "Damaged saves The file is set aside" in box.text
        box.press("red.ok")
        box.start()
        assert (box.screen, "not saving" in box.text) == ("game", False)
    assert [path.read_bytes()[:14] for path in tmp_path.glob("damaged-*.sqlite3")] == [
        b"not a database"
    ]


def test_saves_from_a_newer_release_are_left_untouched_and_the_display_says_so(tmp_path):
    with switched_on(tmp_path) as box:
        box.start()
    file = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    with switched_on(tmp_path) as box:
        assert "Newer saves" in box.text
        box.press("red.ok")
        box.start()
        assert "not saving" in box.text
    assert file.read_bytes() == before


def test_a_second_daemon_on_the_same_data_is_refused(tmp_path):
    with (
        switched_on(tmp_path),
        pytest.raises(SaveError, match=str(tmp_path)),
        switched_on(tmp_path),
    ):
        pass


def test_a_move_is_not_shown_because_an_earlier_save_has_finished(tmp_path, monkeypatch):
    begun, allowed, real_write = threading.Semaphore(0), threading.Semaphore(0), Connection.write

    def write(vault, *arguments, **options):
        begun.release()
        assert allowed.acquire(timeout=60)
        return real_write(vault, *arguments, **options)

    monkeypatch.setattr(commit_gate, "PATIENCE_S", 600)
    with switched_on(tmp_path) as box:
        box.start()
        box.press("menu")
        box.press(*(f"red.{key}" for key in presses_for(*box.ring, "sound")[:-1]))
        monkeypatch.setattr(Connection, "write", write)
        box.push("red.ok")
        assert begun.acquire(timeout=60)  # The setting is being written.
        box.push("menu")
        box.push("red.ok")
        eventually(lambda: box.ask(lambda table: table.busy))
        allowed.release()
        assert begun.acquire(timeout=60)  # The setting is saved, and the move is being written.
        assert box.history == []
        allowed.release(9)
        eventually(lambda: box.history)
