import gc
import os
import random
import threading
import time
import weakref
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from sobory_pi.errors import SaveError
from sobory_pi.game.match import Match
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.saves import database, files, writer
from sobory_pi.saves.writer import RestoredState, SaveWriter
from tests.saves import children
from tests.saves.games import SETTINGS, after, dice_game, full_game, nth_move
from tests.saves.helpers import (
    LOG,
    WaitingWriter,
    fill,
    fingerprint,
    in_child,
    reopened,
    run_sql,
    stored,
)

# In WAL mode, anything below FULL (2) may lose the last commits in a power cut.
DURABILITY = {"synchronous": 2, "fullfsync": 1, "journal_mode": "wal"}


@pytest.fixture
def slow_card(monkeypatch):
    """Each commit with a delay says that it has begun, and hangs until it is let go."""
    begun, let_go = threading.Event(), threading.Event()

    class Clock:
        monotonic = time.monotonic

        def sleep(_):  # noqa: N805
            begun.set()
            assert let_go.wait(60)

    monkeypatch.setattr(writer, "time", Clock)
    yield begun, let_go
    let_go.set()


def test_a_new_table_starts_in_the_lobby(tmp_path):
    assert reopened(tmp_path / "deep" / "ігри #1?%20") == RestoredState(None, False, {}, None)


@pytest.mark.parametrize("record", [after(57), full_game(2, edition_is_small=True), dice_game()])
def test_the_game_comes_back_as_it_was(data, record):
    fill(data, record)
    assert reopened(data) == RestoredState(record, True, SETTINGS, None)


def test_the_lobby_remembers_the_last_game(data):
    fill(data, after(9), None)
    fill(data, None)
    assert reopened(data) == RestoredState(after(9), False, SETTINGS, None)


def test_an_undo_and_a_new_name_are_saved(data):
    renamed = replace(after(4), names={Colour.GREEN: "'); DROP TABLE games; --\0"})
    fill(data, full_game(), renamed)
    assert stored(data) == [renamed]


@pytest.mark.parametrize("field", ["names", "bots"])
def test_a_name_or_a_bot_that_is_changed_in_place_is_saved(data, field):
    seats = {Colour.GREEN: "easy"}
    record = replace(after(4), **{field: seats})
    with WaitingWriter(data) as saves:
        saves.save_and_wait(record)
        seats[Colour.GREEN] = "strong"
        saves.save_and_wait(record)
    assert stored(data) == [record]


def test_a_new_game_keeps_the_old_ones_and_lists_them_newest_first(data):
    match = Match(full_game().setup, full_game().history)
    with WaitingWriter(data) as saves:
        for record in after(3), dice_game(), full_game():
            saves.save_and_wait(record)
        dice, full = saves.games(5)
        assert saves.games(1) == [dice]
        assert saves.load(dice.uid) == dice_game()
        with pytest.raises(SaveError, match='no saved game "other"'):
            saves.load("other")
    assert (dice.number, dice.mode, dice.actions, dice.scores) == (2, PlayMode.DICE_AND_DECK, 4, {})
    assert (full.number, full.finished, full.names) == (1, True, {Colour.RED: "Оленка"})
    assert full.winners == tuple(match.game.winners)
    assert full.scores == {player.colour: player.score for player in match.game.players}


def test_an_edition_is_stored_once(data):
    fill(data, after(3), dice_game(1), dice_game(2), full_game(2, edition_is_small=True))
    assert run_sql(data, "SELECT count(*) FROM editions") == [(2,)]


def test_a_slow_card_holds_up_neither_play_nor_reading(data, slow_card):
    begun, let_go = slow_card
    fill(data, dice_game())
    settings = {"rules": {"sell_wax": True}}
    with WaitingWriter(data, commit_delay_s=1) as saves:
        tickets = [saves.save(after(1), SETTINGS)]
        assert begun.wait(60)
        tickets += [saves.save(record, settings) for record in (after(2), dice_game(2), None)]
        settings["rules"]["sell_wax"] = False
        assert saves.stored() == [dice_game()]
        assert saves.reports.empty()
        let_go.set()
        assert tickets == [1, 2, 3, 4]
        assert [saves.next_report(), saves.next_report()] == [(1, True), (4, True)]
    assert stored(data) == [dice_game(), after(2), dice_game(2)]
    assert reopened(data) == RestoredState(dice_game(2), False, {"rules": {"sell_wax": True}})


