"""Plays a scripted conversation in a stored room. The room's seed fixes what it must be told."""

from contextlib import ExitStack

from tests.support.wire import Wire, http

PLAYERS = ("host", "ann", "bo")


def token_of(who):
    return f"{who:-<22}"


def command(who, type, /, **fields):
    return who, {"type": type, **fields}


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


def differences(recorded, heard, path=()):
    """Fields may be added. Wording, the present time and newly drawn commitments may differ."""
    if isinstance(recorded, dict) and isinstance(heard, dict):
        fresh = {"message", "now", "at"} | (
            {"commitment"} if recorded.get("type") == "round_started" else set()
        )
        for key, value in recorded.items():
            if key not in heard:
                yield (*path, key), "is missing"
            elif key not in fresh and not key.endswith("_at"):
                yield from differences(value, heard[key], (*path, key))
    elif isinstance(recorded, list) and isinstance(heard, list) and len(recorded) == len(heard):
        for index, pair in enumerate(zip(recorded, heard, strict=True)):
            yield from differences(*pair, (*path, index))
    elif recorded != heard:
        yield path, recorded, heard
