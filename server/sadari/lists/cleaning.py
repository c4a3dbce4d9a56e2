"""A column's cells as they would be entered: without marks, contact details or a name's comma."""

from sadari.lists import contacts, names
from sadari.lists.layout import Column, Layout
from sadari.lists.marks import unmarked
from sadari.lists.reading import Choices, Doubt


class CleanColumn:
    """`texts` are by row. A row in `private_rows` held only a phone number or an address."""

    def __init__(self, layout: Layout, column: Column, choices: Choices) -> None:
        self._layout, self._column, self._choices = layout, column, choices
        self.doubts: set[Doubt] = set()
        self.private_rows: set[int] = set()
        rows = [at for at in layout.body if layout.table.rows[at][column.index]]
        texts = [text.replace("\n", " ") for text in column.values]
        if texts != column.values:
            self.doubts.add("quotes")
        if not choices.as_written:
            marks = unmarked(texts, choices)
            texts = [text if bare is None else bare for text, bare in zip(texts, marks, strict=True)]
        texts = list(map(self._public, rows, texts))
        if choices.kind == "names" and not choices.as_written:
            texts = list(map(self._name, texts))
        self.texts = dict(zip(rows, texts, strict=True))

    def _public(self, at: int, text: str) -> str:
        """Everyone in a room sees its entries, so a phone number or an address never becomes one."""
        choices, is_wide = self._choices, self._layout.is_wide
        bare = contacts.without_contacts(text)
        if bare == text and not self._column.is_private:
            return text
        is_contact = self._layout.table.type_of(text) == "private"
        if choices.literal and not is_wide and (is_contact or choices.kind == "results"):
            return text
        if self._column.is_private or (is_contact and "@" in contacts.folded(text) and not is_wide):
            self.doubts.add("private")
            return contacts.shortened(text)
        if is_contact:
            self.doubts.add("private")
            self.private_rows.add(at)
            return ""
        return bare

    def _name(self, text: str) -> str:
        if self._choices.literal:
            return names.as_spoken(text) if "," in text else text
        if contacts.has_many_digits(text):
            self.doubts.add("private")
            text = contacts.without_long_numbers(text)
        return names.as_spoken(text.removeprefix("@") or text)


class CleanColumns:
    """The columns of one layout, each cleaned when a reading first needs it."""

    def __init__(self, layout: Layout, choices: Choices) -> None:
        self.layout, self._choices = layout, choices
        self._cleaned: dict[int, CleanColumn] = {}

    def of(self, column: Column) -> CleanColumn:
        if column.index not in self._cleaned:
            self._cleaned[column.index] = CleanColumn(self.layout, column, self._choices)
        return self._cleaned[column.index]
