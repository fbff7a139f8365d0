"""The short code that lets in a browser with no camera, and the limit on guessing it."""

import secrets

from sobory_pi.errors import NotAllowedError
from sobory_pi.table.refusals import Reason

CODE_DIGITS = 4
MOST_TRIES = 5
BARRED_S = 60.0


class PairingCode:
    """A code that is good for one browser.

    Tries are counted for each address, and wrong ones never change the code. So somebody who
    guesses keeps out only themselves.
    """

    def __init__(self) -> None:
        self.code = _digits(CODE_DIGITS)
        self._wrong_at: dict[str, list[float]] = {}

    def try_code(self, code: str, address: str, now: float) -> str:
        """Returns a number for both the browser and the table to show, or refuses the code.

        By that number, the players know that the browser which they let in is theirs.
        """
        lately = [at for at in self._wrong_at.get(address, ()) if now < at + BARRED_S]
        if len(lately) >= MOST_TRIES:
            raise NotAllowedError(Reason.TOO_MANY_TRIES)
        if not (code.isascii() and secrets.compare_digest(code, self.code)):
            self._wrong_at[address] = [*lately, now]
            raise NotAllowedError(Reason.WRONG_CODE)
        self.code = _digits(CODE_DIGITS)
        return _digits(2)


def _digits(count: int) -> str:
    """Returns a random number with no leading zero, which people would leave out."""
    lowest = 10 ** (count - 1)
    return str(lowest + secrets.randbelow(9 * lowest))
