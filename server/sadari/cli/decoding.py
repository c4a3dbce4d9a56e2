"""Text from bytes, as Windows, macOS and spreadsheets save it."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from pathlib import Path

import regex

from sadari.cli.wording import Mistake
from sadari.rules.reading import trim

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    BOM_UTF8: "utf-8-sig",
    BOM_UTF32_LE: "utf-32",
    BOM_UTF32_BE: "utf-32",
    BOM_UTF16_LE: "utf-16",
    BOM_UTF16_BE: "utf-16",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOS_END_OF_FILE = "\x1a"
_CHAT_FENCE = regex.compile(r"(?s)```\w*([\r\n].*)```")


def read_text(path: str, at_most_mb: int) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(at_most_mb * 1_000_000 + 1)
    except (OSError, RuntimeError) as error:
        raise Mistake("file_unreadable", path=path, cause=getattr(error, "strerror", error)) from error
    if len(data) > at_most_mb * 1_000_000:
        raise Mistake("file_too_large", path=path, limit=at_most_mb)
    if data.startswith(_WORKBOOKS):
        raise Mistake("workbook", path=path)
    text = decode(data, path).rstrip(_DOS_END_OF_FILE)
    if not trim(text):
        raise Mistake("file_empty", path=path)
    # The fence's first line stays as an empty one, so that messages count lines as an editor does.
    return fenced[1] if (fenced := _CHAT_FENCE.fullmatch(trim(text))) else text


def decode(data: bytes, source: str) -> str:
    for encoding in _candidates(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding != "cp949" or _looks_korean(text):
            return text
    raise Mistake("unknown_encoding", path=source)


def _candidates(data: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]:
        return marked[:1]
    if b"\0" in data:
        # Any list or record has separators, and only the right byte order keeps most of them.
        wide = max(("utf-16-le", "utf-16-be"), key=lambda encoding: _separators(data, encoding))
        if 2 * _separators(data, wide) >= _separators(data, "latin-1"):
            return [wide]
    return ["utf-8", "cp949"]


def _separators(data: bytes, encoding: str) -> int:
    return sum(map(data.decode(encoding, "replace").count, "\n\r\t,;"))


def _looks_korean(text: str) -> bool:
    """Shift JIS and Western text often pass as CP949 too, but come out as Hanja and rare syllables."""
    wide = [character for character in text if not character.isascii()]
    everyday = [
        each for each in wide if min(each.encode("cp949")) >= 0xA1 and not regex.match(r"\p{Han}", each)
    ]
    return 2 * len(everyday) > len(wide)
