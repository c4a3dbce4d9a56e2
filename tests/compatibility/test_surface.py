"""Every flag, route, message, name and argument of version 1.0.0 is still offered."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sadari
from tests.support.first_release import OLD_PYTHON

# This method takes any setting as `**changes`, which introspection cannot see into, so a test calls it.
SET_ROOM_KEYWORDS = ("sadari.Client.set_room takes ", "sadari.Client.set_room has the default ")


def surface_under(python):
    return json.loads(subprocess.check_output([python, Path(__file__).with_name("surface.py")]))


@pytest.fixture(scope="module")
def then(first_release):
    return surface_under(OLD_PYTHON)


@pytest.fixture(scope="module")
def now():
    return surface_under(sys.executable)


def test_each_kind_of_fact_is_found_in_the_first_release(then, now):
    assert then["version"] == "1.0.0" != now["version"]
    assert set(then["offered"]) >= {
        "sadari serve --room-life-s takes (1, False)",
        "sadari serve reads SADARI_* variables",
        "sadari watch --lang ko",
        "sadari restore takes file at 0",
        "route POST /api/qr",
        "command add_rung has gap",
        "message moved has safe",
        "close code 4404",
        "sadari.Client.set_ladder takes height at 2",
        "sadari.Client.start_bridge has the default countdown_s=3",
        "sadari.Client.invitation",
        "sadari.ErrorCode.WRONG_PHASE is 'wrong_phase'",
        "sadari.Refusal is a SadariError",
        "sadari.events.Revealed.outcomes",
    }
    assert then["needed"]["sadari.Client.rename_player"] == ["self", "player", "name"]


def test_all_that_was_offered_still_is(then, now):
    lost = set(then["offered"]) - set(now["offered"])
    assert sorted(fact for fact in lost if not fact.startswith(SET_ROOM_KEYWORDS)) == []


async def test_set_room_takes_each_keyword_that_it_did(then, hub):
    names = re.findall(rf"{SET_ROOM_KEYWORDS[1]}(\w+)=None", "\n".join(then["offered"]))
    changes = {name: "Tea" if name == "title" else True for name in names}
    assert len(changes) == 5
    async with sadari.create_room(hub.url) as room:
        await room.set_room(**changes)
        await room.set_room(**dict.fromkeys(names))
        assert {name: getattr(room.state, name) for name in names} == changes


def test_no_call_or_command_needs_more_than_it_did(then, now):
    more = {name: set(now["needed"].get(name, ())) - set(was) for name, was in then["needed"].items()}
    assert {name: arguments for name, arguments in more.items() if arguments} == {}
