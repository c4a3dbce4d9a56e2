"""A copy of the package that has one more catalogue file, and no other change."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import Devices, Room, launch, site
from tests.support.processes import ROOT, HubServer
from tests.support.terminal import sadari
from tests.support.wire import http

FRENCH = {
    "language.name": "Français",
    "language.fonts": "'Police Ronde'",
    "prefer.language": "Langue",
    "record.fingerprint": "Empreinte",
    "terminal.final": "Résultat final",
}


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    package = tmp_path_factory.mktemp("french") / "sadari"
    shutil.copytree(ROOT / "server/sadari", package)
    shutil.copytree(ROOT / "web/src", package / "web")
    english = json.loads((package / "locales/en.json").read_bytes())
    french = {name: {key: FRENCH.get(key, area[key]) for key in area} for name, area in english.items()}
    (package / "locales/fr.json").write_text(json.dumps(french))
    return {"PYTHONPATH": str(package.parent)}


@pytest.fixture(scope="module")
def french_hub(environment, tmp_path_factory):
    with HubServer(tmp_path_factory.mktemp("hub"), env=environment) as server:
        yield server


def test_the_page_offers_it_and_fetches_only_what_it_shows(french_hub):
    with sync_playwright() as playwright, Devices(launch(playwright)) as devices:
        page, fetched = devices.phone(locale="fr-FR"), []
        page.on("request", lambda request: fetched.extend(request.url.split("/words/")[1:]))
        page.goto(site(french_hub))
        expect(page.get_by_label("Langue")).to_have_value("fr", timeout=20_000)
        assert page.locator(".preferences option").all_inner_texts() == [
            "English",
            "Français",
            "日本語",
            "한국어",
        ]
        assert sorted(fetched) == ["fr/common.json", "fr/home.json", "fr/rooms.json"]
        page.get_by_label("Langue").select_option("ko")
        expect(page.get_by_label("언어")).to_have_value("ko", timeout=20_000)
    assert devices.faults == []


def test_exports_and_the_lists_route_take_it(french_hub):
    room = Room(french_hub)
    room.command("add_players", names="a,b")
    room.command("set_ladder", results="x,y", height=3)
    room.command("start_ladder", round=1)
    address = f"{french_hub.url}/api/rooms/{room.id}/rounds/1"
    assert "Empreinte" in http.get(f"{address}.txt?lang=fr-FR").text
    assert "Police Ronde" in http.get(f"{address}.svg?lang=fr").text
    assert http.post(f"{french_hub.url}/api/lists?lang=fr", content="a\nb").status_code == 200


@pytest.mark.parametrize(("flags", "locale"), [(["--lang", "fr"], "C"), ([], "fr_FR.UTF-8")])
def test_the_terminal_speaks_it(environment, flags, locale):
    status, output, _ = sadari(
        "bridge", "--layout", "UUU", *flags, typed="3\nU\nU\nU\n", LANG=locale, **environment
    )
    assert status == 0 and "Résultat final" in output
