"""Powers the Pi off through logind. sudo can't work in the service, which gains no privileges."""

import subprocess

from sobory_pi.errors import DeviceError

_PATIENCE_S = 10
# `systemctl poweroff` would also ask to set a wall message, and then to start a unit.
ASK_LOGIND = (
    *("busctl", "--system", "--allow-interactive-authorization=no", "call"),
    *("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager"),
)


def power_off() -> None:
    """Returns once logind has agreed. SIGTERM follows within moments."""
    try:
        answer = subprocess.run(
            [*ASK_LOGIND, "PowerOff", "b", "false"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_S,
        )
    except OSError as error:
        cause = f"busctl can't be run: {error.strerror}"
    except subprocess.TimeoutExpired:
        cause = f"logind gave no answer in {_PATIENCE_S} s"
    else:
        if answer.returncode == 0:
            return
        cause = " ".join(answer.stderr.split()).rstrip(".") or "logind refused"
    raise DeviceError(
        f"The Pi can't be powered off ({cause}). "
        'Run "sudo sobory install" to grant the permission, or "sudo poweroff" for now.'
    )
