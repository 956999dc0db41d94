"""A crossword as a PDF page to print: its title, its empty grid, and its clues in columns around the grid."""

from collections.abc import Iterator
from typing import NamedTuple

from hintwise.game.boards.page import BOTTOM, GUTTER, LINE_HEIGHT, MARGIN, THIN_LINE, WIDTH, Page
from hintwise.levels.crossword.level import DIRECTIONS, CrosswordLevel
from hintwise.solvers.crossword.grid import BLOCK, EMPTY

COLUMNS = 4
COLUMN_WIDTH = (WIDTH - (COLUMNS - 1) * GUTTER) / COLUMNS
LARGEST_SQUARE, SMALLEST_SQUARE_BESIDE_CLUES = 44, 17
CLUE_SIZES = (10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7)  # the first that fits one page is used
SIZE_ON_MANY_PAGES = 9
# In multiples of the text's size.
CLUE_GAP, NUMBER_WIDTH = 0.25, 2.3
BAR_LINE = 2.4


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


class CrosswordPage(Page):
    """Lays out one puzzle. Clues that do not fit, even in small print, go on to further pages."""

    def __init__(self, level: CrosswordLevel) -> None:
        super().__init__(level.title, " · ".join(text for text in (level.credit, level.copyright) if text))
        self._level = level
        rows, cols = level.size
        beside_clues = (WIDTH - COLUMN_WIDTH - GUTTER) / cols
        has_column = level.clues is not None and beside_clues >= SMALLEST_SQUARE_BESIDE_CLUES
        self._square = min(LARGEST_SQUARE, beside_clues if has_column else WIDTH / cols, (BOTTOM - self._top) / rows)
        self._grid_left = MARGIN + WIDTH - cols * self._square
        self._draw_grid()
        self._draw_clues()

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
