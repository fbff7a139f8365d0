"""The build command checks every part. These show that its checks can fail."""

import shutil

import pytest

from hardware.make import printed
from hardware.make.__main__ import main
from hardware.make.common import BuildError
from hardware.make.printed import Fit, PrintedPart, check_fit, faults, read_stl, solid
from tests.programs import need


def tetrahedron(side=10, at=0):
    o, x, y, z = ((at, at, at), (at + side, at, at), (at, at + side, at), (at, at, at + side))
    return [(o, y, x), (o, x, z), (o, z, y), (x, y, z)]


def inside_out(triangles):
    return [triangle[::-1] for triangle in triangles]


@pytest.fixture
def stls(tmp_path, monkeypatch):
    need("openscad")
    monkeypatch.setattr(printed, "STLS", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("triangles", "cavities", "found"),
    [
        (tetrahedron(), 0, []),
        (tetrahedron() + inside_out(tetrahedron(1, at=1)), 1, []),
        (tetrahedron()[1:], 0, ["is not watertight"]),
        (tetrahedron()[1:] + inside_out(tetrahedron()[:1]), 0, ["is not watertight"]),
        (tetrahedron() + tetrahedron(at=20), 0, ["is in 2 pieces"]),
        ([], 0, ["is in 0 pieces"]),
        (tetrahedron(), 1, ["has 0 sealed cavities, and should have 1"]),
        (tetrahedron(221), 0, ["is 221 mm long, and the bed is 220"]),
    ],
)
def test_a_solid_that_would_not_print_is_found_out(triangles, cavities, found):
    assert list(faults(triangles, cavities)) == found


def test_the_base_seals_its_magnet_in_and_says_when_to_pause():
    need("openscad")
    stl, notes = solid("base();")
    assert list(faults(read_stl(stl), cavities=1)) == []
    assert "4.4 mm" in notes[0]


def test_a_base_that_a_child_could_swallow_is_refused(stls, monkeypatch):
    sources = shutil.copytree(printed.PARTS, stls / "parts")
    measures = sources / "measures.scad"
    measures.write_text(measures.read_text().replace("base_diameter = 32.5", "base_diameter = 31"))
    monkeypatch.setattr(printed, "PARTS", sources)
    with pytest.raises(BuildError, match="A child could swallow"):
        solid("base();")


def test_a_faulty_part_leaves_no_file_to_print(stls, monkeypatch, capsys):
    (stls / "rod.stl").write_text("from an earlier build")
    monkeypatch.setattr(
        printed, "PRINTED", {"die": PrintedPart("cube(9);"), "rod": PrintedPart("cube(230);")}
    )
    assert main(["parts"]) == 2
    assert "rod is 230 mm long" in capsys.readouterr().err
    assert [path.name for path in stls.iterdir()] == ["die.stl"]


@pytest.mark.parametrize(("x", "problem"), [(0.9, "No room"), (2, "Too loose")])
def test_parts_that_collide_or_never_meet_are_found_out(x, problem):
    need("openscad")
    with pytest.raises(BuildError, match=problem):
        check_fit("cubes", Fit("cube(1);", f"translate([{x}, 0, 0]) cube(1);", (-0.5, 0, 0)))


def test_a_missing_program_is_named_with_its_package(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["fits"]) == 2
    assert "apt install openscad" in capsys.readouterr().err


def test_an_unknown_step_lists_the_real_ones(capsys):
    assert main(["stl"]) == 2
    assert "parts" in capsys.readouterr().err
