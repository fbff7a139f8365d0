"""Long timeouts for tests in real time, where a busy computer must not look like a silent Pico."""

from sobory_pi.pico import install, link, session, usb

TIMEOUT_S = 20


def lengthen_timeouts(monkeypatch, *, restarts=False):
    """Lengthens the timeouts. `restarts` keeps the one after which the firmware is restarted."""
    if not restarts:
        monkeypatch.setattr(session, "SILENCE_S", TIMEOUT_S)
    for module, name in [
        (session, "GIVE_UP_S"),
        (install, "ANSWER_S"),
        (link, "BLANK_S"),
        (usb, "WRITE_S"),
    ]:
        monkeypatch.setattr(module, name, TIMEOUT_S)
