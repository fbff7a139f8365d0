"""The place where games are kept."""

import os
from pathlib import Path

from sobory_pi.install import places
from sobory_pi.install.doctor.context import CheckContext
from sobory_pi.install.doctor.findings import REINSTALL, Finding, failed, ok
from sobory_pi.install.doctor.service import writable_folders

_LEAST_FREE_MB = 20


def check(context: CheckContext) -> Finding:
    machine, folder = context.machine, context.config.data or Path(places.GAMES)
    if context.unit and not any(map(folder.is_relative_to, writable_folders(context.unit))):
        cure = f'Remove "data" from the configuration, or add ReadWritePaths={folder} to the unit.'
        return failed("Games", f"The unit keeps {folder} read-only.", cure)
    if not machine.has(folder):
        cure = f'{REINSTALL} A folder of your own must be made for the user "{context.user}".'
        return failed("Games", f"There is no {folder}.", cure)
    if not context.may(str(folder), os.R_OK | os.W_OK | os.X_OK):
        cure = f'Run "sudo chown -R {context.user} {folder}".'
        return failed("Games", f'The user "{context.user}" may not write to {folder}.', cure)

    mounts = [line.split() for line in machine.text("/proc/mounts").splitlines()]
    above = {point: rest for _, point, *rest in mounts if folder.is_relative_to(point)}
    kind, options, *_ = above[max(above, key=len)] if above else ("", "")
    if kind in ("overlay", "tmpfs"):
        seen = f"{folder} is kept in memory, so games are lost when the power goes."
        return failed("Games", seen, 'Switch the overlay file system off in "sudo raspi-config".')
    if {"ro", "emergency_ro"} & set(options.split(",")):
        cure = "Reboot. If it comes back, the card is failing: copy the games off, and replace it."
        return failed("Games", f"{folder} is on a read-only disk.", cure)
    free_mb = context.probes.free_bytes(machine.path(folder)) // 1_000_000
    if free_mb < _LEAST_FREE_MB:
        return failed("Games", f"Only {free_mb} MB is free.", 'Make room: try "sudo apt clean".')
    return ok("Games", f"They are kept in {folder}, with {free_mb:,} MB free.")
