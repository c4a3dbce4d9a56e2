"""Tables in Markdown, and in the HTML or XML that many web systems save under the name `.xls`."""

from html.parser import HTMLParser

import regex

from sadari.lists.limits import MAX_COLUMNS, check_size, refuse

_DOCUMENT = regex.compile(r"(?i)\s*<(?:!doctype|!--|\?xml|html|head|meta|body|style|div|table|workbook)\b")
_RULE = regex.compile(r"[\s|+:=-]*[-=]{2}[\s|+:=-]*")
_PIPE = regex.compile(r"(?<!\\)\|")
_SPAN = regex.compile(r"[0-9]{1,7}")
_ODD_SPACE = regex.compile(r"\s{2,}|[^\S ]")
_EMPHASIS = regex.compile(r"(\*\*|`)(.+)\1")


def markup_rows(text: str) -> list[list[str]] | None:
    """The rows of a marked-up table, or None if this is plain text."""
    if _DOCUMENT.match(text):
        parser = _Rows()
        try:
            parser.feed(text)
        except AssertionError:
            # This is how the standard parser rejects a declaration that it does not know.
            raise refuse("damaged") from None
        if not parser.rows:
            raise refuse("not_a_list")
        return [list(map("".join, row)) for row in parser.rows]
    return _markdown_rows(text.splitlines()) if "|" in text else None


def _markdown_rows(lines: list[str]) -> list[list[str]] | None:
    check_size(len(lines), 1)
    ruled = [len(line) < 2_000 and bool(_RULE.fullmatch(line)) for line in lines]
    if not any(ruled) and not all(line.strip()[:1] in "|" for line in lines):
        return None
    return [[] if is_rule else _markdown_cells(line) for line, is_rule in zip(lines, ruled, strict=True)]


def _markdown_cells(line: str) -> list[str]:
    cells = [cell.strip().replace("\\|", "|") for cell in _PIPE.split(line.strip().removeprefix("|"))]
    return [found[2] if (found := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]


class _Rows(HTMLParser):
    """A merged cell has its text in its first place, and leaves the others blank, as in a workbook."""

    def __init__(self) -> None:
        super().__init__()
        # Each cell is kept as the pieces of text between its tags.
        self.rows: list[list[list[str]]] = []
        self._open: int | None = None
        self._muted = False
        self._covered_until: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "row"):
            check_size(len(self.rows) + 1, 1)
            self.rows.append([])
            self._open = None
        elif tag in ("td", "th", "cell") and self.rows:
            numbers = {name: int(value) for name, value in attrs if value and _SPAN.fullmatch(value)}
            self._open_cell(numbers)
        elif tag in ("br", "p"):
            self.handle_data(" ")
        self._muted = tag in ("script", "style", "rt")

    def handle_endtag(self, tag: str) -> None:
        self._muted = False
        if tag in ("td", "th", "cell", "tr", "row", "table"):
            self._open = None

    def handle_data(self, data: str) -> None:
        if self._open is not None and not self._muted:
            is_tidy = data.isprintable() and "  " not in data
            self.rows[-1][self._open].append(data if is_tidy else _ODD_SPACE.sub(" ", data))

    def _open_cell(self, numbers: dict[str, int]) -> None:
        row = self.rows[-1]
        start = max(len(row), numbers.get("ss:index", 1) - 1)
        while self._covered_until.get(start, 0) >= len(self.rows):
            start += 1
        self._open = start
        if not numbers and start == len(row):
            check_size(len(self.rows), start + 1)
            row.append([])
            return
        across = max(1, numbers.get("colspan", numbers.get("ss:mergeacross", 0) + 1))
        end = start + min(across, MAX_COLUMNS)
        check_size(len(self.rows), end)
        row += ([] for _ in range(end - len(row)))
        self._covered_until |= dict.fromkeys(
            range(start, end), len(self.rows) + numbers.get("rowspan", 1) - 1
        )
