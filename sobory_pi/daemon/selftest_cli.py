"""The self-test from the command line, told on the terminal too, in case the display is dark."""

from sobory_pi.daemon.loop import Daemon
from sobory_pi.errors import DeviceError
from sobory_pi.table.commands import StartSelfTest
from sobory_pi.table.snapshot import Prompt, SelfTestReport


def run_self_test(daemon: Daemon) -> bool:
    """Returns whether the self-test ran to its end and found no fault."""
    if "buttons" in daemon.missing:
        raise DeviceError(
            "The buttons can't be opened. If the service has them, run \"sudo systemctl stop "
            "sobory\" first, or choose the self-test in the table's menu."
        )
    reports: list[SelfTestReport] = []

    def follow() -> None:
        content = daemon.snapshot.screen.content
        report = content.self_test if isinstance(content, Prompt) else None
        if report:
            reports[:] = [report]
        if report and not report.finished:
            print(" ".join(daemon.text), flush=True)
        elif reports:
            daemon.stop()

    daemon.post(StartSelfTest())
    daemon.watch(follow)
    daemon.run()
    last = reports[0] if reports else SelfTestReport(False, {}, frozenset())
    faults = [f"The {part} is missing." for part in daemon.missing]
    for button, instead in last.faulty_buttons.items():
        heard = f'"{instead}" answered instead' if instead else "it did not answer"
        faults.append(f'Check the wiring of "{button}": {heard}.')
    if last.unproven_cells:
        faults.append(f"Check the sensors of {', '.join(sorted(last.unproven_cells))}.")
    if not last.finished:
        faults.append("The self-test was stopped before its end.")
    if last.skipped:
        print(f"Skipped: {', '.join(last.skipped)}.")
    verdict = "No fault was found." if last.skipped else "Every button works."
    print("\n".join(faults) or f"{verdict} Only you can judge the display, lights and sound.")
    return not faults
