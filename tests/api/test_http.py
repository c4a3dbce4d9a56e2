import json
import re

import jsonschema
import pytest

from sadari.api.web_client import WEB
from tests.support.wire import AT_ONCE, Room, cross, http


@pytest.fixture
def room(hub):
    with Room(hub, title='<b>"Coffee"</b> {{robots}}') as room:
        yield room


@pytest.fixture
def drawn(room):
    host = room.host()
    host.do("add_players", names="pobi,=1+1,<b>")
    host.do("set_ladder", results="꽝\n5,000원\n<script>", height=5)
    host.do("start_ladder", round=1)
    return host


def test_a_new_room_has_its_three_keys(hub):
    keys = http.post(f"{hub.url}/api/rooms").json()
    assert len(keys["room"]) >= 16 and re.fullmatch(r"\d{8}", keys["code"]) and len(keys["host_key"]) >= 22
    typed = f"{keys['code'][:4]} {keys['code'][4:]}"
    assert http.get(f"{hub.url}/api/codes/{typed}").json() == {"room": keys["room"]}


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "code"),
    [
        ("POST", "/api/rooms", {"content": "{"}, 400, "bad_message"),
        ("POST", "/api/rooms", {"json": {"long_names": "yes"}}, 400, "bad_message"),
        ("POST", "/api/rooms", {"json": {"title": "x" * 101}}, 400, "title_invalid"),
        ("POST", "/api/rooms", {"content": '{"title":"\\udc00"}'}, 400, "title_invalid"),
        ("POST", "/api/rooms", {"content": " " * 262_145}, 413, "bad_message"),
        ("POST", "/api/rooms", {"headers": {"origin": "http://elsewhere.test"}}, 403, "forbidden"),
        ("POST", "/api/qr", {"json": {"text": ""}}, 400, "bad_message"),
        ("PUT", "/api/rooms", {}, 405, "bad_message"),
        ("GET", "/api/codes/x", {}, 404, "wrong_code"),
        ("GET", "/api/rooms/aaaaaaaaaaaaaaaa", {}, 404, "not_found"),
        ("GET", "/api/rooms/ROOM/events?after=-1", {}, 400, "bad_message"),
        ("GET", "/api/rooms/ROOM/rounds/2", {}, 404, "not_found"),
        ("GET", f"/api/rooms/ROOM/rounds/{'9' * 5000}", {}, 404, "not_found"),
        ("GET", "/api/rooms/ROOM/rounds/1.pdf", {}, 404, "not_found"),
        ("GET", "/api/rooms/ROOM/rounds/1.txt?who=zed", {}, 404, "unknown_player"),
        ("GET", "/api/rooms/ROOM/rounds/1.csv?lang=xx", {}, 400, "bad_message"),
        ("GET", "/assets/%2e%2e/%2e%2e/tests/web/x.js", {}, 404, "not_found"),
        ("GET", "/assets/missing.js", {}, 404, "not_found"),
        ("GET", "/nothing", {}, 404, "not_found"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_refusal_has_a_fitting_status_and_one_shape(room, drawn, method, path, options, status, code):
    reply = http.request(method, room.server.url + path.replace("ROOM", room.id), **options)
    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)
    assert reply.json()["error"]["message"]


def test_events_come_in_pages(room):
    room.host().do("add_players", names=[str(number) for number in range(400)])
    first = room.get("/events?after=0").json()
    second = room.get(f"/events?after={first['events'][-1]['seq']}").json()
    assert (first["more"], second["more"]) == (True, False)
    assert [event["seq"] for event in first["events"] + second["events"]] == list(range(1, 402))
    assert room.get("/events?after=401").json() == {"events": [], "more": False}


def test_no_round_leaves_the_history(room, drawn):
    drawn.do("end_round", round=1)
    racer = room.join("a")
    racer.do("contribute", commitment=room.state()["commitment"], nonce="0" * 32)
    drawn.do("start_bridge", round=2, length=3, **AT_ONCE)
    cross(racer, 2)
    drawn.do("start_bridge", round=3, length=3)
    rounds = room.get("/rounds").json()["rounds"]
    assert [each["status"] for each in rounds] == ["cancelled", "finished", "running"]
    assert (rounds[1]["winner"], rounds[1]["devices"]) == ({"player": "p4", "name": "a"}, 1)


def test_exports_follow_the_round(room, drawn):
    assert "covered" in room.get("/rounds/1.txt?who=pobi").text
    drawn.do("reveal", round=1, all=True)
    outcomes = room.get("/rounds/1").json()["outcomes"]
    assert room.get("/rounds/1.txt?who=all").text.splitlines() == [
        f"{o['name']} : {o['result']}" for o in outcomes
    ]
    assert room.get("/rounds/1.txt?who=POBI").text.strip() == outcomes[0]["result"]
    table, picture = room.get("/rounds/1.csv?lang=ko"), room.get("/rounds/1.svg")
    assert table.content.startswith(b"\xef\xbb\xbf") and "'=1+1" in table.text
    assert table.headers["content-disposition"] == 'attachment; filename="sadari-round-1.csv"'
    assert "&lt;script&gt;" in picture.text and "<script" not in picture.text
    assert room.get("/rounds/1.json").json() == room.get("/rounds/1").json()


def test_the_largest_ladder_is_revealed_and_exported_as_outcomes(room):
    host = room.host()
    host.do("add_players", names=[f"n{number}" for number in range(500)])
    host.do("set_ladder", results=[], height="10,000", fill="numbers")
    host.do("start_ladder", round=1)
    host.do("reveal", round=1, all=True)
    assert sorted(int(o["result"]) for o in room.get("/rounds/1").json()["outcomes"]) == [*range(1, 501)]
    text = room.get("/rounds/1.txt").text
    assert "too large to draw" in text and "n499 : " in text and "|-----|" not in text


def test_a_links_preview_shows_the_title_as_text_and_a_rooms_no_outcome(room, drawn):
    drawn.do("reveal", round=1, all=True)
    for path in ("", "/screen", "/overlay", "/history", "/rounds/1"):
        page = http.get(f"{room.server.url}/r/{room.id}{path}")
        assert 'og:title" content="&lt;b&gt;&quot;Coffee&quot;&lt;/b&gt; {{robots}}"' in page.text
        assert page.headers["x-robots-tag"] == "noindex"
        assert ("pobi" in page.text) == (path == "/rounds/1")
    assert http.get(f"{room.server.url}/r/{'a' * 16}").status_code == 404


def test_assets_are_compressed_and_revalidated_under_a_strict_policy(hub):
    script = http.get(f"{hub.url}/assets/main.js")
    assert (script.headers["content-encoding"], script.headers["cache-control"]) == ("gzip", "no-cache")
    assert script.headers["content-type"].startswith("text/javascript")
    assert http.get(script.url, headers={"if-none-match": script.headers["etag"]}).status_code == 304
    assert script.headers["x-content-type-options"] == "nosniff"
    for reply in (http.get(hub.url), http.get(f"{hub.url}/nothing")):
        assert reply.headers["content-security-policy"].startswith("default-src 'self'")
        assert reply.headers["x-content-type-options"] == "nosniff"


def test_a_qr_code_is_a_square_with_its_finder_pattern(hub):
    rows = http.post(f"{hub.url}/api/qr", json={"text": "가" * 400}).json()["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert (rows[0][:8], rows[1][:8]) == ("11111110", "10000010")


def test_the_served_schema_accepts_a_real_conversation_and_no_nonsense(room, drawn):
    racer = room.join("a")
    drawn.do("reveal", round=1, all=True)
    drawn.do("start_bridge", round=2, length=3, mode="relay", **AT_ONCE)
    drawn.until(cross(racer, 2))
    drawn.ask("leave")
    schema = http.get(f"{room.server.url}/api/schema").json()

    def validator(name):
        return jsonschema.Draft202012Validator(schema | {"anyOf": [{"$ref": f"#/$defs/{name}"}]})

    assert [message for message in drawn.received if not validator("ServerMessage").is_valid(message)] == []
    validator("Round").validate(json.loads(room.get("/rounds/2").content))
    assert validator("Command").is_valid({"type": "end_round", "id": "x", "round": 1})
    assert not validator("Command").is_valid({"type": "end_round", "id": "x"})


def test_a_page_of_large_events_ends_early(room):
    host = room.host()
    host.do("add_players", names=[str(number) for number in range(200)])
    first = host.do("set_ladder", results=["🐺" * 100], fill="last", height=1)["seq"]
    for number in range(1, 9):
        host.do("start_ladder", round=number)
        host.do("end_round", round=number)
    page = room.get(f"/events?after={first}").json()
    assert page["more"] and 1 < len(page["events"]) < 16


def test_code_is_served_line_for_line_without_its_whole_line_comments(hub):
    for path in [*WEB.rglob("*.js"), *WEB.rglob("*.css")]:
        written = path.read_text(encoding="utf-8").split("\n")
        served = http.get(f"{hub.url}/assets/{path.relative_to(WEB)}").text.split("\n")
        for source, line in zip(written, served, strict=True):
            assert line == source.strip() or (not line and source.strip().startswith(("//", "/*", "*"))), path
            # Text that spanned lines would lose its indentation, and could hide what looks like a comment.
            assert line.count("`") % 2 == 0 and not line.endswith("\\"), (path, line)
    assert "@import" not in http.get(f"{hub.url}/assets/main.js").text
