"""Rows and columns of text, whatever they came from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import regex

from sadari.lists.cells import CellType, type_of
from sadari.lists.headings import Role, role_of
from sadari.lists.limits import MAX_CELL_LENGTH, check_size
from sadari.lists.reading import Doubt
from sadari.rules.reading import normalize

# Chat and contact apps wrap a name in direction marks, which nobody sees.
_PADDING = r"[\s\ufeff\u200b\u2060\p{Bidi_Control}]+"
_LEADING = regex.compile(_PADDING)
_TRAILING = regex.compile(_PADDING, regex.REVERSE)
_SPACES = regex.compile(r"[\p{Zs}\t]{2,}|[^\P{Zs} ]|\t")
_BREAK = regex.compile(r" ?[\r\n][ \r\n]*")
# How a CSV keeps 007 from a spreadsheet's conversions, as the hub's own export does.
_STRING_FORMULA = regex.compile(r'="([^"]*)"')


@dataclass(eq=False)
class Table:
    """Trimmed cells, in rows of one length.

    `separator` is what stood between the cells of a text, with its space if it always had one.
    A `one_line` list has been turned into a column. `split_by` is the `column` choice that gives this table
    again, where its own column numbers would not. It is `rewritten` if more than separators was dropped.
    Only a workbook has `hidden_rows`, or numbers whose `formats_unknown` may have made them look otherwise.
    """

    rows: list[list[str]]
    separator: str = ""
    one_line: bool = False
    split_by: str = ""
    rewritten: bool = False
    hidden_rows: frozenset[int] = frozenset()
    formats_unknown: bool = False
    doubts: set[Doubt] = field(default_factory=set)

    @cached_property
    def filled(self) -> dict[int, list[str]]:
        """The cells that are not blank, for each row that has any."""
        return {at: cells for at, row in enumerate(self.rows) if (cells := list(filter(None, row)))}

    @cached_property
    def is_wide(self) -> bool:
        return any(len(cells) > 1 for cells in self.filled.values())

    @cached_property
    def type_of(self) -> Callable[[str], CellType]:
        """`cells.type_of` with a cache, which ends with the table so that no one's list stays in memory."""
        return cache(type_of)

    @cached_property
    def role_of(self) -> Callable[[str], Role | None]:
        """`headings.role_of`, cached likewise."""
        return cache(role_of)

    @cached_property
    def used_columns(self) -> list[int]:
        return [index for index, cells in enumerate(zip(*self.rows, strict=True)) if any(cells)]


def table_of(found: Iterable[Sequence[str]], separator: str = "") -> Table:
    """Blank rows above the list stay, so that rows and columns have the numbers that an editor shows."""
    rows: list[list[str]] = []
    width = blanks = 0
    for cells in found:
        row = _without_blank_end(cells)
        if not row:
            blanks += 1
            continue
        width = max(width, len(row))
        check_size(len(rows) + blanks + 1, width)
        rows += [*([] for _ in range(blanks)), row]
        blanks = 0
    return Table([row + [""] * (width - len(row)) for row in rows], separator)


def column_of(items: Sequence[str], separator: str = "") -> Table:
    """A list that was on one line. Blanks around it are a sheet's margin."""
    table = table_of(([item] for item in items), separator)
    start = next((index for index, row in enumerate(table.rows) if row[0]), 0)
    return Table(table.rows[start:], separator, one_line=True)


def tidy(cell: str) -> str:
    """Trimmed and composed, with single spaces. A line break stays, since it may part two entries."""
    if cell.startswith('="') and (formula := _STRING_FORMULA.fullmatch(cell)):
        cell = formula[1]
    if len(cell) <= MAX_CELL_LENGTH and cell.isprintable() and "  " not in cell:
        return normalize("NFC", cell.strip())
    if leading := _LEADING.match(cell):
        cell = cell[leading.end() :]
    if trailing := _TRAILING.match(cell):
        cell = cell[: trailing.start()]
    if len(cell) > MAX_CELL_LENGTH:
        cell = cell[:MAX_CELL_LENGTH] + "…"
    return normalize("NFC", _BREAK.sub("\n", _SPACES.sub(" ", cell)))


def _without_blank_end(cells: Sequence[str]) -> list[str]:
    row = [cell and tidy(cell) for cell in cells]
    while row and not row[-1]:
        row.pop()
    return row
