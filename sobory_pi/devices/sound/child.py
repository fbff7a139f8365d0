"""The synthesis process. It holds no lock of the daemon's, and its crash costs one sentence.

It reads lines of JSON, and writes frames: a size in four bytes, and then that many bytes.
The first frame tells what is installed. Each request is then answered with frames of sound, and
an empty one. Any line that comes meanwhile cancels it, and an empty line asks for nothing.
"""

import json
import os
import select
import signal
import sys
from contextlib import suppress

from sobory_pi.devices.sound import espeak
from sobory_pi.devices.sound.rhvoice import RHVoice
from sobory_pi.devices.sound.samples import SilenceTrimmer, resampled


class RequestServer:
    """Answers the daemon's requests, one at a time."""

    def __init__(self) -> None:
        # Unbuffered, so that `select` sees every line that has not been read.
        self._lines = os.fdopen(0, "rb", buffering=0)
        # Whatever a library prints must not get among the frames.
        self._frames = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._trimmer = SilenceTrimmer()
        self._rhvoice: RHVoice | None = None
        with suppress(OSError):
            self._rhvoice = RHVoice()

    def serve(self) -> None:
        voices = self._rhvoice.voices() if self._rhvoice else {}
        self._send(json.dumps({"rhvoice": voices, "espeak": espeak.installed()}).encode())
        for line in self._lines:
            if line.strip():
                self._answer(**json.loads(line))

    def _answer(self, text: str, language: str, gender: str, voice: str | None) -> None:
        self._trimmer = SilenceTrimmer()
        if voice and self._rhvoice:
            self._rhvoice.speak(text, voice, self._take)
        else:
            espeak.speak(text, language, gender, self._take)
        if end := self._trimmer.finish():
            self._send(end)
        self._send(b"")

    def _take(self, piece: bytes, rate: int) -> bool:
        if sound := self._trimmer.add(resampled(piece, rate)):
            self._send(sound)
        return not select.select([self._lines], [], [], 0)[0]

    def _send(self, frame: bytes) -> None:
        self._frames.write(len(frame).to_bytes(4, sys.byteorder) + frame)
        self._frames.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # It ends quietly when the daemon has gone.
    try:
        RequestServer().serve()
    except OSError as error:
        sys.exit(str(error))
