import threading

import pytest

from sobory_pi.config import ButtonsConfig, Config
from sobory_pi.daemon.selftest_cli import run_self_test
from tests.daemon.harness import opened
from tests.waiting import eventually

CONFIG = Config(language="en", buttons=ButtonsConfig(layout="table"))


@pytest.mark.parametrize(
    ("presses", "verdict"),
    [
        (["table.prev", "table.ok", "table.next", "menu"], "Every button works."),
        (
            ["table.next", "table.ok", "table.next", "menu"],
            '"table.prev": "table.next" answered instead',
        ),
        (["menu"], "stopped before its end"),
    ],
)
def test_the_self_test_tells_the_terminal_each_step_and_its_verdict(
    tmp_path, capsys, presses, verdict
):
    with opened(tmp_path, CONFIG) as sim:

        def work():
            eventually(lambda: sim.screen == "selftest")
            while "Test: buttons" not in sim.text:
                sim.press("table.ok")
            for button in presses:
                sim.push(button)

        threading.Thread(target=work, daemon=True).start()
        passed = run_self_test(sim.daemon)
    told = capsys.readouterr().out
    assert ("Test: colours" in told, verdict in told) == (True, True)
    assert passed == verdict.startswith("Every")
