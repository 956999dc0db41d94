"""Levels: built in, new, or read from files, and written back."""

from hintwise.levels.campaign import built_in
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.level import Level
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.reading import load, load_all
from hintwise.levels.registry import new
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.levels.writing import save, to_json

__all__ = [
    "CrosswordLevel",
    "KnightLevel",
    "Level",
    "LevelError",
    "MazeLevel",
    "SlidingLevel",
    "built_in",
    "load",
    "load_all",
    "new",
    "save",
    "to_json",
]
