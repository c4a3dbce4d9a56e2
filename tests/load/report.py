"""Medians and targets, as Markdown. `runs[workload][case]` lists the figures of each run."""

import statistics
from contextlib import suppress
from typing import NamedTuple


class Target(NamedTuple):
    """`ours` and `theirs` each name a case and a figure. Without `theirs` the bound is on `ours` alone."""

    workload: str
    ours: str
    theirs: str | None
    sign: str
    bound: float


TARGETS = (
    Target("quiet", "sadari cpu_us_per_delivery", "bun cpu_us_per_delivery", "≤", 1.2),
    Target("quiet", "sadari cpu_us_per_delivery", "floor cpu_us_per_delivery", "≤", 1.75),
    Target("quiet", "sadari cpu_us_per_delivery", "ws cpu_us_per_delivery", "≤", 1),
    Target("quiet", "socket.io cpu_us_per_delivery", "sadari cpu_us_per_delivery", "≥", 1.5),
    Target("quiet", "python-socketio cpu_us_per_delivery", "sadari cpu_us_per_delivery", "≥", 6),
    Target("busy", "sadari spectator_p99_ms", "bun spectator_p99_ms", "≤", 0.75),
    Target("busy", "sadari spectator_p99_ms", "bun+batched spectator_p99_ms", "≤", 0.75),
    Target("busy", "sadari delivered_percent", None, "≥", 100),
    Target("busy", "sadari deliveries_per_s", "socket.io deliveries_per_s", "≥", 15),
    Target("busy", "sadari spectator_p99_ms", "ws+batched spectator_p99_ms", "≤", 1),
    Target("busy", "sadari spectator_p99_ms", "socket.io+batched spectator_p99_ms", "≤", 2 / 3),
    Target("busy", "sadari ack_p99_ms", "sadari spectator_p99_ms", "≤", 1 / 4),
    Target("huge", "sadari delivered_percent", None, "≥", 100),
    Target("huge", "sadari spectator_p99_ms", "bun+batched spectator_p99_ms", "≤", 0.6),
    Target("compression", "offered bytes_per_move", "plain bytes_per_move", "≤", 1 / 3),
    Target("compression", "offered cpu_us_per_delivery", "plain cpu_us_per_delivery", "≤", 1),
    Target("cheers", "with ack_p99_ms", "without ack_p99_ms", "≤", 2),
    Target("cheers", "with frames_per_viewer_s", None, "≤", 2),
    Target("cheers", "with cheers_counted_percent", None, "≥", 100),
    Target("arrivals", "sadari kib_per_socket", "ws kib_per_socket", "≤", 0.55),
    Target("arrivals", "sadari cpu_us_per_arrival", "ws cpu_us_per_arrival", "≤", 1.25),
    Target("arrivals", "sadari kib_per_socket", "socket.io kib_per_socket", "≤", 2),
    Target("arrivals", "sadari arrivals_per_s", "socket.io arrivals_per_s", "≥", 0.8),
    Target("arrivals", "sadari reconnects_per_s", "socket.io reconnects_per_s", "≥", 0.8),
    Target("rush", "still cpu_us_per_arrival", "idle cpu_us_per_arrival", "≤", 2),
    Target("rush", "moving cpu_us_per_arrival", "idle cpu_us_per_arrival", "≤", 2),
    Target("rush", "still others_ack_p99_ms", None, "≤", 50),
    Target("rush", "moving others_ack_p99_ms", None, "≤", 50),
    Target("storm", "sadari spectator_p99_ms", "sadari-1.0.0 spectator_p99_ms", "≤", 1 / 3),
    Target("storm", "sadari dropped", None, "≤", 0),
    Target("storm", "sadari delivered_percent", None, "≥", 100),
    Target("rooms", "sadari cpu_us_per_command", "sadari-1.0.0 cpu_us_per_command", "≤", 0.5),
    Target("rooms", "sadari cpu_us_per_command", "100-rooms cpu_us_per_command", "≤", 1.3),
    Target("rooms", "sadari ack_p99_ms", "sadari ack_p50_ms", "≤", 20),
    Target("loading", "sadari load_ms_after_1000", "sadari load_ms_after_10", "≤", 1.5),
    Target("loading", "sadari totals_ms_after_1000", "sadari totals_ms_after_10", "≤", 1.5),
    Target("alarms", "redis find_ms_among_100000", "redis find_ms_among_100", "≤", 1.2),
    Target("alarms", "sqlite find_ms_among_100000", "sqlite find_ms_among_100", "≤", 1.2),
    Target("scheduled", "redis in_the_minute_percent", None, "≥", 100),
    Target("scheduled", "sqlite in_the_minute_percent", None, "≥", 100),
    Target("ladder", "with ack_p99_ms", "without ack_p99_ms", "≤", 2),
)


def medians(runs):
    """A figure counts only if every run has it."""
    return {
        workload: {
            case: {
                figure: statistics.median(run[figure] for run in repeats)
                for figure in repeats[0]
                if all(figure in run for run in repeats)
            }
            for case, repeats in cases.items()
        }
        for workload, cases in runs.items()
    }


def markdown(results):
    tables = [_figures_table(workload, cases) for workload, cases in results.items()]
    return "\n\n".join(
        [*tables, _table(["workload", "measure", "measured", "target", ""], _verdicts(results))]
    )


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _figures_table(workload, cases):
    figures = dict.fromkeys(figure for case in cases.values() for figure in case)
    rows = [
        [name, *(number(case[name]) if name in case else "–" for case in cases.values())] for name in figures
    ]
    return _table([workload, *cases], rows)


def _verdicts(results):
    for workload, ours, theirs, sign, bound in TARGETS:
        with suppress(KeyError):
            value = _look_up(results[workload], ours) / (_look_up(results[workload], theirs) if theirs else 1)
            is_met = value <= bound if sign == "≤" else value >= bound
            measure = f"{ours} ÷ {theirs}" if theirs else ours
            yield [workload, measure, number(value), f"{sign} {number(bound)}", "met" if is_met else "MISSED"]


def _look_up(cases, name):
    case, figure = name.split()
    return cases[case][figure]


def _table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
