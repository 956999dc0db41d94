"""Words laid across and down on a square board, so that they meet only where they cross.

A set of squares is a bitboard: a whole number with a bit for each square. It holds the board twice, first row by row
and then column by column, so a down word is a run of bits just as an across word is. Shifting by 1 moves every square
along its line, and shifting by `stride` moves it to the next line. A few shifts thus try a word in every place at once.
Each line ends in a spare bit and each half in a spare line, so that nothing wraps round.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hintwise.solvers.crossword.grid import BLOCK, Rows

Opening = tuple[str, int]  # a word, and the squares where it may start


class Bitboards:
    """The numbering of the squares of one board."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.stride = stride = side + 1
        self.half = stride * stride
        turned = [col * stride + row for row in range(stride) for col in range(stride)]
        self.twin = [self.half + bit for bit in turned] + turned  # the same square in the other half
        self._first_column = sum(1 << row * stride for row in range(side))
        self.everywhere = self.box(0, 0, side, side)

    def box(self, top: int, left: int, bottom: int, right: int) -> int:
        """The squares of a rectangle, as far as they are on the board. `bottom` and `right` lie just beyond it."""
        top, left, bottom, right = max(top, 0), max(left, 0), min(bottom, self.side), min(right, self.side)
        return self._lines(top, bottom, left, right) | self._lines(left, right, top, bottom) << self.half

    def _lines(self, first: int, end: int, start: int, stop: int) -> int:
        column = self._first_column & (1 << end * self.stride) - (1 << first * self.stride)
        return column * ((1 << stop) - (1 << start))


class Layout(NamedTuple):
    """The words that are placed so far."""

    board: Bitboards
    holding: dict[str, int]  # the squares that hold each letter
    bounds: tuple[int, int, int, int]  # the smallest box round the letters
    filled: int = 0
    runs: int = 0  # each word's squares, only in the half where they are a run
    crossings: int = 0
    pieces: int = 0  # how many words crossed nothing when they were placed

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the bounds."""
        top, left, bottom, right = self.bounds
        return bottom - top, right - left

    def openings(self, words: Iterable[str], longest: int, crossings: int) -> Iterator[Opening]:
        """The words that fit somewhere with at least 0, 1 or 2 crossings."""
        filled, holding, stride = self.filled, self.holding, self.board.stride
        clear = self.board.everywhere & ~(filled | filled << stride | filled >> stride)
        crossable = filled ^ self.runs
        # 1. For each length, the starts from which a run passes enough letters.
        once = twice = 0
        by_length = [0]
        for index in range(longest):
            passes = crossable >> index
            twice |= once & passes
            once |= passes
            by_length.append((clear, once, twice)[crossings])
        # 2. For each word, those where its letters agree, and no letter lies just before it or just after.
        agreeing: list[dict[str, int]] = [{} for _ in range(longest)]  # by index and letter, as words share many
        for word in words:
            starts = by_length[len(word)]
            for index, letter in enumerate(word):
                if letter not in agreeing[index]:
                    agreeing[index][letter] = (clear | crossable & holding.get(letter, 0)) >> index
                starts &= agreeing[index][letter]
                if not starts:
                    break
            else:
                if starts := starts & ~(filled << 1 | filled >> len(word)):
                    yield word, starts

    def with_word(self, word: str, start: int) -> Layout:
        """This layout with a word at one of its openings."""
        board, holding, filled = self.board, self.holding.copy(), self.filled
        for bit, letter in enumerate(word, start):
            square = 1 << bit | 1 << board.twin[bit]
            holding[letter] = holding.get(letter, 0) | square
            filled |= square
        run = (1 << len(word)) - 1 << start
        crossed = (run & self.filled).bit_count()
        end = start + len(word) - 1
        first_row, first_col = divmod(min(start, board.twin[start]), board.stride)
        last_row, last_col = divmod(min(end, board.twin[end]), board.stride)
        top, left, bottom, right = self.bounds
        bounds = min(top, first_row), min(left, first_col), max(bottom, last_row + 1), max(right, last_col + 1)
        pieces = self.pieces if crossed else self.pieces + 1
        return Layout(board, holding, bounds, filled, self.runs | run, self.crossings + crossed, pieces)

    def rows(self) -> Rows:
        """The letters inside the bounds, with blocks between them."""
        at = {divmod(bit, self.board.stride): each for each, squares in self.holding.items() for bit in bits(squares)}
        top, left, bottom, right = self.bounds
        return tuple("".join(at.get((row, col), BLOCK) for col in range(left, right)) for row in range(top, bottom))


def bits(squares: int) -> list[int]:
    """The number of each bit in a set: `bits(0b101)` is [2, 0]."""
    found = []
    while squares:
        found.append(squares.bit_length() - 1)
        squares ^= 1 << found[-1]
    return found
