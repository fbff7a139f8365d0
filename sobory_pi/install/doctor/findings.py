"""The outcomes of the doctor's checks, and the cures that several share."""

from dataclasses import dataclass
from enum import StrEnum

REINSTALL = 'Run "sudo sobory install".'
REINSTALL_AND_REBOOT = 'Run "sudo sobory install", then "sudo reboot".'
REBOOT = 'config.txt is right, but takes effect only at boot. Run "sudo reboot".'
USE_SUDO = 'Run "sudo sobory doctor".'


class Verdict(StrEnum):
    """Whether a check passed, failed, or can't be made from here."""

    OK = "ok"
    FAILED = "FAIL"
    UNKNOWN = "?"


@dataclass(frozen=True)
class Finding:
    """What one check saw, and the cure if it failed."""

    verdict: Verdict
    subject: str
    seen: str
    cure: str = ""


def ok(subject: str, seen: str) -> Finding:
    return Finding(Verdict.OK, subject, seen)


def failed(subject: str, seen: str, cure: str) -> Finding:
    return Finding(Verdict.FAILED, subject, seen, cure)


def unknown(subject: str, seen: str, advice: str = "") -> Finding:
    return Finding(Verdict.UNKNOWN, subject, seen, advice)
