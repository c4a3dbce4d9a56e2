"""Records what a spectator's socket receives, and plays it to a real page at the same pace.

A viewer's device does not also run the hub and its racers, so they must not slow the browser.
"""

import json
import threading
import time
from contextlib import contextmanager, suppress

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.client import connect
from websockets.sync.server import serve

from tests.support.wire import http

_COPIED_HEADERS = ("content-type", "content-security-policy")


def record(room, seconds):
    """The frames that a spectator gets in that time, each with the seconds since the first, the welcome."""
    with connect(f"ws://127.0.0.1:{room.hub.port}/ws/{room.id}", proxy=None, max_size=None) as socket:
        socket.send(json.dumps({"type": "hello"}))
        frames = [(0.0, socket.recv())]
        began = time.monotonic()
        while frames[-1][0] < seconds:
            frame = socket.recv(timeout=10)
            frames.append((time.monotonic() - began, frame))
    return frames


class Replay:
    """A server whose sockets get the recorded `frames`. The page's own files still come from `hub`."""

    def __init__(self, hub, frames):
        self._hub, self._frames = hub, frames
        self._began = None

    @contextmanager
    def serving(self):
        with serve(self._play, "127.0.0.1", 0, process_request=self._fetch) as server:
            self.port = server.socket.getsockname()[1]
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield self

    @property
    def elapsed(self):
        """How many seconds of the recording have been played."""
        return time.monotonic() - self._began

    def frames_before(self, end):
        return sum(at < end for at, _ in self._frames)

    def messages_between(self, start, end):
        """The messages of each frame in that part of the recording."""
        return [json.loads(frame) for at, frame in self._frames if start <= at < end]

    def _fetch(self, _, request):
        if request.path.startswith("/ws/"):
            return None
        answer = http.get(self._hub.url + request.path, headers={"Host": request.headers["Host"]})
        headers = Headers({name: answer.headers[name] for name in _COPIED_HEADERS if name in answer.headers})
        headers["Connection"] = "close"
        return Response(answer.status_code, answer.reason_phrase, headers, answer.content)

    def _play(self, socket):
        with suppress(ConnectionClosed):
            socket.recv()
            self._began = time.monotonic()
            for at, frame in self._frames:
                self._answer_pings(socket, until=at)
                socket.send(frame)

    def _answer_pings(self, socket, until):
        """The page's clock is set to the recording's."""
        while (left := until - self.elapsed) > 0:
            with suppress(TimeoutError):
                socket.recv(timeout=left)
                welcome = json.loads(self._frames[0][1])[0]
                now = welcome["now"] + round(1000 * self.elapsed)
                socket.send(json.dumps([{"type": "pong", "now": now}]))
