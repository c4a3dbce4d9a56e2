import asyncio
import threading

import jsonschema
import pytest

from sadari.lists import queue
from sadari.lists.formats import is_workbook
from sadari.lists.limits import MAX_BYTES
from sadari.lists.reader import read_list
from sadari.lists.reading import Choices
from tests.lists.samples import BAD_FILES, CASES, body_of, xlsx
from tests.support.processes import HubServer
from tests.support.refusals import refused
from tests.support.wire import http


def post(hub, body, headers=None, **query):
    return http.post(f"{hub.url}/api/lists", content=body, params=query, headers=headers)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_every_case(hub, case):
    reply = post(hub, body_of(case), kind=case["kind"], lang=case.get("lang", "en")).json()
    expected = {field: case[field] for field in ("entries", "sure") if field in case}
    assert {field: reply[field] for field in expected} == expected


def test_a_reply_fits_the_schema_and_its_readings_can_be_taken(hub):
    body = "등수\t상품\n1등\t커피\n2등\t케이크\n".encode()
    reply = post(hub, body, kind="results")
    schema = http.get(f"{hub.url}/api/schema").json()
    jsonschema.validate(reply.json(), {"$ref": "#/$defs/ListReading", "$defs": schema["$defs"]})
    assert reply.headers["cache-control"] == "no-store"
    ranks = next(option for option in reply.json()["readings"] if option["label"] == "등수")
    taken = post(hub, body, kind="results", **ranks["query"]).json()
    assert (taken["entries"], taken["sure"], taken["plain"]) == (["1등", "2등"], True, False)


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_reason(hub, name):
    make, reason = BAD_FILES[name]
    reply = post(hub, make())
    error = reply.json()["error"]
    assert (reply.status_code, error["code"], error["params"]["reason"]) == (400, "bad_message", reason)


@pytest.mark.parametrize(
    ("body", "options", "status", "params"),
    [
        (b"a" * (MAX_BYTES + 1), {}, 413, {"reason": "too_large", "limit": 2 << 20}),
        (b" \n", {}, 400, {"reason": "empty"}),
        (b"a", {"kind": "pets"}, 400, {"reason": "bad_query"}),
        (b"a", {"column": "2"}, 400, {"reason": "no_such_column"}),
        (b"a", {"headers": {"origin": "http://elsewhere.test"}}, 403, {"reason": "origin"}),
    ],
    ids=range(5),
)
def test_a_bad_request(hub, body, options, status, params):
    reply = post(hub, body, **options)
    assert (reply.status_code, reply.json()["error"]["params"]) == (status, params)


def test_a_body_of_the_full_size_is_read_and_the_reply_stays_small(hub):
    rows = "".join(f"p{number}x,{'note ' * 800}\n" for number in range(500))
    reply = post(hub, f"Name,Notes\n{rows}".encode().ljust(MAX_BYTES))
    assert (len(reply.json()["entries"]), reply.json()["row_count"]) == (500, 501)
    assert len(reply.content) < 200_000


def test_lists_are_limited_by_address_and_never_logged(tmp_path):
    with HubServer(tmp_path) as hub:
        before = hub.log
        post(hub, xlsx({"A1": "secret", "Z1000000": "b"}, ending="bin"))
        refusal = next(reply for _ in range(5000) if (reply := post(hub, b"secret")).status_code != 200)
        assert (refusal.status_code, refusal.json()["error"]["params"]) == (429, {"what": "lists"})
        assert hub.log == before
    assert not any(b"secret" in file.read_bytes() for file in tmp_path.iterdir())


@pytest.fixture
def gate(monkeypatch):
    """Holds every workbook's reading until it is set."""
    opened = threading.Event()

    def read_when_opened(data, choices):
        if is_workbook(data):
            opened.wait()
        return read_list(data, choices)

    monkeypatch.setattr(queue, "read_safely", read_when_opened)
    yield opened
    opened.set()


async def assert_one_is_turned_away(readers, gate, count):
    files = [asyncio.create_task(readers.read(xlsx({"A1": "a"}), Choices())) for _ in range(count)]
    try:
        (turned_away,), kept = await asyncio.wait(files, return_when=asyncio.FIRST_COMPLETED)
        with refused("unavailable", reason="busy"):
            turned_away.result()
        assert (await readers.read(b"b", Choices())).entries == ["b"]
    finally:
        gate.set()
    assert [reading.entries for reading in await asyncio.gather(*kept)] == [["a"]] * (count - 1)


async def test_past_a_full_queue_a_file_is_turned_away_but_a_paste_is_read(monkeypatch, gate):
    monkeypatch.setattr(queue, "MAX_WAITING", 1)
    await assert_one_is_turned_away(queue.ListReaders(), gate, queue.MAX_CHILDREN + 2)


async def test_a_file_that_waits_too_long_is_turned_away_and_every_turn_is_given_back(monkeypatch, gate):
    monkeypatch.setattr(queue, "MAX_WAIT_S", 0)
    readers = queue.ListReaders()
    for _ in range(2):
        gate.clear()
        await assert_one_is_turned_away(readers, gate, queue.MAX_CHILDREN + 1)
