import random
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from sobory_pi.editions.deck_rows import parse_rows
from sobory_pi.editions.edition_file import EditionData
from sobory_pi.errors import SaveError
from sobory_pi.game.things import Colour
from sobory_pi.saves import rescue
from sobory_pi.saves.writer import RestoredState, SaveProblem
from tests.saves.games import SETTINGS, STANDARD, after, dice_game, full_game
from tests.saves.helpers import (
    DATABASE,
    LOG,
    WaitingWriter,
    contents,
    fill,
    fill_and_cut_power,
    overwrite,
    reopened,
    run_sql,
    stored,
)

PAGE = 4096
FRAME = 24 + PAGE
OLD = [after(30, full_game(2, edition_is_small=True)), *map(dice_game, range(14))]
LAST = after(12)


@pytest.fixture(autouse=True)
def _each_edition_parsed_once(monkeypatch):
    """Games are loaded thousands of times here. An edition that differs is still parsed."""
    parse, parsed = EditionData.edition, {}

    def edition(data, place):
        if (text := repr(data)) not in parsed:
            parsed[text] = parse(data, place)
        return parsed[text]

    monkeypatch.setattr(EditionData, "edition", edition)
    monkeypatch.setattr(rescue, "load_edition", lambda: STANDARD)


@pytest.fixture(scope="module")
def intact(tmp_path_factory):
    """A database with every kind of page in use."""
    directory = tmp_path_factory.mktemp("intact")
    fill(directory, *OLD, LAST)
    return (directory / DATABASE).read_bytes()


def write_database(directory, database):
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    (directory / DATABASE).write_bytes(database)


def play_on(directory):
    """Returns what the table started with, and the old games that it still has."""
    with WaitingWriter(directory) as saves:
        with suppress(SaveError):  # A listed game may turn out to have lost its edition.
            saves.stored()
        assert saves.save_and_wait(after(13))
        games = saves.stored()
    assert reopened(directory) == RestoredState(after(13), True, SETTINGS, None)
    assert saves.restored.record in (None, LAST, *OLD)
    old = [game for game in games if game != after(13)]
    assert old == [game for game in OLD if game in old]
    return saves.restored, old


@pytest.mark.parametrize(
    ("at", "garbage"),
    [(0, bytes(PAGE)), (16, b"\x03"), (18, b"\x07"), (47, b"\x09"), (63, b"\0"), (100, b"\xff")],
    ids=["first page", "page size", "write version", "schema format", "our format", "schema"],
)
def test_a_damaged_database_is_set_aside_and_all_games_are_rescued(data, intact, at, garbage):
    write_database(data, intact)
    overwrite(data / DATABASE, at, garbage)
    damaged = (data / DATABASE).read_bytes()
    assert play_on(data) == (RestoredState(LAST, True, SETTINGS, SaveProblem.DAMAGED), OLD)
    assert (data / "damaged-1.sqlite3").read_bytes() == damaged


def test_one_wrong_byte_anywhere_costs_no_more_than_what_it_hit(data, intact):
    chooser = random.Random(1)
    for page in range(0, len(intact), PAGE):
        used = [at for at in range(page, page + PAGE) if intact[at]]
        for at in (*chooser.sample(used[:12], 1), *chooser.sample(used, 3)):
            write_database(data, intact[:at] + bytes([intact[at] ^ 0x55]) + intact[at + 1 :])
            restored, old = play_on(data)
            assert len(old) + (restored.record == LAST) >= len(OLD), at
            if restored != RestoredState(LAST, True, SETTINGS):
                assert restored.problem is SaveProblem.DAMAGED, at
            if old != OLD:
                assert (data / "damaged-1.sqlite3").exists(), at


