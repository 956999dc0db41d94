"""A crossword as a PDF page to print: its title, its empty grid, and its clues in columns around the grid."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from hintwise.game.boards.page import GUTTER, LINE_HEIGHT, MARGIN, THIN_LINE, Page
from hintwise.game.boards.print_options import PLAIN_PAGE, PrintOptions
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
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


class TextLine(NamedTuple):
    """A line of the clues, and the place of its top left corner."""

    page: int
    x: float
    y: float
    label: str  # in bold: a heading, or a clue's number
    text: str


class CrosswordPage(Page):
    """Lays out one puzzle. Clues that do not fit, even in small print, go on to further pages."""

    def __init__(self, level: CrosswordLevel, options: PrintOptions = PLAIN_PAGE) -> None:
        """Raises LevelError if answers are wanted of a puzzle that has none."""
        credit = " · ".join(text for text in (level.credit, level.copyright) if text)
        super().__init__(level.title, credit, options.paper)
        self._level = level
        rules, cols = level.crossword, level.size[1]
        if (options.answers or options.word_bank) and not rules.solution:
            raise LevelError("this crossword has no answer key, which --answers and --word-bank need")
        self._is_worksheet = bool(level.outside)  # as a criss-cross is
        if self._is_worksheet:
            self._top = self._write_lines(f"Name: {'_' * 45}", "", 11, self._top) + 2 * GUTTER
        if options.word_bank:
            self._draw_word_bank()
        is_short = self._is_worksheet and len(rules.entries) <= SHORT_WORKSHEET
        self._column_count = 2 if is_short else COLUMNS
        self._column_width = (self._line_length + GUTTER) / self._column_count - GUTTER
        beside_clues = self._line_length - self._column_width - GUTTER
        if not is_short and level.clues is not None and beside_clues / cols >= SMALLEST_SQUARE_BESIDE_CLUES:
            self._place_grid(beside_clues)
        else:
            self._place_grid(self._line_length, share=GRID_SHARE if is_short and level.clues else 1)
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
        pdf.set_line_width(THIN_LINE)
        pdf.set_xy(MARGIN, self._top)
        text = ", ".join(sorted(words, key=without_accents))
        pdf.multi_cell(self._line_length, size * BANK_SPACING, text, border=1, align="L", padding=GUTTER // 2)
        if pdf.y - self._top > (self._bottom - self._top) * GRID_SHARE:
            raise LevelError(f"a word bank of {len(words)} answers leaves no room for the grid")
        self._top = pdf.y + GUTTER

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
        fitting = (size for size in CLUE_SIZES if all(line.page == 1 for line in self._lines(size)))
        size = next(fitting, SIZE_ON_MANY_PAGES)
        indent = NUMBER_WIDTH * size
        for page, x, y, label, text in list(self._lines(size)):
            if page > pdf.page:
                pdf.add_page()
            pdf.set_font("Inter", "B", size)
            label_indent = 0 if label.isalpha() else indent - size * 0.45 - pdf.get_string_width(label)
            pdf.text(x + label_indent, y + size, label)
            pdf.set_font("Inter", "", size)
            pdf.text(x + indent, y + size, text)

    def _lines(self, size: float) -> Iterator[TextLine]:
        """Each line in its place. A paragraph stays in one column if it can, and a heading stays with a clue."""
        self._pdf.set_font("Inter", "", size)
        height = size * LINE_HEIGHT
        columns = self._columns()
        page, x, y = top = next(columns)
        for heading, paragraphs in self._sections().items():
            if (page, x, y) != top:
                y += height
                if y + 4 * height > self._bottom or (self._column_count == 2 and x == MARGIN):
                    page, x, y = top = next(columns)
            yield TextLine(page, x, y, heading, "")
            y += height + size * CLUE_GAP
            for place, (number, text) in enumerate(paragraphs):
                lines = self._wrapped(text, self._column_width - NUMBER_WIDTH * size)
                for index, line in enumerate(lines):
                    needed = len(lines) if index == 0 and place > 0 else 1
                    if y + needed * height > self._bottom:
                        page, x, y = top = next(columns)
                    yield TextLine(page, x, y, number if index == 0 else "", line)
                    y += height
                y += size * CLUE_GAP

    def _columns(self) -> Iterator[tuple[int, float, float]]:
        """The page and the top left corner of each column that has room for a few lines, without end."""
        below_grid = self._top + self._level.size[0] * self._square + GUTTER
        lefts = [MARGIN + column * (self._column_width + GUTTER) for column in range(self._column_count)]
        for x in lefts:
            y = self._top if x + self._column_width < self._grid_left else below_grid
            if y + 4 * CLUE_SIZES[0] * LINE_HEIGHT <= self._bottom:
                yield 1, x, y
        yield from ((page, x, MARGIN) for page in count(2) for x in lefts)

    def _sections(self) -> dict[str, list[tuple[str, str]]]:
        """Each heading, with its numbers and texts. A missing clue leaves a line to write it on."""
        level = self._level
        sections = {"NOTES": [("", level.notes)]} if level.notes else {}
        for entry in level.crossword.entries if level.clues else ():
            sections.setdefault(entry.direction.upper(), []).append((str(entry.number), level.clue(entry) or "_" * 12))
        return sections
