"""What leaves the page of an ended round: text, a picture, a table, a printout and a clip."""

import csv
import re
from base64 import b64encode
from io import BytesIO, StringIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, press, site
from tests.browser.ladders import CLASS, STILL, outcomes, start
from tests.browser.saving import copied, open_menu, saved

NOTE_TEXT = """{
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawn = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const size = this.measureText(text);
    const box = [x, y - size.actualBoundingBoxAscent, x + size.width, y + size.actualBoundingBoxDescent];
    drawn.push({ text, box, canvas: this.canvas });
    fillText.call(this, text, x, y);
  };
}"""
ON_CARD = "drawn.filter(({ canvas }) => canvas.closest('.save-preview')).map(({ text }) => text)"
CLASHES = """async ([kind, count, size, long]) => {
  const assets = `/assets/${document.documentElement.dataset.version}`;
  const { drawCard } = await import(`${assets}/ui/record/card.js`);
  await (await import(`${assets}/ui/i18n.js`)).loadWords("record");
  const word = (at) => (long ? ["W".repeat(40), "가".repeat(40), "👨‍👩‍👧 a b"][at % 3] : `가람${at}`);
  const people = Array.from({ length: count }, (_, at) => ({ player: `p${at + 1}`, name: word(at) }));
  const isRanked = kind === "order" || kind === "podium";
  const groups = Array.from({ length: Math.ceil(count / size) }, (_, at) => ({
    title: isRanked ? `${at + 1}` : word(at),
    note: kind === "podium" ? "12.25 s" : undefined,
    people: people.slice(at * size, (at + 1) * size),
  }));
  const heading = { title: word(0).repeat(4), detail: "Round 1", link: "x".repeat(90), fingerprint: "f" };
  drawn.length = 0;
  const { width, height } = drawCard({ kind, groups, rest: groups[0] }, heading);
  const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] + 2 < b[3] && b[1] + 2 < a[3];
  const cut = ([left, top, right, bottom]) => Math.min(left, top, width - right, height - bottom) < 40;
  const clashes = ({ box }) => cut(box) || drawn.some((other) => other.box !== box && meet(box, other.box));
  return drawn.length > count / 5 ? drawn.filter(clashes).map(({ text }) => text) : ["too little text"];
}"""
PLAY = """async (bytes) => {
  const video = document.createElement("video");
  video.muted = true;
  video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]));
  await new Promise((onloadeddata, onerror) => Object.assign(video, { onloadeddata, onerror }));
  const context = document.createElement("canvas").getContext("2d");
  const frames = [];
  const pause = () => new Promise((done) => setTimeout(done, 20));
  const frame = () => (context.drawImage(video, 0, 0, 300, 150), context.canvas.toDataURL());
  for (const currentTime of [0.1, 3, 600]) {
    await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime }));
    // On a busy machine, `seeked` comes while the frame before is still the one that is drawn.
    const giveUpAt = performance.now() + 10_000;
    while (frame() === frames.at(-1) && performance.now() < giveUpAt) await pause();
    frames.push(frame());
  }
  return [video.videoWidth, video.videoHeight, new Set(frames).size];
}"""


@pytest.fixture
def coffee(hub):
    room = Room(hub, title="Design")
    start(room, ["Ann", "Bo", "가람"], ["Pays", "Free"], "last", height=3, label="Coffee")
    room.command("reveal", round=1, all=True)
    return room


def record_page(page, room, number=1):
    page.add_init_script(NOTE_TEXT)
    page.goto(f"{room.url}/rounds/{number}")
    return page


