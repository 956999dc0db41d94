"""The marks on a clued puzzle's squares, which the session keeps. Each kind has a text:

pencil      the letter that was pencilled in; it counts while the square holds that letter
rebus       the several letters that were typed; they count while the square holds the sign for them
checked     the letter that the square held when it was last checked
revealed    the letter that the answer key gave
"""

from collections.abc import Iterable

from hintwise.game.boards.board import View
from hintwise.levels.crossword.level import CHECKED, PENCIL, REBUS, REVEALED, CrosswordLevel, first_letter
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import EMPTY, Rows, Write

AUTOCHECK = "autocheck"  # an aid, as the pencil is

CrosswordView = View[Rows, Write]


class SquareMarks:
    """The marks that hold at one moment of a game."""

    def __init__(self, level: CrosswordLevel, view: CrosswordView) -> None:
        self._rules = level.crossword
        self._view = view
        self._key = self._rules.key_for(view.position)
        self.revealed = set(self._texts(REVEALED))
        self.pencilled = {square for square, letter in self._texts(PENCIL).items() if self._letter(square) == letter}
        self.pencilled -= {square for square in self.revealed if self._is_right(square)}

        checked = self._texts(CHECKED) if self._rules.solution else {}
        if self._rules.solution and AUTOCHECK in view.aids:
            checked |= own_letters(level, view.position, self._rules.grid.through)
        judged = {square for square, letter in checked.items() if self._letter(square) == letter}
        self.right = set(filter(self._is_right, judged))
        self.wrong = judged - self.right
        self.changed_since_check = checked.keys() - judged

        typed = self._texts(REBUS).items()
        self.rebus = {square: text for square, text in typed if self._letter(square) == level.sign_for(square, text)}
        for square, text in level.rebus_texts.items():
            is_known = view.won is not None or square in self.revealed or not self._rules.is_open(square)
            if is_known and self._is_right(square) and self._letter(square) == first_letter(text):
                self.rebus.setdefault(square, text)

    def needs_letter(self, square: Square) -> bool:
        """Whether a square is empty, or holds a letter that the player knows to be wrong."""
        return self._letter(square) == EMPTY or square in self.wrong

    def is_confirmed(self, square: Square) -> bool:
        """Whether a square holds a letter that the player knows to be right."""
        return square in self.right or (square in self.revealed and self._is_right(square))

    def _texts(self, kind: str) -> dict[Square, str]:
        marks = self._view.marks.items()
        return {(row, col): text for (row, col, its), text in marks if its == kind and self._rules.is_open((row, col))}

    def _letter(self, square: Square) -> str:
        return self._view.position[square[0]][square[1]]

    def _is_right(self, square: Square) -> bool:
        return bool(self._key) and self._letter(square) == self._key[square[0]][square[1]]


def own_letters(level: CrosswordLevel, position: Rows, squares: Iterable[Square]) -> dict[Square, str]:
    """The letters that the player has written on some squares."""
    letters = {(row, col): position[row][col] for row, col in squares if level.crossword.is_open((row, col))}
    return {square: letter for square, letter in letters.items() if letter != EMPTY}
