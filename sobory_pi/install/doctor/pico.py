"""Checks that our Pico is on USB, that the service may open it, and that its firmware answers."""

import os
import select
import time
from collections.abc import Iterator
from contextlib import closing

from sobory_pi.errors import DeviceError
from sobory_pi.install import paths
from sobory_pi.install.doctor.context import TIMEOUT_S, CheckContext
from sobory_pi.install.doctor.findings import REINSTALL, USE_SUDO, Finding, failed, ok, unknown
from sobory_pi.pico import protocol, status
from sobory_pi.pico.usb import Port, bootsel_advice, our_serial, picos

ANSWER_S = 2.0

_FIRMWARE = "Pico firmware"
_IGNORED = 'ENV{ID_MM_DEVICE_IGNORE}="1"'


def check_pico(context: CheckContext) -> Iterator[Finding]:
    config, machine = context.config, context.machine
    if not config.uses_pico:
        return
    data = machine.path(config.data or paths.GAMES)
    serial = our_serial(config, data)
    if serial and (port := picos().get(serial)):
        yield ok("Pico", f"{serial} is at {port}.")
        yield context.device_access("Pico access", port, "char-ttyACM")
        yield _firmware_from_log(context) if context.is_running else _firmware_from_port(port)
    elif advice := bootsel_advice(machine.root):
        yield failed("Pico", advice, f"Then: {status.INSTALL}")
    elif serial:
        yield _failure("Pico", status.unplugged(serial))
    elif os.access(data, os.F_OK) and not os.access(data, os.X_OK):
        yield unknown("Pico", "Only root can read which Pico is ours.", USE_SUDO)
    else:
        yield _failure("Pico", status.NOT_NOTED)
    if _IGNORED in machine.text(paths.DEVICE_RULES):
        yield ok("ModemManager", "It is told to leave the Pico alone.")
    elif context.is_installed:
        yield failed("ModemManager", "It may take the Pico for a modem, and hold it.", REINSTALL)


def _firmware_from_log(context: CheckContext) -> Finding:
    """Reads the Pico's status in the service's log, since the service holds the port."""
    this_run = f"_SYSTEMD_INVOCATION_ID={context.unit.get('InvocationID')}"
    log = context.machine.run("journalctl", "--output=cat", this_run, timeout=TIMEOUT_S).output
    said = [line for line in log.splitlines() if line.startswith(status.LOG_PREFIX)]
    if not said:
        seen = "The service's log says nothing of it that we may read."
        return unknown(_FIRMWARE, seen, USE_SUDO)
    if said[-1] == str(status.CONNECTED):
        return ok(_FIRMWARE, "The service is talking to it.")
    return failed(_FIRMWARE, said[-1], "Do as the service says, and it tries again by itself.")


def _firmware_from_port(name: str) -> Finding:
    try:
        version = _version_at(name)
    except DeviceError as error:
        return unknown(_FIRMWARE, str(error))
    if version is None:
        seen = "None answers, though mpremote may only have stopped it."
        return failed(_FIRMWARE, seen, f"Plug the Pico in again, or else: {status.INSTALL}")
    if version != protocol.VERSION:
        return _failure(_FIRMWARE, status.mismatch(version))
    return ok(_FIRMWARE, f"It speaks version {version}.")


def _version_at(name: str) -> int | None:
    """Asks the firmware for its version. A hello changes nothing on the Pico."""
    decoder, deadline = protocol.Decoder(), time.monotonic() + ANSWER_S
    with closing(Port(name)) as port:
        port.write(protocol.hello())
        while (left := deadline - time.monotonic()) > 0:
            select.select([port], [], [], left)
            for answer in map(protocol.parse_answer, decoder.messages(port.read())):
                if isinstance(answer, protocol.Version):
                    return answer.number
    return None


def _failure(subject: str, fault: status.PicoStatus) -> Finding:
    return failed(subject, fault.cause, fault.cure)
