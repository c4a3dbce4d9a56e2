"""A flag's value as text or `@file`. A file holds one column or one row; anything else is not guessed at."""

import csv
from typing import NamedTuple

import regex

from sadari.cli.decoding import read_text
from sadari.cli.wording import Mistake
from sadari.rules.names import name_key
from sadari.rules.reading import quotable, trim

_MAX_MB = 4
_QUOTED = regex.compile(r'"[^"]*"')
_THOUSANDS_COMMA = regex.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_EXCEL_SEPARATOR = regex.compile(r"sep=([,;\t|])[\r\n]", regex.IGNORECASE)
_HEADING = regex.compile(
    r"(names?|players?|participants?|members?|students?|results?|prizes?|outcomes?"
    r"|이름|성명|명단|참가자|참여자|학생|결과|상품|名前|氏名|参加者|結果|景品):?"
)


class _Row(NamedTuple):
    number: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def text_from(value: str) -> str:
    return read_text(value[1:], _MAX_MB) if value.startswith("@") else value


def list_from(value: str, commas_inside: bool = False) -> str | list[str]:
    """Text to be read as if typed, or entries that are already apart. Results may have `commas_inside`."""
    if not value.startswith("@"):
        return value
    path, text = value[1:], text_from(value)
    separator, rows = _table(text, path)
    if not rows:
        raise Mistake("file_empty", path=path)
    entries = _across(rows[0]) if len(rows) == 1 else _down(rows, separator, commas_inside, path)
    if _HEADING.fullmatch(name_key(entries[0])):
        raise Mistake("heading", path=path, text=entries[0])
    return entries if '"' in text or "" in entries else "\n".join(entries)


def _table(text: str, path: str) -> tuple[str, list[_Row]]:
    declared, unquoted = _EXCEL_SEPARATOR.match(text), _QUOTED.sub("", text)
    inner = "\n".join(map(trim, unquoted.splitlines()))
    separator = declared[1] if declared else next((mark for mark in "\t;" if mark in inner), ",")
    lines = list(enumerate(text.splitlines(), 1))[1 if declared else 0 :]
    rows = (_Row(number, trim(line), _cells(line, separator, path, number)) for number, line in lines)
    return separator, [row for row in rows if row.filled]


def _cells(line: str, separator: str, path: str, number: int) -> list[str]:
    try:
        cells = next(csv.reader([trim(line)], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise Mistake("bad_quotes", path=path, line=number, text=quotable(line)) from error
    return [trim(cell) for cell in cells]


def _across(row: _Row) -> list[str]:
    """Empty cells around the list are a sheet's margin. One inside it stays, to be refused."""
    used = [index for index, cell in enumerate(row.cells) if cell]
    return row.cells[used[0] : used[-1] + 1]


def _down(rows: list[_Row], separator: str, commas_inside: bool, path: str) -> list[str]:
    split = [row for row in rows if len(row.filled) > 1]
    if split and not (commas_inside and _is_prose(rows, split, separator)):
        raise Mistake("table", path=path, line=split[0].number, text=quotable(split[0].text.expandtabs(2)))
    return [row.text if len(row.filled) > 1 else row.filled[0] for row in rows]


def _is_prose(rows: list[_Row], split: list[_Row], separator: str) -> bool:
    """A table has a separator in every row. `5,000원` or `tea, hot` among plain lines is one result."""
    if separator == "\t" or any('"' in row.text for row in split):
        return False
    return any(separator not in _THOUSANDS_COMMA.sub("", _QUOTED.sub("", row.text)) for row in rows)
