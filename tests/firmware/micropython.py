"""A simulated Pico on real MicroPython, for tests that need that program."""

from tests.programs import need
from tools import micropython


class MicroPython(micropython.MicroPython):
    def __init__(self, folder):
        super().__init__(need("micropython"), folder)
