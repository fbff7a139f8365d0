import json
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from sobory_pi.cli import main
from sobory_pi.editions.store import EditionStore
from tests.game.setups import STANDARD, deck_of

QUICK = ["simulate", "--games", "6", "--seed", "1", "--jobs", "1"]


@pytest.fixture
def simulate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            assert main([*QUICK, *arguments]) == status
        except SystemExit as stop:
            assert stop.code == status  # noqa: PT017
        printed, complained = capsys.readouterr()
        assert not (printed if status else complained)
        return complained if status else printed

    return run


def test_the_json_keeps_its_keys(simulate):
    report = json.loads(simulate("--players", "3", "--bots", "easy", "--json"))
    assert (report["games"], report["bots"], report["seed"]) == (6, ["easy"] * 3, 1)
    assert report["actions"] > report["turns"] > 6
    assert " ".join(report) == (
        "games actions turns players bots effort seed edition rules wins_by_seat wins_by_order "
        "wins_by_level endings ties rounds lacks warnings"
    )
    assert " ".join(report["ties"]) == "name games count share low high"
    assert " ".join(report["rounds"]) == "mean least tenth median ninetieth most cap games"
    assert " ".join(report["lacks"][0]) == "thing turns share"


def test_the_text_tells_who_won_and_how(simulate):
    text = simulate("--bots", "normal,random", "--rule", "goal=walls", "--rule", "sell_wax=true")
    assert "6 games between normal, random with sell_wax=true, goal=walls: " in text
    for part in "Wins by level", "Wins by seat", "first", "walls built", "bread", "No warnings.":
        assert part in text


def test_i_can_try_my_own_files_and_am_warned(simulate, tmp_path):
    (tmp_path / "row.toml").write_text('map = "R . P E F A . G"')
    (tmp_path / "one.csv").write_text("id,count,effect\nrain,1,wait")
    text = simulate("--board", "row.toml", "--deck", "one.csv")
    assert text.startswith("The standard edition with row.toml and one.csv")
    assert "Warning: The temple can't be built" in text
    assert "seats 2 players" in simulate("--board", "row.toml", "--players", "3", status=2)


def test_the_page_has_charts_loads_nothing_and_keeps_my_text_as_text(simulate, tmp_path):
    name = "<script>Наша</script> &"
    EditionStore(tmp_path).save(replace(STANDARD, deck=deck_of("rain,3,wait"), name=name))
    for _ in "written", "replaced":
        assert simulate("--edition", name, "--data", ".", "--html", "r.html").startswith(name)
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<h1>&lt;script&gt;Наша&lt;/script&gt; &amp;</h1>" in page
    assert not any(part in page for part in ("<script", "http", "src=", "href=", "url("))
    charts = ElementTree.fromstring(page[page.index("<main>") : page.index("</main>") + 7])
    bars = {bar.get("class"): bar.findall("rect")[1].get("width") for bar in charts.iter("g")}
    assert (len([*charts.iter("svg")]), bars["deck ran out"]) == (6, "100.0%")


def test_the_page_never_replaces_another_file(simulate, tmp_path):
    (deck := tmp_path / "deck.csv").write_text("mine")
    assert "is no balance report" in simulate("--html", "deck.csv", status=2)
    assert deck.read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--games 0", "from 1 to"),
        ("--games many", "from 1 to"),
        ("--jobs -1", "from 1 to"),
        ("--players 5", "from 2 to 4"),
        ("--bots norml", 'Did you mean "normal"'),
        ("--bots easy,", "no level"),
        ("--bots easy,easy --players 3", "2 levels for 3 players"),
        ("--bots easy,easy,easy,easy,easy", "seats 2 to 4"),
        ("--rule goal", "has no value"),
        ("--rule gaol=walls", '"goal"'),
        ("--rule goal=belfry", "walls"),
        ("--rule sell_wax=7", "true or false"),
        ("--rule goal=walls --rule goal=temple", "given twice"),
        ("--deck missing.csv", "missing.csv"),
        ("--edition ours --data .", "no edition"),
        ("--html nowhere/r.html", "can't be written"),
        ("--html .", "no balance report"),
    ],
)
def test_a_mistake_gets_a_clear_message(simulate, arguments, complaint):
    assert complaint in simulate(*arguments.split(), status=2)


def test_a_terminal_shows_a_bar_and_ctrl_c_leaves_nothing_behind():
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "sobory_pi", "simulate", "--games", "999999", "--jobs", "2"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as simulation:
        os.close(terminal)
        shown = b""
        while shown.count(b"Playing 999,999 games") < 3:
            shown += os.read(screen, 4096)
        simulation.send_signal(signal.SIGINT)
        # The terminal closes only when the children, who share it, have gone too.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        assert (simulation.stdout.read(), simulation.wait()) == (b"", 130)
    os.close(screen)
    assert b"Traceback" not in shown


def test_one_round_and_one_game_are_in_the_singular(simulate, tmp_path):
    (tmp_path / "one.csv").write_text("id,count,effect\nsun,1,nothing\n")
    printed = simulate("--deck", "one.csv", "--games", "1", "--html", "report.html")
    assert "1 game between" in printed
    assert "A game lasts 1 round on average. Four in five last 1." in printed
    assert not re.search(r"\b1 (round|game|action)s", (tmp_path / "report.html").read_text())
