"""What a room draws after a bill, where the host may be away for the next draw."""

from msgspec.structs import replace

from sadari.games.ladder import stored
from sadari.games.ladder.records import LadderRound, LadderSetup
from sadari.games.ladder.rules.bill import Bill
from sadari.locales import LANGUAGES, Words
from sadari.room.decision import Decision
from sadari.room.state import Room
from sadari.rules.results import Fill


def draws_without_host(room: Room) -> bool:
    return bool(stored.state_of(room).schedule) or room.settings.members_start


def one_pays_after(setup: LadderSetup, bill: Bill, room: Room) -> LadderSetup:
    """The page's One pays preset, to follow a bill's `setup`. `room` is as it was before the bill's round.

    Whoever the set-up spares from paying stays spared, and a rotation that the bill interrupted goes on.
    """
    (pays, free), label = _results_and_label(bill)
    pays_in_any = {Words(code)("result.pays") for code in LANGUAGES}
    spared = dict.fromkeys(player for player, result in setup.never if result in pays_in_any)
    return replace(
        setup,
        bill=None,
        results=(pays, free),
        fill=Fill.LAST,
        label=label,
        no_repeats=_takes_turns(room),
        apart=(),
        never=tuple((player, pays) for player in spared),
    )


def put_bill_back(decision: Decision, cancelled: LadderRound) -> None:
    """Make a bill the set-up again if it gave way to One pays, since nobody has a share of it yet."""
    setup, bill = stored.setup_of(decision.room), cancelled.bill
    if not (bill and setup and draws_without_host(decision.room)):
        return
    if (setup.results, setup.label) == _results_and_label(bill):
        again = replace(
            setup,
            bill=bill,
            results=(),
            fill=Fill.NONE,
            label=cancelled.label,
            no_repeats=cancelled.no_repeats,
        )
        decision.add(stored.LadderSet(**decision.stamp, ladder=again))


def _results_and_label(bill: Bill) -> tuple[tuple[str, str], str]:
    """Those of One pays, in the bill's language."""
    words = Words(bill.language)
    return (words("result.pays"), words("result.free")), words("label.pays")


def _takes_turns(room: Room) -> bool:
    """The latest draw tells, if it picked anyone. Otherwise a list of those who were picked does."""
    if isinstance(room.round, LadderRound) and room.round.fill is Fill.LAST:
        return room.round.no_repeats
    return bool(stored.state_of(room).picked)
