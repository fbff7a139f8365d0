"""Finds what is wrong with this Pi and its wiring. It only looks, so a game can go on meanwhile."""

from collections.abc import Iterator

from sobory_pi.install.doctor import computer, devices, pico, service, speech
from sobory_pi.install.doctor.context import CheckContext
from sobory_pi.install.doctor.findings import Finding, unknown


def examine(context: CheckContext) -> Iterator[Finding]:
    """Runs every check that applies to this computer."""
    yield from computer.check_computer(context)
    yield from computer.check_packages(context)
    yield from service.check_configuration(context)
    if context.model and context.config_fault:
        yield unknown("Wiring", "It can't be checked until the configuration is mended.")
    elif context.model:
        yield from devices.check_pins(context)
        yield from devices.check_oled(context)
        yield from devices.check_strip(context)
        yield from pico.check_pico(context)
    if context.model or context.is_installed:
        if not context.config_fault:
            yield from speech.check_speech(context)
        yield from service.check_service(context)
    if context.is_installed:
        yield service.check_storage(context)
