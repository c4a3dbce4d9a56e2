"""The route of the web client's scripts, style sheets, wordings and icons."""

import asyncio
import gzip
import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from posixpath import splitext

import brotli
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sadari.api.replies import Download
from sadari.api.web_client import MEDIA_TYPES, VERSION_DIGITS, WebClient, web_folder_of

_VERSIONED_PATH = re.compile(rf"([0-9a-f]{{{VERSION_DIGITS}}})/(.+)")
_IMMUTABLE = {"cache-control": "max-age=31536000, immutable", "vary": "accept-encoding"}
# The smaller comes first. Browsers offer Brotli only over TLS and to localhost.
_COMPRESSORS = {"br": brotli.compress, "gzip": partial(gzip.compress, mtime=0)}
# Brotli takes some milliseconds a file, and releases the GIL meanwhile.
_COMPRESSING = ThreadPoolExecutor(1, "compress")

# The modules that a page of version 1.0.0 imports on demand. They have all moved.
_FIRST_RELEASE_IMPORT = re.compile(
    r"""(?:locales/(?:en|ko|ja)/\w+ | verify/bridge | views/(?:
        bridge/(?:overlay|replay|round|setup) | ladder/(?:host|overlay|replay|round|rung)
        | room/(?:menu|page|screen) | host/(?:buttons|lobby) | lobby/lobby | record/picture
        | frame/plain | home/home | fairness | history | overlay
    ))\.js""",
    re.VERBOSE,
)
# That page can only offer a Reload button when an import fails, so it is given a module that reloads it.
# It keeps its unanswered commands to itself, but has sent them again once its socket is back.
_RELOADING_MODULE = """import { holdReload, reloadPage } from "%s";
holdReload(() => /connecting|waiting/.test(document.documentElement.dataset.connection));
await reloadPage();
"""


async def asset(request: Request) -> Response:
    """A file under its version never changes. Without a version it is the latest, and is revalidated."""
    folder, path = web_folder_of(request), request.path_params["path"]
    if not (versioned := _VERSIONED_PATH.fullmatch(path)):
        return _unversioned(await folder.client(), path).reply(request)
    version, path = versioned.groups()
    client = folder.holding(version) or await folder.client()
    if client.version != version:
        raise HTTPException(404, f"This hub has version {client.version} of the page, not {version}.")
    if path not in client.versioned:
        raise HTTPException(404)
    body, media_type = client.versioned[path], MEDIA_TYPES[splitext(path)[1]]
    if encoding := _encoding_for(request):
        compressed = await asyncio.shield(asyncio.wrap_future(_compress(body, encoding)))
        return Response(compressed, 200, _IMMUTABLE | {"content-encoding": encoding}, media_type)
    return Response(body, 200, _IMMUTABLE, media_type)


def _encoding_for(request: Request) -> str | None:
    offers = request.headers.get("accept-encoding", "").replace(" ", "").split(",")
    accepted = {offer.partition(";")[0] for offer in offers if not re.search(r";q=0[.0]*$", offer)}
    return next((encoding for encoding in _COMPRESSORS if encoding in accepted), None)


@lru_cache(maxsize=2048)
def _compress(body: bytes, encoding: str) -> Future[bytes]:
    """Each file is compressed once, when it is first asked for."""
    return _COMPRESSING.submit(_COMPRESSORS[encoding], body)


@lru_cache(maxsize=512)
def _download(body: bytes, suffix: str) -> Download:
    return Download.of(body, MEDIA_TYPES[suffix])


def _unversioned(client: WebClient, path: str) -> Download:
    if path in client.plain:
        return _download(client.plain[path], splitext(path)[1])
    if _FIRST_RELEASE_IMPORT.fullmatch(path):
        return _download((_RELOADING_MODULE % client.url("ui/reload.js")).encode(), ".js")
    raise HTTPException(404)
