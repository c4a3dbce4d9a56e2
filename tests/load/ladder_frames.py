"""Frame rates of the ladder board, with Chromium's CPU slowed fourfold.

python -m tests.load.ladder_frames [--case fits|scrolls|huge]
"""

import argparse
import os
import statistics
import tempfile
from itertools import pairwise

from playwright.sync_api import sync_playwright

from tests.browser.helpers import Devices, Room, launch
from tests.support.processes import HubServer

SLOWDOWN = 4
# Players, rows, and the seconds for which they run. The second is a class at its default height.
CASES = {"fits": (35, 30, 8), "scrolls": (35, 70, 12), "huge": (500, 10_000, 12)}

_FRAME_TIMES = """([seconds, step]) => new Promise((resolve) => {
  const [board, times] = [document.querySelector(".ladder-board"), []];
  requestAnimationFrame(function frame(time) {
    if (step) board.scrollBy(step / 3, step);
    times.push(time);
    if (time - times[0] < seconds * 1000) requestAnimationFrame(frame);
    else resolve(times);
  });
})"""

# From the message that starts the round to the end of the first frame that holds its names.
_TIME_FIRST_FRAME = """
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data, timeStamp }) => {
      if (data.includes('"round_started"')) window.startedAt = timeStamp;
    });
  }
};
window.firstFrame = new Promise((resolve) => new MutationObserver((_, observer) => {
  if (!document.querySelector(".ladder-names > div")) return;
  observer.disconnect();
  requestAnimationFrame(() => resolve(performance.now() - window.startedAt));
}).observe(document, { childList: true, subtree: true }));"""

_ALL_RUN = """() => !document.querySelector(".ladder-names > :not([data-state=running])")"""


def report(what, page, seconds, scroll_step=0):
    """Prints a rate, and the main thread's CPU time, which a busy machine changes less."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = page.evaluate(_FRAME_TIMES, [seconds, scroll_step])
    metrics = {
        metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]
    }
    session.detach()
    work = 1000 * metrics["TaskDuration"] / len(times)
    gaps = [later - earlier for earlier, later in pairwise(times)]
    rate, slow = 1000 / statistics.mean(gaps), statistics.quantiles(gaps, n=20)[-1]
    print(
        f"  {what:<34}{rate:5.1f} frames a second, 95% within {slow:.0f} ms, longest {max(gaps):.0f} ms",
        end="",
    )
    print(f", {work:.1f} ms of CPU each")


def started(hub, devices, players, rows):
    room, page = Room(hub), devices.projector()
    room.command("add_players", names=[f"{chr(0xAC00 + 21 * lane)}민준" for lane in range(players)])
    room.command("set_ladder", results=[], fill="numbers", height=rows)
    page.add_init_script(_TIME_FIRST_FRAME)
    room.watch(page).wait_for_load_state("networkidle")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    room.command("start_ladder", round=1)
    print(f"{players} × {rows:,}\n  {'first frame':<34}{page.evaluate('window.firstFrame'):5.0f} ms")
    report("rungs sketching in", page, 1.2)
    return room, page


def measure(hub, devices, players, rows, run_seconds):
    room, page = started(hub, devices, players, rows)
    scrolls = rows > 100
    if scrolls:
        report("scrolling", page, 4, 40)
    room.command("reveal", round=1, all=True)
    # A board on which nobody has set off yet would flatter the rate.
    page.wait_for_function(_ALL_RUN)
    report("everyone running at once", page, run_seconds)
    report("cards turning", page, 2.5)
    page.wait_for_selector(".check-mark[data-holds=true]")
    if scrolls:
        page.get_by_role("button", name="Show ladder").click()
        page.locator(".ladder-board").evaluate("(board) => board.scrollTo(0, board.scrollHeight / 2)")
        report("scrolling with every path drawn", page, 4, 40)
    room.command("start_ladder", round=2)
    page.wait_for_selector(".ladder-cards > [data-state=covered]")
    room.command("reveal", round=2, players=room.state["round"]["players"][:1])
    page.wait_for_selector(".ladder-names > [data-state=running]", state="attached")
    report("one path", page, run_seconds / 2)
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--case", choices=CASES, action="append", help="run only this ladder; may be repeated"
    )
    chosen = parser.parse_args().case or CASES
    print(f"1280 × 720, CPU slowed {SLOWDOWN}×, load average {os.getloadavg()[0]:.2f} at the start")
    with tempfile.TemporaryDirectory() as folder, HubServer(folder) as hub, sync_playwright() as playwright:
        with Devices(launch(playwright)) as devices:
            for case in chosen:
                measure(hub, devices, *CASES[case])
        assert devices.faults == [], devices.faults
    print(f"load average {os.getloadavg()[0]:.2f} at the end")


if __name__ == "__main__":
    main()
