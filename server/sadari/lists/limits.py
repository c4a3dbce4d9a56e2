"""How much the reader takes, and how it says no."""

from sadari.lists.reading import Reason
from sadari.rules.refusal import ErrorCode, Params, Refusal

MAX_BYTES = 2 << 20
MAX_UNPACKED_BYTES = 32 << 20
MAX_ROWS = 5_000
MAX_COLUMNS = 1_000
MAX_CELLS = 50_000
# Of a list on one line. A room's worth of the longest results fits.
MAX_LINE_LENGTH = 100_000
# Longer than any name or result, so a cell that is cut here is still refused by a room.
MAX_CELL_LENGTH = 1_000
# How much of the table a reply holds.
SHOWN_ROWS = 600
SHOWN_COLUMNS = 50
SHOWN_LENGTH = 120

_MESSAGES: dict[Reason, str] = {
    "too_large": f"A list holds at most {MAX_BYTES >> 20} MiB.",
    "damaged": "The file is damaged. Save it again, or copy the cells and paste them.",
    "protected": "The workbook is protected. Save it without a password, or copy the cells and paste them.",
    "unpacks_too_large": f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB.",
    "too_many_rows": f"A list holds at most {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns "
    f"and {MAX_CELLS:,} cells, or {MAX_LINE_LENGTH:,} characters if it is all on one line. "
    "Look for a stray cell far below it or to its right.",
    "picture": "This is a picture. A list has to be text or a workbook.",
    "not_a_list": "This is neither text nor a workbook. Copy the list out of it and paste that.",
    "empty": "The list has nothing in it.",
    "encoding": "The text is in another encoding. Save it as UTF-8.",
    "no_such_column": "The list has no such column.",
    "no_such_sheet": "The workbook has no such sheet.",
    "bad_query": "The query holds a value that is not known.",
    "busy": "The server is busy reading other lists. Try again.",
    "not_started": "The process that reads files could not start. Check the installation, or paste the list.",
    "timed_out": "Reading the list took too long. Try again, or copy only the column that you need.",
    "out_of_memory": "Reading the list took too much memory. Copy only the column that you need.",
}
_LIMITS = {"too_large": MAX_BYTES, "unpacks_too_large": MAX_UNPACKED_BYTES, "too_many_rows": MAX_ROWS}


def refuse(reason: Reason, detail: str = "") -> Refusal:
    params: Params = {"reason": reason}
    if reason in _LIMITS:
        params["limit"] = _LIMITS[reason]
    message = f"{_MESSAGES[reason]} {detail}".strip()
    if reason == "busy":
        return Refusal(ErrorCode.UNAVAILABLE, message, params, retry_after_ms=1000)
    code = ErrorCode.UNAVAILABLE if reason in ("not_started", "timed_out") else ErrorCode.BAD_MESSAGE
    return Refusal(code, message, params)


def clipped(text: str) -> str:
    return text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "…"


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise refuse("too_many_rows")
