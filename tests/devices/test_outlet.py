import threading

import pytest

from sobory_pi.config import Config
from sobory_pi.devices import worker
from sobory_pi.devices.oled import Oled
from sobory_pi.devices.worker import DeviceWorker
from sobory_pi.sim.electronics import Electronics
from tests.devices.parts import DARK, PATIENCE_S, film, picture, seen, wait_until


@pytest.fixture
def electronics():
    with Electronics(Config(), 0) as electronics:
        yield electronics


@pytest.fixture
def plug_in(electronics):
    outlets = []

    def plug_in(device=Oled):
        outlets.append(
            DeviceWorker("The OLED", lambda: device(Config().oled, electronics.pins), bool)
        )
        return outlets[-1]

    yield plug_in
    for outlet in outlets:
        outlet.close(PATIENCE_S)


def jam(electronics, outlet):
    """Hold the outlet's thread in the middle of a frame, until the event is set."""
    inside, free = threading.Event(), threading.Event()
    electronics.watch(lambda: (inside.set(), free.wait(PATIENCE_S)))
    outlet.offer(picture(0))
    assert inside.wait(PATIENCE_S)
    return free


def test_after_a_flush_the_frame_is_on_the_panel_and_after_closing_it_is_gone(electronics, plug_in):
    outlet = plug_in()
    outlet.offer(picture(1))
    assert outlet.flush(PATIENCE_S)
    assert (seen(electronics), outlet.present) == (picture(1), True)
    outlet.close(PATIENCE_S)
    outlet.offer(picture(2))
    assert outlet.flush(PATIENCE_S)
    assert seen(electronics).pixels == DARK


def test_a_slow_panel_holds_nobody_up_and_gets_only_the_newest_frame(electronics, plug_in):
    outlet = plug_in()
    shots = film(electronics, lambda: seen(electronics))
    free = jam(electronics, outlet)
    for seed in range(1, 10):
        outlet.offer(picture(seed))
    assert not outlet.flush(0)
    free.set()
    assert outlet.flush(PATIENCE_S)
    assert shots == [picture(0), picture(9)]


def test_an_unchanged_frame_is_not_sent_again(plug_in):
    sent = []

    class Counted(Oled):
        def show(self, frame):
            sent.append(frame)
            super().show(frame)

    outlet = plug_in(Counted)
    for seed in 1, 1, 2, 2, 1:
        outlet.offer(picture(seed))
        assert outlet.flush(PATIENCE_S)
    assert sent == [picture(1), picture(2), picture(1)]


def test_a_missing_panel_stalls_no_flush_and_lights_by_itself(electronics, plug_in, monkeypatch):
    monkeypatch.setattr(worker, "RETRY_S", 0.01)
    electronics.plug("oled", False)
    outlet = plug_in()
    outlet.offer(picture(1))
    assert outlet.flush(PATIENCE_S)
    assert not outlet.present
    electronics.plug("oled", True)
    wait_until(electronics, lambda: seen(electronics) == picture(1))


def test_a_jammed_bus_cannot_keep_the_daemon_from_stopping(electronics, plug_in, caplog):
    outlet = plug_in()
    free = jam(electronics, outlet)
    outlet.close(0.01)
    free.set()
    assert caplog.messages == ["The OLED is stuck, and could not be blanked."]
