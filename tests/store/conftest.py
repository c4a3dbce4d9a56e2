import secrets

import pytest

from sadari.store import open_store
from tests.store.logs import DAY_MS


@pytest.fixture
def room():
    return secrets.token_urlsafe(12)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "rooms.sqlite3"


@pytest.fixture
async def opened(data):
    """Opens stores, on the file `data` unless given a Redis URL, and closes them after the test."""
    stores = []

    async def open_one(url=None, life_ms=DAY_MS, **options):
        stores.append(await open_store(redis_url=url, data=data, room_life_ms=life_ms, **options))
        return stores[-1]

    yield open_one
    for store in stores:
        await store.close()
