import os
from dataclasses import replace
from pathlib import Path

import pytest

from sobory_pi.cli import main
from sobory_pi.editions.store import EditionStore
from tests.game.setups import OURS, STANDARD


@pytest.fixture
def editions(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("Наша.csv").write_text("id,count,effect\nдощ,2,wait", "utf-8")
    Path("table.toml").write_text('language = "en"')
    Path("board.toml").write_text('map = "R . P E F A G"')

    def run(*words, status=0):
        assert main(["editions", "--data", "data", *words]) == status
        return "".join(capsys.readouterr())

    return run


def saved(name="Наша"):
    return EditionStore(Path("data")).load(name)


def test_my_deck_is_saved_under_its_files_name_on_the_standard_board(editions):
    assert editions() == "No editions in data/editions.\n"
    editions("import", "Наша.csv")
    assert saved() == replace(OURS, board=STANDARD.board)
    assert editions("list").splitlines()[1:] == ['  "Наша". Cards: 2. Cells of land: 60.']


def test_a_new_board_keeps_the_deck_and_the_old_edition(editions):
    editions("import", "Наша.csv")
    assert "is kept in data/editions/old/" in editions("import", "board.toml", "--name", "Наша")
    assert saved() == OURS


@pytest.mark.parametrize("files", [["a.json"], ["a.xlsx", "a.toml"], ["a.TOML", "a.csv"]])
def test_what_i_export_imports_the_same(editions, files):
    editions("import", "Наша.csv", "board.toml")
    for file in files:
        editions("export", "Наша", file)
    editions("import", *files, "--name", "Копія")
    assert saved("Копія") == replace(OURS, name="Копія")


def test_the_standard_edition_can_be_exported_to_start_from(editions):
    editions("export", "standard")
    editions("import", "sobory-edition.json", "--name", "Наша")
    assert saved() == replace(STANDARD, name="Наша")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_what_i_export_with_sudo_is_mine_to_edit(editions):
    Path("home").mkdir()
    os.chown("home", 1234, 1234)
    editions("export", "standard", "home/cards.csv")
    assert Path("home/cards.csv").stat().st_uid == 1234


def test_a_deleted_edition_can_be_brought_back(editions):
    editions("import", "Наша.csv", "board.toml")
    backup = editions("delete", "Наша").partition("import ")[2].removesuffix(".\n")
    assert "No editions" in editions()
    editions("import", backup)
    assert saved() == OURS


def test_the_configuration_says_where_editions_are_kept(editions):
    Path("config.toml").write_text('data = "data"')
    assert main(["editions", "import", "Наша.csv", "board.toml", "--config", "config.toml"]) == 0
    assert saved() == OURS


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["export", "Наша", "board.toml"], "board.toml is there already"),
        (["export", "Наша", "a.ods"], "Use .xlsx or .csv"),
        (["export", "Наша", "lost/a.csv"], "can't be written: No such file"),
        (["export", "наша"], 'Did you mean "Наша"'),
        (["delete", "Чужа"], 'There is no edition "Чужа"'),
        (["import", "Наша.csv", "Наша.csv"], "These files hold 2 decks"),
        (["import", "table.toml"], "table.toml looks like a configuration"),
        (["import", "lost.csv", "lost.toml"], "directory.\nlost.toml can't be read"),
        (["import", "Наша.csv", "--name", ""], "needs a name"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(editions, tmp_path, words, complaint):
    editions("import", "Наша.csv", "board.toml")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    assert complaint in editions(*words, status=2)
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize("command", [["editions"], ["editions", "delete", "Ours"], ["games"]])
def test_a_plain_file_is_no_data_directory(tmp_path, capsys, command):
    (tmp_path / "plain").touch()
    assert main([*command, "--data", str(tmp_path / "plain")]) == 2
    printed, complained = capsys.readouterr()
    assert (printed, "not a directory" in complained.lower()) == ("", True)
