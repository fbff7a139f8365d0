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
from sobory_pi.install.doctor.context import CheckContext
from sobory_pi.install.doctor.findings import Finding, unknown


def examine(context: CheckContext) -> Iterator[Finding]:
    yield from computer.check(context)
    yield from packages.check(context)
    yield from configuration.check(context)
    if context.model and context.config_fault:
        yield unknown("Wiring", "It can't be checked until the configuration is mended.")
    elif context.model:
        yield from buttons.check(context)
        yield from oled.check(context)
        yield from strip.check(context)
        yield from pico.check(context)
    if context.model or context.is_installed:
        yield from service.check(context)
    if context.is_installed:
        yield storage.check(context)
