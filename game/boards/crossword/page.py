"""A crossword as a PDF page to print: its title, its empty grid, and its clues in columns around the grid.

Lengths are in points, 72 to the inch, from the page's top left corner.
"""

import logging
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF
from fpdf.fonts import TTFFont

from hintwise.levels.crossword.level import DIRECTIONS, CrosswordLevel
from hintwise.solvers.crossword.grid import BLOCK, EMPTY

_FONTS = Path(__file__).parents[2] / "ui" / "fonts"  # its .ttf files are made by scripts/make_print_fonts.py

MARGIN = 36
WIDTH, BOTTOM = 595 - 2 * MARGIN, 842 - MARGIN  # of an A4 sheet
COLUMNS, GUTTER = 4, 12
COLUMN_WIDTH = (WIDTH - (COLUMNS - 1) * GUTTER) / COLUMNS
LARGEST_SQUARE, SMALLEST_SQUARE_BESIDE_CLUES = 44, 17
CLUE_SIZES = (10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7)  # the first that fits one page is used
SIZE_ON_MANY_PAGES = 9
# In multiples of the text's size.
LINE_HEIGHT, CLUE_GAP, NUMBER_WIDTH = 1.2, 0.25, 2.3
THIN_LINE, BAR_LINE = 0.6, 2.4
LONG_TITLE = 60  # characters; such a title is set small, as it often holds instructions
MAX_HEADING_LINES = 6


class Paragraph(NamedTuple):
    """A clue or a heading, broken into lines."""

    number: str
    lines: list[str]
    is_heading: bool = False


class TextLine(NamedTuple):
    """A line of a paragraph, and the place of its top left corner."""

    page: int
    x: float
    y: float
    number: str
    text: str
    is_heading: bool


