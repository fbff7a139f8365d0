import os
import socket
import sys
import tempfile
from contextlib import suppress

import pytest

from sobory_pi.install.systemd import Systemd


@pytest.fixture
def systemd():
    # A socket's path may have only about 100 characters, and pytest's folders can be longer.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(f"{folder}/notify")
        listener.setblocking(False)
        yield listener


def heard(listener):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(listener.recv(4096).decode())
    return messages


def speaking_to(listener):
    return Systemd({"NOTIFY_SOCKET": listener.getsockname()})


def test_systemd_hears_the_daemons_life(systemd):
    daemon = speaking_to(systemd)
    daemon.status("Немає OLED")
    daemon.ready()
    daemon.feed()
    daemon.stopping()
    assert heard(systemd) == ["STATUS=Немає OLED", "READY=1", "WATCHDOG=1", "STOPPING=1"]


def test_a_status_cannot_smuggle_in_another_message(systemd):
    speaking_to(systemd).status("fine\nMAINPID=1\0\ud800" + "!" * 9000)
    [message] = heard(systemd)
    assert message.startswith("STATUS=fine MAINPID=1 ?!")
    assert len(message) < 600


def test_a_busy_systemd_holds_nobody_up_and_still_learns_that_we_are_ready(systemd):
    daemon = speaking_to(systemd)
    for _ in range(3000):
        daemon.feed()
    daemon.ready()
    assert "READY=1" not in "".join(heard(systemd))
    daemon.feed()
    assert heard(systemd) == ["WATCHDOG=1\nREADY=1"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has abstract sockets")
def test_an_abstract_socket_is_reached():
    name = f"sobory-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        Systemd({"NOTIFY_SOCKET": f"@{name}"}).ready()
        assert listener.recv(100, socket.MSG_DONTWAIT) == b"READY=1"


@pytest.mark.parametrize("name", [None, "missing", "x" * 300])
def test_with_nobody_listening_nothing_happens(name, tmp_path):
    daemon = Systemd({"NOTIFY_SOCKET": str(tmp_path / name)} if name else {})
    daemon.ready()
    daemon.feed()
    assert daemon.watchdog_s is None


@pytest.mark.parametrize(
    ("environ", "seconds"),
    [
        ({"WATCHDOG_USEC": "20000000"}, 5),
        ({"WATCHDOG_USEC": "20000000", "WATCHDOG_PID": "ours"}, 5),
        ({"WATCHDOG_USEC": "20000000", "WATCHDOG_PID": "0"}, None),
        ({"WATCHDOG_USEC": "0"}, None),
        ({"WATCHDOG_USEC": "soon"}, None),
    ],
)
def test_the_watchdog_is_fed_well_within_its_time_out(environ, seconds):
    environ = {key: value.replace("ours", str(os.getpid())) for key, value in environ.items()}
    assert Systemd({"NOTIFY_SOCKET": "unused", **environ}).watchdog_s == seconds
