"""The service as the installer leaves it, and the installer on a running system."""

import re

from sobory_pi.install import places
from sobory_pi.install.boot import BOOT_CONFIG
from tools.boot_check.guest import Guest, require, wait_until
from tools.boot_check.image import CLONE, OFFLINE, STOCK_BOOT_CONFIG

_TRIAL = "/run/systemd/system/sobory.service.d/trial.conf"
_PYTHON = f"{places.CURRENT}/bin/python"


def becomes_ready_with_no_devices(guest: Guest) -> str:
    guest.wait_for_ready()
    require(guest.show("NRestarts") == "0", "The service was not ready at its first try.")
    require(guest.daemons_user() == places.USER, "The daemon runs as the wrong user.")
    wait_until(lambda: guest.journal().count(" missing") >= 3, "it had tried each device")
    status, journal = guest.show("StatusText"), guest.journal().lower().splitlines()
    for device in "buttons", "oled", "strip":
        require(device in status.lower(), f'The status "{status}" leaves out the {device}.')
        told = [line for line in journal if re.search(f"{device} (is|are) missing", line)]
        require(len(told) == 1, f"The journal reports the {device} {len(told)} times.")
    return f'its status is "{status}"'


def is_locked_down(guest: Guest) -> str:
    score = guest.run("systemd-analyze security --threshold=20 sobory").splitlines()[-1]
    # A made-up I²C bus, as udev leaves it, and a device of another kind that anybody may open.
    guest.run("modprobe i2c-stub chip_addr=0x3c && udevadm settle && chmod a+rw /dev/ttyS0")
    bus = guest.run("ls /dev/i2c-* | tail -1")
    ask = "from sobory_pi.install.doctor.context import Probes; answers = Probes().answers"
    guest.drop_in(
        _TRIAL,
        f"ExecStartPre={_PYTHON} -c '{ask}; assert answers(\"{bus}\", 0x3C)'",
        f"ExecStartPre={_PYTHON} -c '{ask}; assert not answers(\"{bus}\", 0x3D)'",
        "ExecStartPre=/bin/sh -c '! true < /dev/ttyS0'",
    )
    guest.run("systemctl restart sobory")
    guest.run(f"rm {_TRIAL} && systemctl daemon-reload && rmmod i2c-stub")
    return f"exposure {score.split(': ')[1].split()[0]}; it may open an I²C bus, not the UART"


def satisfies_the_doctor(guest: Guest) -> str:
    report = guest.run("sobory doctor")
    require("The menu may power the Pi off" in report, report)
    return report.splitlines()[-1].rstrip(".")


def installing_again_changes_nothing(guest: Guest) -> str:
    before = guest.show("InvocationID")
    for command in f"{CLONE}/install.sh", "sobory install":
        said = guest.run(command)
        require(said.startswith("Sobory Pi is installed."), said)
    require(guest.show("InvocationID") == before, "The game was interrupted.")
    return "from the clone and from the installed package"


def a_failed_upgrade_is_taken_back(guest: Guest) -> str:
    before = guest.run(f"readlink {places.CURRENT}")
    guest.run(f"echo 'raise SystemExit(1)' >> {CLONE}/sobory_pi/cli/run.py")
    status, said = guest.attempt(f"{' '.join(OFFLINE)} PIP_COMPILE=0 {CLONE}/install.sh")
    require(status == 2 and "Put the earlier installation back" in said, said)
    require(guest.run(f"readlink {places.CURRENT}") == before, "The new release is still in use.")
    require(guest.show("ActiveState") == "active", "The old release is not running.")
    return "the new release did not start, and the old one runs again"


def uninstalls(guest: Guest) -> str:
    guest.run("mount -o remount,rw / && sobory uninstall")
    boot = guest.run(f"cat {BOOT_CONFIG}")
    require(boot == STOCK_BOOT_CONFIG.strip(), f"config.txt is now:\n{boot}")
    require(guest.show("LoadState") == "not-found", "The service is still there.")
    guest.run(f"test ! -e {places.HOME} -a -s {places.CONFIG} && ls {places.GAMES}/*.sqlite3")
    return "config.txt is as it was, and the configuration and games are kept"
