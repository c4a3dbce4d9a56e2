"""Plays a scripted conversation in a stored room. The room's seed fixes what it must be told."""

from contextlib import ExitStack

from tests.support.wire import Wire, http

PLAYERS = ("host", "ann", "bo")


def token_of(who):
    return f"{who:-<22}"


def converse(server, keys, steps):
    """Plays `steps` in the room, and returns what came back for each, then all that a spectator saw."""
    with ExitStack() as stack:
        sockets = {who: Wire(server, keys["room"]) for who in (*PLAYERS, "new", "spectator")}
        for who, socket in sockets.items():
            stack.callback(socket.socket.close)
            socket.hello(token=token_of(who), **{"host_key": keys["host_key"]} if who == "host" else {})
        heard = [socket.welcome for socket in sockets.values()]
        for number, (who, asked) in enumerate(steps):
            if who == "GET":
                reply = http.get(f"{server.url}/api/rooms/{keys['room']}{asked}")
                heard.append({"status": reply.status_code, "body": reply.json()})
            else:
                heard.append(sockets[who].ask(**{"id": f"step{number}"} | asked))
        heard.append(sockets["spectator"].until(max(answer.get("seq", 0) for answer in heard)))
        return heard
