"""Shares games out among child processes.

`multiprocessing` would fork the daemon's threads or import its main module again, and its pool
waits for ever for a child that was killed.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress

from sobory_pi.balance.playing import Plan, PlayedGame, play_slice
from sobory_pi.errors import SoboryError


def play_games(plan: Plan, jobs: int, in_background: bool) -> Generator[PlayedGame, None, None]:
    """Plays a plan, and yields its games in order. Closing the generator ends the children."""
    jobs = min(jobs, plan.games)
    if jobs == 1 and not in_background:
        yield from play_slice(plan)
        return
    try:
        with ExitStack() as stack:
            children = [stack.enter_context(_child()) for _ in range(jobs)]
            for first, child in enumerate(children):
                assert child.stdin
                with child.stdin:
                    pickle.dump((plan, first, jobs, in_background), child.stdin)
            for number in range(plan.games):
                replies = children[number % jobs].stdout
                assert replies
                yield pickle.load(replies)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise SoboryError(
            "A process that plays the games could not start, or was killed. "
            "If memory is short, try fewer jobs."
        ) from None


@contextmanager
def _child() -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import child_main; child_main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # Ctrl-C is for the parent alone.
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def child_main() -> None:
    """Reads a plan from standard input, and writes its slice of the games to standard output."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Without its parent, a child ends quietly.
    try:
        plan, first, step, in_background = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return
    if in_background:
        with suppress(OSError):
            os.nice(19)
    for game in play_slice(plan, first, step):
        pickle.dump(game, sys.stdout.buffer)
        sys.stdout.buffer.flush()
