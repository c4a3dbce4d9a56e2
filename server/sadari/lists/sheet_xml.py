"""What calamine does not tell about an .xlsx or .ods: its extent, hidden rows and percentages."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from xml.parsers import expat
from zipfile import ZipFile

import regex

from sadari.lists.limits import MAX_COLUMNS, MAX_ROWS, check_size

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERAL = regex.compile(r'"[^"]*"|\\.')


@dataclass
class Appearance:
    """Rows and columns count from 0. A percentage is shown as its value times its factor."""

    hidden_rows: set[int] = field(default_factory=set)
    percent_factors: dict[tuple[int, int], int] = field(default_factory=dict)


def appearances(archive: ZipFile) -> dict[str, Appearance]:
    """Each sheet's appearance, by name. Refuses a sheet with a value that lies too far out."""
    is_ods = "content.xml" in archive.namelist()
    found = _Scanner({}).scan(archive.read("content.xml")).tables if is_ods else {}
    factors, names = _percent_styles(archive), _sheet_names(archive)
    for part in archive.namelist():
        if part.startswith("xl/worksheets/") and part.endswith(".xml"):
            sheet = _Scanner(factors).scan(archive.read(part)).sheet
            if part in names:
                found[names[part]] = sheet
    return found


def _elements(archive: ZipFile, part: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The tags of a part and their attributes, without namespace prefixes."""
    found: list[tuple[str, dict[str, str]]] = []
    if part in archive.namelist():
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda tag, attributes: found.append((tag, attributes))
        parser.Parse(archive.read(part), True)
    for tag, attributes in found:
        yield _local(tag), {_local(name): value for name, value in attributes.items()}


def _local(name: str) -> str:
    return name.rpartition(":")[2]


@lru_cache(maxsize=MAX_COLUMNS)
def _column_number(letters: str) -> int:
    places = enumerate(reversed(letters.upper()[:4]))
    return sum(26**place * (ord(letter) - 64) for place, letter in places)


def _sheet_names(archive: ZipFile) -> dict[str, str]:
    """The name of the sheet in each part."""
    names = {
        each.get("id"): each.get("name", "")
        for tag, each in _elements(archive, "xl/workbook.xml")
        if tag == "sheet"
    }
    return {
        "xl/" + each.get("Target", "").removeprefix("/xl/"): names[each["Id"]]
        for _, each in _elements(archive, "xl/_rels/workbook.xml.rels")
        if each.get("Id", "") in names
    }


def _percent_styles(archive: ZipFile) -> dict[str, int]:
    """The factor of each cell style that shows a percent sign. A quoted sign does not multiply."""
    formats, used, section = dict(_BUILT_IN_FORMATS), [], ""
    for tag, attributes in _elements(archive, "xl/styles.xml"):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            formats[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif (section, tag) == ("cellXfs", "xf"):
            used.append(formats.get(attributes.get("numFmtId", "0"), ""))
    return {
        str(style): 100 if "%" in _LITERAL.sub("", code) else 1
        for style, code in enumerate(used)
        if "%" in code
    }


class _Scanner:
    """Follows the XML of an .xlsx `sheet`, or of all the `tables` of an .ods.

    Empty cells do not count towards the size: a sheet that is only formatted to its last row is ordinary.
    """

    def __init__(self, factors: dict[str, int]) -> None:
        self.sheet = Appearance()
        self.tables: dict[str, Appearance] = {}
        self._factors = factors
        self._row = self._column = self._width = self._factor = 0
        self._rows = range(0)

    def scan(self, xml: bytes) -> "_Scanner":
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.Parse(xml, True)
        return self

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        match _local(tag):
            case "table":
                self._row = self._width = 0
                self.sheet = self.tables[attributes.get("table:name", "")] = Appearance()
            case "table-row":
                repeats = int(attributes.get("table:number-rows-repeated", 1))
                is_hidden = attributes.get("table:visibility", "visible") != "visible"
                self._start_rows(self._row, self._row + repeats, is_hidden)
            case "table-cell" | "covered-table-cell":
                repeats = int(attributes.get("table:number-columns-repeated", 1))
                self._column += repeats
                if kind := attributes.get("office:value-type"):
                    self._note_values(repeats, 100 if kind == "percentage" else 0)
            case "row":
                number = int(attributes.get("r", self._row + 1))
                self._start_rows(number - 1, number, attributes.get("hidden") in ("1", "true"))
            case "c":
                self._move_to(attributes.get("r", ""))
                self._factor = self._factors.get(attributes.get("s", "0"), 0)
            case "v" | "is":
                self._note_values(1, self._factor)

    def _start_rows(self, start: int, end: int, is_hidden: bool) -> None:
        self._row, self._column, self._rows = end, 0, range(max(start, 0), min(end, MAX_ROWS))
        if is_hidden:
            self.sheet.hidden_rows.update(self._rows)

    def _move_to(self, address: str) -> None:
        letters = address.rstrip("0123456789")
        self._row = int(address[len(letters) :] or self._row)
        self._column = _column_number(letters) or self._column + 1

    def _note_values(self, repeats: int, factor: int) -> None:
        self._width = max(self._width, self._column)
        check_size(self._row, self._width)
        if factor:
            places = product(self._rows, range(self._column - repeats, self._column))
            self.sheet.percent_factors |= dict.fromkeys(places, factor)
