"""Opens the simulator's page in the user's browser."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress


def open_browser(address: str) -> None:
    """Starts a browser without waiting for it. Does nothing if none can be found."""
    if command := _opener():
        threading.Thread(target=_run, args=[[*command, address]], daemon=True).start()


def _opener() -> list[str] | None:
    in_wsl = "microsoft" in os.uname().release.lower()
    if in_wsl and not os.environ.get("BROWSER"):
        for program in "wslview", "explorer.exe":
            if path := shutil.which(program):
                return [path]
    has_desktop = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    # With no desktop, Python would start a text browser, which can't show the page.
    return [sys.executable, "-m", "webbrowser"] if has_desktop or sys.platform == "darwin" else None


def _run(command: list[str]) -> None:
    """Runs the browser in a session of its own, or Ctrl+C would close it too."""
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        subprocess.call(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
