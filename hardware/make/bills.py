"""A complete bill of materials for each build, from the one list."""

import csv
import io
from pathlib import Path

from hardware.make.common import BUILDS, HARDWARE

_DESCRIPTION = ("item", "specification", "unit")


def bills() -> dict[Path, str]:
    with (HARDWARE / "materials.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    builds = [column for column in rows[0] if column not in _DESCRIPTION]
    return {BUILDS / f"{build}.csv": _bill(rows, build) for build in builds}


def _bill(rows: list[dict[str, str]], build: str) -> str:
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles Ω and µ.
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("quantity", "unit", "item", "specification"))
    writer.writerows(
        (row[build], row["unit"], row["item"], row["specification"]) for row in rows if row[build]
    )
    return text.getvalue()
