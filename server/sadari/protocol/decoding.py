"""Turns what a client sent into a message, or into a refusal that its sender can match to the command."""

import re
from typing import Generic, TypeVar

import msgspec

from sadari.protocol.messages import ClientMessage
from sadari.room.decision import MAX_ID_LENGTH
from sadari.rules.refusal import ErrorCode, Refusal

_LONE_SURROGATE = re.compile(rb"\\ud[89ab]\w\w(?!\\ud[c-f])|(?<!\\ud[89ab]\w\w)\\ud[c-f]\w\w", re.IGNORECASE)
_ID = re.compile(rb'"id"\s*:\s*"([ !#-\[\]-~]{1,%d})"' % MAX_ID_LENGTH)

Value = TypeVar("Value")


class _Identified(msgspec.Struct):
    id: str


class Reader(Generic[Value]):
    """A JSON decoder for what clients send. It raises `Refusal`, and no other error."""

    def __init__(self, decoder: msgspec.json.Decoder[Value]) -> None:
        self._decoder = decoder

    def __call__(self, data: bytes) -> Value:
        try:
            return self._decoder.decode(_without_lone_surrogates(data))
        except RecursionError:
            raise Refusal(ErrorCode.BAD_MESSAGE, "The JSON is nested too deeply.") from None
        except ValueError as error:
            raise Refusal(ErrorCode.BAD_MESSAGE, f"{error!s:.200}") from None


read_message: Reader[ClientMessage] = Reader(msgspec.json.Decoder(ClientMessage))


def id_in(data: bytes) -> str | None:
    """The `id` of a message that could not be read, since its sender waits for an answer to it."""
    try:
        found = msgspec.json.decode(data, type=_Identified).id
    except (ValueError, RecursionError):
        match = _ID.search(data)
        return match[1].decode() if match else None
    return found if len(found) <= MAX_ID_LENGTH else None


def _without_lone_surrogates(data: bytes) -> bytes:
    """msgspec would reject the whole message. As a noncharacter, the rules refuse it by its field's name."""
    if b"\\ud" not in data and b"\\uD" not in data:
        return data
    # With escaped backslashes spelled another way, every backslash that is left starts an escape.
    return _LONE_SURROGATE.sub(rb"\\uffff", data.replace(b"\\\\", b"\\u005c"))
