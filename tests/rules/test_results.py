import pytest

from sadari.rules.results import Fill, LadderResults, read_title
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("fill", "filled"), [(Fill.LAST, "abbbb"), (Fill.CYCLE, "ababa"), (Fill.NUMBERS, "12345")]
)
def test_fill_stretches_the_results(fill, filled):
    assert LadderResults(("a", "b")).filled(5, fill) == tuple(filled)


@pytest.mark.parametrize(
    ("players", "fill"), [(4, Fill.NONE), (2, Fill.NONE), (2, Fill.LAST), (2, Fill.CYCLE)]
)
def test_a_wrong_count_gives_both_counts_and_the_comma_rule(players, fill):
    with refused("result_count", players=players, results=3) as caught:
        LadderResults.read("5,000원,꽝").filled(players, fill)
    assert "its own line" in caught.value.message


def test_a_bad_result_is_named_by_its_position():
    with refused("result_invalid", position=2, reason="too_long"):
        LadderResults.read(["ok", "x" * 101])


def test_a_title_may_be_empty_but_not_long():
    assert read_title(" \ufeff") == ""
    with refused("title_invalid", reason="too_long"):
        read_title("가" * 101)
