import logging
import socket
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from sobory_pi.config import Config, EditionConfig, LedsConfig
from sobory_pi.daemon import gpio_devices
from sobory_pi.editions.store import EditionStore
from sobory_pi.errors import ConfigError, DeviceError
from sobory_pi.game.board import Board
from sobory_pi.table.commands import DAEMON, Look, PowerOff
from sobory_pi.table.screens import endings
from tests.daemon.harness import switched_on
from tests.table.family import STANDARD
from tests.waiting import TIMEOUT_S, eventually

HUGE = Board(["R" + "." * 19, *["." * 20] * 8, "PEFA" + "." * 15 + "G"])


@pytest.fixture
def systemd():
    # A socket's path must be short.
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear,
    ):
        ear.bind(str(Path(folder) / "notify"))
        ear.settimeout(TIMEOUT_S)
        yield ear


def test_a_display_missing_at_boot_is_logged_once_and_shows_the_game_when_it_comes(
    tmp_path, caplog
):
    with switched_on(tmp_path, unplugged=["oled"]) as sim:
        assert len(sim.lit) == 4
        sim.start()
        sim.play(5)
        sim.electronics.plug("oled", True)
        eventually(sim.shows_its_panel)
    assert caplog.text.count("OLED is missing") == 1


@pytest.mark.parametrize("device", ["oled", "leds"])
def test_a_device_that_lost_power_unnoticed_comes_back_with_no_press(tmp_path, device):
    with switched_on(tmp_path) as sim:
        sim.start()
        lit = sim.lit.keys()
        sim.electronics.plug(device, False)
        sim.electronics.plug(device, True)
        eventually(lambda: sim.shows_its_panel() and sim.lit.keys() == lit)


def test_stopping_blanks_the_display_and_the_lights(tmp_path):
    with switched_on(tmp_path) as sim:
        assert sim.lit
    assert (sim.lit, sim.electronics.oled_image().getbbox()) == ({}, None)


def test_a_sleeping_table_is_dark(tmp_path):
    with switched_on(tmp_path) as sim:
        sim.daemon.post(PowerOff())
        eventually(lambda: not sim.lit and sim.electronics.oled_contrast == 0)
        sim.press("red.ok")
        assert (sim.shows_its_panel(), "Join" in sim.text) == (True, True)


def test_a_jump_in_wall_time_disturbs_nothing(tmp_path, monkeypatch):
    with switched_on(tmp_path) as sim:
        sim.start()
        monkeypatch.setattr("time.time", lambda: 4e9)
        sim.play(1)
        monkeypatch.setattr("time.time", lambda: 0.0)
        sim.play(1)
        played = sim.history
    with switched_on(tmp_path) as sim:
        assert (sim.history, len(played) >= 2) == (played, True)


def test_with_no_devices_it_becomes_ready_names_them_and_keeps_trying(
    tmp_path, systemd, monkeypatch, caplog
):
    monkeypatch.setattr(gpio_devices, "RETRY_S", 0.01)
    benches, tries = [], []

    def pins():
        tries.append(1)
        if not benches:
            raise DeviceError("No chip.")
        return benches[0].pins()

    environ = {"NOTIFY_SOCKET": systemd.getsockname()}
    with switched_on(tmp_path, unplugged=["oled"], pins=pins, environ=environ) as sim:
        told = list(iter(lambda: systemd.recv(999).decode(), "READY=1"))
        assert told[-1] == "STATUS=Missing: buttons, OLED."
        eventually(lambda: len(tries) > 3)
        benches.append(sim.electronics)
        eventually(lambda: "buttons" not in sim.daemon.missing)
        sim.start()
        assert sim.screen == "game"
    assert caplog.text.count("buttons are missing") == 1


def test_the_loop_itself_feeds_the_watchdog_so_a_frozen_one_starves_it(tmp_path, systemd):
    environ = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "40000"}
    with switched_on(tmp_path, environ=environ) as sim:
        eventually(lambda: b"WATCHDOG=1" in systemd.recv(999))
        frozen, thaw = threading.Event(), threading.Event()
        sim.daemon.submit(DAEMON, Look(), lambda _: frozen.set() or thaw.wait())
        frozen.wait()
        systemd.settimeout(0.2)
        with pytest.raises(TimeoutError):
            [systemd.recv(999) for _ in range(2000)]
        thaw.set()
        systemd.settimeout(TIMEOUT_S)
        assert b"WATCHDOG=1" in systemd.recv(999)


def test_the_menu_powers_off_and_says_so_if_that_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(endings, "SHUTDOWN_S", 0.01)

    def refuse():
        raise DeviceError("Not allowed.")

    with switched_on(tmp_path, power_off=refuse) as sim:
        sim.press("menu")
        sim.choose("power off", "yes")
        eventually(lambda: "Can't power off" in sim.text)


def test_a_bad_deck_file_is_named_and_the_standard_edition_stands_in(tmp_path, caplog):
    (tmp_path / "deck.csv").write_text("id,count,effect\nalms,2,gain 2 bred\n")
    config = Config(language="en", edition=EditionConfig(deck=tmp_path / "deck.csv"))
    with switched_on(tmp_path, config) as sim:
        assert "Bad board or deck" in sim.text
        sim.press("red.ok")
        sim.start()
        assert sim.game.cards_left == 74
    assert "row 2" in caplog.text


def test_a_board_too_big_for_the_strip_is_refused_with_the_cure(tmp_path, caplog):
    EditionStore(tmp_path).save(replace(STANDARD, name="Huge", board=HUGE))
    with caplog.at_level(logging.ERROR), switched_on(tmp_path) as sim:
        sim.choose("prepare", "edition", "edition Huge")
        assert "Too big" in sim.text
    assert "can drive 150" in caplog.text


def test_a_strip_that_cannot_show_even_the_standard_board_is_a_configuration_error(tmp_path):
    config = Config(leds=LedsConfig(skip_between=20))
    with (
        pytest.raises(ConfigError, match="can drive 150"),
        switched_on(tmp_path, config, built_as=Config()),
    ):
        pass


def test_an_edition_imported_while_the_table_runs_turns_up_in_the_lobby(tmp_path, monkeypatch):
    monkeypatch.setattr("sobory_pi.daemon.loop.RELOAD_S", 0)
    with switched_on(tmp_path) as sim:
        EditionStore(tmp_path).save(replace(STANDARD, name="Ours"))
        sim.choose("prepare")
        eventually(lambda: "edition" in sim.ring[0])
