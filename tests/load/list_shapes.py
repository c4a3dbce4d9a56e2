"""Lists at the reader's limits, in the shapes that take it longest. Every call gives the same bytes."""

import random
from collections.abc import Callable
from functools import partial
from string import ascii_lowercase

from sadari.lists.limits import MAX_BYTES, MAX_CELLS, MAX_LINE_LENGTH, MAX_ROWS
from tests.lists.samples import xlsx

Cell = Callable[[random.Random, int], str]


def _words(dice: random.Random, size: int) -> str:
    words = ("".join(dice.choices(ascii_lowercase, k=dice.randint(3, 8))) for _ in range(size // 4 + 1))
    return " ".join(words)[:size].title()


def _korean(dice: random.Random, size: int) -> str:
    names = (
        dice.choice("김이박최한오") + "".join(dice.choices("가온누리다솜민서준하윤지", k=2))
        for _ in range(size)
    )
    return " ".join(next(names) for _ in range(size // 10 + 1))[: size * 2 // 5 - 1]


def _japanese(dice: random.Random, size: int) -> str:
    return "".join(dice.choices("青木石川山田さくらハルト１２３－", k=size // 3))


def _digits(dice: random.Random, size: int) -> str:
    return "".join(dice.choices("0123456789 -x", k=size))


def _number(dice: random.Random, size: int) -> str:
    return f"{dice.uniform(0, 10_000):.2f}"[:size]


def _quoted(dice: random.Random, size: int) -> str:
    return (
        '"'
        + _words(dice, size * 2 // 3).replace(" ", '"", ')[:size].rstrip('"')[: size - 2].rstrip('"')
        + '"'
    )


def _unclosed(dice: random.Random, size: int) -> str:
    return '"' + _words(dice, size - 1).replace(" ", '" ', 1)[: size - 1]


def _cells(cell: Cell, rows: int, columns: int, spare: int = 1) -> list[list[str]]:
    """`spare` is the room, in bytes, that each cell leaves for what stands around it."""
    dice, size = random.Random(1), MAX_BYTES // (rows * columns) - spare
    return [[cell(dice, size) for _ in range(columns)] for _ in range(rows)]


def _text(
    cell: Cell, rows: int = MAX_ROWS, columns: int = 10, mark: str = ",", codec: str = "utf-8"
) -> bytes:
    return "\n".join(map(mark.join, _cells(cell, rows, columns))).encode(codec)


def _roster() -> bytes:
    dice = random.Random(1)
    rows = (
        f"{number},{_words(dice, 14)},p{number}@example.org,010-0000-{number:04},2014-03-01,F,"
        + ",".join(_words(dice, 86) for _ in range(4))
        for number in range(1, MAX_ROWS)
    )
    return "\n".join(["No,Name,Email,Phone,Birthday,Gender,Address,School,Notes,Remarks", *rows]).encode()


def _html() -> bytes:
    rows = ("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in _cells(_words, MAX_ROWS, 10, 11))
    return f"<table>{''.join(rows)}</table>".encode()


def _markdown() -> bytes:
    return "\n".join(f"|{'|'.join(row)}|" for row in _cells(_words, MAX_ROWS, 10, 2)).encode()


def _workbook(sheets: int) -> bytes:
    rows = _cells(_words, MAX_ROWS, 10, 21)
    cells = {
        f"{'ABCDEFGHIJ'[index]}{at}": cell for at, row in enumerate(rows, 1) for index, cell in enumerate(row)
    }
    return xlsx(*[cells] * sheets)


def _one_line() -> bytes:
    return ",".join(row[0][: MAX_LINE_LENGTH // MAX_ROWS - 1] for row in _cells(_words, MAX_ROWS, 1)).encode()


SHAPES: dict[str, Callable[[], bytes]] = {
    "roster": _roster,
    "words": partial(_text, _words),
    "numbers": partial(_text, _number),
    "digits": partial(_text, _digits),
    "korean": partial(_text, _korean, mark="\t"),
    "japanese": partial(_text, _japanese, codec="cp932"),
    "quotes": partial(_text, _quoted),
    "stray-quotes": partial(_text, _unclosed),
    "600-rows": partial(_text, _words, 600, MAX_CELLS // 600),
    "1000-columns": partial(_text, _words, 50, 1_000),
    "long-cells": partial(_text, _words, 200, 10),
    "one-column": partial(_text, _words, MAX_ROWS, 1),
    "one-korean-column": partial(_text, _korean, MAX_ROWS, 1),
    "one-row": _one_line,
    "html": _html,
    "markdown": _markdown,
    "xlsx": partial(_workbook, 1),
    "xlsx-two-sheets": partial(_workbook, 2),
}
