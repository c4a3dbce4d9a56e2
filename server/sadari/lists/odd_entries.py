"""Entries that may be nobody: an average, a vacant number, a formula's error or a pupil who has left."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from sadari.lists.cells import type_of
from sadari.lists.headings import GONE
from sadari.lists.layout import Layout
from sadari.lists.reading import Choices

_ERROR = regex.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
# `Max` and `Min` are names.
_NOBODY = regex.compile(
    r"(?i)[(\[（]?(?:(?:class |overall |group )?(?:average|avg|mean|median|m(?:ax|in)imum|highest|lowest)"
    r"(?: score| mark)?|points possible|max(?:imum)? (?:points|score|marks?)|std\.? ?dev"
    r"|standard deviation|test student|student, test|vacant|tb[ad]|n/a"
    r"|(?:반|학급|전체|과목)? ?평 ?균(?: ?점수?)?|최[고저] ?점수?|최[대소댓솟]값"
    r"|총점|만점|배점|표준 ?편차|결 ?번|공석"
    r"|(?:クラス|学級|全体)?平 ?均[点値分]?|最[高低][点分]|合計点|満点"
    rf"|標準偏差|欠 ?番|空き?番|{GONE})[)\]）]?"
)
_GLUED = regex.compile(r"\d\p{L}|\p{L}\d|\d:\d\d")
_BARE_NUMBER = regex.compile(r"[\d .,/-]*\d[.]?")


class Item(NamedTuple):
    """An entry's text, and the row that it came from."""

    row: int
    text: str


def odd_items(items: list[Item], layout: Layout, choices: Choices) -> Iterator[tuple[Item, bool]]:
    """Each item that is in doubt, and whether it is more likely an entry than not."""
    unlikely = unlikely_items(items, layout, choices)
    remarked = _remarked_rows(items, layout) if _checks_words(layout, choices) else set()
    numbers = _numbers_among_words(items) if choices.kind == "names" and not choices.literal else set()
    for item in items:
        if item in unlikely:
            yield item, False
        elif item.row in remarked or item in numbers:
            yield item, True


def unlikely_items(items: list[Item], layout: Layout, choices: Choices) -> set[Item]:
    """The odd items that are left out unless someone asks for them."""
    checks_words = _checks_words(layout, choices)
    return {
        item
        for item in items
        if _ERROR.fullmatch(item.text) or (checks_words and _NOBODY.fullmatch(item.text))
    }


def has_stray_numbers(names: list[str]) -> bool:
    """Whether bare numbers are mixed with words, or every name is a number glued to a word or has a time."""
    numbers = sum(bool(_BARE_NUMBER.fullmatch(name)) for name in names)
    are_glued = len(names) > 1 and all(_GLUED.search(name) and type_of(name) == "text" for name in names)
    return are_glued or 0 < numbers < len(names)


def _checks_words(layout: Layout, choices: Choices) -> bool:
    """In the terminal's plain files, any word may be a name."""
    is_roster = layout.is_wide or layout.heading is not None
    return choices.kind == "names" and (is_roster or not choices.literal)


def _remarked_rows(items: list[Item], layout: Layout) -> set[int]:
    """Rows with a remark such as `전출` or `Teacher`, if most have none."""
    rows = {item.row for item in items}
    nobody = {item.row for item in items if _NOBODY.fullmatch(item.text)}
    remarked = (rows - nobody) & layout.remarked_rows
    return remarked if 2 * len(remarked) < len(rows) else set()


def _numbers_among_words(items: list[Item]) -> set[Item]:
    """The numbers, or the words if those are fewer. Of two entries, neither is the odd one."""
    numbers = {item for item in items if _BARE_NUMBER.fullmatch(item.text)}
    return min(numbers, set(items) - numbers, key=len) if len(items) > 2 else set()
