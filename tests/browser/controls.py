"""Counts a page's controls, which may be no more than the first release had."""

PHONE, PROJECTOR = (390, 844), (1280, 720)

_COUNT = """() => {
  const shown = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((control) => control.checkVisibility())
    .map((control) => control.getBoundingClientRect());
  return [shown.filter(({ top, bottom }) => bottom > 0 && top < innerHeight).length, shown.length];
}"""


def count_controls(page, size):
    """How many are in a window of that size, and how many are on the whole page."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("scrollTo(0, 0)")
    return page.evaluate(_COUNT)
