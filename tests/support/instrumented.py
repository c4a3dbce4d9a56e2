"""A hub that notes how long its event loop was held, and whose wall clock a test can set back.

`python instrumented.py serve …` is the process, and `InstrumentedHub` starts it.
"""

import asyncio
import gc
import os
import signal
import sys
import time
from pathlib import Path

STEP_BACK_S = 600


def instrument(report):
    """A hold is the loop thread's processor time between two timer ticks, which other load barely moves."""
    from sadari.hub.hub import Hub

    longest, behind_ns, wall_ns, start = 0, 0, time.time_ns, Hub.__init__

    def tick(loop, before):
        nonlocal longest
        now = time.thread_time()
        longest = max(longest, now - before)
        loop.call_later(0.001, tick, loop, now)

    def write(figure):
        report.with_suffix(".new").write_text(str(figure))
        report.with_suffix(".new").replace(report)

    def write_report():
        nonlocal longest
        write(longest * 1000)
        longest = 0

    def count_socket_objects():
        gc.disable()
        kinds = {"WebSocketProtocol", "DirectOutlet", "Dispatcher", "Session", "Viewer", "FrameReader"}
        write(sum(type(each).__name__ in kinds for each in gc.get_objects()))

    def step_back():
        nonlocal behind_ns
        behind_ns += STEP_BACK_S * 10**9
        write_report()

    def start_instrumented(hub, resources):
        start(hub, resources)
        loop = asyncio.get_running_loop()
        loop.call_later(0.001, lambda: tick(loop, time.thread_time()))
        loop.add_signal_handler(signal.SIGUSR1, write_report)
        loop.add_signal_handler(signal.SIGUSR2, step_back)
        loop.add_signal_handler(signal.SIGHUP, count_socket_objects)

    Hub.__init__ = start_instrumented
    time.time_ns = lambda: wall_ns() - behind_ns


if __name__ == "__main__":
    from sadari.cli import main

    instrument(Path(os.environ["HOLD_REPORT"]))
    main()
elif __name__ != "__mp_main__":
    from tests.support.processes import HubServer, eventually

    class InstrumentedHub(HubServer):
        def __init__(self, folder, *options):
            super().__init__(folder, *options)
            self._report = Path(folder) / f"hold-{self.port}.txt"
            self.env["HOLD_REPORT"] = str(self._report)
            self.command[:1] = sys.executable, "-P", __file__

        def longest_hold_ms(self):
            """Since the last call."""
            return self._ask(signal.SIGUSR1)

        def set_clock_back(self):
            self._ask(signal.SIGUSR2)

        def socket_objects(self):
            """How many objects of sockets exist. From the first call on, the garbage collector is off."""
            return self._ask(signal.SIGHUP)

        def _ask(self, number):
            self._report.unlink(missing_ok=True)
            self.process.send_signal(number)
            eventually(self._report.exists)
            return float(self._report.read_text())
