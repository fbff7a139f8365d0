"""Installs the package outside the checkout, with borrowed dependencies and so no network."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.programs import need
from tools.simulator import SimulatorProcess

ROOT = Path(__file__).parent.parent


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def as_committed(folder):
    """A repository of the files that git would take from here."""
    git = need("git")
    listing = subprocess.run(
        [git, "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, capture_output=True, text=True
    )
    if listing.returncode:
        pytest.skip("this is not a git checkout")
    for name in filter(None, listing.stdout.split("\0")):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    run(
        git,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "-m",
        "All",
        cwd=folder,
    )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_simulator_serves_its_page_and_plays(tmp_path, source):
    repository, target = tmp_path / "repository", tmp_path / "installed"
    as_committed(repository)
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "-d",
            tmp_path,
            "-t",
            "wheel",
            cwd=repository,
        )
        (package,) = tmp_path.glob("*.whl")
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    run(*pip, "--target", target, package, cwd=tmp_path)
    shutil.rmtree(repository)
    assert {file.name for file in target.glob("*.dist-info/licenses/*")} == {"LICENSE", "NOTICE"}

    # -S leaves out the editable install, which would fill any gap from the checkout.
    path = f"PYTHONPATH={target}:{sysconfig.get_path('purelib')}"
    command = ["env", path, sys.executable, "-S", str(target / "bin" / "sobory")]
    table = SimulatorProcess(tmp_path / "data", "--fast", "--sensors", command=command)
    try:
        assert b"<script" in table.request("/")
        for button in "red.ok", "green.ok", "red.ok", "red.ok":
            state = table.press(button)
        assert state["history"][0] == "move d1"
        assert any(name in state["text"][0] for name in ("Червоний", "Зелений"))
        assert any(table.get("/sim/leds")["cells"]["green-arch"])
    finally:
        table.kill()
