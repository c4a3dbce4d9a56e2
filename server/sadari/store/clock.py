"""The wall clock."""

import time


def now_ms() -> int:
    """The server's clock, on which every `at`, deadline and expiry is given."""
    return time.time_ns() // 1_000_000