def test_text_picture_and_printout_say_which_round_it_was(coffee, devices):
    page, link = record_page(devices.phone(**STILL), coffee), f"{coffee.url}/rounds/1"
    payer = next(name for name, result in outcomes(coffee) if result == "Pays")
    title, detail, *results, last = copied(page)
    assert (title, results[0], len(results), last) == ("Design · Coffee", f"{payer} : Pays", 3, link)
    assert re.fullmatch(r"Round 1 · \w{3} \d+, \d{4}, \d+:\d\d.[AP]M", detail)
    page.evaluate("() => { navigator.share = async ({ text }) => { window.shared = text } }")
    page.locator(".exports").get_by_role("button", name="Share").press("Enter")
    assert page.evaluate("shared").splitlines() == [title, detail, *results, link]

    assert Image.open(BytesIO(saved(page, "picture"))).width == 1080
    open_menu(page).wait_for()
    assert {title, detail, "Pays", payer, link} <= set(page.evaluate(ON_CARD))
    assert_accessible(page)

    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    page.get_by_role("button", name="Print").press("Enter")
    expect(page.locator(".printed-heading")).to_be_hidden()
    page.emulate_media(media="print")
    digits = " ".join(re.findall("....", coffee.state["round"]["fingerprint"][:16]))
    expect(page.locator(".printed-heading > *")).to_have_text(
        [title, f"{detail} · Fingerprint {digits}", link]
    )
    expect(page.locator(".printed-heading")).to_be_visible()
    expect(page.locator(".exports, dialog, .ladder-facts h2").locator("visible=true")).to_have_count(0)
    assert re.search(rb"/Count (\d+)", page.pdf(format="A4"))[1] == b"1"


def test_a_class_s_clip_is_wide(hub, devices):
    room = Room(hub)
    start(room, CLASS, auto_reveal=True)
    page = record_page(devices.phone(**STILL), room)
    open_menu(page).get_by_role("button", name="Save a clip").press("Enter")
    page.wait_for_function("() => document.querySelector('.save-preview canvas').width === 1280")


def test_the_table_is_in_the_order_shown(hub, devices):
    room = Room(hub)
    start(room, [*"zyxwvuts"])
    room.command("reveal", round=1, all=True)
    page = record_page(devices.projector(**STILL), room)

    def column(name):
        return [row[name] for row in csv.DictReader(StringIO(saved(page, "CSV").decode("utf-8-sig")))]

    assert column("Result") == [*"12345678"]
    page.get_by_role("button", name="Show ladder").press("Enter")
    page.locator(".ladder-results select").select_option("name")
    assert column("Name") == [*"stuvwxyz"]


def test_a_name_that_is_hidden_while_the_menu_is_open_leaves_the_picture(coffee, devices):
    page = devices.phone(**STILL)
    page.add_init_script(NOTE_TEXT)
    coffee.watch(page).locator(".exports").get_by_role("button", name="Save…").dblclick()
    expect(page.locator(".save-menu")).to_have_count(1)
    assert "가람" in " ".join(page.evaluate(ON_CARD))
    coffee.command("remove_players", players=["p3"], hide=True)
    expect(page.locator(".save-preview")).to_have_attribute("aria-label", re.compile("removed"))
    assert "가람" not in " ".join(page.evaluate(ON_CARD))


def test_no_text_on_a_card_is_cut_or_overlapped(hub, devices):
    page = devices.projector()
    page.add_init_script(NOTE_TEXT)
    page.goto(site(hub))
    expect(page.locator("h1")).to_be_visible()
    shapes = [("picked", 1, 1), ("picked", 4, 1), ("picked", 8, 8), ("picked", 30, 30), ("teams", 35, 4)]
    shapes += [("teams", 35, 18), ("order", 2, 1), ("order", 500, 1), ("list", 12, 1), ("podium", 20, 1)]
    for shape in shapes:
        for long in (False, True):
            assert page.evaluate(CLASHES, [*shape, long]) == [], (shape, long)


def test_a_clip_can_be_given_up_and_then_saved_and_is_not_offered_without_a_recorder(coffee, devices):
    page = record_page(devices.phone(**STILL), coffee)
    clip = open_menu(page).get_by_role("button", name=re.compile("clip|recording"))
    for label in ("Stop recording", "Save a clip"):
        clip.press("Enter")
        expect(clip).to_have_text(label)
    with page.expect_download(timeout=90_000) as saving:
        clip.press("Enter")
    assert re.fullmatch(r"sadari-1\.(mp4|webm)", saving.value.suggested_filename)
    expect(clip).to_have_text("Save a clip")
    player = page.context.new_page()
    assert player.evaluate(PLAY, b64encode(saving.value.path().read_bytes()).decode()) == [720, 900, 3]
    player.close()

    press(page, "Close")
    page.evaluate("delete window.MediaRecorder")
    open_menu(page).wait_for()
    expect(clip).to_have_count(0)
