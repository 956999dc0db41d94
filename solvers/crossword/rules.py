"""What may be written in a crossword, and when it is finished."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import prod
from string import ascii_uppercase

from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import (
    BLOCK,
    EMPTY,
    Bar,
    Entry,
    EntryGrid,
    Rows,
    Write,
    capital,
    is_letter,
    read_rows,
    written,
)
from hintwise.solvers.crossword.words import WordList
from hintwise.solvers.puzzle import Puzzle
from hintwise.solvers.rules import IllegalMove

Words = WordList | Iterable[str] | Mapping[str, float]


class CrosswordRules(Puzzle[Rows, Write]):
    """A crossword without its solvers."""

    def __init__(
        self,
        grid: Sequence[str],
        words: Words | Callable[[], WordList] = (),
        *,
        repeats: bool = False,
        solution: Sequence[str] | None = None,
        clued: bool = False,
        bars: Iterable[Bar] = (),
        alternatives: Iterable[Write] = (),
    ) -> None:
        """Set up a free fill, or with `solution` or `clued` a clued puzzle. Raises ValueError.

        grid          rows of "#" for a block, "." or a space for an empty square, and given letters
        words         the word list, or a function that is called for it when it is first needed
        repeats       whether a word may appear twice in a free fill
        solution      the answer key, as rows
        clued         each entry has a clue and one right answer, even if there is no key
        bars          each a row, a column and "right" or "below": the side of the square where an entry ends
        alternatives  each a row, a column and a letter that is as right there as the answer key's
        """
        self.start = read_rows("grid", grid)
        self.grid = EntryGrid(self.start, bars)
        self.entries = self.grid.entries
        self.repeats = repeats
        self.solution = None if solution is None else read_rows("solution", solution)
        self.alternatives = frozenset((row, col, capital(letter)) for row, col, letter in alternatives)
        self.clued = clued or solution is not None
        self._words = words if callable(words) or isinstance(words, WordList) else WordList(words)
        if not self.entries:
            raise ValueError("grid: has no entry, which is a run of two or more squares")
        if self.solution:
            _check_key(self.start, self.solution)
        self._check_alternatives()
        for row, col in _squares(self.start):
            sign = self.start[row][col]
            if not (self.clued or sign in (BLOCK, EMPTY) or is_letter(sign)):
                raise ValueError(f"grid: {[row, col]} holds {sign!r}, which is not a letter, a dot or #")

    @cached_property
    def words(self) -> WordList:
        """The word list."""
        return self._words() if callable(self._words) else self._words

    def is_open(self, square: Square) -> bool:
        """Whether the player writes in a square: it is on the grid, and neither a block nor a given letter."""
        row, col = square
        return square in self.grid and self.start[row][col] == EMPTY

    def key_for(self, position: Rows) -> Rows:
        """The answer key as it applies to a position: with each alternative that the player chose. () if none."""
        chosen = [(row, col, letter) for row, col, letter in self.alternatives if position[row][col] == letter]
        return written(self.solution or (), chosen)

    def count_keys(self, position: Rows) -> int:
        """How many right grids keep a position's right letters: 2 if one square with an alternative is still open."""
        key = self.key_for(position)
        further = Counter((row, col) for row, col, letter in self.alternatives if letter != key[row][col])
        return prod(1 + count for (row, col), count in further.items() if position[row][col] != key[row][col])

    def legal_moves(self, position: Rows) -> Iterator[Write]:
        """Erasures, and the letters from A to Z and of the answer key. Other alphabets may be played too."""
        signs = {*ascii_uppercase, *"".join(self.solution or ()), EMPTY} - {BLOCK}
        signs |= {letter for _, _, letter in self.alternatives}
        for row, col in filter(self.is_open, _squares(position)):
            for sign in sorted(signs - {position[row][col]}):
                yield row, col, "" if sign == EMPTY else sign

    def play(self, position: Rows, move: Write) -> Rows:
        """Write a letter, over another if need be, or erase one."""
        row, col, letter = move
        if not self.is_open((row, col)):
            if (row, col) not in self.grid:
                raise IllegalMove("is off the grid")
            raise IllegalMove("is on a block" if position[row][col] == BLOCK else "is on a given letter")
        letter = capital(letter)
        if letter and not (len(letter) == 1 and self._may_write(letter)):
            raise IllegalMove("does not write one letter")
        return written(position, [(row, col, letter)])

    def is_finished(self, position: Rows) -> bool:
        if self.solution:
            return position == self.key_for(position)
        full = all(position[row][col] != EMPTY for row, col in self.grid.through)
        return full and not self.faults(position)

    @cached_property
    def own_entries(self) -> frozenset[Entry]:
        """The setter's own words: entries that the given letters spell in full, and that the list need not have."""
        given = [entry for entry in self.entries if EMPTY not in entry.pattern(self.start)]
        return frozenset(entry for entry in given if entry.pattern(self.start) not in self.words)

    def faults(self, position: Rows) -> dict[Entry, str]:
        """The full entries of a free fill that break a rule, each with "unlisted" or "repeated"."""
        if self.clued:
            return {}
        patterns = {entry: entry.pattern(position) for entry in self.entries if entry not in self.own_entries}
        full = {entry: word for entry, word in patterns.items() if EMPTY not in word}
        times = Counter(full.values())
        faults = {}
        for entry, word in full.items():
            if word not in self.words:
                faults[entry] = "unlisted"
            elif times[word] > 1 and not self.repeats:
                faults[entry] = "repeated"
        return faults

    def wrong_squares(self, position: Rows) -> list[Square]:
        """The squares whose letters differ from the answer key; none if there is no key."""
        if self.solution is None:
            return []
        key = self.key_for(position)
        return [(row, col) for row, col in _squares(key) if position[row][col] not in (EMPTY, key[row][col])]

    def describe(self, position: Rows, move: Write) -> str:
        return next(self.describe_all(position, [move]))

    def describe_all(self, position: Rows, moves: Sequence[Write]) -> Iterator[str]:
        squares = [None, *((row, col) for row, col, _ in moves), None]
        for number, (row, col, letter) in enumerate(moves):
            before, after = squares[number], squares[number + 2]
            entry = self._entry_written(position, (row, col), before, after)
            place = f"in {entry.name}" if entry else f"at row {row + 1}, column {col + 1}"
            yield f"{capital(letter)} {place}" if letter else f"Erase {place}"
            position = written(position, [(row, col, letter)])

    def text(self, position: Rows) -> str:
        return "\n".join(" ".join(row) for row in position)

    def _entry_written(self, rows: Rows, square: Square, before: Square | None, after: Square | None) -> Entry | None:
        """Which of a square's entries a move is in, to judge by the squares of the moves on either side of it."""

        def likelihood(entry: Entry) -> tuple[bool, ...]:
            place = entry.squares.index(square)
            has_no_gap = EMPTY not in entry.pattern(rows)[:place]  # a word is written from its start
            return has_no_gap, before in entry.squares[:place], after in entry.squares[place + 1 :]

        return max(self.grid.through.get(square, ()), key=likelihood, default=None)

    def _check_alternatives(self) -> None:
        for row, col, letter in sorted(self.alternatives):
            if self.solution is None:
                raise ValueError("alternatives: need a solution")
            if not self.is_open((row, col)):
                raise ValueError(f"alternatives: {[row, col]} is not an empty square of the grid")
            if len(letter) != 1 or not self._may_write(letter):
                raise ValueError(f"alternatives: {[row, col]} must hold a letter")

    def _may_write(self, sign: str) -> bool:
        """Whether a square can hold a character. Some published puzzles need symbols as well as letters."""
        if is_letter(sign):
            return True
        return self.clued and sign.isprintable() and sign not in (BLOCK, EMPTY, " ")


def _squares(rows: Rows) -> Iterator[Square]:
    return ((row, col) for row in range(len(rows)) for col in range(len(rows[0])))


def _check_key(grid: Rows, key: Rows) -> None:
    """Raise ValueError unless an answer key is full, and has the grid's blocks and given letters."""
    if (len(key), len(key[0])) != (len(grid), len(grid[0])):
        raise ValueError(f"solution: is {len(key)}×{len(key[0])} and the grid {len(grid)}×{len(grid[0])}")
    for row, col in _squares(grid):
        shown, answer = grid[row][col], key[row][col]
        if answer == EMPTY and shown != BLOCK:
            raise ValueError(f"solution: {[row, col]} is empty")
        fills_empty_square = shown == EMPTY and answer != BLOCK
        if shown != answer and not fills_empty_square:
            raise ValueError(f"solution: {[row, col]} holds {answer!r} where the grid has {shown!r}")
