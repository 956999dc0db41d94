"""The HTML that a notebook shows of a level, a puzzle or an answer. All text in it is escaped."""

from collections.abc import Iterable, Sequence
from html import escape

MAX_CELLS = 20_000  # a larger board would make the notebook slow
MAX_LISTED = 200

_WALL = "#"
_UNLABELLED = (".", "_", "")
_CELL_PIXELS = 36
_MAX_PIXELS = 640
_INK = "#2b3040"


def table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    """A table of text."""
    body = "".join(_row("td", row) for row in rows)
    return f"<table><thead>{_row('th', headings)}</thead><tbody>{body}</tbody></table>"


def listing(label: str, items: Sequence[object]) -> str:
    """A paragraph with the first of some items. It is empty if there are none."""
    if not items:
        return ""
    text = ", ".join(map(str, items[:MAX_LISTED]))
    if len(items) > MAX_LISTED:
        text += f" and {len(items) - MAX_LISTED:,} more"
    return f"<p>{escape(label)}: {escape(text)}</p>"


def labels(text: str) -> Sequence[Sequence[str]]:
    """A board's text as rows of cells: its words, or with no spaces its characters."""
    return [line.split() if " " in text else line for line in text.splitlines()]


def board(caption: str, cells: Sequence[Sequence[str]]) -> str:
    """Rows of cells as a picture, in which # is solid, and any other sign but . and _ is a label."""
    rows, cols = len(cells), max(map(len, cells))
    if rows * cols > MAX_CELLS:
        return f"<p>{escape(caption)}: too large to show here.</p>"
    scale = min(_CELL_PIXELS, _MAX_PIXELS / max(rows, cols))
    shapes = "".join(_cell(row, col, label) for row, line in enumerate(cells) for col, label in enumerate(line))
    size = f'width="{cols * scale:.0f}" height="{rows * scale:.0f}" viewBox="0 0 {cols * 10} {rows * 10}"'
    style = f'fill="{_INK}" font-family="sans-serif" font-size="5" text-anchor="middle"'
    return f'<p>{escape(caption)}</p><svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{shapes}</svg>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _cell(row: int, col: int, label: str) -> str:
    """One cell, ten units square."""
    square = f'<rect x="{col * 10}" y="{row * 10}" width="10" height="10" stroke-width="0.3"'
    if label == _WALL:
        return f'{square} stroke="{_INK}"/>'
    floor = f'{square} stroke="#c8ccd4" fill="white"/>'
    if label in _UNLABELLED:
        return floor
    return f'{floor}<text x="{col * 10 + 5}" y="{row * 10 + 7}">{escape(label)}</text>'
