"""The libraries of the Python that runs the doctor, which after installing is the service's."""

import sys
from collections.abc import Iterator
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from sobory_pi.install import environment, places
from sobory_pi.install.doctor.context import CheckContext
from sobory_pi.install.doctor.findings import REINSTALL, Finding, failed, ok, unknown

_TRAPS = {
    "gpiod": "Blinka needs it on a Pi.",
    "gpiozero": "2.0.1 opens the wrong GPIO chip.",
    "lgpio": "0.0.0.2 is an empty package.",
    "luma-core": "Older ones bring in RPi.GPIO.",
    "pillow": "14 removes a function that luma calls.",
    "fontpkg-pt-sans": "The display's Ukrainian letters come from it.",
}


def check(context: CheckContext) -> Iterator[Finding]:
    cure = 'Run "pip install ." in the clone of Sobory Pi.'
    if context.model:
        is_services = sys.prefix.startswith(places.HOME)
        cure = (
            REINSTALL if is_services else 'Run "sudo ./install.sh", and use the "sobory" it adds.'
        )
    yield from _versions(context, cure)
    if context.model:
        if fault := environment.lgpio_fault(context.machine, sys.executable):
            yield failed("lgpio", f"{fault}.", cure)
        else:
            yield ok("lgpio", "It loads, and no RPi.GPIO is in its way.")


def _versions(context: CheckContext, cure: str) -> Iterator[Finding]:
    try:
        declared = metadata.requires("sobory-pi") or []
    except metadata.PackageNotFoundError:
        yield unknown("Libraries", "pip did not install this copy of Sobory Pi.", cure)
        return
    extra = {"extra": "pi" if context.model else ""}
    needs = [n for n in map(Requirement, declared) if not n.marker or n.marker.evaluate(extra)]
    faults = []
    for need in needs:
        version = context.probes.version(need.name)
        if version is None or not need.specifier.contains(version, prereleases=True):
            why = _TRAPS.get(canonicalize_name(need.name), "")
            seen = f"{need.name} is {version or 'missing'}, and must be {need.specifier}. {why}"
            faults.append(failed("Libraries", seen.strip(), cure))
    yield from faults or [ok("Libraries", f"All {len(needs)} in {sys.prefix} have a good version.")]
