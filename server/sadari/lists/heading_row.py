"""Finds the row of a table that holds its headings."""

from typing import NamedTuple

from sadari.lists.cells import type_of
from sadari.lists.headings import LIST_ROLES, is_clear_heading, is_group_heading, is_prize, is_title, role_of
from sadari.lists.names import is_full_name
from sadari.lists.reading import Choices
from sadari.lists.table import Table

# No heading is looked for below this many filled rows.
_TOP = 15


class HeadingRow(NamedTuple):
    """A heading that is not `sure` might be an entry, as might the rows above it."""

    at: int
    sure: bool = True


def find_heading(table: Table, choices: Choices) -> HeadingRow | None:
    top = dict(list(table.filled.items())[:_TOP])
    if not top or choices.heading == "no":
        return None
    found = _over_columns(table, top, choices) if table.is_wide else _over_one_column(table, top, choices)
    return HeadingRow(found.at if found else min(top)) if choices.heading == "yes" else found


def _over_one_column(table: Table, top: dict[int, list[str]], choices: Choices) -> HeadingRow | None:
    """Here only a few words are headings: `No` and `Phone` may well be entries."""
    rows, cells = list(top), [row[0] for row in top.values()]
    if len(cells) == 1:
        return None
    if role_of(cells[0]) == "private" and sum(map(str.isdigit, cells[1])) > 8:
        return HeadingRow(rows[0])
    if choices.kind == "results" and is_prize(cells[0]):
        others = cells[1:]
        if len(set(others)) == 1 or cells[0] in others or (table.one_line and choices.literal):
            return None
        return HeadingRow(rows[0], sure=len(set(others)) == len(others) and not table.one_line)
    is_counted = choices.kind == "results" and role_of(cells[0]) == "count" and len(cells) > 2
    if is_counted and all(type_of(cell) == "number" for cell in cells[1:]):
        return HeadingRow(rows[0])
    place = next((place for place in range(len(cells)) if _may_head(cells, place, choices)), None)
    if place is None:
        return None
    cell, above = cells[place], cells[:place]
    is_clear = is_clear_heading(cell) and role_of(cell) != "task"
    is_titled = all(is_title(text) or at + 1 not in top for at, text in zip(rows, above, strict=False))
    if is_clear and (is_titled or (role_of(cell) == "name" and all(" " in text for text in above))):
        return HeadingRow(rows[place])
    has_entries_above = not is_titled and any(" " not in text and len(text) <= 5 for text in above)
    if has_entries_above or (not is_clear and (choices.literal or not is_titled)):
        return None
    return HeadingRow(rows[place], sure=False)


def _may_head(cells: list[str], place: int, choices: Choices) -> bool:
    cell, below = cells[place], cells[place + 1 :]
    role = role_of(cell)
    if role == "name":
        return True
    if role is None or cell in below:
        return False
    if role in ("first", "last"):
        return is_clear_heading(cell)
    if role in ("number", "count"):
        return bool(below) and all(map(str.isdecimal, below))
    if role == "task":
        # Over results that repeat, as in `벌칙, 통과, 통과`, it is the one that somebody draws.
        return choices.kind == "results" and len(set(below)) == len(below) > 1
    return role == "result" or (role in ("private", "alias") and choices.kind == "names")


def _over_columns(table: Table, top: dict[int, list[str]], choices: Choices) -> HeadingRow | None:
    wide = [at for at, cells in top.items() if len(cells) > 1]
    strengths = {at: _strength(table, top, at) for at in top}
    best = max(top, key=strengths.__getitem__)
    known = strengths[best][1]
    if known > 1 or (known and not any(at < best for at in wide)):
        has_row_above = best - 1 in wide and all(map(role_of, top[best - 1]))
        return HeadingRow(best - 1 if has_row_above else best)
    if len(wide) < 2:
        return None
    first, *below = wide
    if _stands_over_values(table, first, below):
        return HeadingRow(first)
    if choices.kind == "results":
        return None
    if len(set(top[first])) == len(top[first]) and all(map(is_group_heading, top[first])):
        return HeadingRow(first)
    return HeadingRow(first, sure=False) if _stands_over_full_names(table, first, below) else None


def _strength(table: Table, top: dict[int, list[str]], at: int) -> tuple[bool, int]:
    """Whether the row has a heading for a list, and how many of its cells are known headings."""
    roles = {index: role for index, cell in enumerate(table.rows[at]) if (role := table.role_of(cell))}
    cells = top[at]
    if len(roles) == 1 and len(cells) > 1:
        # A row of data may hold one such word, as `Student` in a column of roles.
        (index,) = roles
        if any(role_of(table.rows[other][index]) for other in top if other > at):
            return False, 0
    if any(role in LIST_ROLES for role in roles.values()):
        return True, len(roles)
    has_values = any(table.type_of(cell) in ("private", "date") for cell in cells)
    return False, len(roles) if len(roles) > 1 and 2 * len(roles) >= len(cells) and not has_values else 0


def _stands_over_values(table: Table, at: int, below: list[int]) -> bool:
    """Unknown words are headings too, if they stand over numbers, dates or addresses."""
    if any(type_of(cell) != "text" and not role_of(cell) for cell in table.filled[at]):
        return False
    under = [
        [table.rows[other][index] for other in below] for index, cell in enumerate(table.rows[at]) if cell
    ]
    return any(all(cell and table.type_of(cell) != "text" for cell in cells) for cells in under)


def _stands_over_full_names(table: Table, at: int, below: list[int]) -> bool:
    """Single words that never come again may be headings, if a column under them holds full names."""
    if len(below) < 3 or any(is_full_name(cell) or type_of(cell) != "text" for cell in table.filled[at]):
        return False
    under = {
        cell: [table.rows[other][index] for other in below]
        for index, cell in enumerate(table.rows[at])
        if cell
    }
    comes_again = any(cell in cells for cell, cells in under.items())
    return not comes_again and any(all(map(is_full_name, cells)) for cells in under.values())
