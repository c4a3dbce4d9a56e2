"""Chooses the columns that make the entries."""

import regex

from sadari.lists.layout import Column, Layout
from sadari.lists.limits import refuse
from sadari.lists.name_columns import pick_names
from sadari.lists.pick import Pick, pick_headed, with_role
from sadari.lists.reading import WAYS_TO_SPLIT, Choices
from sadari.rules.names import name_key


def pick_columns(layout: Layout, choices: Choices) -> Pick:
    filled = [column for column in layout.columns if column.values]
    if choices.column not in WAYS_TO_SPLIT:
        return _asked_for(layout, choices.column)
    if not layout.is_wide or len(filled) < 2:
        # The column that a heading promised may be empty, and leave only numbers.
        is_beside_the_point = layout.is_wide and any(each.role in ("number", "count") for each in filled)
        return Pick(
            "column" if len(filled) < 2 else "split", filled, "column" if is_beside_the_point else None
        )
    public = [column for column in filled if not column.is_private] or filled[:1]
    if choices.column == "all":
        return Pick("split", layout.text_columns or public)
    pick = pick_names(layout, public) if choices.kind == "names" else _results(public)
    return pick._replace(doubt="commas") if not pick.doubt and layout.overflows else pick


def _asked_for(layout: Layout, choice: str) -> Pick:
    def find(word: str) -> Column | None:
        key = name_key(word)
        by_number = (column for column in layout.columns if key == str(column.index + 1))
        by_label = (column for column in layout.columns if key and key == name_key(column.label))
        by_letter = (column for column in layout.columns[:26] if key == chr(ord("a") + column.index))
        return next(by_number, None) or next(by_label, None) or next(by_letter, None)

    if whole := find(choice):
        return Pick("column", [whole])
    # A `+` that was not escaped in a query arrives as a space.
    words = regex.split(r"[+,]|(?<=\d) (?=\d)", choice)
    columns = [column for word in words if (column := find(word))]
    if len(columns) < len(words) or len(columns) > len(layout.columns):
        raise refuse("no_such_column")
    if "," in choice:
        return Pick("blocks", columns)
    return Pick("joined" if columns[0].index < columns[-1].index else "last_first", columns)


def _results(columns: list[Column]) -> Pick:
    """Numbers are results as often as words are, so only headings settle a table of results."""
    rest = [column for column in columns if column.role not in ("number", "count", "name", "first", "last")]
    headed = with_role(rest, "result") or with_role(rest, "task")
    ranked = any(regex.fullmatch(r"\d+(?:등|位|等|st|nd|rd|th)", column.values[0]) for column in rest)
    if headed:
        pick = pick_headed(headed)
        return pick._replace(doubt="column") if ranked else pick
    if len(rest) == 1:
        return Pick("column", rest)
    best = next((column for column in rest if column.type == "text"), (rest or columns)[-1])
    return Pick("column", [best], "column")
