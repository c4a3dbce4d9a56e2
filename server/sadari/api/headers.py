"""Security headers, on every HTTP reply."""

import re
from base64 import b64encode
from hashlib import sha256

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; script-src 'self'"
)
_FOR_ALL = [(b"x-content-type-options", b"nosniff")]
_FOR_DOCUMENTS = [
    *_FOR_ALL,
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), microphone=(), geolocation=()"),
]
_CODE_TYPES = {(b"content-type", b"text/%s; charset=utf-8" % kind) for kind in (b"javascript", b"css")}


def policy_for(page: str) -> str:
    """The content security policy that also allows this HTML's inline scripts, by their hashes."""
    scripts = re.findall(r"<script>(.*?)</script>", page, re.DOTALL)
    digests = (b64encode(sha256(script.encode()).digest()).decode() for script in scripts)
    return _POLICY + "".join(f" 'sha256-{digest}'" for digest in digests)


class SecurityHeaders:
    """Adds those that a reply does not set itself."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Policies do nothing on a script or a sheet, and a first visit loads dozens of those.
                is_code = _CODE_TYPES.intersection(message["headers"])
                own = dict(message["headers"])
                added = [pair for pair in (_FOR_ALL if is_code else _FOR_DOCUMENTS) if pair[0] not in own]
                message["headers"] = [*message["headers"], *added]
            await send(message)

        await self._app(scope, receive, send_with_headers)
