"""Which rows of a table are its title, headings and footer, and what each column holds."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import takewhile

import regex

from sadari.lists.cells import CellType, type_of
from sadari.lists.heading_row import find_heading
from sadari.lists.headings import (
    Role,
    is_class_name,
    is_footer,
    is_group_name,
    is_remark,
    is_row_of_headings,
    is_title,
    role_of,
)
from sadari.lists.marks import unmarked
from sadari.lists.names import are_full_names, is_korean_name
from sadari.lists.reading import Choices, LeftOut
from sadari.lists.table import Table, column_of, table_of

_MOST_NOTES = 15
_NUMBERED_NAMESAKE = regex.compile(r"\S+ \(?\d\)?")
_FOOTERS_OR_NAMES = ("이상", "총", "끝", "sum", "count")


@dataclass(frozen=True)
class Column:
    """`values` are its filled cells in the body, and `type` is what most of them are."""

    index: int
    label: str
    role: Role | None
    type: CellType
    values: list[str]

    @property
    def is_private(self) -> bool:
        return self.type == "private" or self.role == "private"


class Layout:
    """A table with each row's part in it. An odd row is one that only a person can place."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table = table = _upright(table)
        self._choices = choices
        self._filled, self.is_wide = table.filled, table.is_wide
        self.left_out: dict[int, LeftOut] = {
            at: "blank" for at in range(len(table.rows)) if at not in self._filled
        }
        self.odd: set[int] = set()
        found = find_heading(table, choices)
        self.heading = found.at if found else None
        if found:
            self._leave_out_headings(found.at)
            self.odd |= {at for at in self._filled if at <= found.at and not found.sure}
        if not choices.as_written:
            self._leave_out_footers()
        if self.heading is None and choices.heading != "no":
            self._leave_out_titles()
        if not choices.as_written:
            self._find_odd_rows()
        self._leave_out_hidden_rows()
        self._settle_odd_rows()
        body = self.body
        self.columns = [self._column(index, body) for index in table.used_columns]

    @property
    def body(self) -> list[int]:
        return [at for at in self._filled if at not in self.left_out]

    @cached_property
    def remarked_rows(self) -> set[int]:
        return {at for at, cells in self._filled.items() if any(map(is_remark, cells))}

    @cached_property
    def text_columns(self) -> list[Column]:
        return [column for column in self.columns if column.type == "text" and not column.is_private]

    @property
    def overflows(self) -> bool:
        """Whether a row of a CSV is longer than its headings, as it is when a cell's comma was not quoted."""
        if self.heading is None or "," not in self.table.separator:
            return False
        last = self.columns[-1]
        return not last.label and bool(last.values)

    def _leave_out_headings(self, heading: int) -> None:
        """A printed roster repeats its title and headings on each page, and a heading may take two rows."""
        above = [cells for at, cells in self._filled.items() if at < heading]
        for at, cells in self._filled.items():
            second_row = at == heading + 1 and self.is_wide and all(map(role_of, cells))
            if at < heading or (cells in above and self.is_wide):
                self.left_out[at] = "title"
            elif cells == self._filled[heading] or second_row:
                self.left_out[at] = "heading"

    def _leave_out_footers(self) -> None:
        if self.is_wide:
            self._leave_out_totals()
            return
        body = [] if self.table.one_line else self.body
        closing = list(takewhile(lambda at: is_footer(self._filled[at][0]), reversed(body[1:])))
        for at in closing:
            # `Total: 35` is a footer, but `Sum` may be a name and `3 people` a result.
            cell = self._filled[at][0]
            is_clear = not cell.isalpha() and (self._choices.kind == "names" or not cell[0].isdigit())
            if is_clear or not self._choices.literal:
                self.left_out[at] = "footer"
                self.odd |= set() if is_clear else {at}

    def _leave_out_totals(self) -> None:
        body = self.body
        totals = {at for at in body[1:] if _sums_up(self._filled[at], self.table)}
        last_entry = max(set(body) - totals, default=0)
        for at in totals:
            may_be_name = self._filled[at][0].lower() in _FOOTERS_OR_NAMES
            if may_be_name:
                self.odd.add(at)
            if not may_be_name or at > last_entry:
                self.left_out[at] = "footer"

    def _leave_out_hidden_rows(self) -> None:
        hidden = self.table.hidden_rows.intersection(self.body)
        self.left_out |= dict.fromkeys(hidden, "hidden")
        self.odd |= hidden

    def _leave_out_titles(self) -> None:
        body = self.body
        if not body or len(self._filled[body[0]]) > 1:
            return
        firsts = [self._filled[at][0] for at in body]
        marks = unmarked(firsts, self._choices)
        is_marked, kind = any(marks), self._choices.kind
        titled = cache(lambda: sum(is_title(cell, kind) for cell in firsts))
        full_rows = self._count_full(body)
        for place, at in enumerate(body[:-1]):
            if len(self._filled[at]) > 1 or marks[place] is not None:
                return
            before_marks = is_marked and not firsts[place + 1].startswith(("2", "②"))
            if before_marks or (
                is_title(firsts[place], kind) and (2 * titled() <= len(body) or titled() == 1)
            ):
                self.left_out[at] = "title"
            elif self._stands_apart(at, body[place + 1 :], full_rows) or (
                not place and self._names_the_class(firsts)
            ):
                self.left_out[at] = "title"
                if not (self.is_wide and type_of(self._filled[body[-1]][0]) == "number"):
                    self.odd.add(at)
            else:
                return

    def _names_the_class(self, cells: list[str]) -> bool:
        """Whether the first line alone is a class's name. The terminal asks only above full names."""
        first, *rest = cells
        if self._choices.kind != "names" or len(rest) < 2 or not is_class_name(first):
            return False
        if any(is_class_name(cell) or is_group_name(cell) for cell in rest):
            return False
        return not self._choices.literal or (len(rest) > 2 and are_full_names(rest))

    def _count_full(self, rows: list[int]) -> int:
        return sum(len(self._filled[at]) > 1 for at in rows)

    def _stands_apart(self, at: int, others: list[int], full_rows: int) -> bool:
        """Whether a lone cell at one end is unlike all the other rows, of which `full_rows` have several."""
        cell = self._filled[at][0]
        if self.is_wide:
            return full_rows > 1 and full_rows >= 0.75 * len(others) and not is_korean_name(cell)
        if len(others) < 2 or " " not in cell or self.table.one_line:
            return False
        if at > others[0] and _NUMBERED_NAMESAKE.fullmatch(cell):
            return False
        rest = [self._filled[other] for other in others]
        spaces = max(cells[0].count(" ") for cells in rest)
        has_gap = min(abs(at - other) for other in others) > 1 and others[-1] - others[0] < len(others)
        if self._choices.kind == "results" or self._choices.literal:
            return has_gap and cell.count(" ") > spaces
        unlike = cell.count(" ") > spaces or (
            _has_digit(cell) and not any(_has_digit(cells[0]) for cells in rest)
        )
        return unlike and (has_gap or all(is_korean_name(cells[0]) for cells in rest) or _has_digit(cell))

    def _find_odd_rows(self) -> None:
        body = self.body
        if len(body) < 3:
            return
        if self.is_wide:
            self._find_rows_without_numbers(body)
            lone = [at for at in body[1:] if len(self._filled[at]) == 1][-_MOST_NOTES:]
            apart = [at for at in lone if at - 1 not in self._filled or _has_digit(self._filled[at][0])]
        else:
            marks = unmarked([self._filled[at][0] for at in body], self._choices)
            if any(marks):
                self.odd |= {at for at, mark in zip(body, marks, strict=True) if mark is None}
            self._find_group_names(body)
            apart = [] if any(marks) else body[-1:]
        full_rows = self._count_full(body)
        self.odd |= {
            at for at in apart if self._stands_apart(at, [other for other in body if other != at], full_rows)
        }

    def _find_rows_without_numbers(self, body: list[int]) -> None:
        """In a numbered roster, the teacher's row or a note has words or nothing where the number goes."""
        rows = self.table.rows
        for index in self.table.used_columns[:3]:
            others = [at for at in body if not rows[at][index].rstrip(".").isdecimal()]
            if 2 * len(others) > len(body):
                continue
            for at in others:
                cell, is_first = rows[at][index], not any(rows[at][:index])
                if (is_first and cell and type_of(cell) == "text") or len(self._filled[at]) == 1:
                    self.odd.add(at)
            return

    def _find_group_names(self, body: list[int]) -> None:
        """`Team B:` or `2조` between the names of a list."""
        if self._choices.kind != "names" or (self.table.one_line and self.table.split_by != "words"):
            return
        cells = {at: self._filled[at][0] for at in body}
        labels = [at for at in body[:-1] if cells[at].endswith((":", "："))]
        groups = [at for at in body if is_group_name(cells[at]) and not self._choices.literal]
        if 2 * len(labels + groups) < len(body):
            self.left_out |= dict.fromkeys(labels + groups, "note")
            self.odd |= set(groups)

    def _settle_odd_rows(self) -> None:
        for at in self.odd:
            if self._choices.odd_rows == "keep":
                self.left_out.pop(at, None)
            elif self._choices.odd_rows == "drop":
                self.left_out.setdefault(at, "note")

    def _column(self, index: int, body: list[int]) -> Column:
        rows = self.table.rows
        values = [rows[at][index] for at in body if rows[at][index]]
        types = Counter(map(self.table.type_of, values[:200])).most_common(1)
        label = self._label(index)
        # A column of phone numbers stays private when its heading is taken as a row.
        is_private = self._choices.heading == "no" and "private" in map(self.table.role_of, values[:3])
        role: Role | None = "private" if is_private else role_of(label)
        return Column(index, label, role, types[0][0] if types else "flag", values)

    def _label(self, index: int) -> str:
        if self.heading is None:
            return ""
        upper = self.table.rows[self.heading]
        has_two_rows = self.left_out.get(self.heading + 1) == "heading"
        lower = self.table.rows[self.heading + 1][index] if has_two_rows else ""
        if not lower:
            return upper[index].replace("\n", " ")
        # A merged cell above, such as `Guardian`, has its text in its first column alone.
        group = next(filter(None, reversed(upper[: index + 1])), "")
        return f"{group} {lower}" if role_of(group) == "other" else lower


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _sums_up(cells: list[str], table: Table) -> bool:
    """A word such as `Total` closes a row of figures. Beside another word it may be a surname, as 계 is."""
    words = (cell for cell in cells if table.type_of(cell) == "text")
    first = next(words, "")
    if first in ("계", "計", "计"):
        return not any(words) or table.type_of(cells[1]) == "number"
    return is_footer(first) and not (first.isalpha() and cells[0].isdigit())


def _upright(table: Table) -> Table:
    """A list that runs across, alone or with its headings down the left side, as one that runs down."""
    filled = [row for row in table.rows if any(row)]
    if table.one_line and is_row_of_headings(items := [row[0] for row in filled]):
        return replace(table, rows=[items], one_line=False)
    if not filled or sum(map(bool, filled[0])) < 2:
        return table
    if len(filled) == 1:
        if all(role_of(cell) for cell in filled[0] if cell):
            return table
        return replace(table, rows=column_of(filled[0]).rows, one_line=True, hidden_rows=frozenset())
    roles = list(takewhile(bool, (role_of(row[0]) for row in filled)))
    if len(roles) == len(filled) and "name" in roles and not any(map(role_of, filled[0][1:])):
        return replace(table, rows=table_of(zip(*filled, strict=True)).rows, hidden_rows=frozenset())
    return table
