import threading

import pytest

from sobory_pi.config import Config
from sobory_pi.devices.oled import Oled
from sobory_pi.devices.worker import DeviceWorker
from sobory_pi.sim.electronics import Electronics
from tests.devices.helpers import DARK, TIMEOUT_S, picture, record, seen, wait_until


@pytest.fixture
def electronics():
    with Electronics(Config(), 0) as electronics:
        yield electronics


@pytest.fixture
def plug_in(electronics):
    workers = []

    def plug_in(device=Oled):
        workers.append(
            DeviceWorker("The OLED", lambda: device(Config().oled, electronics.pins), bool)
        )
        return workers[-1]

    yield plug_in
    for worker in workers:
        worker.close(TIMEOUT_S)


def jam(electronics, worker):
    """Holds the worker's thread in the middle of a frame, until the event is set."""
    inside, free = threading.Event(), threading.Event()
    electronics.watch(lambda: (inside.set(), free.wait(TIMEOUT_S)))
    worker.offer(picture(0))
    assert inside.wait(TIMEOUT_S)
    return free


def test_after_a_flush_the_frame_is_on_the_oled_and_after_closing_it_is_gone(electronics, plug_in):
    worker = plug_in()
    worker.offer(picture(1))
    assert worker.flush(TIMEOUT_S)
    assert (seen(electronics), worker.present) == (picture(1), True)
    worker.close(TIMEOUT_S)
    worker.offer(picture(2))
    assert worker.flush(TIMEOUT_S)
    assert seen(electronics).pixels == DARK


def test_a_slow_oled_holds_nobody_up_and_gets_only_the_newest_frame(electronics, plug_in):
    worker = plug_in()
    recorded = record(electronics, lambda: seen(electronics))
    free = jam(electronics, worker)
    for seed in range(1, 10):
        worker.offer(picture(seed))
    assert not worker.flush(0)
    free.set()
    assert worker.flush(TIMEOUT_S)
    assert recorded == [picture(0), picture(9)]


def test_an_unchanged_frame_is_not_sent_again(plug_in):
    sent = []

    class Counted(Oled):
        def show(self, frame):
            sent.append(frame)
            super().show(frame)

    worker = plug_in(Counted)
    for seed in 1, 1, 2, 2, 1:
        worker.offer(picture(seed))
        assert worker.flush(TIMEOUT_S)
    assert sent == [picture(1), picture(2), picture(1)]


def test_a_missing_oled_stalls_no_flush_and_lights_by_itself(electronics, plug_in, monkeypatch):
    monkeypatch.setattr("sobory_pi.devices.worker.RETRY_S", 0.01)
    electronics.plug("oled", False)
    worker = plug_in()
    worker.offer(picture(1))
    assert worker.flush(TIMEOUT_S)
    assert not worker.present
    electronics.plug("oled", True)
    wait_until(electronics, lambda: seen(electronics) == picture(1))


def test_a_jammed_bus_cannot_keep_the_daemon_from_stopping(electronics, plug_in, caplog):
    worker = plug_in()
    free = jam(electronics, worker)
    worker.close(0.01)
    free.set()
    assert caplog.messages == ["The OLED is stuck, and could not be blanked."]
