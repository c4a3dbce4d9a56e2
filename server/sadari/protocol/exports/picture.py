"""A round as one self-contained SVG picture."""

from html import escape

from sadari.protocol.exports import summary
from sadari.protocol.exports.bridge_picture import bridge_blocks
from sadari.protocol.exports.ladder_picture import ladder_blocks
from sadari.protocol.exports.svg import ACCENT, INK, MUTED, PAPER, Block, Label, stacked, tag
from sadari.protocol.exports.words import Words, words_in
from sadari.rules.records import LadderRound, Round

_MARGIN = 44
_FONTS = "ui-rounded, system-ui, 'Segoe UI', Roboto, {}, sans-serif"
_KOREAN_FONTS = "'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR'"
_JAPANESE_FONTS = "'Hiragino Maru Gothic ProN', 'Yu Gothic UI', 'Noto Sans CJK JP'"


def as_svg(round: Round, lang: str) -> str:
    words = words_in(lang)
    board = ladder_blocks(round, words) if isinstance(round, LadderRound) else bridge_blocks(round, words)
    footer = Label.of(f"Sadari · {summary.fingerprint_of(round, words)}", 13).block(MUTED)
    page = stacked([_heading(round, words), *board, footer], gap=28)
    width, height = int(page.width) + 2 * _MARGIN, int(page.height) + 2 * _MARGIN
    return tag(
        "svg",
        tag("title", escape(summary.title_of(round, words)))
        + _paper(width, height)
        + page.at(_MARGIN, _MARGIN),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family=_FONTS.format(_JAPANESE_FONTS if lang == "ja" else _KOREAN_FONTS),
        **{"xml:lang": lang, "xml:space": "preserve"},
    )


def _heading(round: Round, words: Words) -> Block:
    title = Label.of(summary.title_of(round, words), 28).block(font_weight=800)
    flourish = tag(
        "path", d="M2 4q22-4 44-1t40-1", fill="none", stroke=ACCENT, stroke_width=4, stroke_linecap="round"
    )
    return stacked(
        [title, Block(90, 6, flourish), Label.of(summary.state_of(round, words), 15).block(MUTED)], 6
    )


def _paper(width: int, height: int) -> str:
    sheet = tag("rect", width=width, height=height, fill=PAPER)
    border = tag(
        "rect",
        x=12,
        y=12,
        width=width - 24,
        height=height - 24,
        rx=16,
        fill="none",
        stroke=INK,
        stroke_width=2,
    )
    return sheet + border
