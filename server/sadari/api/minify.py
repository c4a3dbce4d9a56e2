"""Makes scripts and style sheets smaller without parsing them. Line numbers stay as they were.

It relies on one rule, which tests/api/test_http.py holds: no string spans lines.
"""

import re

_COMMENT_LINES = re.compile(rb"^ *(?:/\*(?:(?!\*/).)*\*/$|//[^\n]*)", re.MULTILINE | re.DOTALL)
_INDENTATION = re.compile(rb"^ +", re.MULTILINE)
_SPARE_OR_KEPT = re.compile(
    rb"""/\*.*?\*/ | //.*
    | [ ](?=[][(){},;:=<>?&|]) | (?<=[][(){},;:=<>?&|])[ ]
    # A string is kept. So is the rest of a line from wherever a template or a pattern may begin.
    | ("(?:[^"\\\n]|\\.)*" | [`'/].*)""",
    re.VERBOSE,
)


def without_comment_lines(code: bytes) -> bytes:
    """Drops indentation and whole-line comments. Types live in those, and are a fifth of a first visit."""
    return _INDENTATION.sub(b"", _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), code))


def without_spaces(script: bytes) -> bytes:
    """Drops the spaces around punctuation, and the comments that share a line with code."""
    return b"".join(filter(None, _SPARE_OR_KEPT.split(script)))
