"""The sliding-tile puzzle, as the game and the library see it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from hintwise.solvers.answers import Hint, Solution
from hintwise.solvers.budget import Run
from hintwise.solvers.puzzle import Heuristic, Puzzle
from hintwise.solvers.search import catalog
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.sliding import heuristics, reasons
from hintwise.solvers.sliding.problem import TileProblem
from hintwise.solvers.sliding.row_by_row import row_by_row
from hintwise.solvers.sliding.rules import BLANK, Frame, Tiles, flattened, places

class Sliding(Puzzle[Tiles, int]):
    def __init__(self, tiles, goal=None):
        self.start = flattened("tiles", tiles)
        self.frame = Frame.usual(len(tiles), len(tiles[0]))
        if goal is not None:
            self.frame = Frame(len(tiles), len(tiles[0]), flattened("goal", goal))
    def legal_moves(self, position): return self.frame.movable(position)
    def play(self, position, move): return self.frame.slide(position, move)
    def is_finished(self, position): return position == self.frame.goal
    def describe(self, position, move): return f"{move} {self.frame.direction(position.index(move), position.index(BLANK))}"
    def text(self, position): return "\n".join(" ".join(map(str, r)) for r in self.frame.folded(position))
    def algorithms(self): return (catalog.ASTAR.using("manhattan"), catalog.IDASTAR.using("manhattan"), catalog.GREEDY.using("manhattan"))
    def _search(self, position, run, algorithm, heuristic):
        if not self.frame.is_solvable(position): return self._auto(position, run)
        return algorithm.search(TileProblem(self.frame, position, heuristics.manhattan(self.frame)), run)
    def _auto(self, position, run):
        if not self.frame.is_solvable(position): return Solution("impossible", reason=reasons.why_impossible(self.frame, position)[0])
        moves = row_by_row(self.frame, position)
        return Solution("solved", moves, len(moves), self.frame.size <= 9)
