"""The daemon on simulated devices, in the installed unit with only its command replaced."""

import re
import time
from typing import Any

from sobory_pi.install import places
from tools.boot_check.guest import Guest, pressing, require, wait_until
from tools.boot_check.image import CLONE

_PRESSES = 30
_SIMULATOR = f"sim --port 8080 --data {places.GAMES} --no-browser --fast --seed 7"
_ASK_TO_REBOOT = (
    "busctl call org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager "
    "Reboot b false"
)


def play_until_the_plug_is_pulled(guest: Guest) -> list[str]:
    """The history that the table last showed. One more press is then on its way."""
    command = f"ExecStart={places.CURRENT}/bin/sobory {_SIMULATOR}"
    guest.drop_in(f"{places.UNIT}.d/simulator.conf", "ExecStart=", command)
    guest.run("sync && systemctl restart sobory")
    for seat in "red", "green", "red":
        state = guest.press(f"{seat}.ok")
    for _ in range(_PRESSES):
        state = guest.press(_next_button(state))
    require(len(state["history"]) >= _PRESSES / 2, f"The game hardly moved: {state}")
    guest.send(pressing(_next_button(state)))
    time.sleep(0.1)
    return list(state["history"])


def the_game_survives_a_power_cut(guest: Guest, shown: list[str]) -> str:
    guest.wait_for_ready()
    history = guest.state()["history"]
    require(history[: len(shown)] == shown, f"It showed {shown}, and came back with {history}.")
    _play_on(guest)
    return f"all {len(shown)} actions that were shown came back, and play went on"


def the_watchdog_restarts_a_frozen_daemon(guest: Guest) -> str:
    frozen, history = guest.show("MainPID"), guest.state()["history"]
    # A daemon that never fed the watchdog would be restarted too.
    time.sleep(1.5 * int(guest.show("WatchdogUSec").removesuffix("s")))
    require(guest.show("MainPID") == frozen, "The watchdog restarted a healthy daemon.")
    guest.run(f"kill -STOP {frozen}")
    began = time.monotonic()
    wait_until(lambda: guest.show("MainPID") not in (frozen, "0"), "there was a new daemon")
    waited = time.monotonic() - began
    guest.wait_for_ready()
    require("Watchdog timeout" in guest.journal(), "Something else restarted it.")
    require(guest.state()["history"] == history, "The game changed.")
    return f"after {waited:.0f} s, with the same game"


def starts_on_a_full_disk(guest: Guest) -> str:
    history = guest.state()["history"]
    guest.run("systemctl stop sobory; cat /dev/zero > /ballast; sync; cat /dev/zero >> /ballast; :")
    require(guest.run("df --output=avail / | tail -1") == "0", "The disk is not full.")
    guest.run("systemctl start sobory")
    require(guest.state()["history"] == history, "The game changed.")
    _play_on(guest)
    guest.run("rm /ballast")
    wait_until(lambda: "saving" not in guest.show("StatusText"), "it was saving again")
    return "with the same game, and play goes on"


def runs_as_root_for_gpio18(guest: Guest) -> str:
    for user, change in [
        ("root", f"cp {CLONE}/systemd/gpio18.conf {places.GPIO18_DROP_IN}"),
        (places.USER, f"rm {places.GPIO18_DROP_IN}"),
    ]:
        history = guest.state()["history"]
        guest.run(f"{change} && systemctl daemon-reload && systemctl restart sobory")
        require(guest.daemons_user() == user, f"The daemon does not run as {user}.")
        require(guest.state()["history"] == history, "The game changed.")
        _play_on(guest)
        require("saving" not in guest.show("StatusText"), f"As {user}, it can't save.")
    return "the game is kept, and saved, on the way there and back"


def may_power_off_but_not_reboot(guest: Guest) -> str:
    login = "--property PAMName=login --setenv XDG_SESSION_CLASS=user --setenv XDG_SESSION_TYPE=tty"
    guest.run(f"useradd parent; systemd-run --uid parent {login} sleep infinity")
    wait_until(lambda: "parent" in guest.run("loginctl list-sessions"), "somebody was logged in")
    status, said = guest.attempt(f"runuser --user {places.USER} -- {_ASK_TO_REBOOT}")
    require(status and re.search("denied|authentication required", said), said)

    ask = "from sobory_pi.install.systemd import power_off; power_off()"
    trial = f"ExecReload={places.CURRENT}/bin/python -c '{ask}'"
    guest.drop_in("/run/systemd/system/sobory.service.d/power.conf", trial)
    guest.send("systemctl reload sobory")
    wait_until(lambda: guest.qemu.poll() is not None, "the VM powered off")
    return "from inside the unit, while somebody was logged in"


def starts_on_a_read_only_disk(guest: Guest) -> str:
    guest.wait_for_ready()
    require(guest.attempt("touch /trial")[0], "The disk can be written to.")
    require(len(guest.state()["history"]) >= _PRESSES / 2, "The game is gone.")
    _play_on(guest)
    return "with the saved game, and play goes on"


def _play_on(guest: Guest) -> None:
    state = before = guest.state()
    for _ in range(3):
        state = guest.press(_next_button(state))
    require(len(state["history"]) > len(before["history"]), f"The table is stuck: {state}")


def _next_button(state: Any) -> str:
    return f"{state['game']['to_act']}.ok"
