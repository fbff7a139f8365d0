"""The simulated Pico, as programs reach it."""

import pytest

from sobory_pi.config import Config, LedsConfig
from sobory_pi.editions import load_edition
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.board import Board
from sobory_pi.game.record import Edition
from sobory_pi.sim.pico import simulated
from tests.web.rig import running, until


def figure(rig, cell, present):
    return rig.ask("POST", "/sim/figure", {"cell": cell, "present": present})


def brightest(rig):
    cells = rig.ask("GET", "/sim/leds").json["cells"]
    return max(cells, key=lambda cell: sum(cells[cell]))


def test_a_figure_that_is_moved_makes_the_move(sensed):
    for arch in "red-arch", "green-arch":
        figure(sensed, arch, True)
    sensed.start_game()
    figure(sensed, "red-arch", False)
    assert figure(sensed, "e1", True).json["screen"] == "game"
    assert until(lambda: sensed.ask("GET", "/api/state").json["history"])[0] == "move e1"


def test_opening_an_arch_opens_both_its_switches(sensed):
    for number, cell in enumerate(sensed.daemon.wiring.switches):
        sensed.electronics.set_switch(number, cell == "red-arch")
    assert len(sensed.electronics.closed_switches) == 2
    figure(sensed, "red-arch", False)
    assert not sensed.electronics.closed_switches


def test_an_unknown_cell_is_refused(sensed):
    refused = figure(sensed, "red-arc", True)
    assert refused.status == 400
    assert 'Did you mean "red-arch"?' in refused.json["error"]


def test_a_table_without_sensors_says_how_to_get_them(rig):
    refused = figure(rig, "d1", True)
    assert refused.status == 400
    assert "--sensors" in refused.json["error"]


@pytest.mark.parametrize("replugged", [False, True])
def test_a_press_answers_once_the_pico_has_lit_the_strip(sensed, replugged):
    for arch in "red-arch", "green-arch":
        figure(sensed, arch, True)
    sensed.start_game()
    for _ in range(3):
        for plugged in [False, True] * replugged:
            assert sensed.ask("POST", "/sim/plug", {"device": "pico", "plugged": plugged}).json
        cursor = sensed.ask("POST", "/sim/press", {"button": "red.next"}).json["cursor"]
        assert brightest(sensed) == cursor.removeprefix("move ").replace("stay", "red-arch")


@pytest.mark.parametrize("sensors", [False, True])
def test_the_lights_follow_the_board_that_is_picked(tmp_path, sensors):
    EditionStore(tmp_path).save(
        Edition(Board(["-G-", ".AE", ".PF", "-R-"]), load_edition().deck, "Small")
    )
    config = simulated(Config(leds=LedsConfig(driver="pico")), sensors)
    with running(tmp_path, config=config) as rig:
        rig.choose("edition", "edition Small")
        rig.start_game()
        rig.ask("POST", "/sim/press", {"button": "red.next"})
        assert rig.electronics.await_pico(timeout=0)
        cells = rig.ask("GET", "/sim/leds").json["cells"]
        assert set(cells) == {"a1", "a2", "b1", "b2", "c1", "c2", "red-arch", "green-arch"}
        assert any(cells["b1"])


def test_lights_along_the_edges_are_listed_by_column_and_row(tmp_path):
    config = simulated(Config(leds=LedsConfig(layout="edges")), sensors=False)
    with running(tmp_path, config=config) as rig:
        rig.start_game()
        rig.look(lambda table: table.screen.point_at("move e1"))
        rig.press("red.next", "red.prev")
        cells = rig.ask("GET", "/sim/leds").json["cells"]
        assert any(cells["column e"])
        assert any(cells["row 1"])
        assert cells["column a"] == cells["e1"] == [0, 0, 0]
