"""Sadari beside its peers, as bars in an SVG."""

from tests.load.report import number

PANELS = (
    ("quiet", "cpu_us_per_delivery", "CPU a delivery, µs", "1,000 spectators, 10 events/s. Less is better."),
    (
        "busy",
        "spectator_p99_ms",
        "Move to spectator, p99 in ms",
        "5,000 spectators, 200 moves/s, if all arrived.",
    ),
    ("huge", "spectator_p99_ms", "The same with 18,000 spectators", "Less is better."),
    ("arrivals", "kib_per_socket", "Memory an idle socket, KiB", "5,000 spectators. Less is better."),
    ("arrivals", "cpu_us_per_arrival", "CPU an arrival, µs", "5,000 spectators at once. Less is better."),
    ("busy", "ack_p99_ms", "Move to ack, p99 in ms", "50 racers before 5,000 spectators. Less is better."),
)
PANEL_WIDTH, PANEL_HEIGHT, ROW_HEIGHT, LABEL_WIDTH, BAR_WIDTH, MARGIN = 440, 270, 23, 130, 220, 20


def chart(results):
    """Panels for which nothing was measured are left out."""
    panels = [
        (title, note, bars)
        for workload, figure, title, note in PANELS
        if (
            bars := {name: case[figure] for name, case in results.get(workload, {}).items() if figure in case}
        )
    ]
    width, height = 2 * PANEL_WIDTH + MARGIN, -(-len(panels) // 2) * PANEL_HEIGHT + MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="#1f2430"'
            ' font-family="system-ui, sans-serif" font-size="13">',
            "<title>Sadari and its peers on one core</title>",
            '<rect width="100%" height="100%" rx="8" fill="#fff"/>',
            *(line for index, panel in enumerate(panels) for line in _panel(index, *panel)),
            "</svg>\n",
        ]
    )


def _panel(index, title, note, bars):
    row, column = divmod(index, 2)
    yield f'<g transform="translate({MARGIN + column * PANEL_WIDTH} {MARGIN + row * PANEL_HEIGHT})">'
    yield f'<text y="14" font-size="15" font-weight="600">{title}</text>'
    yield f'<text y="33" fill="#5b6472">{note}</text>'
    for place, (name, value) in enumerate(bars.items()):
        top, length = 46 + place * ROW_HEIGHT, max(1, round(BAR_WIDTH * value / max(bars.values())))
        colour = "#2563eb" if name == "sadari" else "#a8b0bd"
        yield f'<text x="{LABEL_WIDTH - 8}" y="{top + 13}" text-anchor="end">{name}</text>'
        yield f'<rect x="{LABEL_WIDTH}" y="{top}" width="{length}" height="17" rx="2" fill="{colour}"/>'
        yield f'<text x="{LABEL_WIDTH + length + 6}" y="{top + 13}">{number(value)}</text>'
    yield "</g>"
