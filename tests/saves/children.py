"""Functions that tests run in a child process, in order to kill it or limit it."""

import resource
import sys
from itertools import count

from tests.saves.games import after, dice_game, full_game, nth_move
from tests.saves.helpers import WaitingWriter, fill


def keep_running(directory):
    with WaitingWriter(directory) as saves:
        print(saves.save_and_wait(after(5)), flush=True)
        sys.stdin.read()


def play_for_ever(directory):
    with WaitingWriter(directory) as saves:
        for move in count(saves.restored.settings.get("move", -1) + 1):
            assert saves.save_and_wait(nth_move(move), {"move": move})
            print(move, flush=True)


def play_on_a_full_disk(directory):
    fill(directory, after(5))
    with WaitingWriter(directory) as saves:
        room = _leave_no_room()
        print(
            [saves.save_and_wait(record) for record in (full_game(), None, dice_game())],
            saves.problem,
        )
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
        print(saves.next_report(), saves.problem)


def start_on_a_full_disk(directory):
    _leave_no_room()
    with WaitingWriter(directory) as saves:
        record = saves.restored.record
        print(saves.restored.problem, record and len(record.history), saves.save_and_wait(after(9)))


def _leave_no_room():
    """Makes each write fail, for root too. Python ignores the limit's signal."""
    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, room[1]))
    return room
