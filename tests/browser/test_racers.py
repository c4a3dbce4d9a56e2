"""Who is in a race, and under which name."""

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press
from tests.browser.racing import Walker, cut_names
from tests.browser.saving import copied_results
from tests.support.wire import AT_ONCE, Wire


def seat(room, name):
    """A seat whose device is not online."""
    return room.command("join", token=name.ljust(22, "_"), code=room.code, name=name)["player"]


def racers_of(room, host, number):
    expect(host.locator(".bridge-bar h2")).to_contain_text(f"Round {number}")
    return room.state["round"]["names"]


def test_a_rematch_keeps_its_racers_takes_newcomers_and_tells_who_is_left_out(devices, hub):
    room = Room(hub)
    mina, jk = room.join(devices.phone(), "mina"), room.join(devices.phone(), "jk")
    gone = Wire(hub, room.id).hello(token="g" * 22)
    gone.do("join", code=room.code, name="gone")
    jk.goto("about:blank")
    host = room.host(devices.phone(), use="stream")
    expect(host.get_by_text("2 racers are ready. 1 player is not online, and sits out.")).to_be_visible()
    press(host, "Start the race")
    expect(host.locator(".toast")).to_have_text("1 player is not in this round.")
    assert racers_of(room, host, 1) == ["mina", "gone"]
    expect(room.watch(jk).locator(".notice")).to_contain_text("You are not in this round.")
    expect(mina.locator(".bridge-left-out").locator("visible=true")).to_have_count(0)
    assert_accessible(jk)
    room.command("end_round", round=1)
    expect(jk.locator(".notice")).to_contain_text("You were not in this round.")
    for is_off, told in ((True, "You’re off."), (False, "Keep this page open to be in the next.")):
        room.command("sit_out", player="p2", out=is_off)
        expect(jk.locator(".notice")).to_contain_text(told)

    for page in (mina, jk):
        page.goto("about:blank")
    with gone.socket:
        gone.do("leave")
    seat(room, "new")
    press(host, "Change set-up")
    expect(host.get_by_text("Each racer needs a device.")).to_be_visible()
    press(host, "Last results")
    host.reload()
    press(host, "Rematch")
    assert racers_of(room, host, 2) == ["mina", "new"]
    expect(host.locator("main").get_by_text("Not in this round: jk")).to_be_visible()
    assert_accessible(host)
    expect(room.watch(mina).locator(".bridge-pad")).to_be_visible()


def test_including_those_who_are_offline_is_remembered(devices, hub):
    room = Room(hub)
    seat(room, "away")
    host = room.host(room.join(devices.projector(), "mina"), use="stream")
    press(host, "Start the race")
    assert racers_of(room, host, 1) == ["mina"]
    room.command("end_round", round=1)
    press(host, "Change set-up")
    host.get_by_text("More settings").click()
    host.get_by_label("Include players who are offline").check()
    host.reload()
    expect(host.get_by_label("Include players who are offline")).to_be_checked()
    press(host, "Last results")
    press(host, "Rematch")
    assert racers_of(room, host, 2) == ["away", "mina"]


def test_a_new_name_of_forty_characters_reaches_every_screen_and_fits(devices, hub):
    room = Room(hub, long_names=True)
    ace, _ = (Walker.without_browser(room, lane, name) for lane, name in enumerate(("Oldname", "jk")))
    player = room.state["players"][0]["id"]
    phone = devices.open(320, 568)
    pages = room.watch(phone), *(room.watch(devices.projector(), path) for path in ("/screen", "/overlay"))

    def rename(name, *places):
        before = room.state["players"][0]["name"]
        room.command("rename_player", player=player, name=name)
        for place in places:
            expect(phone.locator(place).first).to_contain_text(f"{name}*")
        for page in pages:
            expect(page.locator("main")).to_contain_text(f"{name}*")
            expect(page.locator("main")).not_to_contain_text(before)
            assert cut_names(page) == []

    room.command("start_bridge", round=1, length=20, **AT_ONCE)
    ace.fall()
    rename("가" * 40, ".bridge-tags li", ".bridge-standings", ".bridge-feed", ".bridge-follow")
    room.command("end_round", round=1)

    room.command("start_bridge", round=2, length=3, mode="relay", players=[player], **AT_ONCE)
    rename("W" * 40, ".bridge-turn", ".bridge-caption")
    ace.known = ""
    ace.walk_to(3)
    expect(phone.locator(".bridge-wins")).to_be_visible()
    rename("나" * 40, ".bridge-podium h3", ".bridge-podium li", ".bridge-rows", ".bridge-wins")

    press(phone, "Replay")
    name = "Maria de los Angeles Fernandez Rodriguez"
    expect(phone.locator(".bridge-replay")).to_be_visible()
    rename(name, ".bridge-replay .bridge-caption")
    expect(phone.get_by_role("button", name="Share")).to_have_count(0)
    press(phone, "Back to results")
    assert copied_results(phone)[0].startswith(f"1. {name}* : Success")
