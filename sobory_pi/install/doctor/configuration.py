"""The configuration with its board and deck."""

import os
from collections.abc import Iterator

from sobory_pi.editions import load_edition
from sobory_pi.errors import SoboryError
from sobory_pi.install import places
from sobory_pi.install.doctor.context import CheckContext
from sobory_pi.install.doctor.findings import Finding, failed, ok
from sobory_pi.render.wiring import wiring_of

_HIDDEN_FROM_SERVICE = ("/home/", "/root/", "/tmp/")


def check(context: CheckContext) -> Iterator[Finding]:
    if fault := context.config_fault or _edition_fault(context):
        yield failed("Configuration", fault, 'Mend it, then run "sudo systemctl restart sobory".')
        return
    source = places.CONFIG if context.machine.has(places.CONFIG) else "There is none: the defaults"
    yield ok("Configuration", f"{source} can be played.")
    edition = context.config.edition
    for place in map(str, filter(None, [places.CONFIG, edition.board, edition.deck])):
        if not (context.is_installed and context.machine.has(place)):
            continue
        if place.startswith(_HIDDEN_FROM_SERVICE):
            seen = f"{place} is in a folder that is hidden from the service."
            yield failed("Configuration", seen, "Move it to /etc/sobory.")
        elif not context.may(place, os.R_OK):
            seen = f"The service may not read {place}."
            yield failed("Configuration", seen, f'Run "sudo chmod a+r {place}".')


def _edition_fault(context: CheckContext) -> str:
    edition = context.config.edition
    files = (file and context.machine.path(file) for file in (edition.board, edition.deck))
    try:
        wiring_of(load_edition(*files).board, context.config)
    except SoboryError as error:
        return str(error)
    return ""
