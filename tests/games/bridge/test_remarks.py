"""What the terminal says while a bridge round runs."""

import msgspec
import pytest

from sadari.games.bridge.exports import remarks
from sadari.games.bridge.records import BridgeRound, Quit
from sadari.locales import Words
from tests.support.table import Table


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "Sam ran out of time."),
        ("ko", "Sam 님이 시간을 초과했습니다."),
        ("ja", "Samさんは時間切れになりました。"),
    ],
)
def test_a_walker_whose_time_ran_out_is_not_said_to_have_quit(language, said):
    table = Table("Sam")
    table.host("start_bridge", length=3, mode="relay", countdown_s=0, turn_limit_s=1)
    table.wait(1000)
    round = msgspec.convert(table.record(), BridgeRound)
    [event] = round.actions
    assert isinstance(event, Quit)
    assert [remark.text for remark in remarks(round, event, Words(language))] == [said]
