"""Phone numbers, addresses and other private numbers, and how to take them out of an entry."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import is_normalized, normalize

import regex

EMAIL = r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
PHONE = (
    r"(?<![\d+])(?:\+\d(?:[ .()-]{0,2}\d){7,14}|\(?0(?:[ .()-]{0,2}[\d*]){8,11}"
    r"|(?:1[ .-])?\(?\d{3}[ .)-]{1,2}\d{3,4}[ .-]\d{4}|1[3-9]\d{9}|\d{6}-[1-8][\d*]{6})(?!\d)"
)
_CONTACT = regex.compile(rf"[<(\[]?(?:mailto:)?(?:{EMAIL}|{PHONE})[>)\]]?")
_PHONE_ALONE = regex.compile(rf"[<(\[]?(?:mailto:)?{PHONE}[>)\]]?")
# No phone number has fewer digits, counting the stars that mask some.
_FEWEST_IN_A_PHONE = 8
_ENOUGH_FOR_A_PHONE = regex.compile(rf"(?:[^\d*]*+[\d*]){{{_FEWEST_IN_A_PHONE}}}")
# Six digits or more that stand apart from Latin letters, as a pupil's number or a birthday does.
_LONG_NUMBER = regex.compile(
    r"[(\[#]?(?<![\p{Latin}\d])\d(?:[ ./년월年月-]{0,2}\d){5,}+(?:[.일日][생生]?)?(?!\p{Latin})[)\]]?"
)
_MAY_HOLD_ONE = regex.compile(r"[\d@＠]")
_NOT_DIGITS = bytes(range(128)).translate(None, b"0123456789")
_DASH = regex.compile(r"[\p{Pd}−]|(?<=\d)[ーㅡ](?=\d)")


def folded(cell: str) -> str:
    """The cell with full-width forms and every dash as ASCII. Each character keeps its position."""
    if cell.isascii() or not _MAY_HOLD_ONE.search(cell):
        return cell
    cell = _DASH.sub("-", cell)
    return cell if is_normalized("NFKC", cell) else "".join(map(_folded_letter, cell))


@lru_cache(maxsize=4096)
def _folded_letter(letter: str) -> str:
    form = normalize("NFKC", letter)
    return form if len(form) == 1 else letter


def without_contacts(cell: str) -> str:
    """`Nora <nora@example.org>` or `가온 010-0000-0001` as the name alone."""
    plain = folded(cell)
    if "@" in plain:
        return _without(_CONTACT.finditer(plain), cell)
    return _without(_PHONE_ALONE.finditer(plain), cell) if _has_room_for_phone(plain) else cell


def without_long_numbers(name: str) -> str:
    """`가온 20260001` or `가온(2014.03.01)` as the name alone. A number with no name stays."""
    if not any(map(str.isalpha, name)):
        return name
    bare = _without(_LONG_NUMBER.finditer(folded(name)), name)
    return bare if any(map(str.isalpha, bare)) else name


def count_digits(text: str) -> int:
    if text.isascii():
        # This is many times quicker than testing each character, and it runs for every cell.
        return len(text.encode().translate(None, _NOT_DIGITS))
    return sum(map(str.isdigit, text))


def has_many_digits(name: str) -> bool:
    return count_digits(name) >= 6


def shortened(contact: str) -> str:
    """Enough of an address or a number for its owner to know it, and too little to reach them by."""
    contact = folded(contact)
    if "@" in contact:
        return contact.removeprefix("<").removeprefix("mailto:").partition("@")[0]
    return "".join(filter(str.isdigit, contact))[-4:]


def _has_room_for_phone(plain: str) -> bool:
    if plain.isascii():
        return count_digits(plain) + plain.count("*") >= _FEWEST_IN_A_PHONE
    return bool(_ENOUGH_FOR_A_PHONE.match(plain))


def _without(matches: Iterable[regex.Match[str]], cell: str) -> str:
    found = list(matches)
    for match in reversed(found):
        cell = f"{cell[: match.start()]} {cell[match.end() :]}"
    return " ".join(cell.split()).strip(" \"'-–/:,;|") if found else cell
