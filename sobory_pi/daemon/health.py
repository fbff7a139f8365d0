"""What the daemon tells systemd."""

from collections.abc import Mapping, Sequence

from sobory_pi.install.systemd import Systemd


class HealthReporter:
    """Feeds systemd's watchdog, and keeps the service's status line true."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self.systemd = Systemd(environ)
        self.due: float | None = 0.0 if self.systemd.watchdog_s else None
        self._status = ""

    def report(self, now: float, missing: Sequence[str], saving: bool) -> None:
        """Reports to systemd. Only the loop calls this, so the watchdog notices if it freezes."""
        if self.due is not None and self.systemd.watchdog_s and now >= self.due:
            self.systemd.feed()
            self.due = now + self.systemd.watchdog_s
        status = f"Missing: {', '.join(missing)}." if missing else "All devices are open."
        status += "" if saving else " Not saving."
        if status != self._status:
            self._status = status
            self.systemd.status(status)
