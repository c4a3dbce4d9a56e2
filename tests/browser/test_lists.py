"""Lists as hosts have them: typed, pasted, chosen or dropped."""

import io
import json
import zipfile

from playwright.sync_api import expect

from tests.browser.helpers import Room, assert_accessible, live, press, roster, site
from tests.support.processes import eventually
from tests.support.wire import http

PUPILS = [
    family + given
    for family in "한오문서배"
    for given in ("가온", "누리", "다솜", "라온", "마루", "바다", "새별")
]
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(64)
_DROP = """(target, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "list.csv"));
  return target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
_SCHEMAS = "http://schemas.openxmlformats.org"


def workbook(rows):
    """The least that makes an .xlsx of one sheet."""

    def cell(value):
        return (
            f"<c><v>{value}</v></c>"
            if isinstance(value, int)
            else f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        )

    def link(kind, target):
        inner = f'<Relationship Id="r1" Type="{office}/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{inner}</Relationships>'

    office, main = f"{_SCHEMAS}/officeDocument/2006/relationships", f"{_SCHEMAS}/spreadsheetml/2006/main"
    data = "".join(f'<row r="{at}">{"".join(map(cell, row))}</row>' for at, row in enumerate(rows, 1))
    sheets = '<sheets><sheet name="명렬표" sheetId="1" r:id="r1"/></sheets>'
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as parts:
        parts.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        parts.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml"))
        parts.writestr("xl/workbook.xml", f'<workbook xmlns="{main}" xmlns:r="{office}">{sheets}</workbook>')
        parts.writestr(
            "xl/worksheets/sheet1.xml", f'<worksheet xmlns="{main}"><sheetData>{data}</sheetData></worksheet>'
        )
    return packed.getvalue()


def school_roster():
    pupils = [[3, 2, at, name, "남여"[at % 2], f"010-5550-{at:04}"] for at, name in enumerate(PUPILS, 1)]
    return workbook(
        [
            ["2026학년도 3학년 2반 명렬표"],
            [],
            ["학년", "반", "번호", "성명", "성별", "보호자 연락처"],
            *pupils,
        ]
    )


def choose_file(page, label, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=label, exact=True).press("Enter")
    chooser.value.set_files({"name": "list.xlsx", "mimeType": "application/octet-stream", "buffer": content})


def enter(page, text):
    page.get_by_label("Add names").fill(text)
    page.get_by_label("Add names").press("Enter")


def preview(page):
    return page.locator("dialog.list-preview")


def accept(page, label):
    preview(page).get_by_role("button", name=label, exact=True).click()


def test_a_teacher_draws_a_class_from_the_schools_workbook_and_no_phone_number_gets_out(devices, hub):
    teacher, spectator, heard = (
        devices.projector(locale="ko-KR", reduced_motion="reduce"),
        devices.phone(reduced_motion="reduce"),
        [],
    )
    teacher.goto(site(hub))
    teacher.locator("[value=class]").check()
    teacher.locator(".create button").click()
    room = live(teacher).url.split("/")[-1]
    spectator.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    spectator.goto(teacher.url)
    live(spectator)

    def read(path=""):
        return http.get(f"{hub.url}/api/rooms/{room}{path}")

    choose_file(teacher, "파일 열기", school_roster())
    expect(preview(teacher).locator("td.taken")).to_have_text(PUPILS)
    expect(preview(teacher).locator("th.taken")).to_have_text("✓ D 성명")
    expect(preview(teacher).locator(".left-out").first).to_contain_text("명렬표")
    expect(preview(teacher).get_by_role("cell", name="010-5550-0035")).to_be_attached()
    assert_accessible(teacher)
    assert read().json()["state"]["players"] == []
    accept(teacher, "35명 추가")
    expect(roster(spectator)).to_have_text(PUPILS)
    teacher.get_by_role("button", name="사다리 타기").click()
    teacher.get_by_role("button", name="모두 공개").click()
    eventually(lambda: read().json()["state"]["round"]["status"] == "finished")
    expect(spectator.locator(".ladder-results li").first).to_be_attached()

    record = read("/rounds/1").json()
    assert (record["names"], sorted(map(int, record["results"]))) == (PUPILS, list(range(1, 36)))
    stored = teacher.evaluate("JSON.stringify(localStorage)")
    for place in (read("/events?after=0").text, read("/rounds/1.csv").text, "".join(heard), stored):
        assert PUPILS[-1] in place
        assert "010-5550" not in place
    assert "010-5550" not in spectator.content()


def test_draw_waits_for_the_preview_where_one_tap_changes_the_column_and_an_add_is_undone(devices, hub):
    room, table = Room(hub, long_names=True), "Nora\tQuill\nOmar\tVance\nPia\tLund"
    room.command("add_players", names="Ann,Bo")
    page = room.host(devices.phone(), use="class")
    page.get_by_label("Add names").fill(table)
    press(page, "Draw")
    expect(preview(page)).to_be_visible()
    page.reload()
    expect(page.get_by_label("Add names")).to_have_value(table)
    press(page, "Add")
    accept(page, "Cancel")
    expect(page.get_by_label("Add names")).to_have_value(table)

    press(page, "Draw")
    second = preview(page).get_by_title("Column B")
    second.press("Enter")
    expect(preview(page).locator(".list-entries li")).to_have_text(["Quill", "Vance", "Lund"])
    expect(second).to_be_focused()
    assert_accessible(page)
    assert len(room.state["players"]) == 2
    accept(page, "Add 3 names")
    expect(roster(page)).to_have_text(["Ann", "Bo", "Quill", "Vance", "Lund"])
    room.command("add_players", names="Cy")
    press(page, "Undo")
    expect(roster(page)).to_have_text(["Ann", "Bo", "Cy"])
    assert (room.state["round"], room.state["removed"]) == (None, [])


def test_a_repeated_name_is_the_same_person_or_two_people(devices, hub):
    page = Room(hub).host(devices.phone())
    enter(page, "jk, pobi")
    expect(roster(page)).to_have_text(["jk", "pobi"])
    enter(page, "JK\nmina\nteo\nmina\nteo")
    preview(page).get_by_role("group", name="“teo” is there 2 times.").get_by_label("The same person").check()
    assert_accessible(page, schemes=("light",))
    accept(page, "Add 3 names")
    expect(roster(page)).to_have_text(["jk", "pobi", "mina1", "teo", "mina2"])
    enter(page, "pobi")
    accept(page, "Add nobody")
    expect(page.get_by_text("Nobody new to add.")).to_be_visible()
    enter(page, "pobi")
    preview(page).get_by_role("radio", name="Two people").check()
    accept(page, "Add 1 name")
    expect(roster(page).last).to_have_text("pobi2")
    press(page, "Undo")
    expect(roster(page)).to_have_text(["jk", "pobi", "mina1", "teo", "mina2"])


def test_one_name_waits_for_no_reader_and_a_plain_list_loads_no_preview(devices, hub):
    page, asked, held = devices.phone(), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.route("**/api/lists?*", lambda route: held.append(route))
    Room(hub, long_names=True).host(page, use="coffee")
    expect(page.get_by_label("Add names")).to_be_visible()
    expect(page.get_by_role("button", name="Open a file")).to_have_count(0)
    for text in ("pobi, honux", "민수", "Nora Quill"):
        enter(page, text)
    expect(page.get_by_role("button", name="Open a file")).to_be_visible()
    expect(roster(page)).to_have_text(["민수", "Nora Quill"])
    press(page, "Draw")
    (route,) = held
    route.continue_()
    expect(page.locator(".ladder-names > div")).to_have_count(4)
    assert [url for url in asked if "lists/preview" in url or url.endswith("/lists.js")] == []


def test_a_refusal_is_worded_beside_the_box_and_keeps_what_was_typed(devices, hub):
    page = Room(hub).host(devices.phone(locale="ko-KR"), use="class")
    box = page.get_by_label("이름 추가")
    box.fill("가온, 누리")
    refused = [
        (PICTURE, "사진 속 글자"),
        (school_roster()[:900], "손상"),
        (bytes(3 << 20), "너무 커요"),
        (b"", "내용이 없어요"),
    ]
    for content, words in refused:
        choose_file(page, "파일 열기", content)
        expect(page.locator(".field", has=box).get_by_role("alert")).to_contain_text(words)
        expect(box).to_have_value("가온, 누리")
    page.route("**/api/lists?*", lambda route: route.abort(), times=1)
    box.press("Enter")
    expect(page.get_by_text("서버가 응답하지 않아요.")).to_be_visible()
    expect(box).to_have_value("가온, 누리")
    box.press("Enter")
    expect(roster(page)).to_have_text(["가온", "누리"])
    assert page.locator(".tickets").evaluate(_DROP, "다솜\n라온\n") is False
    expect(roster(page)).to_have_text(["가온", "누리", "다솜", "라온"])


def test_typed_results_reach_the_room_only_when_plain_or_checked(devices, hub):
    room = Room(hub)
    room.command("add_players", names=PUPILS[:32])
    page = room.host(devices.projector(), use="class")
    page.get_by_role("radio", name="My own").check()
    box, tickets = page.get_by_role("textbox", name="Results"), page.locator(".tickets li")
    press(page, "Draw")
    expect(page.get_by_text("Enter the results first.")).to_be_visible()
    box.fill("5,000원, 10,000원")
    expect(tickets).to_have_text(["5,000원", "10,000원"])
    expect(page.get_by_text("2 of 32 assigned")).to_be_visible()

    box.fill("쓸기 x8\n창문 ×4")
    expect(page.get_by_text("Not in the room until you check it.")).to_be_visible()
    expect(tickets).to_have_text(["…"])
    page.reload()
    expect(box).to_have_value("쓸기 x8\n창문 ×4")
    press(page, "Draw")
    expect(preview(page)).to_be_visible()
    assert "쓸기" not in json.dumps(room.read("/events?after=0"), ensure_ascii=False)
    accept(page, "Use 12 results")
    expect(page.get_by_text("12 of 32 assigned")).to_be_visible()
    expect(tickets).to_have_text(["쓸기 ×8", "창문 ×4"])
    assert room.state["round"] is None

    page.locator(".tickets").evaluate(_DROP, "꽝\n당첨\n")
    expect(tickets).to_have_text(["꽝", "당첨"])
    press(page, "Undo")
    expect(tickets).to_have_text(["쓸기 ×8", "창문 ×4"])
    assert_accessible(page)
    assert len(room.state["players"]) == 32


def test_a_namesake_in_a_workbook_is_asked_about_in_plain_sight_on_a_small_phone(devices, hub):
    room = Room(hub)
    room.command("add_players", names=PUPILS[:1])
    page = room.host(devices.open(320, 640), use="class")
    choose_file(page, "Open a file", school_roster())
    two = preview(page).get_by_role("radio", name="Two people")
    expect(two).to_be_in_viewport(ratio=1)
    place, footer = two.bounding_box(), page.locator(".list-footer").bounding_box()
    assert place["y"] + place["height"] <= footer["y"]
    two.check()
    accept(page, "Add 35 names")
    expect(roster(page)).to_have_text([PUPILS[0], f"{PUPILS[0]}2", *PUPILS[1:]])


def test_a_name_typed_twice_before_the_first_is_answered_is_asked_about(devices, hub):
    page, held = devices.phone(), []

    def hold_adds(socket):
        server = socket.connect_to_server()

        def forward(frame):
            if "add_players" not in frame or len(held) == 2:
                server.send(frame)
                return
            held.append(frame)
            if len(held) == 2:
                for each in held:
                    server.send(each)

        socket.on_message(forward)

    page.route_web_socket("**/ws/*", hold_adds)
    Room(hub).host(page)
    enter(page, "민수")
    enter(page, "민수")
    preview(page).get_by_role("radio", name="Two people").check()
    accept(page, "Add 1 name")
    expect(roster(page)).to_have_text(["민수", "민수2"])


def test_a_wide_roster_shows_its_pupils_under_heads_that_choose_and_marks_an_odd_row(devices, hub):
    rows = [
        [3, 2, at, name, "남여"[at % 2], f"2014-03-{at:02}", ("축구", "독서")[at % 2]]
        for at, name in enumerate(PUPILS[:20], 1)
    ]
    heads = ["학년", "반", "번호", "성명", "성별", "생년월일", "동아리"]
    page = Room(hub, long_names=True).host(devices.projector(), use="class")
    choose_file(page, "Open a file", workbook([heads, *rows]))
    expect(preview(page).locator("thead button")).to_have_count(7)
    assert preview(page).locator(".list-readings button").count() <= 3
    expect(preview(page).get_by_role("cell", name=PUPILS[6])).to_be_in_viewport(ratio=1)

    columns = preview(page).locator("thead th")
    places = "(cells) => cells.map((cell) => cell.getBoundingClientRect()).map(({ x, y }) => [x, y])"
    before = columns.evaluate_all(places)
    for head in ("E 성별", "F 생년월일"):
        preview(page).get_by_role("button", name=head).click()
        expect(preview(page).locator("th.taken")).to_have_text(f"✓ {head}")
        assert columns.evaluate_all(places) == before
    accept(page, "Cancel")
    enter(page, "Ann\nBo\nCy\n42\nDi\nEd")
    expect(preview(page).locator("tr", has=page.locator(".odd"))).to_contain_text("42")
