"""The numbers, bullets and checkboxes in front of a list's items."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from sadari.lists.reading import Choices

_BULLET = r"[•◦▪▫‣⁃·ㆍ・●○■□▶▷►◆◇☐☑☒✓✔✅⬜➤→\uf0a7\uf0b7]\ufe0f?|[-*–—](?= |\p{L}|$)"
_NUMBER = (
    r"\d{1,3}(?:\.(?!\d)|[)）．、:](?!\d\d)|[번番][.:]? | ?- )|[(（\[]\d{1,3}[)）\]]"
    r"|(?:#|No\.? ?)\d{1,3}[.:]? |[①-⒛⓵-⓾❶-➓㉑-㉟㊱-㊿]|\d\ufe0f?\u20e3|🔟"
)
_BOX = r"\[[ xX✓]?\]"
_MARK = regex.compile(rf"(?:(?:{_BULLET}|{_NUMBER})(?: ?{_BOX})?|{_BOX}) ?")
_BARE_NUMBER = regex.compile(r"(\d{1,10})(?:[ _]|-(?=\p{L}{2})|$|(?=[가-힣]{3}$))")
_GLUED_NUMBER = regex.compile(r"(\d{1,10})(?:[번番](?![째目])|(?<=\d{4}))(?=\p{Lo}{2})")
_LETTER = regex.compile(r"([a-z가나다라마바사아자차카타파하])[.)] |([A-Z])\) ")
_LOSS = regex.compile(r"[-–] ?\p{Sc}?\d")
_INLINE = regex.compile(r"(?:^| )(?=\d{1,3}[.)](?!\d) ?\S)|(?=[①-⑳•])")


def unmarked(items: Sequence[str], choices: Choices) -> list[str | None]:
    """Each item without its mark, or None for one that has none. A mark counts only in a marked list."""
    found = [_MARK.match(item) for item in items]
    if choices.kind == "results" and (choices.literal or _marks_mean_something(found)):
        return [None] * len(items)
    if not _is_marked(found) and choices.kind == "names":
        found = _rising([_bare_number(item, choices) for item in items])
    if not _is_marked(found):
        found = [_LETTER.match(item) for item in items]
        letters = [mark[1] or mark[2] for mark in found if mark]
        found = found if len(letters) > 1 and letters[0] in "aA가" and letters == sorted(set(letters)) else []
    if not _is_marked(found):
        return [None] * len(items)
    return [item[mark.end() :] if mark else None for item, mark in zip(items, found, strict=True)]


def split_at_marks(line: str) -> list[str]:
    """`1. Nico 2. Rafa` as two items, each with its mark."""
    return [item for item in _INLINE.split(line) if item]


def _bare_number(item: str, choices: Choices) -> regex.Match[str] | None:
    glued = None if choices.literal else _GLUED_NUMBER.match(item)
    return glued or _BARE_NUMBER.match(item)


def _is_marked(found: Sequence[regex.Match[str] | None]) -> bool:
    """Marks with nothing behind them are the items themselves, as in `○`, `×` or `101`, `102`."""
    marks = [mark for mark in found if mark]
    filled = [mark for mark in marks if mark.end() < len(mark.string)]
    return bool(filled) and (len(marks) == len(found) or (len(marks) > 1 and 2 * len(marks) >= len(found)))


def _marks_mean_something(found: Sequence[regex.Match[str] | None]) -> bool:
    """Among results, `- 100` is a loss, and `1. Preis` and `2. Preis` differ only in their marks."""
    marks = [mark for mark in found if mark]
    if any(_LOSS.match(mark.string) for mark in marks):
        return True
    written, bare = {mark.string for mark in marks}, {mark.string[mark.end() :] for mark in marks}
    return len(marks) == 1 or len(bare) < len(written)


def _rising(found: list[regex.Match[str] | None]) -> list[regex.Match[str] | None]:
    """Bare numbers are a list's own only if they count upwards: `50 Cent` and `21 Savage` are names."""
    marks = [mark for mark in found if mark]
    numbers = [int(mark[1]) for mark in marks]
    rests = {mark.string[mark.end() :] for mark in marks} - {""}
    rising = all(later > earlier or later == 1 for earlier, later in pairwise(numbers))
    return found if rising and len(rests) > 1 and len(set(numbers)) > 1 else []
