"""A knight's tour as a PDF page to print: the board with its numbers, and the rules under it."""

from hintwise.game.boards.page import GUTTER, MARGIN, THIN_LINE, Page
from hintwise.game.boards.print_options import Paper
from hintwise.levels.knight.level import KnightLevel

_LARGEST_SQUARE, _RULES_SIZE, _RULES_HEIGHT = 72, 11, 60
_LIGHT, _DARK, _HOLE = 255, 232, 40  # shades of grey


class TourPage(Page):
    """Lays out one puzzle, as it is before any move."""

    def __init__(self, level: KnightLevel, paper: Paper = "a4") -> None:
        super().__init__(level.title if level.title else level.kind.title, level.credit, paper)
        pdf, board = self._pdf, level.board
        height = self._bottom - _RULES_HEIGHT - self._top
        side = min(_LARGEST_SQUARE, self._line_length / board.cols, height / board.rows)
        numbers = board.number_on | dict.fromkeys(level.rules.start, 1)
        pdf.set_line_width(THIN_LINE)
        pdf.set_font("Inter", "B", side * 0.4)
        for row in range(board.rows):
            for col in range(board.cols):
                x, y = MARGIN + col * side, self._top + row * side
                shade = _LIGHT if board.is_light((row, col)) else _DARK
                pdf.set_fill_color(_HOLE if (row, col) in board.holes else shade)
                pdf.rect(x, y, side, side, "DF")
                if number := numbers.get((row, col)):
                    pdf.text(x + (side - pdf.get_string_width(str(number))) / 2, y + side * 0.65, str(number))
        rules = f"Write the numbers from 1 to {len(board)}, one to a square, so that each is a knight's jump"
        rules += " from the one before: two squares one way, and one square across."
        if board.closed:
            rules += f" {len(board)} must also be a jump from 1."
        self._write_lines(rules, "", _RULES_SIZE, self._top + board.rows * side + GUTTER)
