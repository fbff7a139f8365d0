"""The real sound devices, through libasound, which is loaded only when there is one to open."""

import ctypes
import errno
import os
import sys
import time
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_int, c_long, c_uint, c_ulong, c_void_p
from functools import cache
from pathlib import Path

from sobory_pi.devices.sound.cards import NODES, PROC, pick_pcm, sound_cards
from sobory_pi.devices.sound.hotplug import watch_folder
from sobory_pi.devices.sound.samples import RATE, WIDTH

LIBRARY = "libasound.so.2"
BUFFER_US = 240_000
FULL_S = 0.01
STUCK_S = 1.0
# From alsa/pcm.h.
PLAYBACK, NONBLOCK, RW_INTERLEAVED, PREPARED = 0, 1, 3, 2
S16 = 2 if sys.byteorder == "little" else 3

_SIGNATURES = {
    "open": (c_int, POINTER(c_void_p), c_char_p, c_int, c_int),
    "set_params": (c_int, c_void_p, c_int, c_int, c_uint, c_uint, c_int, c_uint),
    "writei": (c_long, c_void_p, c_char_p, c_ulong),
    "recover": (c_int, c_void_p, c_int, c_int),
    **dict.fromkeys(("state", "start", "drop", "prepare", "close"), (c_int, c_void_p)),
}


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(LIBRARY)
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, f"snd_pcm_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(-result, os.strerror(-result))
    return result


class AlsaPcm:
    """An ALSA device, open for playing."""

    def __init__(self, name: str) -> None:
        self._alsa, self._pcm = _library(), c_void_p()
        _checked(self._alsa.snd_pcm_open(self._pcm, name.encode(), PLAYBACK, NONBLOCK))
        result = self._alsa.snd_pcm_set_params(
            self._pcm, S16, RW_INTERLEAVED, 1, RATE, True, BUFFER_US
        )
        if result < 0:
            self.close()
        _checked(result)

    def write(self, sound: bytes) -> None:
        alsa, pcm, deadline = self._alsa, self._pcm, time.monotonic() + STUCK_S
        while sound:
            if time.monotonic() > deadline:
                raise OSError(errno.ETIMEDOUT, "It takes no more sound")
            written = alsa.snd_pcm_writei(pcm, sound, len(sound) // WIDTH)
            if written in (0, -errno.EAGAIN):  # It is slow to start, or slower than our clock.
                time.sleep(FULL_S)
            elif written in (-errno.EPIPE, -errno.EINTR):  # Running dry is no fault of the card.
                _checked(alsa.snd_pcm_recover(pcm, written, True))
            else:
                sound = sound[_checked(written) * WIDTH :]
            # By itself it would start only when its buffer is full.
            if written > 0 and alsa.snd_pcm_state(pcm) == PREPARED:
                _checked(alsa.snd_pcm_start(pcm))

    def drop(self) -> None:
        _checked(self._alsa.snd_pcm_drop(self._pcm))
        _checked(self._alsa.snd_pcm_prepare(self._pcm))

    def close(self) -> None:
        self._alsa.snd_pcm_close(self._pcm)


class Alsa:
    """The computer's own sound system."""

    transcribes = False

    def __init__(self, proc: Path = PROC, nodes: Path = NODES) -> None:
        self._proc, self._nodes = proc, nodes

    def find(self, device: str) -> str | None:
        return pick_pcm(device, sound_cards(self._proc))

    def open(self, name: str) -> AlsaPcm:
        return AlsaPcm(name)

    def watch(self, on_change: Callable[[], None]) -> Callable[[], None]:
        return watch_folder(self._nodes, on_change)
