"""Splits a list that is on one line."""

import regex

from sadari.lists.cells import type_of
from sadari.lists.commas import protect, restore
from sadari.lists.contacts import without_contacts
from sadari.lists.headings import is_title, role_of
from sadari.lists.limits import MAX_LINE_LENGTH, check_size, refuse
from sadari.lists.marks import split_at_marks
from sadari.lists.names import is_east_asian, is_hangul_word, is_korean_name, is_last_first, parted_by_dots
from sadari.lists.reading import Choices
from sadari.lists.table import Table, column_of, tidy

_COMMAS = ",，、،"
_LABEL = regex.compile(r"([^,;\t:：]{1,40})[:：] ?(?=.*\S)")
_BRACKETS = regex.compile(r"[(（][^()（）]{1,60}[)）]")
_DIVIDER = regex.compile(r" [/|·] |[/|·ㆍ](?=.*[/|·ㆍ])|(?<=[/|·ㆍ].*)[/|·ㆍ]")
_AFTER_COUNT = regex.compile(r"(?<=\S ?[x×*]\d\d?|\(\d\d?명\)) (?=.*(?:[x×*]\d\d?|\(\d\d?명\))$)")
_LAST_TWO = regex.compile(r"(?:^| )(?:and|&|그리고|및) ")


def split_line(line: str, choices: Choices) -> Table:
    if len(line := line.strip(" ")) > MAX_LINE_LENGTH:
        raise refuse("too_many_rows")
    check_size(sum(map(line.count, "\t;；" + _COMMAS)) // 2, 1)
    label = _LABEL.match(line)
    if label and (role_of(label[1]) in ("name", "result") or is_title(label[1]) or label[1] in ("To", "Cc")):
        table = _split(line[label.end() :], choices)
        table.rows.insert(0, [tidy(label[0])])
        return table
    return _split(line, choices)


def _split(line: str, choices: Choices) -> Table:
    hidden, certain = protect(line, choices.kind, one_line=choices.column != "amounts")
    if choices.kind == "names":
        table = _names(hidden, choices)
    else:
        marks = next((mark for mark in "\t;" if mark in hidden.strip()), _COMMAS)
        table = column_of(_items(line if choices.column == "all" else hidden, marks), marks[0])
        # The terminal needs one result for each name, which catches a wrong guess.
        if not certain and not choices.literal:
            table.doubts.add("commas")
    if any(row[0].startswith('"') and row[0].count('"') % 2 for row in table.rows):
        table.doubts.add("quotes")
    if len(table.rows) == 1 and '"' not in line:
        return _without_separators(table.rows[0][0], choices)
    return table


def _names(line: str, choices: Choices) -> Table:
    # Outlook parts `Quill, Nora <…>` with semicolons, and a sheet's row parts such names with tabs.
    wide = _items(line, "\t;；")
    inverted = [is_last_first(without_contacts(tidy(item))) for item in wide if "," in item]
    has_addresses = "@" in line and "<" in line
    if inverted and all(inverted) and choices.column != "all" and (len(wide) > 1 or has_addresses):
        table = column_of(wide, ";")
        if not has_addresses and "\t" not in line and '"' not in line:
            table.doubts.add("commas")
        return table
    items = _items(line, "\t;；" + _COMMAS)
    table = column_of(items, ",")
    is_one_name = len(items) == 2 and ", " in line and is_last_first(tidy(line)) and " " not in tidy(items[0])
    if is_one_name and not is_east_asian(tidy(items[0])) and not choices.literal:
        table.doubts.add("commas")
    if len(items) > 1 and len(last := _LAST_TWO.split(tidy(items[-1]))) == 2 and not choices.literal:
        table = column_of([*items[:-1], *filter(None, last)], ",")
        table.doubts.add("commas")
    return table


def _items(line: str, marks: str) -> list[str]:
    """The csv module takes one delimiter, and a typed line may mix several. Quotes and brackets protect."""
    item = regex.compile(
        rf' *"(?P<quoted>(?:[^"]|"")*+)" *(?=[{marks}]|$)'
        rf'|(?: *"[^"]{{0,200}}"(?= <))?(?:{_BRACKETS.pattern}|[^{marks}])*+'
    )
    items, position = [], 0
    while position <= len(line) and (found := item.match(line, position)):
        items.append(restore(found[0] if found["quoted"] is None else found["quoted"].replace('""', '"')))
        position = found.end() + 1
    return items


def _without_separators(line: str, choices: Choices) -> Table:
    """One entry, or several with only spaces or marks between them."""
    if len(items := split_at_marks(line)) > 1 and regex.match(r"1[.)]|[①•]", line):
        return column_of(items, " ")
    if choices.kind == "results":
        items = _AFTER_COUNT.split(line)
    elif line.startswith("@"):
        items = regex.split(" (?=@)", line)
    else:
        items = _DIVIDER.split(line)
        items = items if len(items) > 1 else parted_by_dots(line)
    if len(items) > 1:
        table = column_of(items, " ")
        table.rewritten = True
        return table
    return _words(line, choices)


def _words(line: str, choices: Choices) -> Table:
    words = line.split(" ")
    is_clear = all(map(is_korean_name, words)) or all(type_of(word) == "private" for word in words)
    if choices.kind == "results":
        likely = len(set(words)) < len(words) or all(type_of(word) == "number" for word in words)
        possible = False
    else:
        words = words if is_clear else without_contacts(line).split(" ")
        hangul = all(map(is_hangul_word, words))
        possible = len(words) > 2
        likely = is_clear or hangul or line.islower() or (possible and is_east_asian("".join(words)))
        likely = likely or all(map(str.isdigit, words))
    if len(words) == 1 or not (likely or possible):
        return column_of([line])
    table = column_of(line.split(" ") if likely else [line], " ")
    table.split_by, table.rewritten = "words" if likely else "lines", True
    if not is_clear:
        table.doubts.add("spaces")
    return table
