"""The page's files: their versions, their compression, and what is preloaded."""

import asyncio
import base64
import json
import re
import subprocess
import time
from hashlib import sha256

import pytest

from sadari.api.import_graph import ImportGraph
from sadari.api.minify import without_spaces
from sadari.api.pages import PAGES
from sadari.api.rooms import LARGE_ROOM_PLAYERS
from sadari.api.web_client import MAIN, WEB, WebClient, WebFolder
from tests.support.checkout import Checkout, version_of
from tests.support.processes import HubServer, eventually, require
from tests.support.wire import http

_PARSE = """const modules = JSON.parse(require("fs").readFileSync(0));
const { SourceTextModule } = require("vm");
const resolve = (path, relative) => new URL(relative, `file:///${path}`).pathname.slice(1);
console.log(JSON.stringify(Object.fromEntries(Object.entries(modules).map(([path, code]) =>
  [path, new SourceTextModule(code).dependencySpecifiers.map((to) => resolve(path, to))]))))"""


@pytest.fixture(scope="module")
def client():
    return WebClient.read(WEB)


def preloads(page):
    return re.findall(r'<link rel="(?:module)?preload"[^>]* href="/assets/\w+/([^"]+)"', page.text)


@pytest.mark.parametrize(
    ("offered", "encoding"),
    [
        ("gzip, deflate, br, zstd", "br"),
        ("gzip, deflate", "gzip"),
        ("br;q=0, gzip;q=0.5", "gzip"),
        ("", None),
    ],
)
def test_a_file_under_its_version_is_immutable_and_as_small_as_is_accepted(hub, client, offered, encoding):
    for path in (MAIN, "styles/base.css", "words/ko/common.json", "favicon.svg"):
        reply = http.get(hub.url + client.url(path), headers={"accept-encoding": offered})
        assert (reply.content, reply.headers.get("content-encoding")) == (client.versioned[path], encoding)
        assert reply.headers["cache-control"] == "max-age=31536000, immutable"
        assert reply.headers["vary"] == "accept-encoding"


def test_another_versions_file_or_a_missing_one_is_refused_and_not_to_be_cached(hub, client):
    foreign = http.get(f"{hub.url}/assets/{'0' * 12}/main.js")
    assert client.version in foreign.json()["error"]["message"]
    missing = [http.get(hub.url + client.url(path)) for path in ("none.js", "index.html", "%2e%2e/main.js")]
    for reply in (foreign, *missing):
        assert (reply.status_code, reply.headers["cache-control"]) == (404, "no-store")


def test_an_edit_in_a_checkout_makes_a_new_version_and_never_changes_the_old(tmp_path):
    checkout = Checkout(tmp_path)
    with HubServer(tmp_path, env=checkout.env) as hub:
        old = version_of(hub)
        checkout.edit("ui/dom.js", "export const isEdited = true;")
        (checkout.web / ".#main.js").symlink_to("an editor's lock")
        assert "isEdited" not in http.get(f"{hub.url}/assets/{old}/ui/dom.js").text
        new = eventually(lambda: (version := version_of(hub)) != old and version)
        assert "isEdited" in http.get(f"{hub.url}/assets/{new}/ui/dom.js").text
        assert http.get(f"{hub.url}/assets/{old}/ui/dom.js").status_code == 404


async def test_an_installed_hub_keeps_its_version_when_the_files_are_replaced_under_it(tmp_path, monkeypatch):
    monkeypatch.setattr("sadari.api.web_client.RECHECK_S", -1)
    checkout = Checkout(tmp_path)
    folder = WebFolder(checkout.web, follows_edits=False)
    first, second = await asyncio.gather(folder.client(), folder.client())
    checkout.edit("ui/dom.js", "export const isEdited = true;")
    assert first is second is await folder.client()


def test_the_graph_has_what_an_engine_reads_and_every_file_in_it_exists(client):
    modules = {path: body.decode() for path, body in client.versioned.items() if path.endswith(".js")}
    command = [require("node", how="install Node.js"), "--experimental-vm-modules", "-e", _PARSE]
    parsed = subprocess.run(command, input=json.dumps(modules), capture_output=True, text=True, check=True)
    for path, imports in json.loads(parsed.stdout).items():
        needs = {need.replace("*", "en") for need in client.graph.closure([path])}
        assert set(imports) <= needs <= set(client.versioned), path
        assert modules[path].count("import(") == modules[path].count("withPreloads(import("), path
        if path != "ui/assets.js":
            named = re.findall(r"\bneed(?:Styles|Words|EveryLanguage)\((.*)", modules[path])
            assert all(re.fullmatch(r'("[^"]+",?)+\);|', arguments) for arguments in named), path