def test_a_database_cut_short_keeps_the_games_before_the_cut(data, intact):
    rescued = []
    for length in (0, 1, 99, *range(PAGE // 2, len(intact), PAGE // 2)):
        write_database(data, intact[:length])
        restored, old = play_on(data)
        assert restored.problem is SaveProblem.DAMAGED, length
        assert (data / "damaged-1.sqlite3").read_bytes() == intact[:length]
        rescued.append(len(old))
    assert rescued == sorted(rescued)
    assert rescued[-1] > len(OLD) / 2


def test_a_game_longer_than_a_page_is_rescued_too(data):
    long = replace(after(9), names={Colour.RED: random.Random(1).randbytes(9000).hex()})
    fill(data, long, dice_game())
    run_sql(data, "DELETE FROM the_table")
    restored = reopened(data)
    assert (restored.record, restored.at_table, restored.problem) == (
        dice_game(),
        True,
        SaveProblem.DAMAGED,
    )
    assert stored(data) == [long, dice_game()]


def test_a_game_that_does_not_replay_is_kept_but_not_put_on_the_table(data):
    impossible = replace(after(0), history=("move z9",))
    fill(data, impossible)
    assert reopened(data) == RestoredState(None, False, SETTINGS, SaveProblem.DAMAGED)
    assert reopened(data).problem is None
    assert stored(data) == [impossible]


@pytest.mark.parametrize("at", [0, 9, 17, 30, 32, 32 + 9, 32 + 20, 32 + 30, 32 + 8 * FRAME - 1])
def test_a_wrong_byte_in_the_log_does_not_drop_the_moves_after_it(data, at):
    fill_and_cut_power(data, *map(after, range(13)))
    overwrite(data / LOG, at, bytes([(data / LOG).read_bytes()[at] ^ 0x55]))
    damaged = contents(data)
    restored = reopened(data)
    assert (restored.record, restored.problem) == (LAST, SaveProblem.DAMAGED)
    for name, content in damaged.items():
        assert (data / name.replace("games", "damaged-1")).read_bytes() == content


@pytest.mark.parametrize("moves", [13, 100])
def test_a_commit_torn_by_a_power_cut_is_no_damage(data, moves):
    """After 100 moves the log has started again, over its own old frames."""
    fill_and_cut_power(data, *map(after, range(moves)))
    log = (data / LOG).read_bytes()
    last_frame = log.rindex(log[16:24]) - 8
    overwrite(data / LOG, last_frame + FRAME // 2, b"torn")
    assert reopened(data) == RestoredState(after(moves - 2), True, SETTINGS, None)


@pytest.mark.parametrize("left", [0, 20, 32, 32 + FRAME // 2, 32 + 3 * FRAME + 1])
def test_a_log_cut_short_brings_back_an_earlier_move(data, left):
    fill(data, after(2))
    fill_and_cut_power(data, *map(after, range(3, 13)))
    (data / LOG).write_bytes((data / LOG).read_bytes()[:left])
    assert reopened(data) == RestoredState(after(2 + left // FRAME), True, SETTINGS, None)


@pytest.mark.parametrize("index", [b"", b"short", random.Random(1).randbytes(32_768)], ids=len)
def test_a_garbled_index_of_the_log_loses_nothing(data, index):
    fill_and_cut_power(data, LAST)
    (data / f"{DATABASE}-shm").write_bytes(index)
    assert reopened(data) == RestoredState(LAST, True, SETTINGS, None)


def test_a_log_without_its_database_is_set_aside(data):
    fill_and_cut_power(data, LAST)
    (data / DATABASE).unlink()
    assert reopened(data) == RestoredState(LAST, True, SETTINGS, SaveProblem.DAMAGED)
    assert (data / "damaged-1.sqlite3-wal").exists()


def test_what_was_set_aside_is_never_overwritten(data):
    data.mkdir()
    for text in "first", "second":
        (data / DATABASE).write_text(text)
        assert reopened(data) == RestoredState(problem=SaveProblem.DAMAGED)
    assert [(data / f"damaged-{n}.sqlite3").read_text() for n in (1, 2)] == ["first", "second"]


@pytest.mark.parametrize("renames", range(6))
def test_a_power_cut_in_the_middle_of_a_rescue_loses_nothing(data, monkeypatch, renames):
    def rename_until_the_cut(path, target):
        if next(left, None) is None:
            raise OSError("The power is off.")
        return rename(path, target)

    fill(data, dice_game())
    fill_and_cut_power(data, LAST)
    overwrite(data / LOG, 0, b"bad!")
    damaged = contents(data)
    rename, left = Path.rename, iter(range(renames))
    with monkeypatch.context() as cut:
        cut.setattr(Path, "rename", rename_until_the_cut)
        assert reopened(data) == RestoredState(LAST, True, SETTINGS, SaveProblem.UNWRITABLE)
    assert reopened(data) == RestoredState(LAST, True, SETTINGS, SaveProblem.DAMAGED)
    assert stored(data) == [dice_game(), LAST]
    assert set(damaged.values()) <= set(contents(data).values())


@pytest.mark.parametrize(
    ("name", "at", "garbage"),
    [(DATABASE, 0, bytes(PAGE)), (DATABASE, 2 * PAGE, bytes(PAGE)), (LOG, 0, bytes(40))],
    ids=["header", "editions", "log"],
)
def test_damage_in_mid_play_is_set_aside_and_the_game_written_again(data, name, at, garbage):
    fill(data, dice_game(), after(10))
    with WaitingWriter(data) as saves:
        saves.save_and_wait(after(11))
        overwrite(data / name, at, garbage)
        assert (saves.save_and_wait(LAST), saves.problem) == (True, SaveProblem.DAMAGED)
    assert reopened(data) == RestoredState(LAST, True, SETTINGS, None)
    assert stored(data) == [dice_game(), LAST]


def test_damage_to_an_old_game_is_set_aside_when_somebody_looks_at_it(data):
    fill(data, dice_game(1), dice_game(2), LAST)
    run_sql(data, "UPDATE games SET entry = zeroblob(length(entry)) WHERE number = 1")
    with WaitingWriter(data) as saves:
        assert (saves.save_and_wait(LAST), saves.problem) == (True, None)
        assert saves.stored()[-2:] == [dice_game(2), LAST]
        assert (saves.next_report(), saves.problem) == ((1, True), SaveProblem.DAMAGED)


@pytest.mark.parametrize("next_move", [LAST, after(13), "none"], ids=["same", "new", "closing"])
@pytest.mark.parametrize("pattern", [DATABASE, LOG, "*-shm", "*", "../data"])
def test_a_game_is_saved_again_after_its_files_were_deleted(data, pattern, next_move):
    with WaitingWriter(data) as saves:
        saves.save_and_wait(LAST)
        for path in list(data.glob(pattern)):
            shutil.rmtree(path.resolve()) if path.is_dir() else path.unlink()
        if next_move != "none":
            assert saves.save_and_wait(next_move)
            shutil.copytree(data, data := data.with_name("after a power cut"))
    assert reopened(data) == RestoredState(
        LAST if next_move == "none" else next_move, True, SETTINGS
    )


def test_a_backup_moved_in_during_play_gets_the_game_too(data, intact, tmp_path):
    with WaitingWriter(data) as saves:
        saves.save_and_wait(dice_game(99))
        (tmp_path / "backup").write_bytes(intact)
        (tmp_path / "backup").rename(data / DATABASE)
        assert (saves.save_and_wait(dice_game(99, rolls=4)), saves.problem) == (True, None)
    assert stored(data) == [*OLD, LAST, dice_game(99, rolls=4)]


def test_a_backup_copied_over_the_database_during_play_gets_the_game_too(data, intact):
    with WaitingWriter(data) as saves:
        saves.save_and_wait(dice_game(99))
        (data / DATABASE).write_bytes(intact)
        assert saves.save_and_wait(dice_game(99, rolls=4))
    assert reopened(data).record == dice_game(99, rolls=4)
    assert len(stored(data)) == len(OLD) + 2


def test_a_game_with_a_very_long_deck_survives_damage_to_another(data):
    letters = random.Random(1).choices([chr(code) for code in range(0x4E00, 0x9000)], k=50_000)
    texts = ("".join(letters[at : at + 500]) for at in range(0, 50_000, 500))
    rows = [{"title_en": "Song", "count": "1", "effect": "text", "text_en": text} for text in texts]
    edition = replace(LAST.setup.edition, deck=parse_rows(enumerate(rows), "a long deck"))
    long = replace(after(0), uid="long", setup=replace(LAST.setup, edition=edition))
    fill(data, long, LAST)
    run_sql(data, "UPDATE the_table SET entry = x'00'")
    with WaitingWriter(data) as saves:
        assert saves.problem is SaveProblem.DAMAGED
        assert long in saves.stored()
