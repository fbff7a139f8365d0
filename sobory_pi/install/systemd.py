"""Messages to systemd: that it is ready and alive, and that the Pi should power off."""

import os
import socket
import subprocess
from collections.abc import Mapping
from contextlib import suppress

from sobory_pi.errors import DeviceError

# A message is dropped when systemd is busy, so several go out within each time-out.
_FEEDS_PER_TIMEOUT = 4
_LONGEST_STATUS = 500

_LOGIND_TIMEOUT_S = 10
# `systemctl poweroff` would also ask to set a wall message, and then to start a unit.
ASK_LOGIND = (
    *("busctl", "--system", "--allow-interactive-authorization=no", "call"),
    *("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager"),
)


class Systemd:
    """Notifies systemd, as sd_notify(3) describes.

    It never blocks or raises, and does nothing outside a service.
    """

    def __init__(self, environ: Mapping[str, str]) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._unsent: dict[str, str] = {}
        self._status = ""
        self.watchdog_s = _feeding_interval(environ) if address else None
        """How often the watchdog needs feeding, or None if nobody is watching."""
        self.due: float | None = 0.0 if self.watchdog_s else None

    def ready(self) -> None:
        self._send("READY", "1")

    def status(self, text: str) -> None:
        """Sets the line that `systemctl status` shows."""
        if text != self._status:
            self._status = text
            self._send("STATUS", " ".join(text.replace("\0", " ").split())[:_LONGEST_STATUS])

    def stopping(self) -> None:
        self._send("STOPPING", "1")

    def feed(self) -> None:
        self._send("WATCHDOG", "1")

    def feed_if_due(self, now: float) -> None:
        """Only the main loop may call this, so that the watchdog notices if that freezes."""
        if self.watchdog_s and self.due is not None and now >= self.due:
            self.feed()
            self.due = now + self.watchdog_s

    def _send(self, key: str, value: str) -> None:
        """Sends a message. What can't go now goes with the next, since READY is said only once."""
        if not self._address:
            return
        self._unsent[key] = value
        message = "\n".join(f"{key}={value}" for key, value in self._unsent.items())
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(errors="replace"), self._address)
            self._unsent.clear()


def _feeding_interval(environ: Mapping[str, str]) -> float | None:
    ours = str(os.getpid())
    microseconds = environ.get("WATCHDOG_USEC", "")
    if environ.get("WATCHDOG_PID", ours) != ours or not microseconds.isdecimal():
        return None
    return float(microseconds) / 1e6 / _FEEDS_PER_TIMEOUT or None


def power_off() -> None:
    """Asks logind to power the Pi off, and returns once it has agreed.

    SIGTERM follows within moments. sudo can't work in the service, which gains no privileges.
    """
    try:
        answer = subprocess.run(
            [*ASK_LOGIND, "PowerOff", "b", "false"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_LOGIND_TIMEOUT_S,
        )
    except OSError as error:
        cause = f"busctl can't be run: {error.strerror}"
    except subprocess.TimeoutExpired:
        cause = f"logind gave no answer in {_LOGIND_TIMEOUT_S} s"
    else:
        if answer.returncode == 0:
            return
        cause = " ".join(answer.stderr.split()).rstrip(".") or "logind refused"
    raise DeviceError(
        f"The Pi can't be powered off ({cause}). "
        'Run "sudo sobory install" to grant the permission, or "sudo poweroff" for now.'
    )
