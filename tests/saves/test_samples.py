"""What each release stored must open in all later ones. A sample is never edited or made again."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from sobory_pi.editions.board_file import format_map
from sobory_pi.game.cards import (
    ByDie,
    Card,
    IfNone,
    LayRiverHere,
    Lose,
    LoseAll,
    LoseBuilding,
    Threat,
)
from sobory_pi.game.record import HouseRules, PlayMode
from sobory_pi.game.things import Colour, Thing
from sobory_pi.saves.database import SQL_TABLES
from sobory_pi.saves.format import FORMAT, read_game, replay, write_game
from sobory_pi.saves.writer import RestoredState, SaveProblem
from tests.saves.games import dice_game
from tests.saves.helpers import DATABASE, WaitingWriter, overwrite, run_sql, stored

SAMPLES = Path(__file__).parent / "samples"
RED, BLUE, GREEN, YELLOW = Colour
FIRST_MODES = {"full", "dice-and-deck", "their-cards", "their-die", "their-cards-and-die"}
every_format = pytest.mark.parametrize("version", range(1, FORMAT + 1))


def copy_of(version, directory):
    directory.mkdir()
    shutil.copyfile(SAMPLES / f"format-{version}" / DATABASE, directory / DATABASE)
    return directory


def exports(version):
    return sorted((SAMPLES / f"format-{version}").glob("game-*.json"))


def rows(directory):
    """Every entry, less its count of writes and its turn, which no reader relies on."""
    return [
        json.loads(gzip.decompress(entry)) | {"revision": None, "turn": None}
        for table in SQL_TABLES
        for (entry,) in run_sql(directory, f"SELECT entry FROM {table} ORDER BY rowid")
    ]


@every_format
def test_every_format_has_a_sample_that_opens_whole_and_plays_on(data, version):
    games = [read_game(path) for path in exports(version)]
    assert {game.setup.mode for game in games} >= FIRST_MODES
    assert run_sql(copy_of(version, data), "PRAGMA user_version") == [(version,)]
    with WaitingWriter(data) as saves:
        assert saves.restored == RestoredState(
            games[-1], True, {"language": "en", "brightness": 3}, None
        )
        assert saves.save_and_wait(None)
    assert stored(data) == games


@every_format
def test_a_damaged_database_of_every_format_is_rescued(data, version):
    overwrite(copy_of(version, data) / DATABASE, 0, bytes(100))
    with WaitingWriter(data) as saves:
        assert saves.problem is SaveProblem.DAMAGED
        assert saves.stored() == [read_game(path) for path in exports(version)]


def test_what_is_written_changes_only_with_the_formats_number(data, tmp_path):
    sample = copy_of(FORMAT, tmp_path / "sample")
    with WaitingWriter(sample) as old, WaitingWriter(data) as new:
        for record, export in zip(old.stored(), exports(FORMAT), strict=True):
            new.save_and_wait(record, old.restored.settings)
            write_game(record, tmp_path / export.name)
            assert (tmp_path / export.name).read_text("utf-8") == export.read_text("utf-8")
    assert rows(data) == rows(sample)


def test_the_games_of_format_1_mean_what_they_meant(data):
    with WaitingWriter(copy_of(1, data)) as saves:
        small, dice, unfinished, *_ = saves.stored()
        listed = saves.games(6)[-1]

    assert small.names == {GREEN: "Дід Мар’ян", RED: "Оленка"}
    assert small.setup.rules == HouseRules("hold", "rolled", True, True, True, "buildings", "walls")
    assert format_map(small.setup.edition.board)[:3] == ["G - - -", ". . . .", ". A E ."]
    titles = {"uk": "Вовки", "en": "Wolves"}
    wolves = Card("wolves", 2, Threat((1,), (2, 3)), titles)
    assert small.setup.edition.deck["wolves"] == wolves
    assert (len(small.history), small.history[24]) == (31, "last round")
    assert replay(small).game.winners == [RED]
    assert (listed.scores, listed.winners) == ({GREEN: 1, RED: 2}, (RED,))

    assert [card.id for card in replay(dice).drawn] == ["river", "village", "saltworks"]

    match = replay(unfinished)
    assert [(player.colour, player.cell, player.left) for player in match.game.players] == [
        (BLUE, "d8", False),
        (YELLOW, "yellow-arch", True),
        (RED, "d2", False),
    ]
    assert (match.game.turn, match.chance()) == (18, "card windfall")


def test_the_home_made_games_of_format_1_mean_what_they_meant(data):
    with WaitingWriter(copy_of(1, data)) as saves:
        games = saves.stored()[3:]
    assert [game.setup.mode for game in games] == [
        PlayMode.THEIR_CARDS,
        PlayMode.THEIR_DIE,
        PlayMode.THEIR_BOTH,
    ]
    for game in games:
        assert (game.setup.edition.name, game.bots) == ("Бабусина коробка", {GREEN: "easy"})
        fire = game.setup.edition.deck["fire"]
        assert fire.texts == {"uk": "Горить!", "en": "It burns!"}
        assert isinstance(fire.effect, ByDie)
        assert fire.effect.outcome(2) == LoseBuilding()
        assert ("other card" in game.history) is not game.setup.mode.our_deck
    ends = [replay(game).game for game in games]
    assert [(end.turn, *(player.cell for player in end.players)) for end in ends] == [
        (21, "a2", "d3"),
        (18, "green-arch", "c2"),
        (19, "a4", "d2"),
    ]


def test_a_database_of_format_1_keeps_its_games_when_a_newer_one_is_saved_beside_them(data):
    before, new = rows(copy_of(1, data)), dice_game(seed=99)
    with WaitingWriter(data) as saves:
        old = saves.stored()
        assert saves.save_and_wait(new)
    assert all(game.setup.has_map for game in old)
    assert stored(data) == [*old, new]
    assert run_sql(data, "PRAGMA user_version") == [(FORMAT,)]
    assert [row for row in before if row not in rows(data)] == before[:1]  # The table's own entry.


def test_the_games_of_format_2_mean_what_they_meant(data):
    with WaitingWriter(copy_of(2, data)) as saves:
        finished, *_, unfinished = games = saves.stored()
    assert [game.setup.has_map for game in games] == [False, True, True, True, False]
    assert [card.effect for card in finished.setup.edition.deck.values()][:4] == [
        IfNone(Lose(1, Thing.BREAD), Lose(1, Thing.RUMOUR)),
        LayRiverHere(),
        LoseAll(Thing.BREAD),
        Threat((1, 4), (2, 6)),
    ]
    assert (replay(finished).game.turn, replay(finished).game.winners) == (21, [GREEN, RED])
    game = replay(unfinished).game
    assert "remember gain 2 salt" in unfinished.history
    assert (game.turn, game.cards_left, game.player_of(RED).holds["salt"]) == (17, 9, 2)
