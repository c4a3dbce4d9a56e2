from io import BytesIO
from zipfile import ZipFile

import pytest

from sadari.lists import isolation
from sadari.lists.isolation import read_safely
from sadari.lists.reading import Choices
from tests.lists.samples import archive, ods, saved, xlsx
from tests.support.refusals import refused


def read(data, **choices):
    return read_safely(data, Choices(**choices))


@pytest.mark.parametrize("name", ["roster.xlsx", "roster.xls", "roster.ods"])
def test_a_school_roster_in_each_format(name):
    reading = read(saved(name))
    assert (reading.entries, reading.sure, reading.sheet) == (["한가온", "오누리", "문다솜"], True, "2반")
    assert [row.left_out for row in reading.rows] == ["title", "blank", "heading", None, None, None, "footer"]
    assert reading.rows[3].cells == ["1", "한가온", "여", "2014-03-01", "1000000001"]


def test_numbers_are_written_as_a_sheet_shows_them():
    data = xlsx({"B2": 5000.0, "B3": 0.1 + 0.2, "B4": 1e12})
    assert read(data, kind="results").entries == ["5000", "0.3", "1000000000000"]


def test_formatting_down_to_the_last_row_is_not_a_stray_cell():
    for data in (
        xlsx({"A1": "a", "A2": "b", "XFD1048576": None}),
        ods(("a", 1, 1), ("b", 1, 1), (None, 1_048_574, 16_384)),
    ):
        reading = read(data)
        assert (reading.entries, reading.plain) == (["a", "b"], True)


def test_of_several_sheets_only_one_with_the_right_heading_is_taken_unasked():
    names, prizes = {"A1": "Name", "A2": "Ann", "A3": "Bob"}, {"A1": "Prize", "A2": "Tea", "A3": "Pie"}
    reading = read(xlsx(names, prizes), kind="results")
    assert (reading.entries, reading.sure, reading.sheet) == (["Tea", "Pie"], True, "S2")
    data = xlsx(names, {}, names | {"A2": "Cy"})
    reading = read(data)
    (other,) = (option for option in reading.readings if option.kind == "sheet")
    assert (reading.doubts, other.label) == (["sheet"], "S3")
    taken = read(data, **other.query)
    assert (taken.entries, taken.sure) == (["Cy", "Bob"], True)


def edited(workbook, old, new, added=()):
    with ZipFile(BytesIO(workbook)) as file:
        parts = {name: file.read(name).decode().replace(old, new) for name in file.namelist()}
    return archive(parts | dict(added))


def test_hidden_rows_are_left_out_and_asked_about():
    second = '<table:table-row table:number-rows-repeated="2"'
    for data, hidden in (
        (edited(xlsx({"A1": "Ann", "A2": "Bob", "A3": "Cy"}), '<row r="2"', '<row r="2" hidden="1"'), 1),
        (
            edited(
                ods(("Ann", 1, 1), ("Bob", 2, 1), ("Cy", 1, 1)), second, second + ' table:visibility="filter"'
            ),
            2,
        ),
    ):
        reading = read(data)
        assert (reading.entries, reading.doubts) == (["Ann", "Cy"], ["hidden_rows"])
        assert [row.left_out for row in reading.rows] == [None, *["hidden"] * hidden, None]
        assert read(data, **reading.readings[0].query).sure
        assert read(data, odd_rows="keep").entries == ["Ann", *["Bob"] * hidden, "Cy"]


def test_a_percentage_is_read_as_it_is_shown():
    styles = (
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>'
        '<numFmt numFmtId="165" formatCode="0&quot;%&quot;"/></numFmts>'
        '<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>'
        "</styleSheet>"
    )
    data = xlsx({"A1": 0.1, "A2": 0.075, "A3": 30, "A4": 0.5})
    for row in 1, 2, 3:
        data = edited(data, f'<c r="A{row}"', f'<c r="A{row}" s="{row}"', {"xl/styles.xml": styles})
    assert read(data, kind="results").entries == ["10%", "7.5%", "30%", "0.5"]
    data = edited(ods(("x", 2, 1)), 'value-type="string"', 'value-type="percentage" office:value="0.2"')
    assert read(data, kind="results").entries == ["20%", "20%"]


def test_a_fraction_in_an_xls_is_asked_about_since_its_format_is_not_seen():
    reading = read(saved("percentages.xls"), kind="results")
    assert (reading.entries, reading.doubts) == (["0.1", "0.2"], ["fractions"])
    assert read(saved("percentages.xls"), kind="results", **reading.readings[0].query).sure


@pytest.mark.parametrize("library", ["python_calamine", "regex"])
def test_a_child_that_lacks_a_library_does_not_blame_the_file(monkeypatch, tmp_path, library):
    (tmp_path / f"{library}.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with refused("unavailable", reason="not_started"):
        read(saved("roster.xlsx"))


def with_library(monkeypatch, folder, source):
    """Has the child load `source` in place of calamine. It runs when a workbook is opened."""
    names = "CalamineError = PasswordError = SheetTypeEnum = SheetVisibleEnum = KeyError"
    stand_in = f"import time\n{names}\nclass CalamineWorkbook:\n    def from_filelike(file): {source}"
    (folder / "python_calamine.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", str(folder))


def test_a_child_that_runs_out_of_time_says_so(monkeypatch, tmp_path):
    with_library(monkeypatch, tmp_path, "time.sleep(600)")
    monkeypatch.setattr(isolation, "DEADLINE_S", 0.001)
    with refused("unavailable", reason="timed_out"):
        read(saved("roster.xlsx"))


def test_a_child_that_runs_out_of_memory_says_so(monkeypatch, tmp_path):
    with_library(monkeypatch, tmp_path, "bytes(1 << 60)")
    with refused("bad_message", reason="out_of_memory"):
        read(saved("roster.xlsx"))
