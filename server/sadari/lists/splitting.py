"""Finds the rows and columns of a text."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from io import StringIO

import regex

from sadari.lists.commas import protect, restore
from sadari.lists.contacts import EMAIL
from sadari.lists.flattened import restored_table
from sadari.lists.headings import role_of
from sadari.lists.limits import check_size
from sadari.lists.markup import markup_rows
from sadari.lists.one_line import split_line
from sadari.lists.reading import Choices, Kind
from sadari.lists.table import Table, column_of, table_of

# What `ls`, `grep` and `tput` write to colour a terminal's text. Its semicolons separate nothing.
_COLOUR_CODE = regex.compile(r"\x1b(?:\[[0-9;:]*[mK]|\(B)")
_LINE_BREAK = regex.compile(r"\r\r?\n|[\r\v\f\x85\u2028\u2029]")
_CHAT_FENCE = regex.compile(r"(?s)\s*```\w*(\n.*)```\s*")
_DECLARED = regex.compile(r'(?i)"?sep=([,;\t|])"?[,;\t]*(?=\n)')
_QUOTED = regex.compile(r'(?<![^\s,;|])"[^"]*"')
_WHOLLY_QUOTED = regex.compile(r'"(?:[^"]++|"")*+"')
_MARGIN = " \t,;，；、،"
# A comma between digits is part of an amount.
_WORD_BREAK = regex.compile(r"(?:[\s;，；、،・･·]|(?<!\d)[,/]|[,/](?!\d)|(?<=\p{Hangul})\.)+")
_NUMBERING_COMMA = regex.compile(r"(?m)(?<=^ ?\d{1,3})、")
_SPACE_AFTER_QUOTE = {mark: regex.compile(rf'"[ \xa0]+(?=[{mark}\n]|$)') for mark in "\t;,|"}
_WEIGHTS = {"\t": 2.5, ";": 1.5}
_RECIPIENT = regex.compile(rf"<{EMAIL}>")


class Splitter:
    """A text, which gives a table for each way to split it. What several ways share is worked out once."""

    def __init__(self, text: str, kind: Kind) -> None:
        self._kind = kind
        text = _COLOUR_CODE.sub("", text.lstrip("\ufeff").rstrip("\x1a"))
        text = _LINE_BREAK.sub("\n", text)
        # The fence's first line stays as an empty one, so that rows are numbered as an editor does.
        text = (fenced[1] if (fenced := _CHAT_FENCE.fullmatch(text)) else text).rstrip("\n")
        rows = markup_rows(text)
        self._marked_up = None if rows is None else table_of(rows, "|")
        declared = _DECLARED.match(text)
        self._declared = declared[1] if declared else ""
        self._text = text[declared.end() :] if declared else _NUMBERING_COMMA.sub(". ", text)

    def table(self, choices: Choices) -> Table:
        if self._marked_up:
            return self._marked_up
        text = self._text
        check_size(text.count("\n") // 20, 1)
        if choices.column == "lines":
            return _whole_lines(text)
        if choices.column == "words":
            return _split_by("words", column_of(_WORD_BREAK.split(text), " "))
        lines = [line for line in text.split("\n") if line.strip(" \t,;")]
        if not self._declared and (len(lines) == 1 or _is_recipient_list(lines)):
            return split_line("; ".join(lines), choices)
        if self._kind == "results" and self._separator not in ("", "\t") and not self._declared:
            return _as_results(self._cells, self._protected, choices)
        return self._cells

    @cached_property
    def _protected(self) -> str:
        return protect(self._text, self._kind, one_line=False)[0]

    @cached_property
    def _separator(self) -> str:
        return self._declared or _separator_in(self._protected, self._kind)

    @cached_property
    def _cells(self) -> Table:
        if self._separator:
            return _delimited(self._protected, self._separator)
        restored = restored_table(self._text) if self._kind == "names" else None
        return restored or _delimited(regex.sub(r"(?m)^[ \t]+", "", self._text), "\t")


def _split_by(choice: str, table: Table) -> Table:
    table.split_by = choice
    return table


def _whole_lines(text: str) -> Table:
    lines = (restore(line).strip(_MARGIN) for line in text.split("\n"))
    cells = (line[1:-1].replace('""', '"') if _WHOLLY_QUOTED.fullmatch(line) else line for line in lines)
    return _split_by("lines", table_of([cell] for cell in cells))


def _is_recipient_list(lines: list[str]) -> bool:
    return all(_RECIPIENT.search(line) and "\t" not in line for line in lines)


def _separator_in(text: str, kind: Kind) -> str:
    """The mark that parts the most lines. A tab or a semicolon beats a comma, which cells often hold."""
    lines = _QUOTED.sub("q", text).split("\n")
    marks = "\t;,|，；、،" if kind == "names" else "\t;,"
    inside = {mark: sum(mark in line.strip() for line in lines) for mark in marks}
    # A bar is a separator only in a table, as it also decorates nicknames.
    if 2 * inside.get("|", 0) <= sum(map(bool, lines)):
        inside.pop("|", None)
    best = max(inside, key=lambda mark: inside[mark] * _WEIGHTS.get(mark, 1))
    return best if inside[best] else ""


def _delimited(text: str, separator: str) -> Table:
    if separator in "，；、،":
        text, delimiter = regex.sub("[，；、،]", ",", text), ","
    else:
        delimiter = separator
    spaced = separator == "," and ", " in text and not regex.search(r",[^ \n]", _QUOTED.sub("q", text))
    shown = ", " if spaced else separator
    with suppress(csv.Error):
        return table_of(_csv_rows(text, delimiter), shown)
    table = table_of((_lenient_cells(line, delimiter) for line in text.split("\n")), shown)
    if any(cell.startswith('"') and cell.count('"') % 2 for row in table.rows for cell in row):
        table.doubts.add("quotes")
    return table


def _csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # The csv module refuses a space after a closing quote.
    text = _SPACE_AFTER_QUOTE[delimiter].sub('"', text)
    for row in csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
        yield list(map(restore, row))


def _lenient_cells(line: str, delimiter: str) -> list[str]:
    """Quotes that do not enclose a whole cell are text, as in `"Ace" Kim`."""
    try:
        return next(_csv_rows(line, delimiter), [])
    except csv.Error:
        return list(map(restore, line.split(delimiter)))


def _as_results(table: Table, text: str, choices: Choices) -> Table:
    """A table has its separator in every row, or headings. `tea, hot` among plain lines is one result."""
    filled = [[cell for cell in row if cell] for row in table.rows]
    parted = [row for row in filled if len(row) > 1]
    if not parted or any(all(map(role_of, row)) for row in parted[:5]):
        return table
    lines = [line for line in text.split("\n") if line.strip()]
    some_plain = any(table.separator[0] not in _QUOTED.sub("", line) for line in lines)
    is_prose = some_plain and (table.separator == ", " or 2 * len(parted) <= len(lines))
    if not is_prose and (choices.column or not (some_plain or table.separator == ", ")):
        return table
    if is_prose and choices.column == "all":
        return table
    whole = _whole_lines(text)
    if not is_prose:
        whole.doubts.add("commas")
    return whole
