"""A flag's value as text or `@file`. The reader is imported only for a file, to keep the start quick."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from sadari.cli.decoding import read_bytes, read_text
from sadari.cli.wording import InputError, Language, phrase
from sadari.rules.reading import quotable
from sadari.rules.refusal import Refusal

if TYPE_CHECKING:
    from sadari.lists.reading import ListOption, ListReading

OddRows = Literal["keep", "drop"]

_MAX_MB = 4
_MOST_SHOWN = 8
# The choice that settles each doubt. A repeated name is left to the game, which refuses it.
_CHOICE_FOR_DOUBT = {
    "encoding": "encoding",
    "sheet": "sheet",
    "odd_rows": "odd_rows",
    "hidden_rows": "odd_rows",
    "duplicates": None,
}


@dataclass(frozen=True)
class FileFlags:
    """What the flags say about one file. `prefix` begins their names, as in `--results-column`."""

    column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    odd_rows: OddRows | None = None
    prefix: str = "--"

    def with_choice(self, choice: str, value: Any) -> Self:
        return replace(self, **{choice: value})

    def name(self, choice: str) -> str:
        return "--odd-rows" if choice == "odd_rows" else self.prefix + choice


class FlagNeeded(InputError):
    """A file that cannot be read without another flag. `choice` is that flag's field in `FileFlags`."""

    def __init__(self, key: str, choice: str, /, **params: object) -> None:
        super().__init__(key, **params)
        self.choice = choice


def text_from(value: str) -> str:
    return read_text(value[1:], _MAX_MB) if value.startswith("@") else value


def lists_from(
    names: str | None, results: str | None, plain: FileFlags, own: FileFlags, lang: Language
) -> tuple[str | list[str] | None, str | list[str] | None]:
    """The names and the results. `own` are the flags for the results alone.

    With two files the `plain` flags are for the names, and reach the results only where those need them.
    """
    if names is None or not names.startswith("@"):
        given = {choice: value for choice, value in vars(own).items() if value and choice != "prefix"}
        return names, results and list_from(results, True, replace(plain, **given), lang)
    if results is None or not results.startswith("@"):
        return list_from(names, False, plain, lang), results
    try:
        people = list_from(names, False, plain, lang)
    except FlagNeeded as error:
        if not error.key.startswith("list.no_such") or getattr(own, error.choice):
            raise
        # The names have no such column or sheet, so it may be meant for the results.
        try:
            people = list_from(names, False, plain.with_choice(error.choice, ""), lang)
            meant = own.with_choice(error.choice, getattr(plain, error.choice))
            return people, list_from(results, True, meant, lang)
        except InputError:
            raise error from None
    try:
        return people, list_from(results, True, own, lang)
    except FlagNeeded as error:
        if error.choice != "encoding" or own.encoding or not plain.encoding:
            raise
        return people, list_from(results, True, replace(own, encoding=plain.encoding), lang)


def list_from(
    value: str, commas_inside: bool = False, flags: FileFlags | None = None, lang: Language = "en"
) -> str | list[str]:
    """Text to be read as if typed, or a file's entries. Results may have `commas_inside`."""
    if not value.startswith("@"):
        return value
    path, flags = value[1:], flags or FileFlags()
    reading = _read(path, commas_inside, flags, lang)
    for doubt in reading.doubts:
        if choice := _CHOICE_FOR_DOUBT.get(doubt, "column"):
            raise FlagNeeded(f"doubt.{doubt}", choice, **_suggested_flags(path, reading, choice, flags))
    if not reading.entries:
        raise InputError("file_empty", path=path)
    if note := _note(reading, lang):
        print(f"{quotable(Path(path).name)}: {note}", file=sys.stderr)
    return reading.entries


def _read(path: str, is_results: bool, flags: FileFlags, lang: Language) -> "ListReading":
    from sadari.lists.isolation import read_safely
    from sadari.lists.reading import Choices

    choices = Choices(
        kind="results" if is_results else "names",
        lang=lang,
        encoding=_typed(flags.encoding),
        sheet=_typed(flags.sheet),
        column=_typed(flags.column),
        odd_rows=flags.odd_rows or "",
        literal=True,
    )
    try:
        return read_safely(read_bytes(path, _MAX_MB), choices)
    except Refusal as refusal:
        reason = str(refusal.params["reason"])
        choice = reason.removeprefix("no_such_")
        params = {"path": path, "flag": flags.name(choice), "value": getattr(flags, choice, "")}
        key = "list.not_in_encoding" if reason == "encoding" and flags.encoding else f"list.{reason}"
        raise FlagNeeded(key, choice, **params, limit=refusal.params.get("limit", 0)) from None


def _typed(flag: str | None) -> str:
    """A flag that was typed in another encoding holds surrogates, which cannot be sent to a child."""
    return (flag or "").encode(errors="replace").decode()


def _suggested_flags(path: str, reading: "ListReading", choice: str, flags: FileFlags) -> dict[str, str]:
    """Each value of the flag that is worth giving, with the first entries that it reads."""
    ways: dict[str, str] = {}
    for option in reading.readings:
        if (value := option.query.get(choice)) and option.count:
            ways.setdefault(f'"{value}"' if " " in value else value, _sample(option))
    shown = [f"{flags.name(choice)} {value} ({sample})" for value, sample in ways.items()]
    odd = [_quoted(row.cells) for row in reading.rows if row.odd]
    return {"path": path, "ways": "; ".join(shown[:_MOST_SHOWN]), "rows": ", ".join(odd[:_MOST_SHOWN])}


def _note(reading: "ListReading", lang: Language) -> str:
    """What was read and what was left out, or nothing if the entries are the whole file."""
    rows = [row for row in reading.rows if any(row.cells)]
    dropped = [_quoted(row.cells) for row in rows if row.left_out]
    written = [cell for row in rows for cell in row.cells if cell]
    chosen, *others = reading.readings
    has_sheets = any(option.kind == "sheet" for option in others)
    as_written = len(written) == len(reading.entries) or reading.row_count > len(reading.rows)
    as_written &= all(
        cell.removesuffix("…") == entry[: len(cell.removesuffix("…"))]
        for cell, entry in zip(written, reading.entries, strict=False)
    )
    if (as_written and not dropped and not has_sheets) or "" in reading.entries:
        return ""
    parts = [phrase(lang, "note.read", count=chosen.count, sample=_sample(chosen))]
    if has_sheets:
        parts.append(phrase(lang, "note.sheet", sheet=quotable(reading.sheet or "")))
    used = {index for row in rows if not row.left_out for index, cell in enumerate(row.cells) if cell}
    if unused := sorted(used - set(reading.columns)):
        parts.append(phrase(lang, "note.columns", columns=", ".join(str(index + 1) for index in unused)))
    if dropped:
        more = ", …" if len(dropped) > _MOST_SHOWN else ""
        parts.append(phrase(lang, "note.rows", rows=", ".join(dropped[:_MOST_SHOWN]) + more))
    if len(parts) == 1:
        parts.append(phrase(lang, "note.tidied"))
    return " ".join(parts)


def _sample(option: "ListOption") -> str:
    return ", ".join(map(quotable, option.sample)) + (", …" if option.count > len(option.sample) else "")


def _quoted(cells: list[str]) -> str:
    return f"“{quotable(' '.join(filter(None, cells)))}”"
