"""What people's names look like, and how their parts are put together."""

import regex

from sadari.lists.headings import is_group_name
from sadari.lists.scripts import KOREAN_SURNAMES

_KOREAN_NAME = regex.compile(
    rf"(?:[{KOREAN_SURNAMES}]|남궁|황보|제갈|선우|독고)[가-힣]{{2}}(?<![팀부과실반조])[A-Z]?"
)
_WORDS = r"(?:(?:van|von|de|da|del|der|la|di|bin|al) )*\p{Lu}[\p{L}\p{M}'’.-]*(?: [\p{L}\p{M}'’.-]+){0,3}"
_LAST_FIRST = regex.compile(rf"({_WORDS}|\p{{Hangul}}|\p{{Han}}{{1,3}}), ?({_WORDS}|\p{{Lo}}{{1,3}})")
SUFFIX_COMMA = regex.compile(r",(?= (?:Jr|Sr|II|III|IV|Ph\.?D|M\.?D|Esq)\b\.?(?:$|[,;\t\r\n\"]| <))")
_SPACED_OUT = regex.compile(r"[가-힣](?: [가-힣]){1,3}")
_NO_SPACES = regex.compile(r"[\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}ー々]+")
_KANJI_NAME = regex.compile(r"\p{Han}[\p{Han}々\p{Hiragana}]{2,5}")
_KANJI_OR_HIRAGANA = regex.compile(r"[\p{Han}々\p{Hiragana} ]+")
_DOT = regex.compile("[・･]")
_HANGUL = regex.compile(r"\p{Hangul}")
_HANGUL_WORD = regex.compile(r"\p{Hangul}{2,4}")


def is_korean_name(cell: str) -> bool:
    return bool(_KOREAN_NAME.fullmatch(cell))


def is_last_first(cell: str) -> bool:
    return bool(_LAST_FIRST.fullmatch(cell))


def is_east_asian(cell: str) -> bool:
    return bool(_NO_SPACES.fullmatch(cell))


def is_hangul_word(word: str) -> bool:
    return bool(_HANGUL_WORD.fullmatch(word))


def is_full_name(cell: str) -> bool:
    """Whether it has the shape of a family name and a given name together."""
    return " " in cell or is_korean_name(cell) or bool(_KANJI_NAME.fullmatch(cell))


def are_full_names(cells: list[str]) -> bool:
    """Most are enough, since some people's whole name is as short as a surname."""
    return sum(map(is_full_name, cells)) >= 0.75 * len(cells)


def parted_by_dots(text: str) -> list[str]:
    """`青木・石川` as two names. In katakana the dot joins the parts of one, as in `ジョン・スミス`."""
    parts = _DOT.split(text)
    return parts if all(map(_KANJI_OR_HIRAGANA.fullmatch, parts)) else [text]


def may_be_several(text: str) -> bool:
    """Whether one entry looks like several names, with spaces or dots between them or a group before them."""
    words = text.replace("/", " ").replace(".", " ").replace("·", " ").split(" ")
    if _HANGUL.search(text) and (
        sum(map(is_hangul_word, words)) > (1 if "/" in text else 2) or sum(map(is_korean_name, words)) > 1
    ):
        return True
    labels = (" ".join(words[:length]).rstrip(":：") for length in (1, 2) if len(words) > length + 1)
    return any(map(is_group_name, labels)) or len(parted_by_dots(text)) > 1 or text.count("・") > 1


def as_spoken(name: str) -> str:
    """`Quill, Nora` as `Nora Quill`, since a name holds no comma; and `한 가 온` as `한가온`."""
    if "," in name:
        name = SUFFIX_COMMA.sub("", name)
        if found := _LAST_FIRST.fullmatch(name):
            last, first = found.groups()
            return joined([last, first] if is_east_asian(last + first) else [first, last])
    return name.replace(" ", "") if name[1:2] == " " and _SPACED_OUT.fullmatch(name) else name


def joined(parts: list[str]) -> str:
    """A Korean or Chinese surname of one character is written without a space after it."""
    parts = [part for part in parts if part]
    closed = len(parts) == 2 and len(parts[0]) == 1 and len(parts[1]) <= 2 and is_east_asian("".join(parts))
    return ("" if closed else " ").join(parts)
