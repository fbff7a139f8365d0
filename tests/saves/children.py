"""What tests run in a process of its own: to kill it, or to limit it."""

import resource
import sys
from itertools import count

from tests.saves.desk import Desk, fill
from tests.saves.games import after, dice_game, full_game, nth_move


def hold(directory):
    with Desk(directory) as desk:
        print(desk.save_and_wait(after(5)), flush=True)
        sys.stdin.read()


def play_for_ever(directory):
    with Desk(directory) as desk:
        for move in count(desk.restored.settings.get("move", -1) + 1):
            assert desk.save_and_wait(nth_move(move), {"move": move})
            print(move, flush=True)


def play_on_a_full_disk(directory):
    fill(directory, after(5))
    with Desk(directory) as desk:
        room = _leave_no_room()
        print(
            [desk.save_and_wait(record) for record in (full_game(), None, dice_game())],
            desk.problem,
        )
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
        print(desk.answer(), desk.problem)


def start_on_a_full_disk(directory):
    _leave_no_room()
    with Desk(directory) as desk:
        record = desk.restored.record
        print(desk.restored.problem, record and len(record.history), desk.save_and_wait(after(9)))


def _leave_no_room():
    """Holds for root too. Python ignores the signal, so each write fails."""
    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, room[1]))
    return room
