"""Measure Sadari and its peers. Needs Linux, two cores, cc with zlib's headers, redis-server and npm."""

import json
import sys
from argparse import ArgumentParser
from itertools import product
from pathlib import Path

from platformdirs import user_cache_path

from tests.load.chart import chart
from tests.load.report import markdown, medians, number
from tests.load.rig import Rig
from tests.load.workloads import PEERS, WORKLOADS

parser = ArgumentParser(prog="python -m tests.load", description=__doc__)
parser.add_argument("--workloads", nargs="+", choices=WORKLOADS, default=WORKLOADS)
parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS, help="name none for Sadari alone")
parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of (3)")
parser.add_argument("--seconds", type=float, default=5, help="how long each race is measured (5)")
parser.add_argument("--chart", type=Path, help="draw the comparison with the peers into this SVG file")
parser.add_argument(
    "--folder",
    type=Path,
    default=user_cache_path("sadari-benchmark"),
    help="for the peers, the logs and runs.json (%(default)s)",
)
options = parser.parse_args()

runs, failures = {}, []
with Rig(options.folder.resolve(), seconds=options.seconds) as rig:
    # Repeats are outermost, so that a slow spell of the machine does not fall on one system alone.
    for _, workload in product(range(options.repeats), options.workloads):
        for case, run in WORKLOADS[workload].items():
            if case in PEERS and case not in options.peers:
                continue
            try:
                figures = run(rig)
            except AssertionError as error:
                failures.append(f"{workload} {case} failed: {error}")
                continue
            shown = (f"{name}={number(value)}" for name, value in figures.items())
            print(workload, case, *shown, file=sys.stderr)
            runs.setdefault(workload, {}).setdefault(case, []).append(figures)
            (rig.folder / "runs.json").write_text(json.dumps(runs, indent=1))

print(markdown(medians(runs)))
if options.chart:
    options.chart.write_text(chart(medians(runs)))
sys.exit("\n".join(failures) or None)
