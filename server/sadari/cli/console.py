"""Lines out and answers in. All that reaches the screen passes through here, without control characters."""

import os
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from importlib import import_module
from io import BufferedReader, TextIOWrapper
from typing import TextIO, TypeVar

import regex

from sadari.cli.decoding import decode
from sadari.cli.wording import Language, Mistake, explain, phrase, system_language
from sadari.rules.refusal import SadariError

FAILED = 1
UNUSABLE = 2

_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]")

Answer = TypeVar("Answer")


class Ink(StrEnum):
    STRONG = "1"
    FAINT = "2"
    BAD = "1;31"
    GOOD = "1;32"
    QUESTION = "36"


class Console:
    def __init__(self, lang: Language | None = None) -> None:
        self.lang = lang or system_language()
        self._answers = _typed_lines() if sys.stdin and sys.stdin.isatty() else _piped_lines()

    def phrase(self, key: str, **params: object) -> str:
        return phrase(self.lang, key, **params)

    def say(self, *lines: str, ink: Ink | None = None) -> None:
        _write(sys.stdout, [_inked(sys.stdout, _printable(line), ink) for line in lines])

    def say_marked(self, *lines: str, inks: dict[str, Ink]) -> None:
        """Lines in which single characters have an ink of their own."""
        marks = {ord(mark): _inked(sys.stdout, mark, ink) for mark, ink in inks.items()}
        _write(sys.stdout, [_printable(line).translate(marks) for line in lines])

    def ask(self, question: str, read: Callable[[str], Answer]) -> Answer:
        """Asks until `read` takes an answer. Raises `EOFError` at the end of input."""
        while True:
            self.say(question, ink=Ink.QUESTION)
            try:
                return read(self._next_answer())
            except SadariError as error:
                self._complain(sys.stdout, error)

    @contextmanager
    def failing_plainly(self, status: int = UNUSABLE) -> Iterator[None]:
        """What cannot be asked again ends the program, with one line on standard error."""
        try:
            yield
        except SadariError as error:
            self._complain(sys.stderr, error)
            sys.exit(status)
        except EOFError:
            self._complain(sys.stderr, Mistake("input_ended"))
            sys.exit(FAILED)

    def _next_answer(self) -> str:
        line = next(self._answers, None)
        if line is None:
            raise EOFError
        if regex.search(r"\p{Cs}", line):
            return decode(line.encode(errors="surrogateescape"), "stdin")
        return line

    def _complain(self, stream: TextIO, error: SadariError) -> None:
        _write(stream, [_inked(stream, _printable(f"[ERROR] {explain(self.lang, error)}"), Ink.BAD)])


def _printable(line: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", line)


def _inked(stream: TextIO, text: str, ink: Ink | None) -> str:
    wanted = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[{ink}m{text}\x1b[0m" if ink and text and wanted else text


def _write(stream: TextIO, lines: list[str]) -> None:
    stream.writelines(f"{line}\n" for line in lines)
    stream.flush()


def _typed_lines() -> Iterator[str]:
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    on_screen = sys.stdout.isatty()
    if on_screen:
        # Without line editing, a backspace breaks a Hangul syllable and a long paste is cut short.
        with suppress(ImportError):
            import_module("readline")
    with suppress(EOFError):
        while True:
            yield input("> " if on_screen else "")
    if on_screen:
        print()


def _piped_lines() -> Iterator[str]:
    if not isinstance(sys.stdin, TextIOWrapper) or not isinstance(sys.stdin.buffer, BufferedReader):
        return
    marked = sys.stdin.buffer.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    encoding, errors = ("utf-16", "replace") if marked else ("utf-8", "surrogateescape")
    sys.stdin.reconfigure(encoding=encoding, errors=errors, newline=None)
    for line in sys.stdin:
        yield line.removesuffix("\n")
