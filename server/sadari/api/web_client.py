"""The web client's files as the hub serves them, held in memory under one hash of them all."""

import asyncio
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

import msgspec
from starlette.requests import Request

from sadari.api.import_graph import ImportGraph, words_path
from sadari.api.minify import without_comment_lines, without_spaces
from sadari.locales import LANGUAGES, catalogue

_PACKAGE = Path(__file__).parents[1]
# A wheel has the client beside the package, and a checkout has it in web/src.
IS_CHECKOUT = not (_PACKAGE / "web").is_dir()
WEB = _PACKAGE.parents[1] / "web" / "src" if IS_CHECKOUT else _PACKAGE / "web"

MAIN = "main.js"
VERSION_DIGITS = 12
RECHECK_S = 0.5
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}

_TEMPLATE = "index.html"


@dataclass(frozen=True, eq=False)
class WebClient:
    """One version of the client. Its hash is of the very bytes that it serves, so the two cannot disagree.

    All files share the hash, so a relative import stays within its own version.
    """

    version: str
    template: str
    graph: ImportGraph
    # What is served at /assets/PATH, and what is served at /assets/VERSION/PATH.
    plain: dict[str, bytes]
    versioned: dict[str, bytes]

    @classmethod
    def read(cls, folder: Path) -> Self:
        plain = dict(_read_files(folder)) | dict(_wordings())
        modules = {path: body.decode() for path, body in plain.items() if path.endswith(".js")}
        graph = ImportGraph(modules, LANGUAGES)
        scripts = {path: without_spaces(graph.with_preloads(path, [MAIN]).encode()) for path in modules}
        versioned = plain | scripts
        template = (folder / _TEMPLATE).read_text(encoding="utf-8")
        digest = sha256(msgspec.msgpack.encode([template, sorted(versioned.items())])).hexdigest()
        return cls(digest[:VERSION_DIGITS], template, graph, plain, versioned)

    def url(self, path: str) -> str:
        return f"/assets/{self.version}/{path}"


class WebFolder:
    """Reads the client when first asked, off the event loop. A checkout is read again once it is edited."""

    def __init__(self, folder: Path = WEB, follows_edits: bool = IS_CHECKOUT) -> None:
        self._folder = folder
        self._follows_edits = follows_edits
        self._client: WebClient | None = None
        self._stamps: list[tuple[str, int, int]] = []
        self._checked_at = 0.0
        self._reading = asyncio.Lock()

    async def client(self) -> WebClient:
        """The version that the folder held at most `RECHECK_S` ago."""
        async with self._reading:
            is_due = self._follows_edits and time.monotonic() - self._checked_at > RECHECK_S
            if self._client is None or is_due:
                self._client = await asyncio.to_thread(self._read_if_changed)
                self._checked_at = time.monotonic()
            return self._client

    def holding(self, version: str) -> WebClient | None:
        """The client as last read, if it is that version."""
        return self._client if self._client and self._client.version == version else None

    def _read_if_changed(self) -> WebClient:
        stamps = sorted(_stamps(self._folder))
        if self._client and stamps == self._stamps:
            return self._client
        client = WebClient.read(self._folder)
        self._stamps = stamps
        return client


def web_folder_of(request: Request) -> WebFolder:
    folder: WebFolder = request.state.web_folder
    return folder


def _stamps(folder: str | Path) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time of change. Hidden files, such as an editor's, are left out."""
    for entry in list(os.scandir(folder)):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _stamps(entry.path)
        elif entry.name == _TEMPLATE or entry.name.endswith(tuple(MEDIA_TYPES)):
            yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns


def _read_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for file in (Path(path) for path, *_ in _stamps(folder)):
        if file.suffix in MEDIA_TYPES:
            path, body = file.relative_to(folder).as_posix(), file.read_bytes()
            yield path, without_comment_lines(body) if file.suffix in (".js", ".css") else body


def _wordings() -> Iterator[tuple[str, bytes]]:
    for lang in LANGUAGES:
        for area, wordings in catalogue(lang).items():
            yield words_path(lang, area), msgspec.json.encode(wordings)
