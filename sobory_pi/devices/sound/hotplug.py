"""Notices sound cards that come and go, through inotify, so that an idle table never polls."""

import ctypes
import logging
import os
import select
import threading
from collections.abc import Callable
from pathlib import Path

# From sys/inotify.h. udev gives a new device to the group "audio" a moment after it appears.
ATTRIB, CREATE, DELETE = 0x4, 0x100, 0x200
SETTLE_S = 0.2

log = logging.getLogger(__name__)


def watch_folder(folder: Path, on_change: Callable[[], None]) -> Callable[[], None]:
    """Calls back in a thread when a folder's entries have changed. Returns what stops that."""
    libc = ctypes.CDLL(None)
    events = libc.inotify_init1(os.O_CLOEXEC) if hasattr(libc, "inotify_init1") else -1
    if events < 0:
        log.warning("A speaker that is plugged in from now on will not be noticed.")
        return lambda: None
    stopped, stop = os.pipe()

    def add_watches() -> None:
        # The folder exists only while there is a card.
        libc.inotify_add_watch(events, bytes(folder.parent), CREATE)
        libc.inotify_add_watch(events, bytes(folder), ATTRIB | CREATE | DELETE)

    def run() -> None:
        while stopped not in select.select([events, stopped], [], [])[0]:
            select.select([stopped], [], [], SETTLE_S)
            os.read(events, 65_536)
            add_watches()
            on_change()
        os.close(events)
        os.close(stopped)

    add_watches()
    threading.Thread(target=run, name="sound-cards", daemon=True).start()
    return lambda: os.close(stop)