class CrosswordPage:
    """Lays out one puzzle. Clues that do not fit, even in small print, go on to further pages."""

    def __init__(self, level: CrosswordLevel) -> None:
        self._level = level
        self._widths: dict[tuple[str, float, str], float] = {}
        self._pdf = pdf = FPDF(unit="pt", format="A4")
        logging.getLogger("fpdf").setLevel(logging.ERROR)  # `missing_signs` says what it would warn of
        pdf.alias_nb_pages("")  # or "{nb}" in a clue would become the number of pages
        pdf.set_auto_page_break(False)
        pdf.set_title(level.title)
        pdf.add_font("Inter", "", _FONTS / "Inter-Regular.ttf")
        pdf.add_font("Inter", "B", _FONTS / "Inter-SemiBold.ttf")
        pdf.add_page()
        self._top = self._draw_heading()
        rows, cols = level.size
        beside_clues = (WIDTH - COLUMN_WIDTH - GUTTER) / cols
        has_column = level.clues is not None and beside_clues >= SMALLEST_SQUARE_BESIDE_CLUES
        self._square = min(LARGEST_SQUARE, beside_clues if has_column else WIDTH / cols, (BOTTOM - self._top) / rows)
        self._grid_left = MARGIN + WIDTH - cols * self._square
        self._draw_grid()
        self._draw_clues()

    def as_pdf(self) -> bytes:
        """The content of the file."""
        return bytes(self._pdf.output())

    @property
    def missing_signs(self) -> str:
        """The puzzle's characters that the font cannot print."""
        fonts = [font for font in self._pdf.fonts.values() if isinstance(font, TTFFont)]
        return "".join(map(chr, sorted({code for font in fonts for code in font.missing_glyphs})))

    def _draw_heading(self) -> float:
        """Draw the title and the credits, and give the top of what is left."""
        level = self._level
        credits = " · ".join(text for text in (level.credit, level.copyright) if text)
        title_size = 18 if len(level.title) < LONG_TITLE else 11
        y: float = MARGIN
        for text, style, size in ((level.title, "B", title_size), (credits, "", 9)):
            self._pdf.set_font("Inter", style, size)
            lines = self._wrapped(text, WIDTH)
            if len(lines) > MAX_HEADING_LINES:
                lines = [*lines[: MAX_HEADING_LINES - 1], "…"]
            for line in lines:
                self._pdf.text(MARGIN, y + size, line)
                y += size * LINE_HEIGHT + 2
        return y + GUTTER

    def _draw_grid(self) -> None:
        pdf, rules, side = self._pdf, self._level.crossword, self._square
        outside, circles = set(self._level.outside), set(self._level.circles)
        pdf.set_line_width(THIN_LINE)
        for row, signs in enumerate(rules.start):
            for col, sign in enumerate(signs):
                if (row, col) in outside:
                    continue
                x, y = self._corner(row, col)
                pdf.set_fill_color(0)
                pdf.rect(x, y, side, side, "DF" if sign == BLOCK else "D")
                if (row, col) in circles:
                    with pdf.local_context(draw_color=130):
                        pdf.ellipse(x, y, side, side)
                if number := rules.grid.numbers.get((row, col)):
                    self._draw_number(str(number), x, y)
                if sign not in (BLOCK, EMPTY):
                    pdf.set_font("Inter", "", side * 0.6)
                    pdf.text(x + (side - pdf.get_string_width(sign)) / 2, y + side * 0.8, sign)
        pdf.set_line_width(min(BAR_LINE, side / 6))
        for row, col, edge in sorted(rules.grid.bars):
            start = self._corner(row, col + 1) if edge == "right" else self._corner(row + 1, col)
            pdf.line(*start, *self._corner(row + 1, col + 1))

    def _draw_number(self, number: str, x: float, y: float) -> None:
        """A square's number, on a white patch that keeps a circle from running through it."""
        pdf = self._pdf
        size = min(8, self._square * 0.29)
        pdf.set_font("Inter", "", size)
        pdf.set_fill_color(255)
        pdf.rect(x + size / 5, y + size / 5, pdf.get_string_width(number), size, "F")
        pdf.text(x + size / 4, y + size * 1.05, number)

    def _corner(self, row: int, col: int) -> tuple[float, float]:
        return self._grid_left + col * self._square, self._top + row * self._square

    def _draw_clues(self) -> None:
        pdf = self._pdf
        size = next((size for size in CLUE_SIZES if all(line.page == 1 for line in self._lines(size))), None)
        size = SIZE_ON_MANY_PAGES if size is None else size
        for line in list(self._lines(size)):
            if line.page > pdf.page:
                pdf.add_page()
            baseline = line.y + size
            pdf.set_font("Inter", "B", size)
            if line.is_heading:
                pdf.text(line.x, baseline, line.text)
                continue
            indent = NUMBER_WIDTH * size
            pdf.text(line.x + indent - size * 0.45 - pdf.get_string_width(line.number), baseline, line.number)
            pdf.set_font("Inter", "", size)
            pdf.text(line.x + indent, baseline, line.text)

    def _lines(self, size: float) -> Iterator[TextLine]:
        """Each line in its place. A paragraph stays in one column if it can, and a heading stays with a clue."""
        height = size * LINE_HEIGHT
        columns = self._columns()
        page, x, y = top = next(columns)
        is_after_heading = False
        for paragraph in self._paragraphs(size):
            is_at_top = (page, x, y) == top
            if paragraph.is_heading and not is_at_top:
                y += height
            needed = height * (4 if paragraph.is_heading else len(paragraph.lines))
            if y + needed > BOTTOM and not is_at_top and not is_after_heading:
                page, x, y = top = next(columns)
            for index, text in enumerate(paragraph.lines):
                while y + height > BOTTOM:
                    page, x, y = top = next(columns)
                yield TextLine(page, x, y, paragraph.number if index == 0 else "", text, paragraph.is_heading)
                y += height
            y += size * CLUE_GAP
            is_after_heading = paragraph.is_heading

    def _columns(self) -> Iterator[tuple[int, float, float]]:
        """The page and the top left corner of each column, without end."""
        below_grid = self._top + self._level.size[0] * self._square + GUTTER
        page = 1
        while True:
            for column in range(COLUMNS):
                x = MARGIN + column * (COLUMN_WIDTH + GUTTER)
                if page > 1:
                    yield page, x, MARGIN
                else:
                    yield page, x, self._top if x + COLUMN_WIDTH < self._grid_left else below_grid
            page += 1

    def _paragraphs(self, size: float) -> Iterator[Paragraph]:
        level = self._level
        sections = {"NOTES": [("", level.notes)]}
        for direction in DIRECTIONS:
            entries = [entry for entry in level.crossword.entries if entry.direction == direction]
            sections[direction.upper()] = [(str(entry.number), level.clue(entry)) for entry in entries]
        self._pdf.set_font("Inter", "", size)
        for heading, texts in sections.items():
            if any(text for _, text in texts):
                yield Paragraph("", [heading], is_heading=True)
            for number, text in texts:
                if text:
                    yield Paragraph(number, self._wrapped(text, COLUMN_WIDTH - NUMBER_WIDTH * size))

    def _wrapped(self, text: str, width: float) -> list[str]:
        """A text's lines in the current font. A word that is wider than a line is cut."""
        lines = []
        for typed_line in unicodedata.normalize("NFC", text).splitlines():
            line, used = "", 0.0
            for sign in filter(str.isprintable, " ".join(typed_line.split())):
                used += self._width(sign)
                if used > width:
                    full, space, rest = (line + sign).rpartition(" ")
                    lines.append(full if space else line)
                    line = rest if space else sign
                    used = sum(map(self._width, line))
                else:
                    line += sign
            lines.append(line)
        return lines

    def _width(self, sign: str) -> float:
        """A character's width in the current font. fpdf2's own line breaking is too slow to try many sizes."""
        key = self._pdf.font_style, self._pdf.font_size, sign
        if key not in self._widths:
            self._widths[key] = self._pdf.get_string_width(sign)
        return self._widths[key]
