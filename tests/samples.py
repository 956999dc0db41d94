"""Small levels of each puzzle, for tests of what all puzzles share."""

import json
import os

from hintwise.game.storage.own_levels import own_paths, read_own
from hintwise.levels import load
from hintwise.levels.lesson import lessons_of
from hintwise.levels.registry import LEVEL_TYPES

# `.ci/run` sets this, and the long random tests then run at their full length.
THOROUGH = bool(os.environ.get("HINTWISE_THOROUGH"))


def level(**keys):
    return load(json.dumps(keys))


SLIDING = {"puzzle": "sliding", "tiles": [[4, 1, 3], [7, 2, 6], [0, 5, 8]]}
MAZE = {"puzzle": "maze", "grid": ["S..#.", ".#.#.", ".#3..", "...#G"]}
KNIGHT = {"puzzle": "knight", "rows": 3, "cols": 4, "start": [0, 0]}
CROSSWORD = {"puzzle": "crossword", "grid": ["...", ".#.", "..."], "words": ["cat", "cow", "toe", "wee", "dog"]}
CLUED = {
    "puzzle": "crossword",
    "grid": [".....", ".#.#.", "....."],
    "solution": ["HOUSE", "A#S#A", "THEIR"],
    "clues": {"across": {"1": "Home", "4": "Belonging to them"}, "down": {"1": "Cap", "2": "Employ", "3": "It hears"}},
}
ALL = {"sliding": SLIDING, "maze": MAZE, "knight": KNIGHT, "crossword": CROSSWORD, "clued": CLUED}

# Moves that lose time, or lead to a dead end.
WRONG = {
    "sliding": [5, 8, 6],
    "maze": [[1, 0], [2, 0], [3, 0]],
    "knight": [[2, 1], [1, 3], [0, 1]],
    "crossword": [[0, 0, "D"], [0, 1, "O"], [0, 2, "G"]],
    "clued": [[0, 0, "M"], [2, 4, "Z"]],
}

# No solver decides this in seconds: an open square of eight-letter words.
HOPELESS = {"puzzle": "crossword", "title": "Open square", "grid": ["." * 8] * 8}


def astray(name):
    return level(**ALL[name], moves=WRONG[name])


def own_levels(disk):
    return [each for path in own_paths(disk) if (save := read_own(disk, path)) for each in save.pack]


def all_lessons():
    """Every lesson, puzzle by puzzle."""
    return [lesson for puzzle in LEVEL_TYPES for lesson in lessons_of(puzzle)]
