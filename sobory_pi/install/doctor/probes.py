"""The doctor's questions that no file or program answers. None claims a pin or sends data."""

import errno
import shutil
from collections.abc import Iterable
from importlib import import_module, metadata
from pathlib import Path


class Probes:
    def version(self, package: str) -> str | None:
        try:
            return metadata.version(package)
        except metadata.PackageNotFoundError:
            return None

    def free_bytes(self, folder: Path) -> int:
        return shutil.disk_usage(folder).free

    def chip_label(self, chip: Path) -> str:
        with import_module("gpiod").Chip(str(chip)) as opened:
            return str(opened.get_info().label)

    def pin_holders(self, chip: Path, pins: Iterable[int]) -> dict[int, str]:
        with import_module("gpiod").Chip(str(chip)) as opened:
            lines = {pin: opened.get_line_info(pin) for pin in pins}
        return {pin: line.consumer or "the kernel" for pin, line in lines.items() if line.used}

    def answers(self, bus: Path, address: int) -> bool:
        """Sends the address alone, as i2cdetect does. The kernel fits it between frames."""
        from smbus2 import SMBus

        with SMBus(str(bus)) as opened:
            try:
                opened.write_quick(address)
            except OSError as error:
                if error.errno in (errno.EBUSY, errno.EOPNOTSUPP):
                    raise
                return False
        return True
