"""An OLED module on its cable, and the I²C bus that leads to it."""

import errno
import os
import random
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from sobory_pi.config import Controller, OledConfig
from sobory_pi.devices.oled import HEIGHT, WIDTH

PAGES = HEIGHT // 8
HORIZONTAL, VERTICAL, PAGED = range(3)

_COMMON = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SOLOMON = _COMMON | {0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}
# How many bytes follow each command. A chip takes the arguments of one that it lacks as commands.
ARGUMENTS = {
    "ssd1306": _SOLOMON | {0x8D: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5},
    "ssd1309": _SOLOMON | {0xFD: 1, 0x26: 7, 0x27: 7, 0x29: 7, 0x2A: 7},
    "sh1106": _COMMON | {0xAD: 1},
}


class Glass(NamedTuple):
    """All that decides the picture. It is cheap to compare, and drawn only when somebody looks."""

    pages: tuple[bytes, ...]
    first_row: int
    flipped: bool
    inverted: bool
    contrast: int

    def image(self) -> Image.Image:
        columns = bytearray(WIDTH * PAGES)
        for number, page in enumerate(self.pages):
            columns[number::PAGES] = page
        # A byte is eight pixels of a column, with its lowest bit on top.
        sideways = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns), "raw", "1;R")
        image = ImageChops.offset(sideways.transpose(Image.Transpose.TRANSPOSE), 0, -self.first_row)
        if self.flipped:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(image) if self.inverted else image


class Chip:
    """A new one is in its power-on state. Modules mount it so that A1 and C8 read upright."""

    def __init__(self, model: Controller) -> None:
        self._arguments = ARGUMENTS[model]
        self._width = 132 if model == "sh1106" else WIDTH
        self._wraps = model != "sh1106"
        # The SH1106's converter starts on, and an SSD1309 has its high voltage from outside.
        self._pumped = model != "ssd1306"
        self._on = self._all_lit = self._inverted = self._remapped = self._scans_down = False
        self._contrast = 0x80 if model == "sh1106" else 0x7F
        self._start_line = self._offset = self._column = self._page = 0
        self._mode = PAGED
        self._columns, self._pages = (0, WIDTH - 1), (0, PAGES - 1)
        self._unfinished = bytearray()
        noise = random.Random(0)
        self._memory = [bytearray(noise.randbytes(self._width)) for _ in range(PAGES)]
        self._latch()

    def glass(self) -> Glass | None:
        if not (self._on and self._pumped):
            return None
        if self._all_lit:
            return Glass((b"\xff" * WIDTH,) * PAGES, 0, False, False, self._contrast)
        first_row = (self._start_line + self._offset) % HEIGHT
        return Glass(self._whole, first_row, not self._scans_down, self._inverted, self._contrast)

    def command(self, payload: bytes) -> None:
        for byte in payload:
            self._unfinished.append(byte)
            code, *arguments = self._unfinished
            if len(arguments) == self._arguments.get(code, 0):
                self._unfinished.clear()
                if arguments:
                    self._set(code, *arguments)
                else:
                    self._point(code)
                    self._switch(code)

    def data(self, payload: bytes) -> None:
        ends_frame = len(payload) > self._width
        while payload:
            ends_frame |= self._page == PAGES - 1
            last = self._width - 1 if self._mode == PAGED else self._columns[1]
            room = 1 if self._mode == VERTICAL else last + 1 - self._column
            if room <= 0:
                break
            self._store(payload[:room])
            self._advance(min(room, len(payload)), last)
            payload = payload[room:]
        if ends_frame:
            self._latch()

    def _set(self, code: int, value: int, *more: int) -> None:
        match code:
            case 0x20 if value & 3 != 3:
                self._mode = value & 3
            case 0x21 if self._mode != PAGED:
                self._columns = (value & 0x7F, more[0] & 0x7F)
                self._column = self._columns[0]
            case 0x22 if self._mode != PAGED:
                self._pages = (value & 7, more[0] & 7)
                self._page = self._pages[0]
            case 0x81:
                self._contrast = value
            case 0x8D:
                self._pumped = bool(value & 4)
            case 0xAD:
                self._pumped = bool(value & 1)
            case 0xD3:
                self._offset = value

    def _point(self, code: int) -> None:
        if self._mode != PAGED:
            return
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code <= 0xB7:
            self._page = code & 7

    def _switch(self, code: int) -> None:
        match code:
            case 0xA0 | 0xA1:
                self._remapped = code == 0xA1
            case 0xA4 | 0xA5:
                self._all_lit = code == 0xA5
            case 0xA6 | 0xA7:
                self._inverted = code == 0xA7
            case 0xAE | 0xAF:
                self._on = code == 0xAF
            case 0xC0 | 0xC8:
                self._scans_down = code == 0xC8
            case _ if 0x40 <= code <= 0x7F:
                self._start_line = code & 0x3F

    def _store(self, run: bytes) -> None:
        """The remap acts as data is written, so it leaves what is already there alone."""
        left = self._column if self._remapped else self._width - self._column - len(run)
        self._memory[self._page][left : left + len(run)] = run if self._remapped else run[::-1]

    def _advance(self, count: int, last_column: int) -> None:
        first_page, last_page = self._pages
        next_page = first_page if self._page == last_page else (self._page + 1) % PAGES
        if self._mode == VERTICAL:
            count, self._page = int(self._page == last_page), next_page
        self._column += count
        if self._column > last_column and self._wraps:
            self._column = 0 if self._mode == PAGED else self._columns[0]
            if self._mode == HORIZONTAL:
                self._page = next_page

    def _latch(self) -> None:
        """An eye can't follow a frame's eight pages one by one, so readers get whole frames."""
        margin = (self._width - WIDTH) // 2
        self._whole = tuple(bytes(page[margin : margin + WIDTH]) for page in self._memory)


