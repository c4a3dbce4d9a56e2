"""Frame rate and memory of the track on a Big screen, with Chromium's CPU slowed fourfold.

Every racer moves: 50 step four times a second, which is as fast as a race allows by default, and 500 once.
The race is played on a real hub first, and the page is measured on a replay of what a spectator was sent.
The targets are 60 and 30 frames a second. The main thread's time for a frame includes the slowing.

python -m tests.load.race_frames
python -m tests.load.race_frames --cheering
python -m tests.load.race_frames --racers 50 --seconds 600
"""

import argparse
import json
import statistics
import tempfile
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.helpers import Devices, Room, launch, site
from tests.load.race_bots import Field
from tests.load.race_replay import Replay, record
from tests.support.processes import HubServer, eventually

SHORTEST_PAUSE, LONGEST_PAUSE = 0.25, 1
WARM_UP_SECONDS = 8
# Memory is read between the samples, while the race goes on.
SPARE_SECONDS = 6
LENGTH = 20
SAMPLES = 5

# A frame counts only if the racers were drawn anew for it, which begins with wiping their canvas.
_FRAME_TIMES = """(seconds) => new Promise((resolve) => {
  const racers = document.querySelector(".bridge-track canvas:last-child").getContext("2d");
  const [times, end] = [[], performance.now() + seconds * 1000];
  let isRedrawn = false;
  racers.clearRect = (...box) => {
    isRedrawn = true;
    CanvasRenderingContext2D.prototype.clearRect.apply(racers, box);
  };
  requestAnimationFrame(function frame(time) {
    if (isRedrawn) times.push(time);
    isRedrawn = false;
    if (time < end) requestAnimationFrame(frame);
    else resolve([times, batches]);
  });
})"""

# A page that left its socket's messages waiting would draw quickly, and show the past.
_COUNT_BATCHES = """window.batches = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => (batches += !data.startsWith('[{"type": "pong"')));
  }
};"""

_FIXED_WORK_MS = """() => {
  const began = performance.now();
  for (let turn = 0; turn < 2e7; turn += 1) window.sum = ((window.sum ?? 1) * 31 + turn) & 0xffff;
  return performance.now() - began;
}"""


def play_race(hub, racers, seconds, cheering):
    """Returns the frames that a spectator gets, from a moment at which every racer has moved."""
    room = Room(hub)
    names = [f"{chr(0xAC00 + 21 * lane)}민준" for lane in range(racers)]
    pause = min(LONGEST_PAUSE, max(SHORTEST_PAUSE, racers / 500))
    field = Field(room, names, pause=pause, furthest=12, cheering=cheering)
    settings = {"length": LENGTH, "countdown_s": 0, "step_interval_ms": 0, "time_limit_s": 86_400}
    room.command("start_bridge", round=1, **settings)
    with field:
        eventually(
            lambda: all(racer.moves for racer in field.racers), what="a move by every racer", seconds=120
        )
        return record(room, WARM_UP_SECONDS + seconds + SPARE_SECONDS)


def recording(hub, racers, seconds, cheering, folder):
    """The recording of such a race in `folder`, which is made if there is none."""
    path = folder / f"{racers}-racers-{seconds:g}-s{'-cheering' * cheering}.json"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(play_race(hub, racers, seconds, cheering)))
    return json.loads(path.read_text())


def metrics(tools):
    return {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}


def sample(page, tools, replay, seconds):
    """Plays on for a while, and prints one line. Memory is read after a collection, outside the frames."""
    began, before = replay.elapsed, metrics(tools)
    times, handled = page.evaluate(_FRAME_TIMES, seconds)
    elapsed = replay.elapsed - began
    gaps = [later - earlier for earlier, later in pairwise(times)]
    behind = replay.frames_before(began + elapsed) - handled
    busy = metrics(tools)["TaskDuration"] - before["TaskDuration"]
    batches = replay.messages_between(began, began + elapsed)
    movers = [message["player"] for batch in batches for message in batch if message["type"] == "moved"]
    tools.send("HeapProfiler.collectGarbage")
    after = metrics(tools)
    rate, slow = 1000 / statistics.mean(gaps), statistics.quantiles(gaps, n=20)[-1]
    print(
        f"  {rate:4.1f} frames/s, 95% within {slow:3.0f} ms,"
        f" main thread {1000 * busy / len(gaps):4.1f} ms a frame,"
        f" {len(set(movers))} racers made {len(movers) / elapsed:3.0f} moves/s"
        f" in {len(batches) / elapsed:2.0f} batches/s, {behind} not yet handled,"
        f" heap {after['JSHeapUsedSize'] / 1e6:.2f} MB, {after['Nodes']:.0f} nodes",
        flush=True,
    )


def slow_down(page, tools, rate):
    """Returns how many times longer a fixed loop then takes, which shows how well the slowing works."""
    before = statistics.median(page.evaluate(_FIXED_WORK_MS) for _ in range(3))
    tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    return statistics.median(page.evaluate(_FIXED_WORK_MS) for _ in range(3)) / before


def measure(page, replay, room, seconds, slowdown):
    page.add_init_script(_COUNT_BATCHES)
    page.goto(f"{site(replay)}/r/{room}/screen")
    page.wait_for_selector(".bridge-track canvas")
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    print(f"  a fixed loop takes {slow_down(page, tools, slowdown):.1f} times as long")
    page.wait_for_timeout(1000 * max(0, WARM_UP_SECONDS - replay.elapsed))
    for _ in range(SAMPLES):
        sample(page, tools, replay, seconds / SAMPLES)
    assert page.locator("html").get_attribute("data-connection") == "live", "The recording ran out."
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--racers", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--seconds", type=float, default=25, help="how long each race is measured")
    parser.add_argument("--slowdown", type=float, default=4, help="raise it to see how much is to spare")
    parser.add_argument("--cheering", action="store_true", help="cheers rise over the track all the while")
    parser.add_argument("--recordings", type=Path, help="a folder that keeps the races, to compare two pages")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, HubServer(folder) as hub:
        kept = options.recordings or Path(folder)
        races = {
            racers: recording(hub, racers, options.seconds, options.cheering, kept)
            for racers in options.racers
        }
        with sync_playwright() as playwright, Devices(launch(playwright)) as devices:
            for racers, frames in races.items():
                print(
                    f"{racers} racers, {LENGTH} steps, 1280 × 720, CPU slowed {options.slowdown:g}×,"
                    f" {SAMPLES} × {options.seconds / SAMPLES:g} s"
                )
                with Replay(hub, frames).serving() as replay:
                    measure(devices.projector(), replay, Room(hub).id, options.seconds, options.slowdown)
            assert devices.faults == [], devices.faults


if __name__ == "__main__":
    main()
