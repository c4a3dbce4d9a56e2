"""Reads what people type and paste, for rooms and the terminal alike."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

import regex

MAX_CODE_POINTS_IN_CHARACTER = 32
# No valid name, result, title or code is this long, so a longer text is refused without being tidied.
MAX_TIDIED = 10_000
MAX_WORDS_LENGTH = 100
COMMA = regex.compile("[,，、]")

_FULL_WIDTH = {point + 0xFEE0: point for point in range(ord("!"), ord("~") + 1)}
_PADDING = r"[\s\ufeff\u200b]+"
_LEADING = regex.compile(_PADDING)
_TRAILING = regex.compile(_PADDING, regex.REVERSE)
_CELL_BREAK = regex.compile(r"[\t\n\v\f\r\x85\u2028\u2029]")
_NAME_SEPARATOR = regex.compile("[,，、;；]")
_WHOLE_NUMBER = regex.compile(r"[0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5}")
_CHARACTER = regex.compile(r"\X")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_VISIBLE = regex.compile(r"[^\s\p{Default_Ignorable_Code_Point}\p{M}\p{Cf}\u2800]")
_MARK_PILE = regex.compile(rf"(?<!\p{{M}})\p{{M}}{{{MAX_CODE_POINTS_IN_CHARACTER + 1}}}")


def trim(text: str) -> str:
    """Drop whitespace, byte-order marks and zero-width spaces from both ends."""
    leading = _LEADING.match(text)
    text = text[leading.end() :] if leading else text
    trailing = _TRAILING.match(text)
    return text[: trailing.start()] if trailing else text


def normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    # Sorting a pile of combining marks takes quadratic time, and a text with one is refused anyway.
    return text if text.isascii() or _MARK_PILE.search(text) else unicodedata.normalize(form, text)


def clean(text: str) -> str:
    trimmed = trim(text)
    return trimmed if len(trimmed) > MAX_TIDIED else normalize("NFC", trimmed)


def narrow(text: str) -> str:
    """A typed number, move or code, with full-width forms as ASCII."""
    return text if text.isascii() and text.isalnum() else trim(text).translate(_FULL_WIDTH)


def flaw_in(text: str, at_most: int) -> str | None:
    """Why this cannot be shown as a label of so many characters, if it cannot."""
    if _CONTROL.search(text):
        return "control"
    if not _VISIBLE.search(text):
        return "blank"
    seen = _characters(text[: (at_most + 1) * MAX_CODE_POINTS_IN_CHARACTER])
    if max(map(len, seen)) > MAX_CODE_POINTS_IN_CHARACTER:
        return "complex"
    return "too_long" if len(seen) > at_most else None


def quotable(text: str) -> str:
    """A refused entry, short and harmless enough to repeat in a message."""
    shown = _CONTROL.sub("\ufffd", text[:40])
    return shown + "…" if len(text) > 40 else shown


def split_names(text: str) -> list[str]:
    return [name for cell in _cells(text) for name in _split(cell, _NAME_SEPARATOR)]


def split_results(text: str) -> list[str]:
    """Commas separate only where nothing else does, so that `5,000원` survives on its own line."""
    cells = _cells(text)
    return _split(cells[0], COMMA) if len(cells) == 1 else cells


def read_whole_number(typed: int | float | str) -> int | None:
    text = narrow(typed) if isinstance(typed, str) else str(typed).removesuffix(".0")
    return int(text.replace(",", "")) if _WHOLE_NUMBER.fullmatch(text) else None


def read_words(typed: str) -> list[str]:
    """The words of a typed time, zone or list of days, in lower case. A text that is too long has none."""
    return narrow(typed).lower().split() if len(typed) <= MAX_WORDS_LENGTH else []


def read_code(typed: str) -> str:
    """A join code as bare digits, however it was grouped."""
    return "" if len(typed) > MAX_TIDIED else regex.sub(r"[\s-]", "", narrow(typed))


def _characters(text: str) -> Sequence[str]:
    """What a person sees as one each."""
    return text if text.isascii() else _CHARACTER.findall(text)


def _cells(text: str) -> list[str]:
    return [cell for cell in map(trim, _CELL_BREAK.split(text)) if cell]


def _split(cell: str, separator: regex.Pattern[str]) -> list[str]:
    """Trailing separators are dropped. A blank between two stays, to be refused by name."""
    entries = [trim(entry) for entry in separator.split(cell)]
    while entries and not entries[-1]:
        entries.pop()
    return entries
