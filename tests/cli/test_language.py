import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sobory_pi.cli import main
from sobory_pi.saves.connection import Connection

ENGLISH = "sobory: lost.csv can't be read: No such file or directory.\n"
UKRAINIAN = "sobory: Не вдалося прочитати lost.csv. Такого файлу чи теки немає.\n"


@pytest.fixture
def sobory(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STATE_DIRECTORY", "data")

    def run(line, status=2):
        assert main(line.split()) == status
        return "".join(capsys.readouterr())

    return run


def choose_on_the_table(language):
    with closing(Connection(Path("data"))) as connection:
        connection.write(lambda database: database.store_table(settings={"language": language}))


@pytest.mark.parametrize(
    "line", ["check", "editions import", "games import", "simulate --deck", "print --deck"]
)
def test_a_command_speaks_the_language_chosen_on_the_table_unless_i_ask_for_another(sobory, line):
    assert sobory(f"{line} lost.csv") == ENGLISH
    assert sobory(f"{line} lost.csv --lang uk") == UKRAINIAN
    choose_on_the_table("uk")
    assert sobory(f"{line} lost.csv") == UKRAINIAN
    assert sobory(f"{line} lost.csv --lang en") == ENGLISH


def test_an_installed_table_speaks_ukrainian_until_english_is_chosen(sobory, monkeypatch):
    monkeypatch.setattr("sobory_pi.config.SYSTEM_CONFIG", config := Path("config.toml"))
    config.write_text('# language = "en"')
    assert sobory("check lost.csv") == UKRAINIAN
    choose_on_the_table("en")
    assert sobory("check lost.csv") == ENGLISH


def test_a_bad_configuration_is_refused_in_its_own_language(sobory):
    Path("my.toml").write_text('language = "uk"\n[buttons]\nmenu = "x"')
    assert sobory("run --config my.toml") == (
        "sobory: my.toml, рядок 3: «buttons.menu» має значення «x»: "
        "тут має бути ціле число, а не текст.\n"
    )


def test_i_export_check_and_import_my_cards_in_ukrainian(sobory):
    assert sobory("editions export standard a.csv --lang uk", 0) == "Записано a.csv.\n"
    assert Path("a.csv").read_text("utf-8-sig").startswith("Назва,Кількість,Ефект,")
    listed = sobory("check a.csv --lang uk", 0).splitlines()
    assert listed[0] == "Колода. Карток: 74."
    assert "  12 × Село: покладіть село; Назва англійською: Village; Джерело: rulebook" in listed
    assert sobory("editions --lang uk import a.csv", 0).startswith("Збережено «a». Карток: 74.")


def test_a_program_gets_the_same_csv_whatever_the_tables_language(sobory):
    choose_on_the_table("uk")
    sobory("editions export standard a.csv", 0)
    header, village, *others = Path("a.csv").read_text("utf-8-sig").splitlines()
    assert header == "id,count,effect,title_uk,title_en,text_uk,text_en,source"
    assert (village, len(others)) == ("village,12,lay village,Село,Village,,,rulebook", 17)


def in_a_terminal(line, **settings):
    command = [sys.executable, "-m", "sobory_pi", *line.split()]
    return subprocess.run(command, env=os.environ | settings, capture_output=True)


def test_ukrainian_paths_work_under_an_ascii_locale(sobory):
    Path("колода.csv").write_text("назва,кількість,ефект\nДощ,1,чекай", "utf-8")
    Path("стіл.toml").write_text('data = "ігри"\n[edition]\ndeck = "колода.csv"', "utf-8")
    done = in_a_terminal("check стіл.toml", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (done.returncode, done.stderr) == (0, b"")
    assert '/колода.csv"' in done.stdout.decode()


def test_a_terminal_without_cyrillic_gets_english(sobory):
    done = in_a_terminal("check lost.csv --lang uk", PYTHONIOENCODING="latin-1")
    assert done.stderr.decode() == ENGLISH


def test_a_path_that_the_locale_cannot_spell_gets_a_cure(sobory, monkeypatch):
    monkeypatch.setattr("sobory_pi.cli.check.run", lambda _: "ігри".encode("latin-1"))
    assert '"ігри" has letters that this terminal' in sobory("check my.toml")
