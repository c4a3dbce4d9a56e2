"""The counts that repeat a result, such as `x4` or `(3명)`."""

from contextlib import suppress
from typing import NamedTuple

import regex

from sadari.lists.contacts import count_digits

_PEOPLE = r"(?:명|人|名| ?people| ?persons?)"
_COUNTS = [
    (r"(?P<item>.+?)(?: ?[×✕*＊]|(?<![\p{Latin}\d]) ?[xｘ]| x) ?(?P<count>\d{1,4})(?:개|명)?", True),
    (
        rf"(?P<item>.+?) ?[(（\[] ?(?:[x×*] ?(?P<count>\d{{1,4}})|(?P<count>\d{{1,4}}){_PEOPLE}) ?[)）\]]",
        True,
    ),
    (rf"(?P<item>.+?)(?:[ :：-]+|(?<=\p{{Lo}}))(?P<count>\d{{1,4}}){_PEOPLE}", True),
    (r"(?P<count>\d{1,3}) ?[x×] (?P<item>\D.*)", True),
    # These may be part of the item: a model called X2, or a prize of three cans.
    (r"(?P<item>.+?)(?: X|(?<=\p{Lo})X|(?<=\d{3})x)(?P<count>\d\d?)", False),
    (r"(?P<item>.+?) ?[(（](?P<count>\d\d?)(?:개|個|个|本)?[)）]", False),
    (r"(?P<item>.*?\p{L})(?: ?[:：] ?(?P<count>\d\d?)| ?(?P<count>\d\d?)[개個个本])", False),
]
_COUNT_FORMS = [(regex.compile(pattern), sure) for pattern, sure in _COUNTS]
# Most forms end in their count, so matching from the end rules them all out in a few steps.
_ANY_FORM = regex.compile("|".join(pattern for pattern, _ in _COUNTS), regex.REVERSE)
_SIZE = regex.compile(r"(?:.* )?\d\d?(?: ?[×✕*＊] ?|[xｘ]| x )\d+|\d\d? ?x ?\d+")


class Counted(NamedTuple):
    item: str
    times: int = 1
    sure: bool = True


def count_in(entry: str) -> Counted:
    if len(entry) < 200 and count_digits(entry) and _ANY_FORM.fullmatch(entry):
        for form, sure in _COUNT_FORMS:
            if (found := form.fullmatch(entry)) and int(found["count"]):
                is_size = bool(_SIZE.fullmatch(entry))
                return Counted(found["item"].strip(" ,"), int(found["count"]), sure and not is_size)
    return Counted(entry)


def number_in(cell: str) -> int | None:
    """The whole number in a column of counts, which a sheet may have written as `2.0` or `2명`."""
    with suppress(ValueError):
        if (number := float(cell.rstrip("명개人名個个本"))).is_integer() and number >= 0:
            return int(number)
    return None
