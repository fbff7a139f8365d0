"""Changes to files that are whole or not at all, leave a backup, and can be taken back."""

import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from sobory_pi.install.boot import BOOT_FOLDER
from sobory_pi.install.machine import Machine

BACKUPS = "/var/backups/sobory"

Content = bytes | Path | None
"""A file's bytes, the target of a link, or nothing at all."""


@dataclass
class Changes:
    machine: Machine
    dry_run: bool
    replaceable: Collection[bytes]
    """Contents that need no backup, since the package has them."""
    made: list[tuple[str, Content]] = field(default_factory=list)
    """Each place that was changed, with what was there before."""

    def make(self, place: str, wanted: Content) -> None:
        path = self.machine.path(place)
        try:
            before = _content(path)
        except PermissionError:
            if not self.dry_run:
                raise
            print(f"Can't look at {place} without sudo")
            return
        if before == wanted:
            return
        if isinstance(wanted, Path):
            self.announce(f"link {place} to {wanted}")
        else:
            self.announce(f"{'remove' if wanted is None else 'write'} {place}")
        if isinstance(before, bytes) and before not in self.replaceable:
            self._back_up(place, before)
        self.made.append((place, before))
        if not self.dry_run:
            _put(path, wanted)

    def remove_folder(self, place: str) -> None:
        """This one can't be taken back."""
        if self.machine.has(place):
            self.announce(f"remove {place}")
            if not self.dry_run:
                shutil.rmtree(self.machine.path(place))

    def announce(self, step: str) -> None:
        print(f"Would {step}" if self.dry_run else step[0].upper() + step[1:], flush=True)

    def take_back(self) -> None:
        while self.made and not self.dry_run:
            place, before = self.made.pop()
            if _content(self.machine.path(place)) != before:
                _put(self.machine.path(place), before)

    def _back_up(self, place: str, content: bytes) -> None:
        # Any computer can read the boot partition, which matters when the Pi no longer boots.
        folder = BOOT_FOLDER if place.startswith(BOOT_FOLDER) else BACKUPS
        for number in count(1):
            backup = f"{folder}/{Path(place).name}.backup-{number}"
            if _content(self.machine.path(backup)) in (None, content):
                print(f"    keeping the old one as {backup}")
                if not self.dry_run:
                    _put(self.machine.path(backup), content)
                return


def _content(path: Path) -> Content:
    if path.is_symlink():
        return path.readlink()
    return path.read_bytes() if path.exists() else None


def _put(path: Path, content: Content) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        if content is None:
            path.unlink()
        elif isinstance(content, Path):
            draft.symlink_to(content)
            draft.replace(path)
        else:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
