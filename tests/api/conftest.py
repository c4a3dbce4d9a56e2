from contextlib import ExitStack

import pytest

from tests.conftest import BUSY_ADDRESS
from tests.support.processes import HubServer
from tests.support.wire import Room


@pytest.fixture(scope="session")
def plain_hub(tmp_path_factory, redis_server):
    options = ("--plain-asgi", "--redis", redis_server.url, *BUSY_ADDRESS)
    with HubServer(tmp_path_factory.mktemp("plain"), *options) as server:
        yield server


@pytest.fixture(params=["hub", "plain_hub"], ids=["fast-sqlite", "plain-redis"])
def room(request):
    """A room on each way of sending, and on each store."""
    with Room(request.getfixturevalue(request.param), title="Coffee") as room:
        yield room


@pytest.fixture
def own_room(tmp_path):
    """Makes a room on a hub of its own, started with these flags."""
    with ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(
            Room(stack.enter_context(HubServer(tmp_path, *options, **more)))
        )