EREMOTEIO = getattr(errno, "EREMOTEIO", 121)  # Only Linux has it.
FRAME_BYTES = 1034
IS_DATA, ONE_BYTE = 0x40, 0x80


class Panel:
    def __init__(self, built: OledConfig, on_change: Callable[[], None]) -> None:
        self.built = built
        self.plugged = True
        self.glass: Glass | None = None
        self._on_change = on_change
        self._lock = threading.Lock()
        self._held_in_reset = False
        self._chip = self._powered_chip()

    def image(self) -> Image.Image:
        glass = self.glass
        image = glass.image() if glass else Image.new("1", (WIDTH, HEIGHT))
        return image.rotate(180) if self.built.upside_down else image

    def plug(self, plugged: bool) -> None:
        with self._lock:
            if plugged != self.plugged:
                self.plugged = plugged
                self._chip = self._powered_chip() if plugged else None
        self._look()

    def drive_reset(self, high: bool) -> None:
        with self._lock:
            if not high:
                self._chip = None
            elif self._held_in_reset and self.plugged:
                self._chip = Chip(self.built.driver)
            self._held_in_reset = not high
        self._look()

    def receive(self, address: int, message: bytes) -> None:
        with self._lock:
            if not self.plugged or self._held_in_reset or address != self.built.address:
                raise OSError(EREMOTEIO, "Remote I/O error")
            while self._chip and message:
                control = message[0]
                end = 2 if control & ONE_BYTE else len(message)
                (self._chip.data if control & IS_DATA else self._chip.command)(message[1:end])
                message = message[end:]
        self._look()

    def _powered_chip(self) -> Chip | None:
        """With a RES pin it does the worst that users report: it answers, but awaits a pulse."""
        return Chip(self.built.driver) if self.built.reset_pin is None else None

    def _look(self) -> None:
        with self._lock:
            before, self.glass = self.glass, self._chip.glass() if self._chip else None
            changed = self.glass != before
        if changed:
            self._on_change()


class I2cBus:
    """Stands in for `smbus2.SMBus`."""

    def __init__(self, panel: Panel, frame_s: float, port: int) -> None:
        if port != panel.built.port:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), f"/dev/i2c-{port}")
        self._panel = panel
        self._byte_s = frame_s / FRAME_BYTES

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        self._write(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            self._write(message.addr, bytes(message))

    def close(self) -> None:
        """There is no file to close."""

    def _write(self, address: int, message: bytes) -> None:
        if self._byte_s:
            time.sleep((1 + len(message)) * self._byte_s)  # The address is a byte too.
        self._panel.receive(address, message)
