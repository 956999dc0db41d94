"""Rules and algorithms for four puzzles. Build one, then call `solve` or `hint`."""

from hintwise.solvers.answers import Count, Hint, Solution
from hintwise.solvers.budget import Budget
from hintwise.solvers.crossword import Crossword, WordList
from hintwise.solvers.knight import Knight
from hintwise.solvers.maze import Maze
from hintwise.solvers.maze.rules import ItemPosition
from hintwise.solvers.rules import IllegalMove
from hintwise.solvers.search.problem import Problem
from hintwise.solvers.sliding import Sliding

__all__ = [
    "Budget",
    "Count",
    "Crossword",
    "Hint",
    "IllegalMove",
    "ItemPosition",
    "Knight",
    "Maze",
    "Problem",
    "Sliding",
    "Solution",
    "WordList",
]
