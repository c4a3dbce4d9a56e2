"""Where tables come from: a text in some encoding, or the sheets of a workbook."""

from collections.abc import Iterator

from msgspec.structs import replace

from sadari.lists.cleaning import CleanColumns
from sadari.lists.encodings import Decoded, decode
from sadari.lists.entries import Entries
from sadari.lists.formats import is_workbook
from sadari.lists.layout import Layout
from sadari.lists.limits import refuse
from sadari.lists.reading import WAYS_TO_SPLIT, Choices, Doubt, ReadingKind
from sadari.lists.splitting import Splitter
from sadari.lists.table import Table
from sadari.rules.names import name_key

# Another reading: its kind, its label, and the choices that differ from the present ones.
Change = tuple[ReadingKind, str, dict[str, str]]


def open_source(data: bytes, choices: Choices) -> "Source":
    return _Workbook(data, choices) if is_workbook(data) else _Text(data, choices)


class Source:
    """A file that is open. Tables and layouts are kept, since most readings differ only in the column."""

    encoding: str | None = None
    sheet: str | None = None
    is_plain = True

    def __init__(self) -> None:
        self.doubts: set[Doubt] = set()
        self._tables: dict[tuple[str, str, str], Table] = {}
        self._layouts: dict[tuple[Table, Choices], CleanColumns] = {}

    def read(self, choices: Choices) -> Entries:
        column = choices.column if choices.column in WAYS_TO_SPLIT else "1"
        origin = choices.encoding, choices.sheet, column
        if origin not in self._tables:
            self._tables[origin] = self.table(replace(choices, column=column))
        return Entries(self._laid_out(self._tables[origin], choices), choices)

    def _laid_out(self, table: Table, choices: Choices) -> CleanColumns:
        shaping = replace(choices, encoding="", sheet="", column="", counts="")
        if (table, shaping) not in self._layouts:
            self._layouts[table, shaping] = CleanColumns(Layout(table, shaping), shaping)
        return self._layouts[table, shaping]

    def table(self, choices: Choices) -> Table:
        raise NotImplementedError

    def changes(self) -> Iterator[Change]:
        raise NotImplementedError


class _Text(Source):
    def __init__(self, data: bytes, choices: Choices) -> None:
        super().__init__()
        self._data = data
        self._decoded: Decoded = decode(data, choices.lang, choices.encoding)
        self._splitter = Splitter(self._decoded.text, choices.kind)
        self._named, self.encoding = choices.encoding, self._decoded.encoding
        self.is_plain = self.encoding.startswith("utf")
        self.doubts = set() if self._decoded.sure else {"encoding"}

    def table(self, choices: Choices) -> Table:
        if choices.encoding == self._named:
            return self._splitter.table(choices)
        return Splitter(decode(self._data, choices.lang, choices.encoding).text, choices.kind).table(choices)

    def changes(self) -> Iterator[Change]:
        yield "lines", "", {"column": "lines"}
        for encoding in self._decoded.others:
            yield "encoding", encoding, {"encoding": encoding}


class _Workbook(Source):
    def __init__(self, data: bytes, choices: Choices) -> None:
        # Only a child process needs calamine.
        from sadari.lists.workbooks import sheets_of

        super().__init__()
        self._sheets = sheets_of(data)
        if not self._sheets:
            raise refuse("empty")
        self.is_plain = len(self._sheets) == 1 and not any(
            each.formats_unknown for each in self._sheets.values()
        )
        self.sheet = self._named(choices.sheet) if choices.sheet else self._likeliest(choices)

    def table(self, choices: Choices) -> Table:
        return self._sheets[self._named(choices.sheet or self.sheet or "")]

    def changes(self) -> Iterator[Change]:
        for name in self._sheets:
            if name != self.sheet:
                yield "sheet", name, {"sheet": name, "column": "", "heading": "", "odd_rows": ""}

    def _named(self, asked: str) -> str:
        numbered = {str(number): name for number, name in enumerate(self._sheets, 1)}
        known = numbered | {name_key(name): name for name in self._sheets}
        if asked not in self._sheets and name_key(asked) not in known:
            raise refuse("no_such_sheet")
        return asked if asked in self._sheets else known[name_key(asked)]

    def _likeliest(self, choices: Choices) -> str:
        """The only sheet with a heading for this kind of list, or else the first, in doubt."""
        wanted = ("name", "first") if choices.kind == "names" else ("result", "task")
        layouts = {name: self._laid_out(table, choices).layout for name, table in self._sheets.items()}
        headed = [
            name
            for name in layouts
            if any(each.role in wanted and each.values for each in layouts[name].columns)
        ]
        if len(headed or layouts) > 1:
            self.doubts.add("sheet")
        return next(iter(headed or layouts))
