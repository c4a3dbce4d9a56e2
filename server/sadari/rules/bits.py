"""A key as an endless stream of fair bits."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import chain, count, islice

_BLOCK_BITS = 256


def bits(key: bytes, start: int, length: int) -> str:
    """Any stretch of the stream, as `0`s and `1`s, without computing what comes before it."""
    first, offset = divmod(start, _BLOCK_BITS)
    last = (start + length - 1) // _BLOCK_BITS
    return "".join(_block(key, counter) for counter in range(first, last + 1))[offset : offset + length]


def shuffle(key: bytes, size: int) -> tuple[int, ...]:
    """`0 … size - 1` in an order that is exactly uniform."""
    stream = chain.from_iterable(_block(key, counter) for counter in count())
    items = list(range(size))
    for index in range(size - 1, 0, -1):
        other = _below(stream, index + 1)
        items[index], items[other] = items[other], items[index]
    return tuple(items)


def _block(key: bytes, counter: int) -> str:
    return f"{int.from_bytes(sha256(key + counter.to_bytes(4)).digest()):0{_BLOCK_BITS}b}"


def _below(stream: Iterator[str], bound: int) -> int:
    # Drawing again, where taking a remainder would favour the low numbers.
    number = bound
    while number >= bound:
        number = int("".join(islice(stream, (bound - 1).bit_length())), 2)
    return number
