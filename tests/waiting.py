"""Waits in tests for what another thread or process does."""

import time

TIMEOUT_S = 20


def eventually(check, timeout=TIMEOUT_S):
    """Calls `check` until it returns something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
    return found
