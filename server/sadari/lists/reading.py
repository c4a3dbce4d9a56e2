"""What a reader is asked, and what it answers."""

from typing import Literal

from msgspec import Struct

Kind = Literal["names", "results"]
Doubt = Literal[
    "encoding",
    "sheet",
    "quotes",
    "commas",
    "spaces",
    "column",
    "private",
    "hidden_rows",
    "odd_rows",
    "fractions",
    "counts",
    "duplicates",
]
LeftOut = Literal["title", "heading", "blank", "footer", "note", "private", "hidden"]
ReadingKind = Literal[
    "column",
    "blocks",
    "joined",
    "last_first",
    "split",
    "lines",
    "amounts",
    "as_written",
    "counted",
    "with_heading",
    "without_heading",
    "with_odd_rows",
    "without_odd_rows",
    "encoding",
    "sheet",
]
Reason = Literal[
    "too_large",
    "damaged",
    "protected",
    "unpacks_too_large",
    "too_many_rows",
    "picture",
    "not_a_list",
    "empty",
    "encoding",
    "no_such_column",
    "no_such_sheet",
    "bad_query",
    "busy",
    "not_started",
    "timed_out",
    "out_of_memory",
]

# The values of `Choices.column` that name no column.
WAYS_TO_SPLIT = ("", "all", "lines", "words", "amounts")


class Choices(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a person has settled about a list. The reader decides whatever is left empty.

    `column` is a number from 1 or a heading; several with `+` to join them or `,` to take one after the
    other; or `all` for every cell, `lines` for whole lines, `words`, or `amounts` to keep `1,500` whole.
    `literal` is the terminal's manner: `@nico` and `Pen x2` stay as they are written.
    """

    kind: Kind = "names"
    lang: str = "en"
    encoding: str = ""
    sheet: str = ""
    column: str = ""
    heading: Literal["", "yes", "no"] = ""
    odd_rows: Literal["", "keep", "drop"] = ""
    counts: Literal["", "yes"] = ""
    as_written: Literal["", "yes"] = ""
    literal: bool = False


class ListRow(Struct, frozen=True, kw_only=True):
    """A row as it was found. An `odd` one is unlike the others, so it may or may not be an entry."""

    cells: list[str]
    left_out: LeftOut | None
    odd: bool


class ListOption(Struct, frozen=True, kw_only=True):
    """One way to read a list. To take it, post the same body again with `query` added."""

    kind: ReadingKind
    label: str
    columns: list[int]
    sample: list[str]
    count: int
    chosen: bool
    query: dict[str, str]


class ListReading(Struct, frozen=True, kw_only=True):
    """The best reading of a list. It is `plain` if it is sure, and only trimming and splitting made it."""

    entries: list[str]
    sure: bool
    plain: bool
    doubts: list[Doubt]
    rows: list[ListRow]
    row_count: int
    columns: list[int]
    duplicates: list[str]
    encoding: str | None
    sheet: str | None
    readings: list[ListOption]
