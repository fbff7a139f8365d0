"""Reads the builder's pages and drawings as a builder would."""

import csv
import re
from xml.etree import ElementTree

from hardware.make.common import BUILDS, HARDWARE, PARTS, PICTURES
from sobory_pi.config import load_config
from sobory_pi.editions import load_edition

ROOT = HARDWARE.parent
WIRING = (ROOT / "wiring.md").read_text("utf-8")
PARTS_PAGE = (HARDWARE / "README.md").read_text("utf-8")
UKRAINIAN = (ROOT / "docs/uk/first-build.md").read_text("utf-8")
BOARD = load_edition().board


def config_of(build):
    return load_config(BUILDS / f"{build}.toml")


def section(page, heading):
    """Up to the next heading of any level."""
    return page.split(f"# {heading}\n")[1].split("\n#")[0]


def table(text, first_heading):
    lines = re.search(rf"(?m)^ *\| {first_heading} \|.*\n.*\n((?: *\|.*\n)+)", text)[1]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines.splitlines()]


def pin_table(heading, page=WIRING, first_heading="Wire"):
    rows = table(section(page, heading), first_heading)
    return [(wire, int(pin), name) for wire, pin, name in rows]


def words_in(picture):
    texts = ElementTree.parse(PICTURES / picture).iter("{http://www.w3.org/2000/svg}text")
    return [text.text for text in texts]


def harness(name):
    """The two ends of each wire in a WireViz drawing, such as ("PI:11:GPIO17", "PREV:a")."""
    ends = [word for word in words_in(f"harness-{name}.svg") if re.match(r"[A-Z]\w+:", word)]
    return set(zip(ends[::2], ends[1::2], strict=True))


def bill(build):
    with (BUILDS / f"{build}.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["item"]: float(row["quantity"]) for row in csv.DictReader(file)}


def measure(name):
    value = re.search(rf"(?m)^{name} = (.*?);", (PARTS / "measures.scad").read_text("utf-8"))[1]
    return [float(number) for number in re.findall(r"[\d.]+", value)]
