"""The self-test from the command line, told on the terminal too, in case the display is dark."""

from sobory_pi.daemon.loop import Daemon
from sobory_pi.errors import DeviceError
from sobory_pi.table.screens.selftest import SelfTest


def walk_through(daemon: Daemon) -> bool:
    """True if it ran to its end and found no fault."""
    if "buttons" in daemon.missing:
        raise DeviceError(
            "The buttons can't be opened. If the service has them, run \"sudo systemctl stop "
            "sobory\" first, or choose the self-test in the table's menu."
        )
    table, test = daemon.table, SelfTest(daemon.table.sitting)
    table.sitting.open(test)

    def tell() -> None:
        if test.finished or table.screen is not test:
            daemon.stop()
        elif daemon.text:
            print(" ".join(daemon.text), flush=True)

    daemon.watch(tell)
    daemon.run()
    faults = [f"The {part} is missing." for part in daemon.missing]
    for button, instead in test.faults.items():
        heard = f'"{instead}" answered instead' if instead else "it did not answer"
        faults.append(f'Check the wiring of "{button}": {heard}.')
    if test.unproven:
        faults.append(f"Check the sensors of {', '.join(sorted(test.unproven))}.")
    if not test.finished:
        faults.append("The self-test was stopped before its end.")
    print("\n".join(faults) or "Every button works. Only you can judge the display and lights.")
    return not faults
