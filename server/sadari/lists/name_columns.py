"""Finds the columns of a table that hold people's names."""

import regex

from sadari.lists.headings import is_class_name, is_group_heading
from sadari.lists.layout import Column, Layout
from sadari.lists.names import are_full_names, is_east_asian, is_korean_name, is_last_first
from sadari.lists.pick import Pick, pick_headed, with_role

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー ]+")
_HAN = regex.compile(r"\p{Han}")


def pick_names(layout: Layout, columns: list[Column]) -> Pick:
    names, firsts, lasts = (with_role(columns, role) for role in ("name", "first", "last"))
    # A heading such as `Student` may stand over numbers, with the names beside it.
    names = [column for column in names if column.type == "text"] or names
    if len(lasts) == 1 and (firsts or names) and not _already_include(names, lasts[0]):
        first = (firsts or names)[0]
        parts = (
            [lasts[0], first] if is_east_asian(first.values[0] + lasts[0].values[0]) else [first, lasts[0]]
        )
        return Pick("joined" if parts[0].index < parts[1].index else "last_first", parts)
    if names and layout.overflows:
        is_one_column = sum(bool(column.label) for column in columns) == 1
        pick = _unheaded(layout, layout.text_columns or names) if is_one_column else pick_headed(names)
        return pick._replace(doubt="commas")
    if names:
        return _beside_unheaded(layout, pick_headed(names))
    groups = [column for column in layout.text_columns if is_group_heading(column.label)]
    if len(groups) > 1:
        return Pick("blocks", groups, None if len(groups) == len(layout.text_columns) else "column")
    texts = [column for column in layout.text_columns if column.role not in ("other", "number", "result")]
    if not texts:
        return Pick("column", (layout.text_columns or columns)[:1], "column")
    if len(texts) == 1:
        return Pick("column", texts)
    return _unheaded(layout, texts)


def _already_include(names: list[Column], last: Column) -> bool:
    def holds(name: str, part: str) -> bool:
        return name.startswith(part) if is_east_asian(part) else part in name.replace(",", " ").split()

    return any(all(map(holds, column.values, last.values)) for column in names)


def _beside_unheaded(layout: Layout, pick: Pick) -> Pick:
    """A heading that is merged over family and given names stands in the first of the two columns."""
    first = pick.columns[0]
    beside = [each for each in layout.text_columns if not each.label and abs(each.index - first.index) == 1]
    if all(_is_no_part_of(first, other) for other in beside):
        return pick
    if pick.kind == "column" and _are_halves(first, beside[-1]):
        return Pick("joined", [first, beside[-1]], "column")
    return pick._replace(doubt="column")


def _is_no_part_of(names: Column, other: Column) -> bool:
    """Whether there is good evidence that the other column does not hold the rest of each name."""
    if abs(names.index - other.index) > 1 or are_full_names(names.values):
        return True
    return all(is_class_name(value) or is_group_heading(value) for value in other.values)


def _unheaded(layout: Layout, texts: list[Column]) -> Pick:
    separator, height = layout.table.separator, len(layout.body)
    if _are_numbered_blocks(layout, texts):
        return Pick("blocks", texts)
    aids = _reading_aids(texts)
    likely = [column for column in texts if column.index not in aids and not _is_group(column)]
    shares = list(map(_share_of_korean_names, likely))
    korean = [column for column, share in zip(likely, shares, strict=True) if share >= 0.8]
    if korean and not any(0.4 <= share < 0.8 for share in shares):
        likely = korean
    is_alone = len(likely) == 1 and len(likely[0].values) >= 0.8 * height and height > 1
    if is_alone and all(_is_no_part_of(likely[0], other) for other in texts if other is not likely[0]):
        return Pick("column", likely)
    only_text = len(texts) == len(layout.columns) and not texts[-1].label
    if only_text and (separator in ("，", "；", "、", "،") or height == 1):
        return Pick("split", texts)
    if len(texts) == 2 and not texts[1].label and _are_halves(*texts):
        if separator == ", ":
            return Pick("last_first", texts[::-1], "commas")
        return Pick("joined", texts, "column")
    if only_text and (
        separator == ", " or len(korean) == len(texts) or (len(texts) > 2 and _is_ragged(texts))
    ):
        return Pick("split", texts, "commas" if "," in separator else "column")
    best = max(likely or texts, key=lambda column: (column.role is not None, len(set(column.values))))
    return Pick("column", [best], "column")


def _are_numbered_blocks(layout: Layout, texts: list[Column]) -> bool:
    """Each has a column of numbers before it, and the numbers run on from block to block."""
    before = {column.index + 1: column for column in layout.columns if column.type == "number"}
    if not all(column.index in before for column in texts):
        return False
    numbers = [value.rstrip(".") for column in texts for value in before[column.index].values]
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return False
    distinct = set(map(int, numbers))
    return len(distinct) == len(numbers) and max(distinct) - min(distinct) < 1.5 * len(numbers)


def _reading_aids(texts: list[Column]) -> set[int]:
    """The indexes of the columns of furigana, which spell out the kanji of another column."""
    in_kana = {column.index for column in texts if all(map(_KANA.fullmatch, column.values))}
    return in_kana if in_kana and any(_HAN.search("".join(other.values)) for other in texts) else set()


def _is_group(column: Column) -> bool:
    """A class or a department, which many rows share. Surnames of one character repeat too."""
    values = column.values
    return len(values) > 2 and 2 * len(set(values)) <= len(values) and len(values[0]) > 1


def _is_ragged(columns: list[Column]) -> bool:
    return len({len(column.values) for column in columns}) > 1


def _are_halves(first: Column, second: Column) -> bool:
    pairs = [
        (one.lstrip("0123456789.) "), other) for one, other in zip(first.values, second.values, strict=False)
    ]
    fitting = sum(
        is_last_first(f"{one}, {other}") and not (" " in one and " " in other) for one, other in pairs
    )
    return (
        second.index == first.index + 1
        and 2 * fitting > len(pairs)
        and not all(" " in one for one, _ in pairs)
    )


def _share_of_korean_names(column: Column) -> float:
    return sum(map(is_korean_name, column.values)) / max(1, len(column.values))
