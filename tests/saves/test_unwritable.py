"""Full, read-only and locked disks, and a database from a newer release."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from sobory_pi.errors import SaveError
from sobory_pi.saves import files
from sobory_pi.saves.format import FORMAT
from sobory_pi.saves.store import GameStore
from sobory_pi.saves.writer import RestoredState, SaveProblem
from tests.saves import children
from tests.saves.games import SETTINGS, after, dice_game, full_game
from tests.saves.helpers import (
    DATABASE,
    NOBODY,
    WaitingWriter,
    as_owner_of,
    contents,
    fill,
    fill_and_cut_power,
    fingerprint,
    in_child,
    overwrite,
    reopened,
    run_sql,
    stored,
)


def output_of(function, directory):
    with in_child(function, directory) as child:
        return child.stdout.read().splitlines()


def permit(directory, *, writing):
    for path in directory.iterdir():
        path.chmod(0o644 if writing else 0o444)
    directory.chmod(0o755 if writing else 0o555)


def test_play_goes_on_when_the_disk_fills_and_catches_up_by_itself(data):
    assert output_of(children.play_on_a_full_disk, data) == [
        "[False, False, False] unwritable",
        "(3, True) None",
    ]
    assert stored(data) == [full_game(), dice_game()]


@pytest.mark.parametrize("stop", [fill, fill_and_cut_power])
def test_the_game_comes_back_on_a_full_disk(data, stop):
    stop(data, after(5))
    assert output_of(children.start_on_a_full_disk, data) == ["unwritable 5 False"]
    assert reopened(data) == RestoredState(after(5), True, SETTINGS, None)


def test_a_first_start_on_a_full_disk_leaves_nothing_half_made(data):
    assert output_of(children.start_on_a_full_disk, data) == ["unwritable None False"]
    assert contents(data) == {}


def test_every_game_is_caught_up_after_sqlite_found_the_disk_full(data, monkeypatch):
    fill(data, after(5))
    games = [dice_game(seed) for seed in range(40)]
    with monkeypatch.context() as full:
        full.setattr(files, "_PRAGMAS", (*files._PRAGMAS, "max_page_count = 1"))
        saves = WaitingWriter(data)
        assert not [saves.save_and_wait(game) for game in games][-1]
        assert saves.load(games[-1].uid) == games[-1]
    with saves:
        assert saves.next_report() == (40, True)
    assert stored(data) == [after(5), *games]


@pytest.mark.parametrize("left", [[], ["-wal", "-shm"], ["-wal"]])
def test_the_game_comes_back_on_a_read_only_disk_and_is_saved_later(open_data, left):
    data = open_data / "data"
    with as_owner_of(open_data):
        (fill_and_cut_power if left else fill)(data, after(5))
        if left == ["-wal"]:
            (data / f"{DATABASE}-shm").unlink()
        permit(data, writing=False)
        with WaitingWriter(data) as saves:
            assert saves.restored == RestoredState(after(5), True, SETTINGS, SaveProblem.UNWRITABLE)
            assert saves.stored() == [after(5)]
            assert not saves.save_and_wait(after(6))
            with pytest.raises(SaveError, match="Another Sobory table"):
                WaitingWriter(data)
            permit(data, writing=True)
            assert (saves.next_report(), saves.problem) == ((1, True), None)
        assert stored(data) == [after(6)]


def test_making_a_read_only_file_writable_is_cure_enough(open_data):
    with as_owner_of(open_data):
        fill(open_data, after(5))
        (open_data / DATABASE).chmod(0o444)
        with WaitingWriter(open_data) as saves:
            assert not saves.save_and_wait(after(6))
            (open_data / DATABASE).chmod(0o644)
            assert saves.next_report() == (1, True)


def test_a_database_that_could_not_be_read_at_the_start_is_not_blanked_later(open_data):
    with as_owner_of(open_data):
        fill(open_data, after(5))
        (open_data / DATABASE).chmod(0)
        with WaitingWriter(open_data) as saves:
            assert saves.restored == RestoredState(problem=SaveProblem.UNWRITABLE)
            (open_data / DATABASE).chmod(0o644)
            assert (saves.next_report(), saves.problem) == ((0, True), None)
        assert reopened(open_data) == RestoredState(after(5), True, SETTINGS, None)


def test_a_directory_that_cant_be_made_is_made_later(open_data):
    with as_owner_of(open_data):
        open_data.chmod(0o555)
        with WaitingWriter(open_data / "data") as saves:
            assert saves.restored == RestoredState(problem=SaveProblem.UNWRITABLE)
            assert (saves.save_and_wait(after(6)), saves.games(5)) == (False, [])
            open_data.chmod(0o755)
            assert saves.next_report() == (1, True)


def test_damage_on_a_read_only_disk_is_read_around_and_set_aside_later(open_data):
    with as_owner_of(open_data):
        fill(open_data, dice_game(), after(5))
        overwrite(open_data / DATABASE, 0, bytes(100))
        permit(open_data, writing=False)
        with WaitingWriter(open_data) as saves:
            assert saves.restored == RestoredState(after(5), True, SETTINGS, SaveProblem.UNWRITABLE)
            assert not saves.save_and_wait(after(6))
            permit(open_data, writing=True)
            assert (saves.next_report(), saves.problem) == ((1, True), SaveProblem.DAMAGED)
        assert stored(open_data) == [dice_game(), after(6)]


def test_play_goes_on_while_another_program_has_the_database_locked(data):
    with WaitingWriter(data) as saves, closing(sqlite3.connect(data / DATABASE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert (saves.save_and_wait(after(5)), saves.problem) == (False, SaveProblem.UNWRITABLE)
        other.rollback()
        assert (saves.next_report(), saves.problem) == ((1, True), None)


@pytest.mark.parametrize("left", [[""], ["", "-wal", "-shm"], ["", "-wal"]])
def test_games_from_a_newer_release_are_left_untouched(data, tmp_path, left):
    fill(tmp_path, after(5))
    data.mkdir()
    with closing(sqlite3.connect(tmp_path / DATABASE)) as newer:
        newer.execute(f"PRAGMA user_version = {FORMAT + 1}")
        if "-wal" not in left:
            newer.close()
        for suffix in left:
            shutil.copy(tmp_path / (DATABASE + suffix), data)
    before = fingerprint(data)
    with WaitingWriter(data) as saves:
        assert saves.restored == RestoredState(problem=SaveProblem.NEWER)
        assert (saves.save_and_wait(after(1)), saves.save_and_wait(None), saves.games(5)) == (
            False,
            False,
            [],
        )
    for command in GameStore.games, lambda store: store.add(dice_game()):
        with pytest.raises(SaveError, match="from a newer release"):
            command(GameStore(data))
    assert fingerprint(data) == before


def test_an_old_table_stops_saving_when_a_newer_release_takes_over(data):
    with WaitingWriter(data) as saves:
        saves.save_and_wait(after(5))
        run_sql(data, f"PRAGMA user_version = {FORMAT + 1}")
        assert (saves.save_and_wait(after(6)), saves.problem) == (False, SaveProblem.NEWER)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make files for another user")
def test_root_leaves_no_file_that_locks_the_service_out(open_data):
    data = open_data / "data"
    with as_owner_of(open_data):
        pass
    GameStore(data).add(dice_game())
    overwrite(data / DATABASE, 0, bytes(100))
    with WaitingWriter(data) as saves:
        assert saves.save_and_wait(after(5))
        assert {path.stat().st_uid for path in (data, *data.iterdir())} == {NOBODY}
    with as_owner_of(open_data):
        fill(data, after(6))
