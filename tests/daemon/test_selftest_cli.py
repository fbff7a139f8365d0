import threading
from contextlib import nullcontext

import pytest

from sobory_pi.cli import main
from sobory_pi.config import ButtonsConfig, Config
from tests.daemon.harness import opened
from tests.waiting import eventually

CONFIG = Config(language="en", buttons=ButtonsConfig(layout="table"))


@pytest.mark.parametrize(
    ("presses", "verdict", "status"),
    [
        (["table.prev", "table.ok", "table.next", "menu"], "Every button works.", 0),
        (["table.ok"] * 4, "Skipped: table.prev, table.next, menu.\nNo fault was found.", 0),
        (
            ["table.next", "table.ok", "table.next", "menu"],
            '"table.prev": "table.next" answered instead',
            1,
        ),
        (["menu"], "stopped before its end", 1),
    ],
)
def test_the_self_test_tells_the_terminal_each_step_and_its_verdict(
    tmp_path, capsys, monkeypatch, presses, verdict, status
):
    with opened(tmp_path, CONFIG) as sim:

        def work():
            eventually(lambda: sim.screen == "selftest")
            while "Test: buttons" not in sim.text:
                sim.press("table.ok")
            for button in presses:
                sim.push(button)

        on_these_pins = nullcontext(sim.daemon)
        monkeypatch.setattr("sobory_pi.cli.selftest.started_on_a_pi", lambda *_: on_these_pins)
        (tmp_path / "table.toml").touch()
        threading.Thread(target=work, daemon=True).start()
        assert main(["selftest", "--config", str(tmp_path / "table.toml")]) == status
    told = capsys.readouterr().out
    assert ("Test: colours" in told, verdict in told) == (True, True)
