"""The one HTML page that every screen starts from."""

import html
import re
from functools import cache, lru_cache
from posixpath import splitext

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from sadari.api import previews
from sadari.api.headers import policy_for
from sadari.api.import_graph import ANY_LANGUAGE
from sadari.api.replies import Download
from sadari.api.web_client import MAIN, WebClient, web_folder_of
from sadari.api.worker import worker_of
from sadari.locales import LANGUAGES, Words
from sadari.rules.refusal import ErrorCode, Refusal
from sadari.store.interface import StoreUnavailable

_FAIRNESS = ("pages/plain.js", "pages/fairness/fairness.js")
# Each page's route, and the modules that main.js imports to show it. Their graph is preloaded.
PAGES = {
    "/": ("pages/plain.js", "pages/home/home.js"),
    "/fairness": _FAIRNESS,
    "/r/{room}": ("pages/room/page.js",),
    "/r/{room}/screen": ("pages/room/page.js", "pages/room/screen.js"),
    "/r/{room}/overlay": ("pages/room/page.js", "pages/room/overlay.js"),
    "/r/{room}/history": ("pages/plain.js", "pages/history/history.js"),
    "/r/{room}/rounds/{number}": _FAIRNESS,
}

_PRELOADS = {
    ".js": 'rel="modulepreload"',
    ".css": 'rel="preload" as="style"',
    ".json": 'rel="preload" as="fetch"',
}


async def page(modules: tuple[str, ...], request: Request) -> Response:
    worker, room_id = worker_of(request), request.path_params.get("room")
    room, status = None, 200
    try:
        room = await worker.hub.current(room_id) if room_id else None
        preview, has_picture = await previews.preview_of(request, room), room is not None
    except (Refusal, StoreUnavailable) as error:
        # The page itself explains: that the room or the round has gone, or that it is waiting for the store.
        is_gone = room is None and isinstance(error, Refusal) and error.code is ErrorCode.NOT_FOUND
        status = 404 if is_gone else 200
        preview, has_picture = await previews.preview_of(request, None), False
    client = await web_folder_of(request).client()
    robots = "noindex" if room_id else "index"
    texts = {
        "title": preview.title,
        "robots": robots,
        "public_url": worker.settings.public_url,
        "version": client.version,
        "languages": _language_names(),
    }
    markup = {
        "too_old": _too_old_message(),
        "preview": previews.tags(request, preview, has_picture),
        "preloads": _preload_tags(client, modules, _likely_language(request)),
    }
    blanks = {name: html.escape(text) for name, text in texts.items()} | markup
    text = re.sub(r"\{\{(\w+)\}\}", lambda blank: blanks[blank[1]], client.template)
    headers = {
        # This reads the template, so that nothing in a blank could ever be allowed to run.
        "content-security-policy": policy_for(client.template),
        "x-robots-tag": robots,
        "vary": "accept-encoding, accept-language",
    }
    return Download.of(text.encode(), "text/html").reply(request, headers, status)


def _likely_language(request: Request) -> str:
    """The language that the page will pick, unless the viewer has chosen another."""
    wishes = request.headers.get("accept-language", "").lower().split(",")
    codes = (re.split("[-;]", wish.strip())[0] for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


@lru_cache(maxsize=64)
def _preload_tags(client: WebClient, modules: tuple[str, ...], lang: str) -> str:
    paths = (path.replace(ANY_LANGUAGE, lang) for path in client.graph.closure([MAIN, *modules]))
    return "".join(f'<link {_PRELOADS[splitext(path)[1]]} href="{client.url(path)}">' for path in paths)


@cache
def _language_names() -> str:
    """Each language's own name by its code, as JSON. The page needs them before any wording."""
    return msgspec.json.encode({lang: Words(lang)("language.name") for lang in LANGUAGES}).decode()


@cache
def _too_old_message() -> str:
    """What a browser shows that cannot run the page. No script picks a language there, so it has them all."""
    return "".join(
        f'<p lang="{lang}">{html.escape(Words(lang)("language.too_old"))}</p>' for lang in LANGUAGES
    )
