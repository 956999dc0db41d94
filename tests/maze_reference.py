"""The rules of a maze written again, as simply as possible, to check the product against."""

import math
import random
from itertools import pairwise, product

from hypothesis import strategies as st

from hintwise.solvers.maze import Maze


@st.composite
def levels(draw, largest=8, floors=(".", ".", "..259"), diagonal=None, thin=None):
    """The arguments of a random maze, which may have no way through."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    rows, cols, floor = chance.randint(1, largest), chance.randint(2, largest), chance.choice(floors)
    thin = chance.random() < 0.3 if thin is None else thin
    diagonal = chance.random() < 0.5 if diagonal is None else diagonal
    walls = chance.choice([0, 0.1, 0.25, 0.4])
    squares = [["#" if chance.random() < walls else chance.choice(floor) for _ in range(cols)] for _ in range(rows)]
    letters = chance.choice(["SG", "SG", "SGG"])[: rows * cols]
    for cell, letter in zip(chance.sample(range(rows * cols), len(letters)), letters, strict=True):
        squares[cell // cols][cell % cols] = letter
    if thin:
        cells = squares
        squares = [["#" if chance.random() < walls else "." for _ in range(2 * cols + 1)] for _ in range(2 * rows + 1)]
        for row, col in product(range(rows), range(cols)):
            squares[2 * row + 1][2 * col + 1] = cells[row][col]
    return {"grid": ["".join(row) for row in squares], "diagonal": diagonal, "walls": "thin" if thin else "tiles"}


class Reference:
    def __init__(self, level):
        self.maze = Maze(**level)
        grid, scale = level["grid"], 2 if level.get("walls") == "thin" else 1
        rows, cols = len(grid) // scale, len(grid[0]) // scale
        self.steps = {square: {} for square in product(range(rows), range(cols))}
        for (row, col), (down, right) in product(self.steps, product((-1, 0, 1), repeat=2)):
            onto = row + down, col + right
            if onto not in self.steps or onto == (row, col) or (down and right and not level.get("diagonal")):
                continue
            y, x = scale * row + scale - 1, scale * col + scale - 1
            block = product({y, y + down, y + scale * down}, {x, x + right, x + scale * right})
            if all(grid[v][u] != "#" for v, u in block if scale == 1 or v % 2 or u % 2):
                character = grid[y + scale * down][x + scale * right]
                self.steps[row, col][onto] = math.hypot(down, right) * (int(character) if character.isdigit() else 1)
        # Bellman and Ford's method, which none of the solvers uses.
        self.distance = {square: 0 if square in self.maze.goals else math.inf for square in self.steps}
        changed = True
        while changed:
            changed = False
            for square, steps in self.steps.items():
                for onto, price in steps.items():
                    if price + self.distance[onto] < self.distance[square] - 1e-9:
                        self.distance[square], changed = price + self.distance[onto], True
        self.least = self.distance[self.maze.start]

    def cost(self, moves, start=None):
        """The cost of a legal walk to a goal."""
        walk = [start or self.maze.start, *moves]
        assert walk[-1] in self.maze.goals
        return sum(self.steps[square][onto] for square, onto in pairwise(walk))
