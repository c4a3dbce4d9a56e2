"""How much a socket and an address may cheer. It is a budget of its own, so cheers never cost a move."""

import time

from sadari.hub.pacing import Pacer
from sadari.hub.rates import RateLimit
from sadari.protocol.messages import CHEERS_PER_SECOND

CHEER_BURST = 2 * CHEERS_PER_SECOND
# A whole school may share one address. This is on one worker.
ADDRESS_CHEERS_PER_SECOND = 6_000
# The part of the event loop's time that one address gets for what it sends beyond these.
EXCESS_SHARE = 0.05
# A longer message than any real `cheer` or `back` is beyond the budget.
MAX_CHEER_BYTES = 256


class CheerBudget:
    """A socket's allowance is one number, the time at which it is full again, which its session keeps."""

    def __init__(self) -> None:
        self.excess = Pacer(EXCESS_SHARE)
        self._addresses = RateLimit("cheers", ADDRESS_CHEERS_PER_SECOND, ADDRESS_CHEERS_PER_SECOND)

    @staticmethod
    def spend_for_socket(full_at: float, size: int) -> float | None:
        """The socket's next `full_at`, or None if it has nothing left."""
        now = time.monotonic()
        if size > MAX_CHEER_BYTES or full_at - now > (CHEER_BURST - 1) / CHEERS_PER_SECOND:
            return None
        return max(now, full_at) + 1 / CHEERS_PER_SECOND

    def spend_for_address(self, address: str) -> bool:
        left = self._addresses.level(address) - 1
        if left >= 0:
            self._addresses.set_level(address, left)
        return left >= 0
