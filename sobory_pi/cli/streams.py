"""Standard streams that cause no traceback: on a full disk, a closed pipe or an old terminal."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast


class OutputLostError(Exception):
    """Ends a command that is of no use without its output."""


class GuardedOutput:
    """A text stream that notes its first failure, and drops all that is written after it.

    So a command is not left half done, unless it `stops` with its output.
    """

    def __init__(self, stream: TextIO, *, is_closed: bool, stops: bool = False) -> None:
        self._stream, self._is_closed, self._stops = stream, is_closed, stops
        self.failure: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that is not set to UTF-8 has no letters for Ukrainian.
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._noting_failure():
            if self._is_closed:
                raise OSError(errno.EBADF, os.strerror(errno.EBADF))
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting_failure():
            self._stream.flush()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as cause:
            self.failure = self.failure or cause
            # Python flushes once more at exit, and would complain again.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._stops:
                self._stops = False
                raise OutputLostError from cause


@contextmanager
def guarded_streams(*, stops: bool) -> Iterator[GuardedOutput]:
    """Guards standard output, which it yields, and standard error. A closed input is empty."""
    with ExitStack() as stack:
        # In this order, so that each closed stream's own descriptor is filled.
        if sys.stdin is None:
            sys.stdin = stack.enter_context(Path(os.devnull).open())
        output, errors = (
            GuardedOutput(
                stream or stack.enter_context(Path(os.devnull).open("w")),
                is_closed=stream is None,
                stops=stopping,
            )
            for stream, stopping in ((sys.stdout, stops), (sys.stderr, False))
        )
        with redirect_stdout(cast(TextIO, output)), redirect_stderr(cast(TextIO, errors)):
            yield output


def can_show(stream: TextIO, letters: str) -> bool:
    """Says if the terminal has these letters. One that is not set to UTF-8 may lack them."""
    try:
        letters.encode(stream.encoding or "utf-8")
    except UnicodeError:
        return False
    return True
