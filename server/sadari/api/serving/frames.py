"""Websocket frames (RFC 6455) and their compression (RFC 7692), with no I/O."""

import struct
import zlib
from collections.abc import Generator
from functools import lru_cache

from websockets.exceptions import PayloadTooBig, ProtocolError
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import CTRL_OPCODES, Frame, Opcode

from sadari.protocol.messages import MAX_MESSAGE_BYTES

# One move and its `ack` are shorter than this, and compressing them would cost more than it saves.
MIN_COMPRESSED_BYTES = 256
# Compressing more than this at once could hold the event loop for 20 ms.
MAX_COMPRESSED_BYTES = 768 * 1024
# A longer message has few readers before the next replaces it, so it is compressed quickly rather than well.
MAX_BATCH_BYTES = 4096
WINDOW_BITS = 12

_TEXT, _COMPRESSED_TEXT = b"\x81", b"\xc1"
_STORED_BLOCK = struct.Struct("<BHH")


@lru_cache(maxsize=16)
def text_frame(payload: bytes, compress: bool) -> bytes:
    """A whole text message, compressed if that is allowed and pays. Sockets share the result."""
    if compress and MIN_COMPRESSED_BYTES <= len(payload) <= MAX_COMPRESSED_BYTES:
        return _frame(_COMPRESSED_TEXT, _deflate(payload))
    return _frame(_TEXT, payload)


def joined_frame(own: bytes, shared: bytes, compress: bool) -> bytes:
    """A text message of a short start and a long end, where only the end is compressed, and only once.

    A deflate stream is a row of blocks, so the start goes first as a block that is stored as it is.
    """
    if compress and MIN_COMPRESSED_BYTES <= len(shared) <= MAX_COMPRESSED_BYTES:
        block = _STORED_BLOCK.pack(0, len(own), len(own) ^ 0xFFFF) + own
        return _frame(_COMPRESSED_TEXT, block + _deflate(shared))
    return _frame(_TEXT, own + shared)


@lru_cache(maxsize=16)
def _deflate(payload: bytes) -> bytes:
    level = 6 if len(payload) <= MAX_BATCH_BYTES else 1
    deflater = zlib.compressobj(level, wbits=-WINDOW_BITS, memLevel=5)
    return (deflater.compress(payload) + deflater.flush(zlib.Z_SYNC_FLUSH))[:-4]


def _frame(first_byte: bytes, payload: bytes) -> bytes:
    """`Frame.serialize` gives the same bytes, but takes no payload that is already compressed."""
    size = len(payload)
    if size < 126:
        return first_byte + size.to_bytes(1) + payload
    length = b"\x7e" + size.to_bytes(2) if size < 1 << 16 else b"\x7f" + size.to_bytes(8)
    return first_byte + length + payload


class FrameReader:
    """Parses what a client sends. Once it `is_empty` it holds nothing, so an idle socket needs none."""

    __slots__ = ("_buffer", "_extensions", "_first_opcode", "_fragments", "_position")

    def __init__(self, compresses: bool) -> None:
        self._buffer = bytearray()
        self._position = 0
        self._extensions = [PerMessageDeflate(True, True, zlib.MAX_WBITS, WINDOW_BITS)] if compresses else []
        self._first_opcode: Opcode | None = None
        self._fragments = bytearray()

    @property
    def is_empty(self) -> bool:
        return not self._buffer and self._first_opcode is None

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def read(self) -> Frame | None:
        """The next frame, or None if it is not all here. A message's last frame holds the whole message.

        Raises `ProtocolError` or `PayloadTooBig`, after which the reader is of no use.
        """
        if not self._buffer:
            return None
        self._position = 0
        parser = Frame.parse(self._take, mask=True, max_size=MAX_MESSAGE_BYTES, extensions=self._extensions)
        try:
            next(parser)
            return None
        except StopIteration as parsed:
            frame: Frame = parsed.value
        del self._buffer[: self._position]
        return frame if frame.opcode in CTRL_OPCODES else self._assemble(frame)

    def _take(self, size: int) -> Generator[None, None, bytes]:
        """Yields if too little is here. The frame is then parsed from its start when more has come."""
        start, self._position = self._position, self._position + size
        if self._position > len(self._buffer):
            yield
        return bytes(self._buffer[start : self._position])

    def _assemble(self, frame: Frame) -> Frame:
        if (frame.opcode is Opcode.CONT) == (self._first_opcode is None):
            raise ProtocolError("fragments out of order")
        if frame.fin and self._first_opcode is None:
            return frame
        opcode = self._first_opcode or frame.opcode
        self._fragments += frame.data
        if len(self._fragments) > MAX_MESSAGE_BYTES:
            raise PayloadTooBig(len(self._fragments), MAX_MESSAGE_BYTES)
        if not frame.fin:
            self._first_opcode = opcode
            return frame
        message, self._first_opcode, self._fragments = bytes(self._fragments), None, bytearray()
        return Frame(opcode, message)