def test_closing_saves_what_is_pending(data):
    with WaitingWriter(data, commit_delay_s=0.02) as saves:
        for actions in range(30):
            saves.save(after(actions), SETTINGS)
    assert reopened(data).record == after(29)


def test_closing_gives_up_on_a_card_that_hangs(data, slow_card, monkeypatch):
    monkeypatch.setattr(writer, "CLOSE_S", 0.01)
    with WaitingWriter(data, commit_delay_s=1) as saves:
        saves.save(after(1), SETTINGS)
    assert saves.reports.empty()
    slow_card[1].set()
    assert saves.next_report() == (1, True)


def test_nothing_is_written_while_idle_or_when_nothing_changed(data):
    settings = {"seats": ("red", "green")}
    with WaitingWriter(data) as saves:
        saves.save_and_wait(after(9), settings)
        before = fingerprint(data)
        threading.Event().wait(writer.RETRY_S * 5)
        assert saves.save_and_wait(after(9), settings)
        assert fingerprint(data) == before
    with WaitingWriter(data) as saves:
        assert saves.save_and_wait(after(9), settings)
        assert (data / LOG).stat().st_size == 0


def test_a_move_writes_one_page(data):
    with WaitingWriter(data) as saves:
        saves.save_and_wait(after(300))
        before = (data / LOG).stat().st_size
        saves.save_and_wait(after(301))
        assert (data / LOG).stat().st_size - before == 24 + 4096


def test_a_start_reads_no_game_but_the_last(data, monkeypatch):
    with WaitingWriter(data) as saves:
        for game in range(200):
            saves.save(nth_move(game * 20), SETTINGS)
    read, unpack = [], database.unpack
    monkeypatch.setattr(database, "unpack", lambda *row: read.append(unpack(*row)) or read[-1])
    assert reopened(data).record.uid == "game-199"
    assert {entry.number for entry in read if hasattr(entry, "number")} == {200}


def test_old_games_hold_no_memory_and_no_open_files(data):
    with WaitingWriter(data) as saves:
        records, open_files = [], []
        for seed in range(8):
            saves.save_and_wait(record := dice_game(seed))
            saves.stored()
            records.append(weakref.ref(record.setup))
            open_files.append(len(os.listdir("/dev/fd")))  # noqa: PTH208
        gc.collect()
        assert not any(record() for record in records[:-1])
        assert open_files[-1] <= open_files[0]


def test_a_fault_in_the_table_does_not_end_saving(data):
    def on_saved(*_):
        told.set()
        raise ZeroDivisionError

    told = threading.Event()
    faulty = SaveWriter(data, on_saved)
    faulty.save(after(1), {"no JSON": Path()})
    assert told.wait(60)
    faulty.save(after(2), SETTINGS)
    faulty.close()
    assert reopened(data) == RestoredState(after(2), True, SETTINGS)


@pytest.mark.parametrize("below", ["", "below"])
def test_a_file_is_refused_as_the_directory(data, below):
    data.write_text("Mine.")
    with pytest.raises(SaveError, match="data is not a directory"):
        WaitingWriter(data / below)


def test_a_second_table_is_refused_until_the_first_dies(data):
    with in_child(children.keep_running, data) as first:
        assert first.stdout.readline() == "True\n"
        before = fingerprint(data)
        with pytest.raises(SaveError, match="Another Sobory table is running"):
            WaitingWriter(data)
        assert fingerprint(data) == before
        first.kill()
    assert reopened(data) == RestoredState(after(5), True, SETTINGS)


def test_no_move_that_was_shown_is_lost_to_a_kill(data):
    chooser = random.Random(1)
    for _ in range(5):
        with in_child(children.play_for_ever, data) as table:
            shown = [table.stdout.readline() for _ in range(chooser.randint(1, 60))]
            threading.Event().wait(chooser.random() / 200)
            table.kill()
            last = int([*shown, *table.stdout.read().split()][-1])
        restored = reopened(data)
        move = restored.settings["move"]
        assert move in (last, last + 1)
        assert restored == RestoredState(nth_move(move), True, {"move": move})
    assert stored(data)[:-1] == [nth_move(end) for end in range(19, move, 20)]


def test_a_commit_waits_for_the_card_itself_and_not_only_for_the_kernel(data):
    fill(data, after(3))
    with closing(files.open_to_write(files.database_in(data), 1)) as database_file:
        found = [
            database_file.connection.execute(f"PRAGMA {name}").fetchone()[0] for name in DURABILITY
        ]
    assert found == list(DURABILITY.values())
