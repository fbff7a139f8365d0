"""For tests in real time, where a busy computer must not look like a Pico that fell silent."""

from sobory_pi.pico import install, link, session, usb

PATIENCE_S = 20


def be_patient(monkeypatch, *, restarts=False):
    """`restarts` keeps the short silence after which the host starts the firmware afresh."""
    if not restarts:
        monkeypatch.setattr(session, "SILENCE_S", PATIENCE_S)
    for module, name in [
        (session, "GIVE_UP_S"),
        (install, "ANSWER_S"),
        (link, "BLANK_S"),
        (usb, "WRITE_S"),
    ]:
        monkeypatch.setattr(module, name, PATIENCE_S)
