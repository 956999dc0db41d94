"""A room's whole state space, and its measures. These are whole numbers, so no rounding differs between machines."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FIRST_DIAGONAL
from hintwise.solvers.maze.rules import ItemPosition, MazeRules
from hintwise.solvers.search.distance_field import distances_to

MoveTest = Callable[[ItemPosition, ItemPosition], bool]  # of the positions before and after a move
CERTAIN = 1_000_000  # luck is counted in millionths


class Room:
    """Every position that can be reached in a small maze with items. They are numbered, and 0 is the start."""

    def __init__(self, maze: MazeRules) -> None:
        self.maze = maze
        self.positions: list[ItemPosition] = [maze.start]
        self.moves: list[list[tuple[int, int]]] = []  # for each position: where each move leads, and its price
        self.finishes: list[int] = []
        predecessors = self._explore()
        # The least cost of finishing from each position, which is infinite where the game is lost.
        self.cost_left, onward = distances_to(self.finishes, len(self.positions), predecessors.__getitem__)
        self.par = self.cost_left[0]
        self.way = [0]  # the positions of a cheapest way
        while onward[self.way[-1]] >= 0:
            self.way.append(onward[self.way[-1]])

    def _explore(self) -> list[list[tuple[int, int]]]:
        """List the positions breadth first, and give the moves that lead to each."""
        maze, numbers = self.maze, {self.maze.start: 0}
        predecessors: list[list[tuple[int, int]]] = [[]]

        @cache
        def slides(square: Square) -> list[tuple[int, Square, int]]:
            every = [(direction, maze.slide(square, direction)) for direction in range(FIRST_DIAGONAL)]
            return [(direction, squares[-1], maze.cost_of(squares)) for direction, squares in every if squares]

        for number, position in enumerate(self.positions):  # the list grows as positions are found
            self.moves.append([])
            if maze.is_finished(position):
                self.finishes.append(number)
                continue
            for direction, end, price in slides(maze.square_of(position)):
                if end in maze.keys_and_doors:  # only then can the move depend on more than its square
                    if not (squares := maze.going(position, direction)):
                        continue
                    end, price = squares[-1], maze.cost_of(squares)
                after = maze.arrive(position, end)
                onto = numbers.setdefault(after, len(numbers))
                if onto == len(self.positions):
                    self.positions.append(after)
                    predecessors.append([])
                self.moves[number].append((onto, price))
                predecessors[onto].append((number, price))
        return predecessors

    def costs_from(self, first: int, is_barred: MoveTest) -> list[float]:
        """The least cost from one position to each other, without the moves that are barred."""

        def allowed(number: int) -> list[tuple[int, int]]:
            before = self.positions[number]
            return [(onto, price) for onto, price in self.moves[number] if not is_barred(before, self.positions[onto])]

        return distances_to([first], len(self.positions), allowed)[0]

    def needs(self, is_such: MoveTest) -> bool:
        """Whether, without such moves, there is no way or only a dearer one."""
        costs = self.costs_from(0, is_such)
        return all(costs[finish] > self.par for finish in self.finishes)

    def difficulty(self) -> int:
        """Points for the chances to go wrong on each leg of the way, from item to item, and one for five moves."""
        gone = [self.positions[number].gone for number in self.way]
        takes = [step for step in range(1, len(gone) - 1) if gone[step] != gone[step - 1]]
        legs = [self.way[first : last + 1] for first, last in pairwise([0, *takes, len(gone) - 1])]
        return len(self.way) // 5 + sum(self._lure(leg) + sum(self._wrong_turns(leg)) for leg in legs)

    def _lure(self, leg: list[int]) -> int:
        """5 points if taking the nearest item loses the game, and 3 if it only costs more."""
        gone, left = self.positions[leg[0]].gone, self.cost_left
        costs = self.costs_from(leg[0], lambda before, _: before.gone != gone)
        takes = [number for number, position in enumerate(self.positions) if position.gone != gone]
        nearest = min([leg[-1], *takes], key=costs.__getitem__)
        if left[nearest] == math.inf:
            return 5
        return 3 if costs[nearest] + left[nearest] > left[leg[0]] else 0

    def _wrong_turns(self, leg: list[int]) -> Iterator[int]:
        """A point at each move if a wrong one loses. On ice, one if there is a wrong one, or two if it looks better."""
        left, aim = self.cost_left, self.positions[leg[-1]].square
        for step, (here, right) in enumerate(pairwise(leg)):
            dearer = [onto for onto, price in self.moves[here] if price + left[onto] > left[here]]
            if any(left[onto] == math.inf for onto in dearer):
                yield 1
            gaps = [gap(self.positions[onto].square, aim) for onto in dearer if onto not in leg[:step]]
            if gaps and gap(self.positions[here].square, self.positions[right].square) > 1:
                yield 2 if min(gaps) < gap(self.positions[right].square, aim) else 1

    def is_obvious(self, path: tuple[int, ...] = (0,)) -> bool:
        """Whether par can be had by always moving nearest to a gem or key, and then to the goal."""
        here, left = path[-1], self.cost_left
        prizes = {square for square, item in self.maze.items.items() if item.is_taken and not item.can_block}
        aims = prizes - self.positions[here].gone or self.maze.goals
        prices = {onto: price for onto, price in self.moves[here] if onto not in path}
        gaps = {onto: min(gap(self.positions[onto].square, aim) for aim in aims) for onto in prices}
        best = [onto for onto in gaps if gaps[onto] == min(gaps.values()) and prices[onto] + left[onto] == left[here]]
        return left[here] == 0 or any(self.is_obvious((*path, onto)) for onto in best)

    def luck(self) -> int:
        """The chance that random moves finish the room, in five times the moves of the cheapest way."""
        sources, targets = np.array([(here, onto) for here, moves in enumerate(self.moves) for onto, _ in moves]).T
        choices = np.bincount(sources)[sources]
        chances = np.zeros(len(self.positions), np.int64)  # of finishing from each position, in the moves so far
        for _ in range(5 * (len(self.way) - 1)):
            chances[self.finishes] = CERTAIN
            shares = chances[targets] // choices
            chances[:] = 0
            np.add.at(chances, sources, shares)
        return int(chances[0])


def gap(square: Square, other: Square) -> int:
    """The straight distance between two squares, squared. Neighbours have 1."""
    return (square[0] - other[0]) ** 2 + (square[1] - other[1]) ** 2
