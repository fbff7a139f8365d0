"""Finds what is wrong with this Pi and its wiring. It only looks, so a game can go on meanwhile."""

from collections.abc import Iterator

from sobory_pi.install.doctor import (
    buttons,
    computer,
    configuration,
    oled,
    packages,
    pico,
    service,
    storage,
    strip,
)
from sobory_pi.install.doctor.findings import Finding, unknown
from sobory_pi.install.doctor.patient import Patient


def examine(patient: Patient) -> Iterator[Finding]:
    yield from computer.check(patient)
    yield from packages.check(patient)
    yield from configuration.check(patient)
    if patient.model and patient.config_fault:
        yield unknown("Wiring", "It can't be checked until the configuration is mended.")
    elif patient.model:
        yield from buttons.check(patient)
        yield from oled.check(patient)
        yield from strip.check(patient)
        yield from pico.check(patient)
    if patient.model or patient.is_installed:
        yield from service.check(patient)
    if patient.is_installed:
        yield storage.check(patient)
