"""For tests in real time, where a busy computer must not look like a Pico that fell silent."""

from sobory_pi.pico import install, link, session, usb

TIMEOUT_S = 20


def lengthen_timeouts(monkeypatch, *, restarts=False):
    """`restarts` keeps the short silence after which the host starts the firmware afresh."""
    if not restarts:
        monkeypatch.setattr(session, "SILENCE_S", TIMEOUT_S)
    for module, name in [
        (session, "GIVE_UP_S"),
        (install, "ANSWER_S"),
        (link, "BLANK_S"),
        (usb, "WRITE_S"),
    ]:
        monkeypatch.setattr(module, name, TIMEOUT_S)
