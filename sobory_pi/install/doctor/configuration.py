"""The configuration with its board and deck."""

import os
from collections.abc import Iterator

from sobory_pi.editions import load_edition
from sobory_pi.errors import SoboryError
from sobory_pi.install import places
from sobory_pi.install.doctor.findings import Finding, failed, ok
from sobory_pi.install.doctor.patient import Patient
from sobory_pi.render.wiring import wiring_of

_HIDDEN_FROM_SERVICE = ("/home/", "/root/", "/tmp/")


def check(patient: Patient) -> Iterator[Finding]:
    if fault := patient.config_fault or _edition_fault(patient):
        yield failed("Configuration", fault, 'Mend it, then run "sudo systemctl restart sobory".')
        return
    source = places.CONFIG if patient.machine.has(places.CONFIG) else "There is none: the defaults"
    yield ok("Configuration", f"{source} can be played.")
    edition = patient.config.edition
    for place in map(str, filter(None, [places.CONFIG, edition.board, edition.deck])):
        if not (patient.is_installed and patient.machine.has(place)):
            continue
        if place.startswith(_HIDDEN_FROM_SERVICE):
            seen = f"{place} is in a folder that is hidden from the service."
            yield failed("Configuration", seen, "Move it to /etc/sobory.")
        elif not patient.may(place, os.R_OK):
            seen = f"The service may not read {place}."
            yield failed("Configuration", seen, f'Run "sudo chmod a+r {place}".')


def _edition_fault(patient: Patient) -> str:
    edition = patient.config.edition
    files = (file and patient.machine.path(file) for file in (edition.board, edition.deck))
    try:
        wiring_of(load_edition(*files).board, patient.config)
    except SoboryError as error:
        return str(error)
    return ""
