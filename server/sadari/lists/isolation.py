"""Reads a list in a child process, so that no file can take the hub or the terminal down with it.

Run as a module, this is the child: choices and bytes come on standard input, and one JSON value goes out.
A line break goes out before it, once the child has all that it needs to begin.
"""

import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

import msgspec
import regex

from sadari.lists.formats import is_workbook
from sadari.lists.limits import refuse
from sadari.lists.reader import read_list
from sadari.lists.reading import Choices, ListReading, Reason
from sadari.lists.windows import limit_memory
from sadari.rules.refusal import Refusal

MEMORY_BYTES = 256 << 20
DEADLINE_S = 10
SMALL_BYTES = 8 << 10
SMALL_CELLS = 1_000

# A few bytes of markup can span a great many cells.
_MARKUP = regex.compile(rb"(?i)<(?:tr|row)\b")
_SEPARATORS = [mark.encode() for mark in "\t ,;|/·，；、،"]


def is_small_text(data: bytes) -> bool:
    """Whether reading it is quicker than starting a process. Refuses what is plainly no list."""
    if is_workbook(data) or len(data) > SMALL_BYTES or _MARKUP.search(data):
        return False
    lines = data.splitlines() or [b""]
    widest = max(sum(map(line.count, _SEPARATORS)) for line in lines) + 1
    return len(lines) * widest <= SMALL_CELLS


def read_safely(data: bytes, choices: Choices) -> ListReading:
    """As `read_list`, but a crash, or too much time or memory, is a `Refusal` too. This blocks."""
    if is_small_text(data):
        return read_list(data, choices)
    # `-P` keeps the working directory, which may hold anything, off the child's import path.
    command = [sys.executable, "-P", "-m", __name__]
    request = msgspec.json.encode(choices) + b"\n" + data
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=DEADLINE_S)
    except subprocess.TimeoutExpired:
        raise refuse("timed_out") from None
    except OSError:
        raise refuse("not_started") from None
    if not done.stdout:
        raise refuse("not_started")
    if done.returncode:
        raise refuse(_cause_of_crash(done.stderr))
    answer: ListReading | Reason = msgspec.json.decode(done.stdout, type=ListReading | Reason)
    if isinstance(answer, str):
        raise refuse(answer)
    return answer


def _cause_of_crash(stderr: bytes) -> Reason:
    """The child's last words may quote the list, so they are not passed on."""
    if b"MemoryError" in stderr:
        return "out_of_memory"
    # calamine asks for one block that reaches to a sheet's farthest cell, and aborts if it is refused.
    return "too_many_rows" if b"memory" in stderr.lower() else "damaged"


def _limit_this_process() -> None:
    if sys.platform == "win32":
        limit_memory(MEMORY_BYTES)
        return
    import resource

    # A core dump would store the list. The limit on processor time ends a child whose parent has gone.
    limits = {resource.RLIMIT_AS: MEMORY_BYTES, resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: DEADLINE_S + 1}
    for which, most in limits.items():
        # macOS refuses a limit on address space, and any system one above its own.
        with suppress(ValueError, OSError):
            resource.setrlimit(which, (most, most))
    with suppress(OSError):
        os.nice(5)


def _answer() -> None:
    _limit_this_process()
    choices = msgspec.json.decode(sys.stdin.buffer.readline(), type=Choices)
    data = sys.stdin.buffer.read()
    if is_workbook(data):
        import_module("sadari.lists.workbooks")
    print(flush=True)
    try:
        answer: object = read_list(data, choices)
    except Refusal as refusal:
        answer = refusal.params["reason"]
    sys.stdout.buffer.write(msgspec.json.encode(answer))


if __name__ == "__main__":
    _answer()
