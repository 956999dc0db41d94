"""Typing: letters and erasures at the cursor, turned into moves."""

import unicodedata
from collections.abc import Sequence

from hintwise.game.boards.board import View
from hintwise.game.boards.crossword.writing.cursor import Cursor
from hintwise.game.boards.crossword.writing.marks import CrosswordView, SquareMarks
from hintwise.game.requests import HANDLED, Ask, Notice, Play, Refuse, Request
from hintwise.levels.crossword.level import MAX_REBUS_LENGTH, PENCIL, REBUS, CrosswordLevel
from hintwise.levels.level import Mark
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.crossword.alphabets import without_accents
from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Entry, Rows, Write, capital, is_letter, spelling


class Pen:
    """Writes at the cursor. In a clued puzzle the settings may have it pass over what is filled."""

    def __init__(self, level: CrosswordLevel) -> None:
        rules = level.crossword
        self.view: CrosswordView = View(rules.start)  # the board keeps it up to date
        self._level = level
        self.cursor = Cursor(rules.grid, lambda at: rules.start[at[0]][at[1]] != BLOCK, active=True)
        if first := next((entry for entry in rules.entries if EMPTY in entry.pattern(rules.start)), None):
            self.cursor.go_to(first)
        # A published answer may hold a symbol such as "&", which must then be typed like a letter.
        characters = set("".join(rules.solution or ())) - {BLOCK}
        characters |= {letter for _, _, letter in rules.alternatives}
        self.symbols = tuple(character for character in characters if not is_letter(character))
        self.has_dotted_i = level.has_dotted_i
        self._key_letters = "".join(characters)
        self._rules = rules
        self._last_move: Write | None = None
        self._skipped: tuple[Square, str] | None = None  # where the cursor landed, and the given letter that it leapt

    @property
    def position(self) -> Rows:
        """The letters on the board."""
        return self.view.position

    def type(self, texts: Sequence[str]) -> Request:
        """Write along the entry: a letter, or the several of a rebus, to each square. The cursor stops at its end.

        A letter that is known to be right is passed over, so that a guess cannot spoil its crossing.
        A given letter that the cursor has just skipped may be typed all the same, as part of its word.
        """
        noted = SquareMarks(self._level, self.view)
        moves: list[Write] = []
        marks: list[Mark] = []
        notice = ""
        for text in map(self._as_in_key, texts):
            row, col = square = self.cursor.square
            skipped, self._skipped = self._skipped, None
            if skipped == (square, text):
                continue
            sign = self._level.sign_for(square, text)
            is_new = self.position[row][col] != sign
            if is_new and not self._rules.is_open(square):
                return Refuse(f"This {self.position[row][col]} is given.", (square,))
            if is_new and noted.is_confirmed(square):
                notice = self._why_it_stays(square)
            else:
                if is_new:
                    moves.append((row, col, sign))
                # A pencil that passes over the same letter in ink leaves it in ink.
                is_pencilled = PENCIL in self.view.aids and (is_new or square in noted.pencilled)
                marks.append((row, col, PENCIL, sign if is_pencilled else ""))
                marks.append((row, col, REBUS, text if len(text) > 1 else ""))
            if not self._move_on(noted, [move[:2] for move in moves]):
                break
        return self._play(moves, [mark for mark in marks if self.view.marks.get(mark[:3], "") != mark[3]], notice)

    def ask_for_rebus(self) -> Request:
        """Ask for several letters to put in the cursor's square."""
        typed = SquareMarks(self._level, self.view).rebus.get(self.cursor.square, "")
        return Ask("Rebus: all the letters for this square", self._type_rebus, typed)

    def toggle_pencil(self) -> Request:
        """Change between pencil and ink."""
        return Play((), aids=self.view.aids ^ {PENCIL})

    def go_to(self, entry: Entry) -> None:
        """Stand where typing an entry begins."""
        self.cursor.go_to(entry)
        if self._skips_filled:
            needs_letter = SquareMarks(self._level, self.view).needs_letter
            self.cursor.go(next(filter(needs_letter, entry.squares), entry.squares[0]))

    def next_entry(self, step: int) -> None:
        """Go to the next entry or the one before. The settings may have it pass over those that are filled."""
        entries = self._rules.entries
        here = self.cursor.entry.index if self.cursor.entry else -1
        ahead = [entries[(here + step * count) % len(entries)] for count in range(1, len(entries) + 1)]
        if self._rules.clued and self.view.settings.tab_to_unfinished:
            needs_letter = SquareMarks(self._level, self.view).needs_letter
            ahead = [entry for entry in ahead if any(map(needs_letter, entry.squares))] or ahead
        self.go_to(ahead[0])

    def erase(self, *, back: bool) -> Request:
        """Erase the letter at the cursor; with `back`, the one before it if there is none to erase."""
        if back and not self._is_erasable(self.cursor.square):
            self.cursor.advance(-1)
        square = self.cursor.square
        if not (back or self._rules.is_open(square)):
            return Refuse(f"This {self.position[square[0]][square[1]]} is given.", (square,))
        if SquareMarks(self._level, self.view).is_confirmed(square):
            return Notice(self._why_it_stays(square))
        return self._play([(*square, "")] if self._is_erasable(square) else [])

    def press(self, letter: str) -> Request:
        """A key of the letter pad."""
        return self.type([letter]) if letter else self.erase(back=True)

    def write_word(self, word: str) -> Request:
        """Fill the cursor's entry with a word that matches its letters."""
        entry = self.cursor.entry
        # The word was on the screen a moment ago, and the cursor may have moved since.
        if entry is None or not _matches(word, entry.pattern(self.position)):
            return HANDLED
        return self._play(spelling(self.position, [(entry, word)]))

    def follow(self, before: Sequence[Write], moves: Sequence[Write]) -> None:
        """Take in new moves. If undo, a hint or auto-solve made them, the cursor goes to where the grid changed."""
        is_own = len(moves) > len(before) and moves[-1] == self._last_move
        self._last_move = None
        if len(moves) < len(before):
            self.cursor.go(before[len(moves)][:2])
        elif len(moves) > len(before) and not is_own:
            squares = [move[:2] for move in moves[-2:]]
            through = self._rules.grid.through.get(squares[-1], ())
            shared = next((entry for entry in through if squares[0] in entry.squares), None)
            stays = self.cursor.entry in through and len(moves) == len(before) + 1
            self.cursor.go(squares[-1], shared.direction if shared and not stays else None)

    def look_at(self, hint: Hint[Write]) -> None:
        """Take the cursor to what a hint is about, so that its clue is shown."""
        squares = hint.squares
        if hint.entry:
            entry = self._rules.grid.entry_named(hint.entry)
            if len(squares) == 1:
                self.cursor.go(squares[0], entry.direction)
            elif entry != self.cursor.entry:
                was_active = self.cursor.active
                self.go_to(entry)
                self.cursor.active = was_active
        elif squares and self._rules.start[squares[0][0]][squares[0][1]] != BLOCK:
            through = self._rules.grid.through.get(squares[0], ())
            whole = next((entry for entry in through if entry.squares == tuple(squares[: len(entry.squares)])), None)
            self.cursor.go(squares[0], whole.direction if whole else None)

    @property
    def _skips_filled(self) -> bool:
        return self._rules.clued and self.view.settings.skip_filled

    def _as_in_key(self, typed: str) -> str:
        """Typed letters without their accents, if the answer key has none."""
        key, plain = self._key_letters, without_accents(typed)
        if not key or key != without_accents(key) or len(plain) != len(typed):
            return typed
        return plain if "Ñ" in key else plain.replace("Ñ", "N")

    def _move_on(self, noted: SquareMarks, just_written: Sequence[Square]) -> bool:
        """Leave a square that was typed on, and say whether there was another to go to.

        Someone who types over a letter is correcting the word, so then no square is skipped.
        """
        square, entry = self.cursor.square, self.cursor.entry
        if entry and self._skips_filled and noted.needs_letter(square):
            place = entry.squares.index(square)
            for other in entry.squares[place + 1 :] + entry.squares[:place]:
                if noted.needs_letter(other) and other not in just_written:
                    self.cursor.go(other)
                    if entry.squares.index(other) == place + 2:
                        row, col = entry.squares[place + 1]
                        self._skipped = other, self._rules.start[row][col]
                    return True
        return self.cursor.advance(1)

    def _type_rebus(self, typed: str) -> Request:
        """Raises ValueError, whose message the dialog shows."""
        text = "".join(
            sign
            for sign in map(capital, unicodedata.normalize("NFC", typed))
            if is_letter(sign) or sign in self.symbols
        )
        if len(text) > MAX_REBUS_LENGTH:
            raise ValueError(f"A square holds at most {MAX_REBUS_LENGTH} letters.")
        if typed and not text:
            raise ValueError("Type letters or digits.")
        return self.type([text]) if text else self.erase(back=False)

    def _is_erasable(self, square: Square) -> bool:
        is_own_letter = self._rules.is_open(square) and self.position[square[0]][square[1]] != EMPTY
        return is_own_letter and not SquareMarks(self._level, self.view).is_confirmed(square)

    def _why_it_stays(self, square: Square) -> str:
        return f"This {self.position[square[0]][square[1]]} is right, so it stays."

    def _play(self, moves: Sequence[Write], marks: Sequence[Mark] = (), notice: str = "") -> Request:
        if moves:
            self._last_move = moves[-1]
        return Play(moves, marks=marks, notice=notice) if moves or marks or notice else HANDLED


def _matches(word: str, pattern: str) -> bool:
    return len(word) == len(pattern) and all(old in (EMPTY, new) for old, new in zip(pattern, word, strict=True))
