"""The rules of items once more, read straight from the grid, and every position of a small maze by brute force."""

import heapq
import math
from collections import defaultdict

from hypothesis import strategies as st

from hintwise.solvers import Maze

WAYS = {">": (0, 1), "v": (1, 0), "<": (0, -1), "^": (-1, 0)}


@st.composite
def references(draw, fog=False):
    """A small maze of tiles or thin walls."""
    chance = draw(st.randoms(use_true_random=True))
    rows, cols = chance.randint(3, 5), chance.randint(4, 12 if fog else 6)
    floors = chance.choice(["......#3", "..~~~#", "......~~#<>^v", ".....#"])
    signs = [chance.choice(floors) for _ in range(rows * cols)]
    things = "S" + chance.choice(["G", "G*", "***", "GG**"]) + chance.choice(["~", "rRR", "rRRR", "ryRYY", "bbBBB"])
    for place, thing in zip(chance.sample(range(len(signs)), len(things)), things, strict=True):
        signs[place] = thing
    grid = ["".join(signs[first : first + cols]) for first in range(0, len(signs), cols)]
    if chance.random() < 0.5:
        return Reference(grid, fog=fog)
    thin = [[chance.choice("#..") for _ in range(2 * cols + 1)] for _ in range(2 * rows + 1)]
    for row, line in enumerate(grid):
        thin[2 * row + 1][1::2] = line
    return Reference(["".join(line) for line in thin], walls="thin", fog=fog)


class Reference:
    """`moves[position]` maps each move to its position, cost and squares. `distance` is the least cost to finish."""

    def __init__(self, grid, walls="tiles", fog=False):
        self.maze = Maze(grid, walls=walls, fog=fog)
        self.grid, self.walls, self.thin = grid, walls, walls == "thin"
        squares = [line[1::2] for line in grid[1::2]] if self.thin else grid
        self.sign = {(row, col): sign for row, line in enumerate(squares) for col, sign in enumerate(line)}
        self.gems, self.goals = set(self.marked("*")), set(self.marked("G"))
        self.start = self.marked("S")[0], frozenset()
        self.moves, self.distance = {}, {}
        self.explore(self.start)

    def __repr__(self):
        return f"Reference({self.grid}, walls={self.walls!r}, fog={self.maze.fog})"

    def marked(self, sign):
        return [square for square in self.sign if self.sign[square] == sign]

    def is_finished(self, position):
        square, gone = position
        return self.gems <= gone and (square in self.goals or not self.goals)

    def reachable(self, position):
        """Every position that can follow this one, and itself."""
        seen, waiting = {position}, [position]
        while waiting:
            here = waiting.pop()
            if here not in self.moves:
                self.moves[here] = {squares[0]: (end, cost, squares) for end, cost, squares in self._slides(here)}
            new = {end for end, _, _ in self.moves[here].values()} - seen
            seen |= new
            waiting += new
        return seen

    def explore(self, position):
        """Work out the distance of a position and of all that follow it, and give the first."""
        positions, comes_from = self.reachable(position), defaultdict(list)
        for here in positions:
            for end, cost, _ in self.moves[here].values():
                comes_from[end].append((here, cost))
        found, frontier = {}, [(0, here) for here in positions if self.is_finished(here)]
        while frontier:
            distance, here = heapq.heappop(frontier)
            if here not in found:
                found[here] = distance
                for before, cost in comes_from[here]:
                    heapq.heappush(frontier, (distance + cost, before))
        self.distance |= {here: found.get(here, math.inf) for here in positions}
        return self.distance[position]

    def replay(self, moves, position=None):
        """The positions of a game, and its cost."""
        positions, total = [position or self.start], 0
        for move in moves:
            end, cost, _ = self.moves[positions[-1]][move]
            positions.append(end)
            total += cost
        return positions, total

    def wander(self, chance, count):
        """Random moves that do not finish."""
        moves, position = [], self.start
        for _ in range(count):
            options = [move for move, (end, _, _) in self.moves[position].items() if not self.is_finished(end)]
            if options:
                moves.append(chance.choice(options))
                position = self.moves[position][moves[-1]][0]
        return moves

    def _slides(self, position):
        for way in WAYS.values():
            here, squares = position, []
            while (not squares or self.sign[here[0]] == "~") and (onward := self._step(here, way)):
                here = onward
                squares.append(here[0])
            if squares:
                yield here, sum(int(self.sign[each]) if self.sign[each].isdigit() else 1 for each in squares), squares

    def _step(self, position, way):
        (row, col), gone = position
        onto = row + way[0], col + way[1]
        sign = self.sign.get(onto, "#")
        if sign == "#" or WAYS.get(self.sign[row, col], way) != way:
            return None
        if self.thin and self.grid[2 * row + 1 + way[0]][2 * col + 1 + way[1]] == "#":
            return None
        taken = [self.sign[each] for each in gone]
        if sign in "RYB" and onto not in gone and taken.count(sign.lower()) == taken.count(sign):
            return None
        return onto, (gone | {onto} if sign in "*rybRYB" else gone)
