"""Taps and clicks that carry the times a test gives them, however busy the machine is."""

import time


class Finger:
    """Presses by touch or by mouse. The page reads the time from the event, as for a real press."""

    def __init__(self, page, by="touch"):
        self._input, self._by = page.context.new_cdp_session(page), by
        self._point, self._at, self._clicks = None, 0, 0

    def tap(self, target, after_ms=None, height=0.5):
        """Presses `target` now, or else `after_ms` after the press before. `height` 0 is its top edge."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self.tap_at({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] * height}, after_ms)

    def tap_at(self, point, after_ms=None):
        self._point, self._clicks = point, 0
        self.again(after_ms)

    def again(self, after_ms=150):
        """Presses the same place, whatever is there by now."""
        self._at = time.time() if after_ms is None else self._at + after_ms / 1000
        self._clicks += 1
        time.sleep(max(0, self._at - time.time()))
        if self._by == "touch":
            self._send("Touch", type="touchStart", touchPoints=[self._point])
            self._send("Touch", type="touchEnd", touchPoints=[])
            return
        for kind in ("mousePressed", "mouseReleased"):
            self._send("Mouse", type=kind, button="left", clickCount=self._clicks, **self._point)

    def _send(self, device, **event):
        self._input.send(f"Input.dispatch{device}Event", {"timestamp": self._at, **event})


def double_click(target, apart_ms):
    """Playwright's own lets real time pass, which a busy machine stretches into two single clicks."""
    target.hover()
    mouse = Finger(target.page, "mouse")
    mouse.tap(target)
    mouse.again(apart_ms)
