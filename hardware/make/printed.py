"""The printed parts: their STL files, the checks that they fit, and their pictures."""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from hardware.make.common import PARTS, PICTURES, STLS, BuildError, program

_DOWN, _ASIDE = (0, 0, -0.5), (0.6, 0, 0)
_LIFTED = "translate([0, 0, hair])"
BACKGROUND = "#f8f8f8"  # Of the colour scheme "Tomorrow".
# The camera's tilt and turn, in degrees.
VIEWS = {"console": (35, 8), "pod": (48, 20), "tile": (40, 15), "cell": (28, 10), "base": (68, 15)}

BED_MM = 220

Point = tuple[float, ...]
Triangle = Sequence[Point]


class PrintedPart(NamedTuple):
    """A shape to print, and how many sealed cavities it should have."""

    shape: str
    cavities: int = 0


class Fit(NamedTuple):
    """Two shapes that must not overlap, but must once the second is moved by `offset`.

    That shows that they do meet, and that neither is empty or somewhere else.
    """

    first: str
    second: str
    offset: tuple[float, float, float]


PRINTED = {
    "console": PrintedPart('console("full");'),
    "console-zero": PrintedPart('console("zero");'),
    "console-lid": PrintedPart("console_lid_to_print();"),
    "pod": PrintedPart("pod();"),
    "pod-lid": PrintedPart("pod_lid_to_print();"),
    "tile": PrintedPart("tile();"),
    "test-cell": PrintedPart("test_cell();"),
    "figure-base": PrintedPart("base();", cavities=1),
}
# The grid repeats, so two cells by two show all that a whole tile would, and much sooner.
FITS = {
    "a full-size Pi and its plugs in the console": Fit(
        'console("full");', 'pi_body("full"); pi_screws("full");', _DOWN
    ),
    "a Zero and its plugs in the console": Fit(
        'console("zero");', 'pi_body("zero"); pi_screws("zero");', _DOWN
    ),
    "the console's lid, with all that is on it": Fit(
        'console("full"); pi_body("full"); pi_body("zero");',
        f"{_LIFTED} {{ console_lid(); lid_fittings(); console_screws(); }}",
        _ASIDE,
    ),
    "the display, buttons and screws in that lid": Fit(
        "console_lid();", "lid_fittings(); console_screws();", _ASIDE
    ),
    "the pod's lid, with all that is on it": Fit(
        "pod();", f"{_LIFTED} {{ pod_lid(); pod_buttons(); pod_screws(); }}", _ASIDE
    ),
    "the buttons and screws in that lid": Fit("pod_lid();", "pod_buttons(); pod_screws();", _ASIDE),
    "a tile beside the next": Fit("tile(2);", "translate([-2 * pitch - hair, 0]) tile(2);", _ASIDE),
    "strips along the rows": Fit("tile(2);", "strips(2);", (0, 2, 0)),
    "strips along the side arches": Fit("tile(2);", "mirror([1, -1, 0]) strips(2);", (2, 0, 0)),
    "switches on their posts": Fit("tile(2);", "reeds(2);", _DOWN),
    "wires in their slots": Fit("tile(2);", "row_wires(2); column_wires(2);", _DOWN),
    "rows clear of the columns and switches": Fit(
        "column_wires(2); reeds(2);", "row_wires(2);", (0, 0, 4)
    ),
    "the magnet and figure in the base": Fit("base();", "magnet_body(); figure_body();", _ASIDE),
}


def build_parts() -> Iterator[str]:
    STLS.mkdir(parents=True, exist_ok=True)
    for name, part in PRINTED.items():
        path = STLS / f"{name}.stl"
        path.unlink(missing_ok=True)
        stl, notes = solid(part.shape)
        triangles = read_stl(stl)
        if found := list(faults(triangles, part.cavities)):
            raise BuildError(f"{name} {' and '.join(found)}. See hardware/parts/measures.scad.")
        path.write_text(stl)
        measures = " × ".join(f"{length:.1f}" for length in size(triangles))
        yield " ".join([f"{path.name}: watertight, {measures} mm.", *notes])


def check_fits() -> Iterator[str]:
    for name, fit in FITS.items():
        check_fit(name, fit)
        yield f"Fits: {name}."


def check_fit(name: str, fit: Fit) -> None:
    def overlap(shift: tuple[float, float, float]) -> bool:
        second = f"translate({list(shift)}) {{ {fit.second} }}"
        return bool(solid(f"intersection() {{ union() {{ {fit.first} }} {second} }}")[0])

    if overlap((0, 0, 0)):
        raise BuildError(f"No room for {name}. See hardware/parts/measures.scad.")
    if not overlap(fit.offset):
        raise BuildError(f"Too loose: {name}. See hardware/parts/measures.scad.")


