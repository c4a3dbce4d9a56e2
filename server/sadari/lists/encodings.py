"""Text from bytes, as Windows, macOS and spreadsheets save it.

The old encodings of East Asia accept one another's bytes, and a list of names is too short for a general
detector. So each decoding is scored by how usual its characters are, and a close call is not `sure`.
"""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from contextlib import suppress
from typing import NamedTuple

import regex

from sadari.lists.limits import refuse
from sadari.lists.scripts import SCORERS

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    BOM_UTF8: "utf-8",
    BOM_UTF32_LE: "utf-32",
    BOM_UTF32_BE: "utf-32",
    BOM_UTF16_LE: "utf-16",
    BOM_UTF16_BE: "utf-16",
}
# Python has codecs that are slow or are not character sets, such as punycode, so only these may be named.
_NAMED = regex.compile(
    r"(?i)utf[-_]?(8|8[-_]sig|(16|32)([-_]?[lb]e)?)|(cp|ms|windows)[-_]?\d{3,4}|iso[-_]?8859[-_]\d\d?"
    r"|latin[-_]?\d|euc[-_]?(kr|jp|cn)|uhc|s(hift)?[-_]?jis|gbk|gb2312|gb18030|big5(hkscs)?|koi8[-_][ru]"
    r"|mac[-_]?roman"
)
# Windows writes a few more characters than the standards have, under the standards' names.
_CODECS = {"euc-kr": "cp949", "shift-jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950"}
_USUAL = {"ko": "cp949", "ja": "cp932", "en": "cp1252"}
_CONTROL = regex.compile(rb"[\0-\x08\x0e-\x19\x1c-\x1f]")
# A few pairs of Hangul or Hanzi bytes are valid UTF-8 too, and come out as phonetic signs or mixed alphabets.
_ACCIDENT = regex.compile(r"[\u0250-\u0258\u025c-\u02af]|\p{Latin}\p{Cyrillic}|\p{Cyrillic}\p{Latin}")
# Two characters in a row from any alphabet. Pairs of another encoding's bytes mostly come out higher up.
_ALPHABETIC = regex.compile(r"[!-\u1fff]{2}")
_SAMPLE = 4_000
_LEAST, _LIKELY, _CLEAR_LEAD, _HINT = 0.3, 0.7, 0.2, 0.08


class Decoded(NamedTuple):
    """`others` are the encodings that also fit, best first."""

    text: str
    encoding: str
    sure: bool = True
    others: tuple[str, ...] = ()


def decode(data: bytes, lang: str = "en", named: str = "") -> Decoded:
    """A file that is plainly Unicode is read so, whatever encoding is `named`."""
    if named and not _NAMED.fullmatch(named):
        raise refuse("encoding", "That name of an encoding is not known.")
    if marked := next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None):
        return _strictly(data, marked)
    if (wide := _wide_encoding(data)) and not _has_stray_nuls(data, wide, lang):
        return _strictly(data, wide)
    if not named and len(_CONTROL.findall(data[:_SAMPLE])) > max(2, len(data[:_SAMPLE]) // 50):
        raise refuse("not_a_list")
    with suppress(UnicodeDecodeError):
        return _as_utf_8(data, lang, named)
    ranked = _ranked(data, lang)
    if named:
        return _strictly(data, named)._replace(others=tuple(name for name in ranked if name != named))
    if not ranked:
        raise refuse("encoding")
    best, *others = ranked
    return _strictly(data, best)._replace(sure=_is_clear(ranked, lang), others=tuple(others))


def _as_utf_8(data: bytes, lang: str, named: str) -> Decoded:
    text = data.decode()
    likely: tuple[str, ...] = ()
    if _ACCIDENT.search(text[:_SAMPLE]) and max(text) < "\u0800":
        likely = tuple(name for name, score in _ranked(data, lang).items() if score >= _LIKELY)
    if likely and named:
        return _strictly(data, named)
    # A replacement character means that an earlier program has already lost a letter.
    return Decoded(text, "utf-8", bool(named) or not (likely or "\ufffd" in text), likely)


def _strictly(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(_CODECS.get(encoding.lower().replace("_", "-"), encoding)), encoding)
    except (UnicodeDecodeError, LookupError):
        raise refuse("encoding") from None


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 without a mark. Any list has separators, and only the right byte order keeps most of them."""
    if b"\0" not in data:
        return None

    def separators(encoding: str) -> int:
        return sum(map(data[:_SAMPLE].decode(encoding, "replace").count, "\n\r\t,; "))

    wide = max(("utf-16-le", "utf-16-be"), key=separators)
    return wide if separators(wide) and 3 * separators(wide) >= separators("latin-1") else None


def _has_stray_nuls(data: bytes, wide: str, lang: str) -> bool:
    """Whether the bytes are nonsense in `wide` and fit another encoding.

    A NUL beside a separator is all that it takes for a short list to look like UTF-16.
    """
    text = data[:_SAMPLE].decode(wide, "replace")
    if _ALPHABETIC.search(text) or any(score(text) >= _LIKELY for score in SCORERS.values()):
        return False
    with suppress(UnicodeDecodeError):
        data.decode()
        return True
    ranked = _ranked(data, lang)
    return bool(ranked) and _is_clear(ranked, lang)


def _ranked(data: bytes, lang: str) -> dict[str, float]:
    # Lines of plain ASCII say nothing about the encoding, and may fill the start of a file.
    sample = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    scores = {}
    for encoding, score in SCORERS.items():
        with suppress(UnicodeDecodeError):
            text = sample.decode(_CODECS.get(encoding, encoding))[:_SAMPLE]
            scores[encoding] = score(text) + _HINT * (encoding == _USUAL.get(lang))
    return {
        name: score for name, score in sorted(scores.items(), key=lambda pair: -pair[1]) if score >= _LEAST
    }


def _is_clear(ranked: dict[str, float], lang: str) -> bool:
    """Only the encodings of Sadari's own languages are taken unasked. Western bytes fit many alphabets."""
    best, (score, second, *_) = next(iter(ranked)), [*ranked.values(), 0]
    lead = _CLEAR_LEAD / 2 if best == "cp949" else _CLEAR_LEAD
    return best in ("cp949", "cp932", _USUAL.get(lang)) and score >= _LIKELY and score - second >= lead
