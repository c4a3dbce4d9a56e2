"""Exported pictures, as a real renderer lays them out with real fonts."""

import pytest

from sadari.protocol.exports import as_svg
from tests.support.rounds import bridge_round, ladder_round

AWKWARD = [
    "W" * 20,
    "남궁가나다",
    "山田 太郎",
    "👨\u200d👩\u200d👧\u200d👦🐺🇰🇷",
    "ЖШЩЮФ",
    "محمد",
    "﷽",
    "m@m%m",
    "i",
]
ROUNDS = {
    "2 names": lambda: ladder_round(["a", "b"], ["가" * 100, "word " * 19], height=1),
    "awkward names": lambda: ladder_round(AWKWARD, AWKWARD),
    "500 names": lambda: ladder_round(
        [f"가람{number}" for number in range(500)], ["꽝", "5,000원"], height=30
    ),
    "too large": lambda: ladder_round([*AWKWARD, "x", "y", "z"], ["W" * 100, "꽝"], height=10_000),
    "race": lambda: bridge_round(dict.fromkeys(AWKWARD, "+-r+"), length=20, end=False),
}
# A label's box includes its font's line spacing, which may reach a little into the next line's.
CLASHES = """() => {
  const box = (element) => element.getBoundingClientRect();
  const page = box(document.querySelector("svg"));
  const labels = [...document.querySelectorAll("text")].map((text) => [text.textContent, box(text)]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
  const cut = (a) => a.left < page.left || a.right > page.right || a.top < page.top || a.bottom > page.bottom;
  const clashes = ([, a]) => cut(a) || labels.some(([, b]) => a !== b && meet(a, b));
  return labels.filter(clashes).map(([text]) => text);
}"""


@pytest.mark.parametrize("make_round", ROUNDS.values(), ids=ROUNDS)
def test_no_label_is_cut_or_overlapped(browser, make_round):
    with browser.new_page() as page:
        page.set_content(as_svg(make_round(), "ja"))
        assert page.locator("text").count() > 5
        assert page.evaluate(CLASHES) == []
