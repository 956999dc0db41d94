"""Crosswords: free fills, which any words of a list complete, and clued puzzles."""

from hintwise.solvers.crossword.puzzle import Crossword
from hintwise.solvers.crossword.words import WordList

__all__ = ["Crossword", "WordList"]
