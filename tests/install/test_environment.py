"""The proof of lgpio, and the wheel, with real Pythons."""

import subprocess
import sys
import zipfile
from importlib import metadata

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from sobory_pi.install.environment import NEEDS_COMPILER, lgpio_fault
from sobory_pi.install.machine import InstallError, Machine
from sobory_pi.install.source import PackageSource
from tests.install.fake_pi import CHECKOUT

REAL = "open('.lgd-nfy0', 'w'); gpiochip_open = get_module_version = int"


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"lgpio.py": REAL}, None),
        ({}, "lgpio is missing or empty"),
        ({"lgpio.py": ""}, "lgpio is missing or empty"),
        ({"lgpio.py": "import os; os._exit(4)"}, "crashed"),
        ({"lgpio.py": REAL, "RPi.GPIO-0.7.dist-info/METADATA": "Name: RPi.GPIO"}, "RPi.GPIO is"),
    ],
)
def test_only_a_real_lgpio_with_no_rival_passes(tmp_path, files, fault):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}" exec "{sys.executable}" -S "$@"\n')
    python.chmod(0o755)
    found = lgpio_fault(Machine(), python)
    assert fault in found if fault else found is None


@pytest.mark.parametrize(
    ("python", "providers"), [("3.11", {"lgpio", "rpi-lgpio"}), ("3.13", {"adafruit-lgpio"})]
)
def test_on_a_pi_neither_the_extra_nor_the_lock_can_take_the_empty_lgpio(python, providers):
    pi = {"sys_platform": "linux", "platform_machine": "aarch64", "extra": "pi"}
    pi |= {"python_version": python, "python_full_version": f"{python}.2"}
    locked = [
        line.rstrip("\\") for line in PackageSource().lock.read_text().splitlines() if "==" in line
    ]
    for lines in metadata.requires("sobory-pi"), locked:
        needs = [Requirement(line) for line in lines if "gpio" in line.lower()]
        taken = [need for need in needs if not need.marker or need.marker.evaluate(pi)]
        assert {need.name for need in taken} == {"gpiod", "gpiozero", *providers}
        assert not any("0.0.0.2" in need.specifier for need in taken)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [built] = WheelBuilder(str(CHECKOUT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        archive.extractall(folder / "site")
        return PackageSource(folder / "site/sobory_pi"), archive.namelist()


def test_the_wheel_carries_all_that_the_installer_needs(wheel):
    installed, clone = wheel[0], PackageSource()
    assert not installed.is_clone
    assert installed.fingerprint == clone.fingerprint
    assert installed.system_files == clone.system_files
    assert installed.lock.read_bytes() == clone.lock.read_bytes()
    assert installed.example_config == clone.example_config
    assert installed.gpio18_pin(NEEDS_COMPILER) == clone.gpio18_pin(NEEDS_COMPILER)


def test_an_installed_wheel_packs_itself_up_again(wheel, tmp_path):
    installed, names = wheel
    with zipfile.ZipFile(installed.for_pip(tmp_path)) as again:
        assert sorted(again.namelist()) == sorted(names)


def test_the_installer_needs_no_library():
    check = "import sobory_pi.cli.install, sobory_pi.cli.uninstall"
    assert subprocess.call([sys.executable, "-S", "-c", check], cwd=CHECKOUT) == 0


def test_the_script_hands_over_to_the_command_from_any_folder(tmp_path):
    (tmp_path / "python3").symlink_to(sys.executable)
    said = subprocess.check_output(
        [CHECKOUT / "install.sh", "--help"], cwd="/", env={"PATH": f"{tmp_path}:/usr/bin:/bin"}
    )
    assert b"usage: sobory install" in said


def test_a_failed_program_is_quoted_with_a_cure():
    with pytest.raises(InstallError, match=r"This failed: sh -c .*\n    no network\nGo online"):
        Machine().must("sh", "-c", "echo no network >&2; exit 1", cure="Go online.")


def test_a_missing_or_silent_program_is_an_outcome_and_no_crash(tmp_path):
    assert "can't be run" in Machine().run(tmp_path / "missing").output
    assert "no answer" in Machine().run("sleep", "60", timeout=0.05).output
