"""A crossword as a PDF page to print: its title, its empty grid, and its clues in columns around the grid."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hintwise.game.boards.page import GUTTER, LINE_HEIGHT, MARGIN, THIN_LINE, Page
from hintwise.game.boards.print_options import PLAIN_PAGE, PrintOptions
from hintwise.levels.crossword.level import DIRECTIONS, CrosswordLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.alphabets import without_accents
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Rows

COLUMNS = 4
SHORT_WORKSHEET, GRID_SHARE = 40, 0.6  # up to so many clues stand in two columns, under a grid of this share
LARGEST_SQUARE, SMALLEST_SQUARE_BESIDE_CLUES = 44, 17
CLUE_SIZES = (10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7)  # the first that fits one page is used
SIZE_ON_MANY_PAGES = 9
# In multiples of the text's size.
CLUE_GAP, NUMBER_WIDTH, BANK_SPACING = 0.25, 2.3, 1.5
BAR_LINE, HOLE_GREY = 2.4, 170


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

    def __init__(self, level: CrosswordLevel, options: PrintOptions = PLAIN_PAGE) -> None:
        """Raises ValueError if answers are wanted of a puzzle that has none."""
        credit = " · ".join(text for text in (level.credit, level.copyright) if text)
        super().__init__(level.title, credit, options.paper)
        self._level = level
        rules, cols = level.crossword, level.size[1]
        if (options.answers or options.word_bank) and not rules.solution:
            raise ValueError("this crossword has no answer key, which --answers and --word-bank need")
        self._is_worksheet = bool(level.outside)  # as a criss-cross is
        if self._is_worksheet:
            self._top = self._write_lines(f"Name: {'_' * 45}", "", 11, self._top) + 2 * GUTTER
        if options.word_bank:
            self._draw_word_bank()
        is_short = self._is_worksheet and len(rules.entries) <= SHORT_WORKSHEET
        self._column_count = 2 if is_short else COLUMNS
        self._column_width = (self._line_length + GUTTER) / self._column_count - GUTTER
        beside_clues = self._line_length - self._column_width - GUTTER
        if is_short:
            self._place_grid(self._line_length, share=GRID_SHARE if level.clues else 1)
        elif level.clues is not None and beside_clues / cols >= SMALLEST_SQUARE_BESIDE_CLUES:
            self._place_grid(beside_clues)
        else:
            self._place_grid(self._line_length)
        self._draw_grid(rules.start, {})
        self._draw_clues()
        if options.answers and rules.solution:
            self._pdf.add_page()
            self._top = self._write_lines(f"Answers: {level.title}".removesuffix(": "), "B", 14, MARGIN) + GUTTER
            self._place_grid(self._line_length)
            self._draw_grid(rules.solution, level.rebus_texts)

    @property
    def warnings(self) -> list[str]:
        level = self._level
        names = [entry.name for entry in level.crossword.entries if level.crossword.clued and not level.clue(entry)]
        listed = ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "")
        return [f"there is no clue for {listed}", *super().warnings] if names else super().warnings

    def _draw_word_bank(self) -> None:
        """The answers in a box, in alphabetical order."""
        pdf, level = self._pdf, self._level
        words = ["".join(level.answers_at(at)[0] for at in entry.squares) for entry in level.crossword.entries]
        size = CLUE_SIZES[0] if len(words) <= SHORT_WORKSHEET else CLUE_SIZES[-1]
        pdf.set_font("Inter", "", size)
        lines = self._wrapped(", ".join(sorted(words, key=without_accents)), self._line_length - 2 * GUTTER)
        height = len(lines) * size * BANK_SPACING + GUTTER
        if height > (self._bottom - self._top) * GRID_SHARE:
            raise ValueError(f"a word bank of {len(words)} answers leaves no room for the grid")
        pdf.set_line_width(THIN_LINE)
        pdf.rect(MARGIN, self._top, self._line_length, height)
        for index, line in enumerate(lines):
            pdf.text(MARGIN + GUTTER, self._top + GUTTER / 2 + (index * BANK_SPACING + 1.1) * size, line)
        self._top += height + GUTTER

    def _place_grid(self, width: float, share: float = 1) -> None:
        """Fit the grid in a share of the height that is left, and in this width at the right of the page."""
        rows, cols = self._level.size
        self._square = min(LARGEST_SQUARE, width / cols, share * (self._bottom - self._top) / rows)
        spare = self._line_length - cols * self._square
        self._grid_left = MARGIN + (spare / 2 if self._is_worksheet and width == self._line_length else spare)

    def _draw_grid(self, letters: Rows, rebuses: Mapping[Square, str]) -> None:
        pdf, rules, side = self._pdf, self._level.crossword, self._square
        outside, circles = set(self._level.outside), set(self._level.circles)
        pdf.set_line_width(THIN_LINE)
        for row, signs in enumerate(letters):
            for col, sign in enumerate(signs):
                x, y = self._corner(row, col)
                if (row, col) in outside:
                    beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
                    if all(square in rules.grid.through for square in beside):  # it would pass for a square
                        pdf.set_fill_color(HOLE_GREY)
                        pdf.rect(x, y, side, side, "DF")
                    continue
                pdf.set_fill_color(0)
                pdf.rect(x, y, side, side, "DF" if sign == BLOCK else "D")
                if (row, col) in circles:
                    with pdf.local_context(draw_color=130):
                        pdf.ellipse(x, y, side, side)
                if number := rules.grid.numbers.get((row, col)):
                    self._draw_number(str(number), x, y)
                if sign not in (BLOCK, EMPTY):
                    text = rebuses.get((row, col), sign)
                    pdf.set_font("Inter", "", side * min(0.6, 1.2 / len(text)))
                    pdf.text(x + (side - pdf.get_string_width(text)) / 2, y + side * 0.8, text)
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
            is_full = y + needed > self._bottom or (paragraph.is_heading and self._column_count == 2 and x == MARGIN)
            if is_full and not is_at_top and not is_after_heading:
                page, x, y = top = next(columns)
            for index, text in enumerate(paragraph.lines):
                while y + height > self._bottom:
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
            for column in range(self._column_count):
                x = MARGIN + column * (self._column_width + GUTTER)
                if page > 1:
                    yield page, x, MARGIN
                else:
                    yield page, x, self._top if x + self._column_width < self._grid_left else below_grid
            page += 1

    def _paragraphs(self, size: float) -> Iterator[Paragraph]:
        level = self._level
        blank = "_" * 12 if level.clues else ""  # to write a missing clue on
        sections = {"NOTES": [("", level.notes)]}
        for direction in DIRECTIONS:
            entries = [entry for entry in level.crossword.entries if entry.direction == direction]
            sections[direction.upper()] = [(str(entry.number), level.clue(entry) or blank) for entry in entries]
        self._pdf.set_font("Inter", "", size)
        for heading, texts in sections.items():
            if any(text for _, text in texts):
                yield Paragraph("", [heading], is_heading=True)
            for number, text in texts:
                if text:
                    yield Paragraph(number, self._wrapped(text, self._column_width - NUMBER_WIDTH * size))
