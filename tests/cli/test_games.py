import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

from sobory_pi.cli import main
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.saves.format import FORMAT, write_game
from sobory_pi.saves.writer import RestoredState
from tests.saves import children
from tests.saves.games import SETTINGS, after, dice_game, full_game, nth_move, our_game
from tests.saves.helpers import (
    DATABASE,
    WaitingWriter,
    contents,
    fill,
    fill_and_cut_power,
    fingerprint,
    in_child,
    overwrite,
    reopened,
    stored,
)

MODES_WITH_TURNS = [mode for mode in PlayMode if mode is not PlayMode.DICE_AND_DECK]
SAMPLE = Path(__file__).parents[1] / "saves" / "samples" / "format-1"


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"


@pytest.fixture
def games(data, capsys):
    """Runs the command on `data`, and returns what it printed."""

    def run(*arguments, status=0):
        assert main(["games", *map(str, arguments), "--data", str(data)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_the_list_is_newest_first(games, data):
    for number in 1, 2, 3:
        games("import", SAMPLE / f"game-{number}.json")
    games("resume", 2)
    assert games() == games("list")
    assert games().splitlines() == [
        f"Games in {data}:",
        "Game  State         Actions  Players",
        '   3  unfinished         40  blue "Zoë "Z" <b>", yellow, red',
        "   2  on the table        5  dice and deck only",
        '   1  finished           31  green "Дід Мар’ян" 1, red "Оленка" 2 (won)',
    ]


def test_looking_where_there_are_no_games_creates_nothing(games, data):
    assert games() == f"No games in {data}.\n"
    for command in "replay", "export", "resume":
        assert 'no game "1"' in games(command, 1, status=2)
    assert list(data.parent.iterdir()) == []


@pytest.mark.parametrize(
    "arguments",
    ["--data data list", "list --data data", "--config my.toml", "list --config my.toml", "list"],
)
def test_the_place_is_named_before_or_after_the_subcommand(data, capsys, monkeypatch, arguments):
    fill(data, dice_game())
    Path("my.toml").write_text('data = "data"')
    system = "my.toml" if arguments == "list" else "none.toml"
    monkeypatch.setattr("sobory_pi.config.SYSTEM_CONFIG", Path(system))
    assert main(["games", *arguments.split()]) == 0
    assert "dice and deck only" in capsys.readouterr().out


def test_a_replay_tells_each_turn_and_the_score(games):
    for number in 1, 2, 3:
        games("import", SAMPLE / f"game-{number}.json")
    lines = games("replay", 1).splitlines()
    assert lines[8] == 'Turn 8, red "Оленка": move c4, card "Wolves", die 1, perish'
    assert lines[12] == 'Turn 12, red "Оленка": move c1, harvest, [last round], die 6'
    assert lines[15:] == [
        "Final score:",
        '  red "Оленка": 2 (buildings 1, icons 0, lives 1), won',
        '  green "Дід Мар’ян": 1 (buildings 1, icons 0, lives 0)',
    ]
    assert games("replay", "c47e12b08f6a9d35").endswith('5  card "Saltworks"\nCards left: 71.\n')
    assert "unfinished. The score so far:" in games("replay", 3)


def test_a_replay_and_the_list_name_the_mode_the_bots_and_the_corrections(games):
    games("import", SAMPLE / "game-6.json")
    assert games().endswith('green (bot "easy"), red; with paper cards and a real die\n')
    edition, mode, players, turn, *_ = games("replay", 1).splitlines()
    assert edition == 'Edition: "Бабусина коробка".'
    assert mode == "Played with paper cards and a real die."
    assert players == 'Players: green (bot "easy"), red.'
    assert turn.startswith('Turn 1, green (bot "easy"): [correct red bread 7], [correct green')


@pytest.mark.parametrize(
    ("mode", "checked_action"),
    [(PlayMode.THEIR_CARDS, '"die '), (PlayMode.THEIR_DIE, '"card '), (PlayMode.THEIR_BOTH, None)],
)
def test_only_the_chance_that_the_table_gave_must_agree_with_the_seed(games, mode, checked_action):
    record = our_game(mode)
    write_game(replace(record, setup=replace(record.setup, seed=99)), Path("game.json"))
    printed = games("import", "game.json", status=2 if checked_action else 0)
    assert (checked_action or "Imported") in printed


def test_names_and_titles_cannot_steer_the_terminal(games):
    sample = json.loads((SAMPLE / "game-1.json").read_bytes())
    sample["game"]["names"]["red"] = "\x1b[2J\x9b\r\n"
    sample["edition"]["deck"][0]["title_en"] = "\u202eHamlet"
    Path("game.json").write_text(json.dumps(sample))
    printed = games("import", "game.json") + games() + games("replay", 1)
    assert 'red "\\x1b[2J' in printed
    assert 'card "\\u202e' in printed
    assert printed.replace("\n", "").isprintable()


def test_a_terminal_that_knows_no_cyrillic_still_gets_the_list(games, data, monkeypatch):
    fill(data, after(5))
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii"))
    games()
    assert b'red "\\u041e' in terminal.buffer.getvalue()


@pytest.mark.parametrize("stop", [fill, fill_and_cut_power])
def test_list_replay_and_export_change_nothing(games, data, stop):
    stop(data, after(5))
    before = fingerprint(data)
    assert "on the table        5" in games()
    assert "Turn 1" in games("replay", 1)
    assert games("export", 1) == "Game 1 is in sobory-game-1.json.\n"
    assert fingerprint(data) == before


def test_a_damaged_database_is_read_as_far_as_it_goes_and_left_alone(games, data, caplog):
    fill(data, after(5))
    overwrite(data / DATABASE, 0, bytes(100))
    before = fingerprint(data)
    assert "on the table        5" in games()
    assert "is damaged" in caplog.text
    assert fingerprint(data) == before


def test_everything_but_resume_works_beside_a_table_in_play(games, data):
    with in_child(children.play_for_ever, data) as table:
        try:
            table.stdout.readline()
            for number in 1, 2, 3:
                assert "Imported" in games("import", SAMPLE / f"game-{number}.json")
                assert "on the table" in games()
                assert "score" in games("replay", 1)
                games("export", 1, f"{number}.json")
            assert "Stop it first" in games("resume", 1, status=2)
            assert table.poll() is None
        finally:
            table.kill()
    restored = reopened(data)
    assert (restored.record, restored.problem) == (nth_move(restored.settings["move"]), None)
    assert sum(not game.uid.startswith("game-") for game in stored(data)) == 3


def test_an_import_leaves_the_tables_own_game_in_place(games, data):
    with WaitingWriter(data) as saves:
        saves.save_and_wait(after(5))
        games("import", SAMPLE / "game-1.json")
        assert (saves.save_and_wait(after(6)), len(saves.games(5))) == (True, 2)
    assert reopened(data) == RestoredState(after(6), True, SETTINGS, None)


@pytest.mark.parametrize(
    "record", [full_game(), after(0), dice_game(), *map(our_game, MODES_WITH_TURNS)]
)
def test_an_exported_game_imports_whole_and_only_once(games, data, record):
    fill(data, record)
    games("export", 1, "game.json")
    data.rename("old")
    assert games("import", "game.json") == "Imported as game 1.\n"
    before = contents(data)
    assert games("import", "game.json") == "It is here already, as game 1.\n"
    assert contents(data) == before
    assert stored(data) == [record]


@pytest.mark.parametrize("other", [after(6), replace(after(5), names={Colour.RED: "Іван"})])
def test_an_import_never_replaces_a_different_game(games, data, other):
    fill(data, after(5))
    games("export", 1, "game.json")
    fill(data, other)
    assert "has a different game" in games("import", "game.json", status=2)
    assert stored(data) == [other]


def test_an_export_overwrites_nothing(games, data):
    fill(data, after(5))
    Path("mine.json").write_text("Mine.")
    assert "mine.json is there already" in games("export", 1, "mine.json", status=2)
    assert "can't be written: No such file" in games("export", 1, "no/where.json", status=2)
    assert Path("mine.json").read_text() == "Mine."


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (["format"], FORMAT + 1, "from a newer release"),
        (["format"], "1", "is no saved game"),
        (["game", "colour"], "red", '"game.colour" is no known key'),
        (["game", "uid"], "../\x1b", "Use Latin letters"),
        (["game", "way"], "ful", 'Did you mean "full"?'),
        (["game", "order"], ["red", "blue"], "no blue arch"),
        (["game", "names", "red"], "я" * 101, "red's name is longer"),
        (["game", "names", "pink"], "Rose", "pink"),
        (["game", "rules", "river"], "swim", 'can\'t be "swim"'),
        (["game", "seed"], 12, "is not what this game's seed brings"),
        (["game", "finished"], False, '"finished" is wrong'),
        (["game", "history", 1], "move d4", 'action 2 of the history: "move d4" is no answer'),
        (["game", "history", 1], "leave pink", "is not possible now"),
        (["game", "history", 30], "die 5", 'action 31 of the history: "die 5" is not what'),
        (["edition", "board"], [], "its board: the map has no"),
        (["edition", "deck", 1, "effect"], "howl", 'its deck, row 2: "howl" is no effect'),
        (["edition", "deck", 1, "picture"], "wolf", '"picture" is no column'),
        (["edition", "name"], "я" * 41, "longer than 40 letters"),
        (["game", "bots", "blue"], "easy", '"bots" has blue, who is not in "order"'),
        (["game", "history", 1], "correct red bread -1", "action 2 of the history"),
    ],
    ids=lambda part: str(part)[:20],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(
    games, data, place, value, message
):
    part = sample = json.loads((SAMPLE / "game-1.json").read_bytes())
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    Path("bad.json").write_text(json.dumps(sample))
    refusal = games("import", "bad.json", status=2)
    assert refusal.startswith("sobory: bad.json")
    assert message in refusal
    assert not data.exists()


def test_a_game_of_very_many_actions_can_be_imported_again(games, data, tmp_path):
    endless = replace(after(0), history=("stay",) * 12_000)
    fill(data, endless)
    games("export", 1, "game.json")
    assert main(["games", "import", "game.json", "--data", "other"]) == 0
    assert stored(tmp_path / "other") == [endless]


def test_what_is_too_large_to_import_is_not_exported_either(games, data, monkeypatch):
    fill(data, after(5))
    games("export", 1, "game.json")
    monkeypatch.setattr("sobory_pi.saves.format.LARGEST_GAME", 1000)
    assert "larger than 1,000 bytes" in games("import", "game.json", status=2)
    assert "no table could import it" in games("export", 1, "again.json", status=2)
    assert not Path("again.json").exists()


def test_a_bot_is_not_listed_under_the_name_of_whom_it_replaced(games, data):
    fill(data, replace(after(5), bots={Colour.RED: "easy"}))
    assert 'green, red (bot "easy")' in games("list")


def test_an_edition_is_sent_to_its_own_command(games):
    assert main(["editions", "export", "standard", "ours.json", "--data", "data"]) == 0
    assert 'is an edition. Add it with "sobory editions import"' in games(
        "import", "ours.json", status=2
    )


def test_resume_puts_an_earlier_game_on_the_table_at_its_next_start(games, data):
    fill(data, after(5), dice_game(), None)
    assert games("resume", 1) == "Game 1 will be on the table at its next start.\n"
    assert reopened(data) == RestoredState(after(5), True, SETTINGS, None)
