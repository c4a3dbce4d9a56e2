"""Turns the chosen cells of a table into entries."""

from collections import Counter

import regex

from sadari.lists import contacts, names
from sadari.lists.cells import type_of
from sadari.lists.columns import pick_columns
from sadari.lists.counts import Counted, count_in, number_in
from sadari.lists.layout import Column, Layout
from sadari.lists.limits import MAX_ROWS, check_size
from sadari.lists.marks import unmarked
from sadari.lists.odd_entries import Item, has_stray_numbers, odd_items
from sadari.lists.pick import Pick
from sadari.lists.reading import Choices, Doubt, LeftOut
from sadari.rules.names import name_key
from sadari.rules.reading import COMMA

_FRACTION = regex.compile(r"-?0\.\d+")


class Entries:
    """One reading of a table: its entries, the rows that gave none, and what is in doubt."""

    def __init__(self, layout: Layout, choices: Choices) -> None:
        self.layout, self._choices = layout, choices
        self.pick = pick_columns(layout, choices)
        self.left_out: dict[int, LeftOut] = dict(layout.left_out)
        self.doubts: set[Doubt] = set(layout.table.doubts) | ({self.pick.doubt} if self.pick.doubt else set())
        self.odd = set(layout.odd)
        # For each row in doubt, whether this reading keeps it.
        self.odd_kept = {at: False for at in layout.odd if at in layout.left_out}
        items = self._without_odd(self._gather(self.pick))
        if choices.literal and layout.table.one_line:
            # A gap in a typed line is a slip, which the terminal refuses by its position.
            items = sorted(
                [*items, *(Item(at, "") for at, row in enumerate(layout.table.rows) if not any(row))]
            )
        check_size(len(items), 1)
        self._count_column = self._find_count_column()
        self.texts = self._repeated(items)
        self.repeats = self.texts != [item.text for item in items]
        given = {item.row for item in items}
        for at in layout.body:
            if at not in given:
                is_note = at in self.odd_kept or (layout.is_wide and self._has_words(at))
                self.left_out.setdefault(at, "note" if is_note else "blank")
        self._weigh_doubts()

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
        choices, dropped = self._choices, set()
        self.odd_kept |= {item.row: True for item in items if item.row in self.odd}
        for item, is_likely in odd_items(items, self.layout, choices):
            is_kept = choices.odd_rows == "keep" if choices.odd_rows else is_likely
            self.odd.add(item.row)
            self.odd_kept[item.row] = is_kept
            if not is_kept:
                dropped.add(item)
        return [item for item in items if item not in dropped]

    def _has_words(self, at: int) -> bool:
        return any(cell and type_of(cell) == "text" for cell in self.layout.table.rows[at])

    def _gather(self, pick: Pick) -> list[Item]:
        columns = [self._cleaned(column) for column in pick.columns]
        if pick.joins:
            items = [
                Item(at, names.joined([column.get(at, "") for column in columns])) for at in self.layout.body
            ]
        elif pick.kind == "split":
            items = [Item(at, column.get(at, "")) for at in self.layout.body for column in columns]
        else:
            items = [Item(at, text) for column in columns for at, text in column.items()]
        return [item for item in items if item.text]

    def _cleaned(self, column: Column) -> dict[int, str]:
        rows, choices = self.layout.table.rows, self._choices
        found = {at: rows[at][column.index] for at in self.layout.body if rows[at][column.index]}
        if any("\n" in text for text in found.values()):
            self.doubts.add("quotes")
        texts = [text.replace("\n", " ") for text in found.values()]
        if not choices.as_written:
            marks = unmarked(texts, choices)
            texts = [text if bare is None else bare for text, bare in zip(texts, marks, strict=True)]
        texts = [self._public(at, text, column) for at, text in zip(found, texts, strict=True)]
        if choices.kind == "names" and not choices.as_written:
            texts = list(map(self._name, texts))
        return dict(zip(found, texts, strict=True))

    def _public(self, at: int, text: str, column: Column) -> str:
        """Everyone in a room sees its entries, so a phone number or an address never becomes one."""
        is_contact = type_of(text) == "private"
        if (
            self._choices.literal
            and not self.layout.is_wide
            and (is_contact or self._choices.kind == "results")
        ):
            return text
        if column.is_private or (is_contact and "@" in contacts.folded(text) and not self.layout.is_wide):
            self.doubts.add("private")
            return contacts.shortened(text)
        if is_contact:
            self.doubts.add("private")
            self.left_out[at] = "private"
            return ""
        return contacts.without_contacts(text)

    def _name(self, text: str) -> str:
        if self._choices.literal:
            return names.as_spoken(text) if "," in text else text
        if contacts.has_many_digits(text):
            self.doubts.add("private")
            text = contacts.without_long_numbers(text)
        return names.as_spoken(text.removeprefix("@") or text)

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
            self.doubts.add("counts")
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

    def _weigh_doubts(self) -> None:
        choices, layout = self._choices, self.layout
        if choices.kind == "names":
            if any(COMMA.search(text) for text in self.texts):
                self.doubts.add("commas")
            if not choices.literal and any(map(names.may_be_several, self.texts)):
                self.doubts.add("spaces")
            if not choices.literal and any(map(contacts.has_many_digits, self.texts)):
                self.doubts.add("private")
        if layout.table.formats_unknown and any(map(_FRACTION.fullmatch, self.texts)):
            self.doubts.add("fractions")
        if choices.column:
            self.doubts -= {"column", "commas", "spaces", "quotes", "private", "fractions"}
        if not choices.odd_rows:
            for at in self.odd_kept:
                self.doubts.add("hidden_rows" if self.left_out.get(at) == "hidden" else "odd_rows")
