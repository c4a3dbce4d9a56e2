"""The ladder, as the rest of the server knows it."""

from sadari.games.game import Game
from sadari.games.ladder import (
    exports,
    lanes,
    no_repeats,
    public_draw,
    records,
    revealing,
    rule_setup,
    schedule,
    secret,
    setup,
    starting,
    stored,
)
from sadari.games.ladder.picture import picture
from sadari.games.ladder.rules import check, draw, outcome
from sadari.room.decision import Decision
from sadari.room.state import Room


def _seats_changed(decision: Decision, before: Room) -> None:
    no_repeats.keep_rejoined_picked(decision, before)
    rule_setup.keep_rejoined_rules(decision, before)
    secret.report_seat_changes(decision, before)
    if isinstance(decision.room.running, records.LadderRound):
        revealing.reveal_if_due(decision)


LADDER: Game[records.LadderRound] = Game(
    commands=(
        setup.SetLadder,
        lanes.PickLane,
        starting.StartLadder,
        revealing.AddRung,
        revealing.Reveal,
        secret.Peek,
        no_repeats.SetPicked,
        no_repeats.ResetPicked,
        no_repeats.PickLast,
        schedule.SetSchedule,
    ),
    stored_round=stored.Round,
    secret=stored.LadderSecret,
    stored_events=stored.EVENTS,
    record=records.LadderRound,
    events=records.EVENTS,
    setup=records.LadderSetup,
    setup_event=records.LadderSet,
    state=records.LadderState,
    stored_state=stored.State,
    follow=draw.follow,
    end=revealing.end,
    seats_changed=_seats_changed,
    beacon=lambda round: round.beacon,
    apply_signature=public_draw.apply_signature,
    complete=check.complete,
    waits_for_people=lambda round: bool(round.secret or round.beacon),
    alarm=schedule.alarm,
    wake=schedule.wake,
    visit=schedule.visit,
    unattended=schedule.unattended,
    deadline=revealing.deadline,
    tick=lambda decision, _: revealing.reveal_if_due(decision),
    highlights=outcome.highlights,
    terms=draw.terms_of,
    additions=lambda round: draw.rung_texts(round.extra_rungs),
    check=check.check_ladder,
    describe_check=check.describe_check,
    exports=exports,
    picture=picture,
)
