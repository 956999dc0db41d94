"""Free fills by brute force, and small random games."""

import itertools
import random

from hypothesis import strategies as st

from hintwise.solvers.crossword import Crossword

SHAPES = [["...", "...", "..."], ["...", ".#.", "..."], ["#..", "...", "..#"], ["....", "..#."], ["..#.", "...#"]]


def runs(rows):
    return [run for line in [*rows, *map("".join, zip(*rows, strict=True))] for run in line.split("#") if len(run) > 1]


def every_fill(puzzle, rows):
    """Try A and B on every empty square."""
    empty = [(row, col) for row, col in puzzle.grid.through if rows[row][col] == "."]
    for letters in itertools.product("AB", repeat=len(empty)):
        grid = [list(row) for row in rows]
        for (row, col), letter in zip(empty, letters, strict=True):
            grid[row][col] = letter
        words = runs(list(map("".join, grid)))
        if set(words) <= set(puzzle.words) and (puzzle.repeats or len(set(words)) == len(words)):
            yield grid


def is_fillable(puzzle, moves):
    return any(every_fill(puzzle, puzzle.after(moves)))


@st.composite
def games(draw):
    chance = random.Random(draw(st.integers(0, 10**6)))
    words = ["".join(word) for size in (2, 3, 4) for word in itertools.product("AB", repeat=size)]
    scores = {word: chance.randrange(3) for word in words if chance.random() < 0.8}
    puzzle = Crossword(chance.choice(SHAPES), scores, repeats=chance.random() < 0.5)
    squares = list(puzzle.grid.through)
    return puzzle, [(*chance.choice(squares), chance.choice([*"AAABBBC", ""])) for _ in range(chance.randrange(9))]
