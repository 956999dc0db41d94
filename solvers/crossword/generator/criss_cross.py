"""Lays out given words as a criss-cross, with many crossings in a small, nearly square grid.

This is a beam search. Each step adds one word to each of the best layouts so far, in a few ways, and keeps the best of
the results. Only a word that crosses two others gains a crossing, so a layout that has room for one is rated higher.
The work is fixed by the number of words, and never by the clock, so a seed gives the same layout on every machine.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice
from math import isqrt
from operator import attrgetter
from typing import NamedTuple

from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword.generator.layout import Bitboards, Layout, Opening, bits
from hintwise.solvers.crossword.grid import Rows

Size = tuple[int, int]

WORK, NARROWEST, WIDEST = 700_000, 24, 1800  # the beam's width is WORK shared out among the words
BRANCHES = 4  # the ways in which each layout goes on
SQUARES_PER_LETTER = 1.55  # of a tight grid: up to that size, area costs nothing until the last word
OBLONG = 0.2  # a grid counts as larger by this times the square of the difference between its sides
# What a layout is rated by, in crossings.
SQUARE, LETTER_LEFT, PIECE = -0.035, -0.06, -1000
ANY_DOUBLE, EACH_DOUBLE, NOISE = 0.7, 0.08, 0.05


class Node(NamedTuple):
    """A layout in the beam."""

    rating: float
    layout: Layout
    left: list[str]  # the words still to place, the longest first
    doubles: list[Opening]  # some of those that could now cross two words


class CrissCrossSearch:
    """The search for one list of different words, none of which is longer than the largest grid."""

    def __init__(self, words: Sequence[str], largest: Size, seed: int) -> None:
        self._chance = Chance(seed)
        self._words = sorted(self._chance.shuffled(sorted(words)), key=len, reverse=True)
        self._largest = largest
        self._tight_area = int(SQUARES_PER_LETTER * sum(map(len, words)))
        rows = min(isqrt(self._tight_area), largest[0])
        cols = min(self._tight_area // rows, largest[1])
        self._tight_size = min(self._tight_area // cols, largest[0]), cols
        self._width = max(NARROWEST, min(WORK // (len(words) * (len(words) + 30)), WIDEST))

    def layouts(self, run: Run) -> Iterator[Rows]:
        """Grids that hold every word, the best first. Raises ValueError if none is found, and OutOfBudget."""
        beam = children = list(self._first_words())
        while beam[0].left:
            run.check()
            branches = max(BRANCHES, self._width * BRANCHES // len(beam))
            children = [child for node in beam for child in self._children(node, branches)]
            if not children:
                rows, cols = self._largest
                raise ValueError(f"no room was found in {rows}×{cols} squares for {', '.join(beam[0].left)}")
            # Of those with the same words and size only the best goes on, or the beam would fill with look-alikes.
            children.sort(key=attrgetter("rating"))
            unlike = {(*child.left, *sorted(child.layout.size)): child for child in children}
            beam = nlargest(self._width, unlike.values(), key=attrgetter("rating"))
        return (node.layout.rows() for node in reversed(children) if node.layout.pieces == beam[0].layout.pieces)

    def _first_words(self) -> Iterator[Node]:
        """Each word by itself, across or down, in the middle of a board with room on all sides."""
        side = max(2 * len(self._words[0]), 3 * max(self._tight_size) // 2) + 4
        board = Bitboards(side)
        empty = Node(0, Layout(board, {}, (side, side, 0, 0)), self._words, [])
        for word in self._words:
            across = side // 2 * board.stride + (side - len(word)) // 2
            yield from islice(self._placed(empty, [(word, across), (word, board.half + across)]), 1)

    def _children(self, node: Node, branches: int) -> list[Node]:
        """A few ways to add a word. One that crosses nothing is the last resort."""
        doubles = [(word, start) for word, starts in node.doubles for start in bits(starts)]
        children = list(islice(self._placed(node, doubles), branches))
        children += islice(self._placed(node, self._moves(node, 1, branches)), branches - len(children))
        return children or list(islice(self._placed(node, self._moves(node, 0, branches)), branches))

    def _moves(self, node: Node, crossings: int, branches: int) -> Iterator[tuple[str, int]]:
        """Words and starts by chance: first a few for each word, inside a tight grid if it can be, and then all."""
        layout, chance = node.layout, self._chance
        top, left, bottom, right = layout.bounds
        down, across = (max(0, tight - now + 1) // 2 for tight, now in zip(self._tight_size, layout.size, strict=True))
        inside = layout.board.box(top - down, left - across, bottom + down, right + across)
        first = chance.below(len(node.left))
        openings = []
        for word, starts in layout.openings(node.left[first:] + node.left[:first], len(node.left[0]), crossings):
            openings.append((word, starts))
            best = bits(starts & inside & inside >> len(word) - 1 or starts)
            for _ in range(min(len(best), 1 + branches // len(node.left))):
                yield word, best.pop(chance.below(len(best)))
        for word, starts in openings:
            yield from ((word, start) for start in chance.shuffled(bits(starts)))

    def _placed(self, node: Node, moves: Iterator[tuple[str, int]] | list[tuple[str, int]]) -> Iterator[Node]:
        """The result of each move that stays within the largest grid, with its rating."""
        for word, start in moves:
            layout = node.layout.with_word(word, start)
            rows, cols = layout.size
            if rows > self._largest[0] or cols > self._largest[1]:
                continue
            left = node.left.copy()
            left.remove(word)
            area = rows * cols + OBLONG * (rows - cols) ** 2
            rating = layout.crossings + PIECE * layout.pieces + NOISE * self._chance.fraction()
            doubles = []
            if left:
                area = max(area, self._tight_area)
                doubles = list(islice(layout.openings(left, len(left[0]), 2), BRANCHES))
                rating += LETTER_LEFT * sum(map(len, left))
            if doubles:
                rating += ANY_DOUBLE + EACH_DOUBLE * len(doubles)
            yield Node(rating + SQUARE * area, layout, left, doubles)
