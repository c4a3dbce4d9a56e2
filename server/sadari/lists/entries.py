"""Turns the chosen cells of a table into entries."""

from collections import Counter
from functools import cached_property

import regex

from sadari.lists import contacts, names
from sadari.lists.cleaning import CleanColumns
from sadari.lists.columns import pick_columns
from sadari.lists.counts import Counted, count_in, number_in
from sadari.lists.layout import Column
from sadari.lists.limits import MAX_ROWS, check_size
from sadari.lists.odd_entries import Item, has_stray_numbers, odd_items, unlikely_items
from sadari.lists.reading import Choices, Doubt, LeftOut
from sadari.rules.names import name_key
from sadari.rules.reading import COMMA

_FRACTION = regex.compile(r"-?0\.\d+")


class Entries:
    """One reading of a table: its entries, the rows that gave none, and what is in doubt.

    Only the entries are worked out at once, since nothing else is needed of a reading that is merely offered.
    """

    def __init__(self, columns: CleanColumns, choices: Choices) -> None:
        self.layout = layout = columns.layout
        self._choices = choices
        self.pick = pick_columns(layout, choices)
        self._columns = list(map(columns.of, self.pick.columns))
        self._found = self._gather()
        items = self._without_odd(self._found)
        if choices.literal and layout.table.one_line:
            # A gap in a typed line is a slip, which the terminal refuses by its position.
            items = sorted(
                [*items, *(Item(at, "") for at, row in enumerate(layout.table.rows) if not any(row))]
            )
        check_size(len(items), 1)
        self._items = items
        self._count_column = self._find_count_column()
        self._doubts_counts = False
        self.texts = self._repeated(items)

    @property
    def repeats(self) -> bool:
        return self.texts != [item.text for item in self._items]

    @cached_property
    def odd_kept(self) -> dict[int, bool]:
        """For each row in doubt, whether this reading keeps it."""
        layout, choice = self.layout, self._choices.odd_rows
        kept = {at: False for at in layout.odd if at in layout.left_out}
        kept |= {item.row: True for item in self._found if item.row in layout.odd}
        for item, is_likely in odd_items(self._found, layout, self._choices):
            kept[item.row] = choice == "keep" if choice else is_likely
        return kept

    @cached_property
    def odd(self) -> set[int]:
        return self.layout.odd.union(self.odd_kept)

    @cached_property
    def left_out(self) -> dict[int, LeftOut]:
        left_out = dict(self.layout.left_out)
        left_out |= {at: "private" for column in self._columns for at in column.private_rows}
        given = {item.row for item in self._items}
        for at in self.layout.body:
            if at not in given and at not in left_out:
                is_note = at in self.odd_kept or (self.layout.is_wide and self._has_words(at))
                left_out[at] = "note" if is_note else "blank"
        return left_out

    @cached_property
    def doubts(self) -> set[Doubt]:
        choices, layout = self._choices, self.layout
        doubts = layout.table.doubts.union(*(column.doubts for column in self._columns))
        if self.pick.doubt:
            doubts.add(self.pick.doubt)
        if self._doubts_counts:
            doubts.add("counts")
        if choices.kind == "names":
            if any(COMMA.search(text) for text in self.texts):
                doubts.add("commas")
            if not choices.literal and any(map(names.may_be_several, self.texts)):
                doubts.add("spaces")
            if not choices.literal and any(map(contacts.has_many_digits, self.texts)):
                doubts.add("private")
        if layout.table.formats_unknown and any(map(_FRACTION.fullmatch, self.texts)):
            doubts.add("fractions")
        if choices.column:
            doubts -= {"column", "commas", "spaces", "quotes", "private", "fractions"}
        if not choices.odd_rows:
            for at in self.odd_kept:
                doubts.add("hidden_rows" if self.left_out.get(at) == "hidden" else "odd_rows")
        return doubts

    @property
    def duplicates(self) -> list[str]:
        if self._choices.kind == "results":
            return []
        keys = list(map(name_key, self.texts))
        firsts = dict(zip(reversed(keys), reversed(self.texts), strict=True))
        return [firsts[key] for key, times in Counter(keys).items() if times > 1]

    @property
    def is_plain(self) -> bool:
        """Whether the entries are just the table's cells, with no numbers that may be a roster's own."""
        table = self.layout.table
        if self._choices.kind == "names" and has_stray_numbers(self.texts):
            return False
        return self.texts == [cell for row in table.rows for cell in row if cell] and not table.rewritten

    def _without_odd(self, items: list[Item]) -> list[Item]:
        choices = self._choices
        if choices.odd_rows == "keep":
            return items
        if choices.odd_rows == "drop":
            dropped = {item for item, _ in odd_items(items, self.layout, choices)}
        else:
            dropped = unlikely_items(items, self.layout, choices)
        return [item for item in items if item not in dropped]

    def _has_words(self, at: int) -> bool:
        table = self.layout.table
        return any(cell and table.type_of(cell) == "text" for cell in table.rows[at])

    def _gather(self) -> list[Item]:
        columns, body = [column.texts for column in self._columns], self.layout.body
        if self.pick.joins:
            items = [Item(at, names.joined([column.get(at, "") for column in columns])) for at in body]
        elif self.pick.kind == "split":
            items = [Item(at, column.get(at, "")) for at in body for column in columns]
        else:
            items = [Item(at, text) for column in columns for at, text in column.items()]
        return [item for item in items if item.text]

    def _find_count_column(self) -> Column | None:
        """The column headed as one, or else, on the page, small numbers right after the results."""
        if self._choices.kind != "results" or self.pick.kind != "column" or not self.pick.columns:
            return None
        (results,) = self.pick.columns
        others = [column for column in self.layout.columns if column is not results]
        headed = [column for column in others if column.role == "count"]
        beside = [
            column
            for column in others
            if column.index == results.index + 1 and column.values and not self._choices.literal
            if column.role != "other" and all(number_in(value) in range(1, 100) for value in column.values)
        ]
        return next(iter(headed + beside), None)

    def _repeated(self, items: list[Item]) -> list[str]:
        choices, written = self._choices, [item.text for item in items]
        if choices.as_written:
            return written
        counts = [self._count(item) for item in items]
        total = sum(count.times for count in counts)
        is_weighted = choices.kind == "names" and [count.item for count in counts] != written
        if not choices.counts and (is_weighted or total > MAX_ROWS or not all(each.sure for each in counts)):
            self._doubts_counts = True
        if total > MAX_ROWS:
            return written
        taken = [
            each if each.sure or choices.counts else Counted(text)
            for each, text in zip(counts, written, strict=True)
        ]
        return [count.item for count in taken for _ in range(count.times)]

    def _count(self, item: Item) -> Counted:
        if column := self._count_column:
            times = number_in(self.layout.table.rows[item.row][column.index])
            return (
                Counted(item.text, 1, sure=False)
                if times is None
                else Counted(item.text, times, column.role == "count")
            )
        if self._choices.literal:
            return Counted(item.text)
        count = count_in(item.text)
        # `민수 (2)` is the second Minsu.
        return count if count.sure or self._choices.kind == "results" else Counted(item.text)
