"""The only program on the PATH is a stand-in, so no test can switch a computer off."""

import pytest

from sobory_pi.errors import DeviceError
from sobory_pi.install import systemd


@pytest.fixture
def busctl(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(script):
        (tmp_path / "busctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "busctl").chmod(0o755)

    return write


def test_logind_is_asked_to_power_off_with_no_password_prompt(busctl, tmp_path):
    busctl(f'echo "$@" > "{tmp_path}/asked"')
    systemd.power_off()
    assert (
        (tmp_path / "asked")
        .read_text()
        .endswith(" org.freedesktop.login1.Manager PowerOff b false\n")
    )


def test_a_refusal_names_the_cause_and_the_cure(busctl):
    busctl("echo 'Call failed: Access denied' >&2; exit 1")
    with pytest.raises(DeviceError, match=r"Access denied.*sudo sobory install"):
        systemd.power_off()


def test_a_silent_logind_is_not_waited_for(busctl, monkeypatch):
    monkeypatch.setattr(systemd, "_LOGIND_TIMEOUT_S", 0.05)
    busctl("exec /bin/sleep 60")
    with pytest.raises(DeviceError, match="no answer"):
        systemd.power_off()


@pytest.mark.usefixtures("busctl")
def test_a_computer_without_systemd_says_so():
    with pytest.raises(DeviceError, match="busctl can't be run"):
        systemd.power_off()