def test_an_import_on_demand_lists_all_that_it_needs_and_nothing_that_is_there_already():
    modules = {
        "main.js": 'import "./dom.js";',
        "a/page.js": 'import { x } from "../shared.js";\nconst load = () => import("./view.js");',
        "a/view.js": 'import {\nh,\n} from "../dom.js";\nexport * from "./part.js";\nneedWords("w");',
        "a/part.js": 'import "./view.js";\nimport "../shared.js";\nneedStyles(\n"a.css",\n"b.css",\n);',
        "shared.js": 'needEveryLanguage("all");\nconst later = () => import("./never.js");',
    }
    graph = ImportGraph(modules, ["en", "ko"])
    assert graph.with_preloads("a/page.js", ["main.js"]).endswith(
        '() => withPreloads(import("./view.js"),"a.css a/part.js b.css words/*/w.json");'
    )
    assert graph.closure(["shared.js"]) == ["shared.js", "words/en/all.json", "words/ko/all.json"]


@pytest.mark.parametrize(
    ("written", "served"),
    [
        ("const { a, b } = c ? [d] : (e) => f; // Why.", "const{a,b}=c?[d]:(e)=>f;"),
        ("return /** @type {A} */ (a + +b - -c);", "return (a + +b - -c);"),
        (r'f("a, \" // b", "/* c */", d);', r'f("a, \" // b","/* c */",d);'),
        ("a = `b, ${c ? `d, e` : f} // g`;\nh = i;", "a=`b, ${c ? `d, e` : f} // g`;\nh=i;"),
        ('a = /[", /*]/.test(b) / 2; /* c */', 'a=/[", /*]/.test(b) / 2; /* c */'),
        ("a = 'b, \" c', d = e;", "a='b, \" c', d = e;"),
    ],
)
def test_spaces_and_comments_go_but_never_from_text_or_a_pattern(written, served):
    assert without_spaces(written.encode()).decode() == served


def test_each_page_preloads_its_own_graph_in_the_browsers_language(room, client):
    for route, modules in PAGES.items():
        url = room.server.url + route.format(room=room.id, number=1)
        paths = preloads(http.get(url, headers={"accept-language": "fr-CH, KO-kr;q=0.9, en;q=0.8"}))
        assert {MAIN, *modules, "words/ko/common.json"} <= set(paths) <= set(client.versioned)
        assert ("pages/home/home.css" in paths) == (route == "/")
    assert "words/en/home.json" in preloads(http.get(room.server.url, headers={"accept-language": ";;,*"}))


def test_a_recent_snapshot_of_a_small_room_is_current_and_tells_the_time(room):
    host = room.host()
    for name in "abc":
        host.do("add_players", names=name)
        reply = room.get("?recent")
        assert reply.json() == room.get().json()
    assert (reply.headers["content-encoding"], reply.headers["cache-control"]) == ("gzip", "no-store")
    assert reply.json()["at"] <= int(reply.headers["sadari-now"]) <= time.time() * 1000 + 1000
    host.do("delete_room")
    assert room.get("?recent").status_code == 404


def test_a_large_room_that_keeps_changing_is_encoded_once_a_second_for_those_who_arrive(room):
    host, seqs, began = room.host(), set(), time.monotonic()
    host.do("add_players", names=[f"n{number}" for number in range(LARGE_ROOM_PLAYERS + 1)])
    for number in range(10):
        latest = host.do("set_room", title=str(number))["seq"]
        seqs.add(room.get("?recent").json()["seq"])
        assert room.get().json()["seq"] == latest
    assert len(seqs) <= int(time.monotonic()) - int(began) + 1
    eventually(lambda: room.get("?recent").json() == room.get().json(), what="a newer snapshot")


def test_the_policy_allows_the_inline_script_and_only_on_the_page(hub):
    page = http.get(hub.url)
    [script] = re.findall(r"<script>(.*?)</script>", page.text, re.DOTALL)
    digest = base64.b64encode(sha256(script.encode()).digest()).decode()
    assert re.findall(r"'sha256-(.*?)'", page.headers["content-security-policy"]) == [digest]
    assert len(page.headers.get_list("content-security-policy")) == 1
    assert http.get(f"{hub.url}/nothing").headers["content-security-policy"].endswith("script-src 'self'")
