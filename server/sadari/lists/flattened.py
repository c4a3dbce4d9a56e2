"""Tables that lost their separators when they were copied from a PDF, or from a Word or Hangul document."""

from collections import Counter
from itertools import groupby, pairwise, takewhile

from sadari.lists.cells import type_of
from sadari.lists.headings import is_row_of_headings, role_of
from sadari.lists.limits import check_size
from sadari.lists.table import Table, table_of, tidy

# No heading is looked for below this many lines.
_TOP = 5


def restored_table(text: str) -> Table | None:
    """The table of names that these lines once were, or None if they are just lines."""
    lines = [tidy(line) for line in text.split("\n")]
    cells = list(filter(None, lines))
    if rows := _under_headings(cells) or _from_each_number(cells):
        return table_of(rows, " ")
    return _spaced(lines)


def _under_headings(cells: list[str]) -> list[list[str]]:
    """One cell to a line, where the headings say how many make a row."""
    start = next((at for at, cell in enumerate(cells[:_TOP]) if role_of(cell)), 0)
    headings = list(takewhile(role_of, cells[start:]))
    if not is_row_of_headings(headings):
        return []
    width = len(headings)
    rows = [cells[at : at + width] for at in range(start, len(cells), width)]
    shapes = {tuple(type_of(cell) == "text" for cell in row) for row in rows[1:]}
    if len(shapes) != 1 or len(rows[-1]) < width:
        return []
    # Rows of words alone could as well be a plain list that begins with `Student` and `Guest`.
    if all(shapes.pop()) and "other" not in map(role_of, headings):
        return []
    return [[title] for title in cells[:start]] + rows


def _from_each_number(cells: list[str]) -> list[list[str]]:
    """One cell to a line, where 1, 2, 3 and so on each begin a row. Empty cells may be missing."""
    starts: list[int] = []
    for at, cell in enumerate(cells):
        if cell.lstrip("0").rstrip(".)") == str(len(starts) + 1):
            starts.append(at)
    rows = [cells[start:end] for start, end in pairwise([*starts, len(cells)])]
    if len(rows) < 3 or starts[0] > _TOP or not all(row[1:] and type_of(row[1]) == "text" for row in rows):
        return []
    # A last row that runs on holds names whose numbers were not found.
    if len(rows[-1]) > max(map(len, rows[:-1])):
        return []
    above = cells[: starts[0]]
    titles = list(takewhile(lambda cell: not role_of(cell), above))
    return [*([title] for title in titles), above[len(titles) :], *rows]


def _spaced(lines: list[str]) -> Table | None:
    """Columns with only spaces between them."""
    if sum(" " in line for line in lines) < 2:
        return None
    check_size(len(lines), max(line.count(" ") for line in lines) // 10)
    rows = [_runs(line) for line in lines]
    shapes = Counter(tuple(map(type_of, row)) for row in rows if row)
    shape, times = shapes.most_common(1)[0]
    is_headed = any(len(row) > 1 and all(map(role_of, row)) for row in rows[:_TOP])
    has_details = len(shape) > 2 or "date" in shape or (is_headed and len(shape) > 1)
    if has_details and shape.count("text") == 1 and times > 1 and 2 * times >= shapes.total():
        return table_of(
            (row if len(row) >= len(shape) else [line] for row, line in zip(rows, lines, strict=True)), " "
        )
    return None


def _runs(line: str) -> list[str]:
    """The words of a line, with those of a name kept together."""
    words = line.split(" ") if line else []
    if all(map(role_of, words)):
        return words
    runs = groupby(words, key=lambda word: type_of(word) == "text")
    return [cell for is_text, run in runs for cell in ([" ".join(run)] if is_text else run)]
