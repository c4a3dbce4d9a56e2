"""What type of value a cell holds."""

from typing import Literal

import regex

from sadari.lists.contacts import EMAIL, PHONE, folded

CellType = Literal["text", "number", "date", "flag", "private"]

_DATE = (
    r"(?:\d{4}|\d\d?)(?:[-/.]|[년年]) ?\d\d?(?:[-/.]|[월月]) ?(?:\d{4}|\d\d?)[.일日]?(?:[ T].{0,24}\d.{0,8})?"
    r"|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|\d\d?[월月] ?\d\d?[일日]|\d\d?-\p{L}{3}-\d{2,4}"
    r"|(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?,? )?\d{4}"
)
_TYPES: dict[CellType, str] = {
    "date": _DATE,
    "private": rf"<?(?:mailto:)?{EMAIL}>?|{PHONE}",
    "number": r"[-+#(]?\p{Sc}?\p{N}[\p{N},./' -]*[)%]?(?:번|학년|반|조|등|점|세|원|명|番|年|組|位|円|号"
    r"|班|\p{Sc})?"
    r"|[a-z]{1,3}-?\d{3,}|\d\d?-?[a-z]|\d+(?:st|nd|rd|th)|\d학년 ?\d+반",
    "flag": r"[남여녀男女][자성子性]?|[mfxoynv]|(?:fe)?male|boy|girl|yes|no|true|false|n/a|null|#n/a|출석"
    r"|결석|참석|불참"
    r"|재학|出席|欠席|present|absent|[-–—○●◯×✓✔☐☑✅•*]|https?://\S+",
}
_TYPE = regex.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _TYPES.items()), regex.IGNORECASE
)
_FLAG = regex.compile(_TYPES["flag"], regex.IGNORECASE)


def type_of(cell: str) -> CellType:
    if cell.isalpha():
        # Every other type has a digit or an `@`.
        return "flag" if _FLAG.fullmatch(cell) else "text"
    found = _TYPE.fullmatch(folded(cell)) if len(cell) < 200 else None
    return next(name for name in _TYPES if found[name]) if found else "text"
