"""The limits on sizes, times, connections and rates."""

from dataclasses import dataclass

from sobory_pi.errors import RequestError

BODY_BYTES = 4096
BODY_S = 5.0
UPLOAD_BYTES = 1_500_000
UPLOAD_S = 30.0
APPROVAL_S = 60.0
GREETING_S = 5.0
IDLE_S = 60.0
HEARTBEAT_S = 20.0
CONNECTIONS = 128
CONNECTIONS_PER_PHONE = 24
LONGEST_PRESS_MS = 30_000
REMEMBERED_ADDRESSES = 256


class RefusalError(RequestError):
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Rate:
    """How many requests may come at once, and how many a second after that."""

    burst: int
    per_second: int


# Loading the page takes about forty requests.
REQUESTS = Rate(burst=300, per_second=50)
MESSAGES = Rate(burst=100, per_second=50)


class TokenBucket:
    """Limits one sender to a rate."""

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate, self._tokens, self._updated_at = rate, float(rate.burst), now

    def spend(self, now: float) -> None:
        rate = self._rate
        self._tokens = min(self._tokens + (now - self._updated_at) * rate.per_second, rate.burst)
        self._updated_at = now
        if self._tokens < 1:
            raise RefusalError(429, f"Too fast. Send at most {rate.per_second} a second.")
        self._tokens -= 1


class TokenBuckets:
    """A token bucket for each address that sent a request lately."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._by_address: dict[str, TokenBucket] = {}

    def spend(self, address: str, now: float) -> None:
        known = self._by_address
        known[address] = bucket = known.pop(address, None) or TokenBucket(self._rate, now)
        if len(known) > REMEMBERED_ADDRESSES:
            del known[next(iter(known))]
        bucket.spend(now)
