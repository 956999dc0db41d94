"""Check, autocheck and reveal: the ways to ask the answer key. Each counts among the hints."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hintwise.game.boards.crossword.writing.cursor import Cursor
from hintwise.game.boards.crossword.writing.marks import AUTOCHECK, CrosswordView, SquareMarks, own_letters
from hintwise.game.requests import Action, Choose, Notice, Play, Request
from hintwise.levels.crossword.level import CHECKED, CrosswordLevel
from hintwise.levels.level import Mark
from hintwise.solvers.answers import Square, plural
from hintwise.solvers.crossword.grid import EMPTY


class AnswerKey:
    """A puzzle's answers, and the buttons that ask about them."""

    def __init__(self, level: CrosswordLevel, cursor: Cursor) -> None:
        self._level = level
        self._cursor = cursor
        rows, cols = level.size
        self._every = [(row, col) for row in range(rows) for col in range(cols) if level.crossword.is_open((row, col))]

    def actions(self, view: CrosswordView) -> list[Action]:
        """The two menus."""
        autocheck = Action("Autocheck", partial(self._toggle_autocheck, view), on=AUTOCHECK in view.aids)
        check_all = Action("Puzzle", partial(self.check, self._every, view))
        reveal_all = Action("Puzzle", partial(self._ask_to_reveal_all, view))
        check = partial(self._menu, "Check against the answer key", self.check, view, [check_all, autocheck])
        reveal = partial(self._menu, "Reveal from the answer key", self.reveal, view, [reveal_all])
        is_open = view.won is None
        return [Action("Check…", check, ("F7",), enabled=is_open), Action("Reveal…", reveal, ("F8",), enabled=is_open)]

    def full_grid_actions(self, view: CrosswordView) -> list[Action]:
        """The button that checks the grid, if that is full and not the solution."""
        if self._level.crossword.is_finished(view.position) or EMPTY in "".join(view.position):
            return []
        return [Action("Check the grid", partial(self.check, self._every, view), ("Shift+F7",))]

    def why_not_solved(self, view: CrosswordView) -> str:
        """What to say of such a grid."""
        if known := SquareMarks(self._level, view).wrong:
            return f"The grid is full, and {plural(len(known), 'letter is', 'letters are')} crossed out as wrong."
        return "The grid is full, but at least one letter is wrong."

    def check(self, squares: Sequence[Square], view: CrosswordView) -> Request:
        """Mark the player's letters on these squares as right or wrong."""
        letters = own_letters(self._level, view.position, squares)
        if not letters:
            return Notice("There is no letter of yours to check there.")
        wrong = len(letters.keys() & self._level.crossword.wrong_squares(view.position))
        count, verdict = (wrong, "wrong") if wrong else (len(letters), "right")
        notice = f"From the answer key: {plural(count, 'letter is', 'letters are')} {verdict}."
        return Play((), hints=1, findings=_as_checked(letters), notice=notice)

    def reveal(self, squares: Sequence[Square], view: CrosswordView, *, counts_each: bool = False) -> Request:
        """Write the answers on these squares, and spell out any rebus that has only its first letter.

        It is one hint, unless it `counts_each` square, as auto-solve does.
        """
        key = self._level.crossword.key_for(view.position)
        answers = [(row, col, key[row][col]) for row, col in squares if self._level.crossword.is_open((row, col))]
        moves = [(row, col, letter) for row, col, letter in answers if view.position[row][col] != letter]
        unspelt = self._level.rebus_texts.keys() - SquareMarks(self._level, view).rebus.keys()
        told = {*moves, *(answer for answer in answers if answer[:2] in unspelt)}
        if not told:
            return self.check(squares, view)
        notice = f"From the answer key: {plural(len(told), 'square')} revealed."
        hints = len(told) if counts_each else 1
        return Play(moves, hints=hints, findings=self._level.marks_of_help(sorted(told)), notice=notice)

    def _ask_to_reveal_all(self, view: CrosswordView) -> Request:
        """Undo cannot make the player forget the answers, so a slip in the menu must not show them."""
        reveal = Action("Reveal every answer", partial(self.reveal, self._every, view, counts_each=True))
        return Choose("This ends the puzzle", [Action("Keep playing", lambda: None), reveal])

    def _toggle_autocheck(self, view: CrosswordView) -> Request:
        if AUTOCHECK not in view.aids:
            notice = "Autocheck is on: each letter is checked as you type it."
            return Play((), hints=1, aids=view.aids | {AUTOCHECK}, notice=notice)
        checked = _as_checked(own_letters(self._level, view.position, self._every))
        return Play((), findings=checked, aids=view.aids - {AUTOCHECK}, notice="Autocheck is off.")

    def _menu(
        self,
        title: str,
        use: Callable[[Sequence[Square], CrosswordView], Request],
        view: CrosswordView,
        more: Sequence[Action],
    ) -> Request:
        entry = self._cursor.entry
        scopes = {"Square": [self._cursor.square], "Word": entry.squares if entry else []}
        actions = [Action(name, partial(use, squares, view), enabled=bool(squares)) for name, squares in scopes.items()]
        return Choose(title, [*actions, *more])


def _as_checked(letters: Mapping[Square, str]) -> list[Mark]:
    return [(row, col, CHECKED, letter) for (row, col), letter in letters.items()]
