"""The server's side of the websocket handshake (RFC 6455, section 4.2).

`websockets` parses a request in Python, which would be half of what an arrival costs. So it is asked only
about compression, once for each kind of offer.
"""

import re
from base64 import b64encode
from functools import lru_cache
from hashlib import sha1
from typing import NamedTuple, Self

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHandshake
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.server import ServerProtocol

from sadari.api.serving.frames import WINDOW_BITS

MAX_OFFER_BYTES = 512

# Without context takeover every message stands alone, so one compression serves all sockets.
_DEFLATE = ServerPerMessageDeflateFactory(True, True, WINDOW_BITS, WINDOW_BITS)
_KEY = re.compile(rb"[A-Za-z0-9+/]{22}==")
_KEY_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_ACCEPTED = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Accept: %s\r\n%s\r\n"
)


class BadHandshake(Exception):
    """A request to upgrade that no websocket client would send."""

    @property
    def response(self) -> bytes:
        return (
            "HTTP/1.1 400 Bad Request\r\nSec-WebSocket-Version: 13\r\nConnection: close\r\n"
            f"Content-Type: text/plain\r\nContent-Length: {len(str(self))}\r\n\r\n{self}"
        ).encode()


class Handshake(NamedTuple):
    """An accepted request. `compresses` is whether both sides agreed to permessage-deflate."""

    target: bytes
    headers: list[tuple[bytes, bytes]]
    response: bytes
    compresses: bool

    @classmethod
    def accept(cls, request: bytes) -> Self:
        """Check the whole head of a request. Raises `BadHandshake`."""
        head = _Head(request)
        fields = dict(head.headers)
        if not head.is_upgrade or fields.get(b"sec-websocket-version") != b"13":
            raise BadHandshake("This needs a GET with `Connection: Upgrade` and `Sec-WebSocket-Version: 13`.")
        if not _KEY.fullmatch(key := fields.get(b"sec-websocket-key", b"")):
            raise BadHandshake("`Sec-WebSocket-Key` must be 16 bytes in base64.")
        proof = b64encode(sha1(key + _KEY_SUFFIX, usedforsecurity=False).digest())
        offer = fields.get(b"sec-websocket-extensions", b"")
        agreed = _negotiate(offer) if 0 < len(offer) <= MAX_OFFER_BYTES else b""
        return cls(head.target, head.headers, _ACCEPTED % (proof, agreed), compresses=bool(agreed))


class _Head:
    """A request's target and headers, as httptools finds them."""

    def __init__(self, request: bytes) -> None:
        self.target = b""
        self.headers: list[tuple[bytes, bytes]] = []
        self.is_upgrade = False
        try:
            HttpRequestParser(self).feed_data(request)
        except HttpParserUpgrade:
            self.is_upgrade = request.startswith(b"GET ")
        except HttpParserError:
            raise BadHandshake("This is not an HTTP request.") from None

    def on_url(self, target: bytes) -> None:
        self.target += target

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers.append((name.lower(), value.rstrip()))


@lru_cache(maxsize=32)
def _negotiate(offer: bytes) -> bytes:
    """The header that accepts an offer of compression, or nothing if the shared frames would not suit it."""
    try:
        headers = Headers({"Sec-WebSocket-Extensions": offer.decode("ascii")})
        answer, agreed = ServerProtocol(extensions=[_DEFLATE]).process_extensions(headers)
    except (InvalidHandshake, ValueError):
        return b""
    deflate = agreed[0] if agreed else None
    if isinstance(deflate, PerMessageDeflate) and deflate.local_max_window_bits == WINDOW_BITS:
        return f"Sec-WebSocket-Extensions: {answer}\r\n".encode()
    return b""
