"""Security headers, on every HTTP reply."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

# The hash of the one inline script in index.html. tests/api/test_assets.py gives the new one after an edit.
_INLINE_SCRIPT = b"sha256-UiHBB0A7MERPzH/T04J7YZci0nUMdaXizDo5BqAcY5M="
_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    b"form-action 'self'; frame-ancestors 'none'; script-src 'self' '%s'" % _INLINE_SCRIPT
)
_FOR_ALL = [(b"x-content-type-options", b"nosniff")]
_FOR_DOCUMENTS = [
    *_FOR_ALL,
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), microphone=(), geolocation=()"),
]
_CODE_TYPES = {(b"content-type", b"text/%s; charset=utf-8" % kind) for kind in (b"javascript", b"css")}


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Policies do nothing on a script or a sheet, and a first visit loads dozens of those.
                is_code = _CODE_TYPES.intersection(message["headers"])
                message["headers"] = [*message["headers"], *(_FOR_ALL if is_code else _FOR_DOCUMENTS)]
            await send(message)

        await self._app(scope, receive, send_with_headers)