def draw_parts() -> Iterator[str]:
    for name, (tilt, turn) in VIEWS.items():
        path = PICTURES / f"{name}.png"
        camera = f"--camera=0,0,0,{tilt},0,{turn},0", "--viewall", "--autocenter"
        _openscad(f"{name}_view();", path, *camera, "--imgsize=2000,2000", "--colorscheme=Tomorrow")
        _shrink(path)
        yield path.name


def solid(shape: str) -> tuple[str, list[str]]:
    """Returns the STL, which is "" for an empty shape, and the source's notes for the builder."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "solid.stl")
        log = _openscad(shape, path, "--export-format=asciistl")
        return path.read_text() if path.exists() else "", re.findall(r'ECHO: "(.*)"', log)


def _openscad(shape: str, output: Path, *options: str) -> str:
    command = [program("openscad", "openscad"), *options, "-o", str(output)]
    if output.suffix == ".png" and sys.platform == "linux" and not os.environ.get("DISPLAY"):
        command = [program("xvfb-run", "xvfb xauth libgl1-mesa-dri"), "--auto-servernum", *command]
    uses = "".join(f"use <{source}>\n" for source in sorted(PARTS.glob("*.scad")))
    with tempfile.NamedTemporaryFile("w", suffix=".scad", encoding="utf-8") as source:
        source.write(f"include <{PARTS / 'measures.scad'}>\n{uses}{shape}\n")
        source.flush()
        done = subprocess.run([*command, source.name], capture_output=True, text=True)
    log = done.stdout + done.stderr
    complaints = re.findall(r"(?m)^(?:ERROR|WARNING).*", log)
    if complaints or (done.returncode and "top level object is empty" not in log):
        raise BuildError(f"OpenSCAD can't build {shape} {complaints[0] if complaints else log}")
    return log


def _shrink(path: Path) -> None:
    """Crops a picture and reduces it, which smooths the edges that OpenSCAD doesn't."""
    picture = Image.open(path).convert("RGB")
    box = ImageChops.difference(picture, Image.new("RGB", picture.size, BACKGROUND)).getbbox()
    picture = ImageOps.expand(picture.crop(box), 30, BACKGROUND)
    picture.thumbnail((640, 480), Image.Resampling.LANCZOS)
    picture.quantize(96, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def read_stl(text: str) -> list[Triangle]:
    points = [tuple(map(float, line.split())) for line in re.findall(r"vertex (.*)", text)]
    return [points[at : at + 3] for at in range(0, len(points), 3)]


def size(triangles: Sequence[Triangle]) -> list[float]:
    points = (point for triangle in triangles for point in triangle)
    return [max(axis) - min(axis) for axis in zip(*points, strict=True)]


def faults(triangles: Sequence[Triangle], cavities: int = 0) -> Iterator[str]:
    """Yields each reason why this solid can't be printed."""
    edges = Counter(edge for a, b, c in triangles for edge in ((a, b), (b, c), (c, a)))
    if any(count != 1 or edges[b, a] != 1 for (a, b), count in edges.items()):
        yield "is not watertight"
        return
    # A surface that faces inward encloses a negative volume: it is the wall of a cavity.
    volumes = [sum(map(_volume, shell)) for shell in _shells(triangles)]
    if (pieces := sum(volume > 0 for volume in volumes)) != 1:
        yield f"is in {pieces} pieces"
    if len(volumes) - pieces != cavities:
        yield f"has {len(volumes) - pieces} sealed cavities, and should have {cavities}"
    if (longest := max(size(triangles), default=0)) > BED_MM:
        yield f"is {longest:.0f} mm long, and the bed is {BED_MM}"


def _shells(triangles: Sequence[Triangle]) -> Iterator[list[Triangle]]:
    touching: dict[Point, list[int]] = {}
    for number, triangle in enumerate(triangles):
        for point in triangle:
            touching.setdefault(point, []).append(number)
    while touching:
        shell: set[int] = set()
        ahead = [next(iter(touching))]
        while ahead:
            found = touching.pop(ahead.pop(), [])
            shell.update(found)
            ahead += [point for number in found for point in triangles[number]]
        yield [triangles[number] for number in shell]


def _volume(triangle: Triangle) -> float:
    """Returns the signed volume of the tetrahedron that a triangle makes with the origin."""
    a, b, c = triangle
    return sum(a[n] * (b[n - 2] * c[n - 1] - b[n - 1] * c[n - 2]) for n in range(3)) / 6
