"""A simulated Pico that runs real MicroPython: its Unix port, with a folder for its flash.

Use it as `Electronics(config, leds, boot=MicroPython(program, folder).install())`.
"""

import json
import os
import select
import shutil
import signal
import subprocess
import termios
import threading
import tty
from collections.abc import Callable
from pathlib import Path
from typing import Self

from sobory_pi.pico import MAIN, MODULES
from sobory_pi.sim import pico_pins
from sobory_pi.sim.pico import PicoWires

CTRL_A, CTRL_C = b"\x01", b"\x03"
# Less than an RP2040 has free, though each object here is twice the size.
HEAP = "heapsize=160k"
# What the Unix port imports in place of a Pico's own modules.
STAND_INS = Path(__file__).parent.parent / "tests/firmware/unix"

Send = Callable[[bytes], None]


class MicroPython:
    """A Pico's flash and interpreter. Calling it boots the Pico."""

    def __init__(self, program: str, folder: Path) -> None:
        self.command = [program, "-X", HEAP]
        self.flash, self.built_in = folder / "flash", folder / "built-in"
        self.flash.mkdir()
        shutil.copytree(STAND_INS, self.built_in)
        shutil.copy(pico_pins.__file__, self.built_in)
        self.events: list[tuple[str, object]] = []
        """What the firmware did to the watchdog."""
        self.runtime: _MicroPythonRuntime | None = None

    def install(self) -> Self:
        for file in MAIN, *MODULES:
            shutil.copy(file, self.flash)
        return self

    def __call__(
        self, wires: PicoWires, closed: frozenset[int], send: Send
    ) -> "_MicroPythonRuntime":
        self.runtime = _MicroPythonRuntime(self, wires, closed, send)
        return self.runtime


class _MicroPythonRuntime:
    """Adds what a Pico has and the Unix port lacks: Ctrl-C over USB, and soft reboots."""

    def __init__(
        self, pico: MicroPython, wires: PicoWires, closed: frozenset[int], send: Send
    ) -> None:
        self._pico, self._wires, self._closed, self._send = pico, wires, closed, send
        self._console, self._terminal = os.openpty()
        self._switches_read, self._switches_write = os.pipe()
        self._lock = threading.Lock()
        self._has_power = True
        self._start(at_raw_prompt=False)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def receive(self, data: bytes) -> None:
        with self._lock:
            # The prompt clears this flag, and sets it again while it runs a program.
            if CTRL_C in data and termios.tcgetattr(self._terminal)[tty.LFLAG] & termios.ISIG:
                data = data.rpartition(CTRL_C)[2]
                self._process.send_signal(signal.SIGINT)
        os.write(self._console, data)

    def set_switches(self, closed: frozenset[int]) -> None:
        self._closed = closed
        os.write(self._switches_write, json.dumps(sorted(closed)).encode() + b"\n")

    def power_off(self) -> None:
        with self._lock:
            self._has_power = False
            self._process.kill()
        self._thread.join()
        for descriptor in self._console, self._terminal, self._switches_read, self._switches_write:
            os.close(descriptor)

    def _start(self, at_raw_prompt: bool) -> None:
        tty.setraw(self._terminal, termios.TCSANOW)
        mode = termios.tcgetattr(self._terminal)
        mode[tty.LFLAG] = termios.ISIG | termios.NOFLSH
        termios.tcsetattr(self._terminal, termios.TCSANOW, mode)
        runs_main = not at_raw_prompt and (self._pico.flash / "main.py").exists()
        self._events, events_write = os.pipe()
        self._process = subprocess.Popen(
            [*self._pico.command, "-i", *["main.py"] * runs_main],
            stdin=self._terminal,
            stdout=self._terminal,
            stderr=self._terminal,
            cwd=self._pico.flash,
            pass_fds=(self._switches_read, events_write),
            env={
                "MICROPYPATH": str(self._pico.built_in),
                "WIRES": json.dumps([*self._wires[:3], sorted(self._closed)]),
                "SWITCHES": str(self._switches_read),
                "EVENTS": str(events_write),
            },
        )
        os.close(events_write)
        os.write(self._console, CTRL_A * at_raw_prompt)

    def _run(self) -> None:
        while True:
            tail = self._relay_until_exit()
            self._process.wait()
            os.close(self._events)
            with self._lock:
                if not self._has_power:
                    return
                self._send(b"MPY: soft reboot\r\n")
                self._start(at_raw_prompt=b">OK\r\n" in tail)

    def _relay_until_exit(self) -> bytes:
        tail = events = b""
        while True:
            ready = select.select([self._console, self._events], [], [])[0]
            # The firmware lights the strip before it says so, and so must we.
            more = os.read(self._events, 65536) if self._events in ready else b""
            *lines, events = (events + more).split(b"\n")
            for kind, value in map(json.loads, lines):
                if kind == "levels":
                    self._wires.on_levels(bytes.fromhex(value))
                else:
                    self._pico.events.append((kind, value))
            if self._console in ready:
                self._send(data := os.read(self._console, 4096))
                tail = (tail + data)[-8:]
            elif not more:
                return tail
