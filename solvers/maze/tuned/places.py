"""A maze with items as a small weighted graph, whose nodes are the places where the position can change.

A place is the cell of a gem, a key or a door, or the ice in front of a door. An edge, or leg, is the cheapest walk to
a place that passes no other. Legs are found when they are first needed, and serve every position.
"""

import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.layout import FIRST_DIAGONAL
from hintwise.solvers.maze.rules import MazeRules, Position

FINISH = -1  # the cell of the state that follows the end of the game
NO_DOOR = -1

State = tuple[int, int]  # a cell, and a bit for each item that is gone: first the gems, then the keys and doors


class Leg(NamedTuple):
    """A walk that passes no gem, key or door on its way to the cell `end`."""

    moves: tuple[Square, ...]
    end: int
    cost: int
    stopper: int = NO_DOOR  # the door that must be locked, since the last move is a slide that stops against it


class PlaceGraph:
    """The legs from each cell, and the states that they lead to."""

    def __init__(self, maze: MazeRules) -> None:
        self.maze = maze
        cell = maze.layout.cell
        self.gems = [cell(gem) for gem in maze.gems]
        self.goals = {cell(goal) for goal in maze.goals}
        self.bit = {cell(square): 1 << number for number, square in enumerate((*maze.gems, *maze.keys_and_doors))}
        self.all_gems = (1 << len(self.gems)) - 1
        self.risky = sum(self.bit.get(cell(square), 0) for square in maze.risky)
        self._keys_and_doors = {cell(square): maze.items[square] for square in maze.keys_and_doors}
        self._doors = {cell for cell, item in self._keys_and_doors.items() if item.can_block}
        self._locked: dict[int, set[int]] = {}  # by the bits of the keys and doors that are gone
        self._moves: dict[int, list[Leg]] = {}
        self._legs: dict[int, list[Leg]] = {}

    def pack(self, position: Position) -> State:
        """A position as a state."""
        maze, cell = self.maze, self.maze.layout.cell
        return cell(maze.square_of(position)), sum(self.bit[cell(square)] for square in maze.gone(position))

    def gems_left(self, state: State) -> int:
        """The bits of the gems that are still to be collected."""
        return self.all_gems & ~state[1]

    def successors(self, state: State, run: Run) -> Iterator[tuple[Leg, State]]:
        """Each leg that may be walked from a state, with the state at its end."""
        cell, gone = state
        locked = self._locked_doors(gone & ~self.all_gems)
        for leg in self.legs(cell, run):
            if leg.end in locked or (leg.end == FINISH and self.gems_left(state)):
                continue
            if leg.stopper == NO_DOOR or leg.stopper in locked:
                yield leg, self.after(state, leg)

    def after(self, state: State, leg: Leg) -> State:
        """The state at the end of a leg."""
        return leg.end, state[1] | self.bit.get(leg.end, 0)

    def next_items(self, start: State, run: Run) -> Iterator[tuple[int, State]]:
        """Each state that follows by taking exactly one more item, or by finishing, with its cost: nearest first."""
        frontier, expanded = [(0, start)], set()
        while frontier:
            cost, state = heapq.heappop(frontier)
            if state in expanded:
                continue
            expanded.add(state)
            if state[0] == FINISH or state[1] != start[1]:
                yield cost, state
            else:
                for leg, after in self.successors(state, run):
                    heapq.heappush(frontier, (cost + leg.cost, after))

    def _locked_doors(self, gone: int) -> set[int]:
        if gone not in self._locked:
            taken = [item for cell, item in self._keys_and_doors.items() if gone & self.bit[cell]]
            closed = [door for door in self._doors if not gone & self.bit[door]]
            self._locked[gone] = {door for door in closed if self._keys_and_doors[door].blocks(taken)}
        return self._locked[gone]

    def moves(self, cell: int) -> list[Leg]:
        """Each single move from a cell. A slide towards a door is listed twice: into the door, and stopped by it."""
        if cell not in self._moves:
            maze, layout = self.maze, self.maze.layout
            moves = []
            for direction in range(FIRST_DIAGONAL):
                if squares := maze.slide(layout.square(cell), direction):
                    first, end = (squares[0],), layout.cell(squares[-1])
                    moves.append(Leg(first, end, maze.cost_of(squares)))
                    if end in self._doors and len(squares) > 1:
                        moves.append(Leg(first, layout.cell(squares[-2]), maze.cost_of(squares[:-1]), stopper=end))
            self._moves[cell] = moves
        return self._moves[cell]

    def legs(self, cell: int, run: Run) -> list[Leg]:
        """The cheapest leg from a cell to each place that it can reach, and to the nearest goal."""
        if cell not in self._legs:
            self._legs[cell] = self._find_legs(cell, run)
        return self._legs[cell]

    def _find_legs(self, source: int, run: Run) -> list[Leg]:
        """Dijkstra's search, which does not go on from a place."""
        run.check()
        came_from: dict[int, tuple[int, Square]] = {}
        cost_so_far = {source: 0}
        legs: dict[tuple[int, int], Leg] = {}

        def offer(cell: int, last: Leg) -> None:
            """Keep the walk to `cell` with this last move, unless one as cheap is known."""
            kind, cost = (last.end, last.stopper), cost_so_far[cell] + last.cost
            if kind not in legs or cost < legs[kind].cost:
                backwards = list(last.moves)
                while cell != source:
                    cell, move = came_from[cell]
                    backwards.append(move)
                legs[kind] = Leg(tuple(reversed(backwards)), last.end, cost, last.stopper)

        frontier = [(0, source)]
        while frontier:
            cost, cell = heapq.heappop(frontier)
            if cost > cost_so_far[cell]:
                continue
            if cell in self.goals or (cell == source and not self.goals):
                offer(cell, Leg((), FINISH, 0))
            for step in self.moves(cell):
                if step.end in self.bit or step.stopper != NO_DOOR:
                    offer(cell, step)
                elif cost + step.cost < cost_so_far.get(step.end, math.inf):
                    cost_so_far[step.end] = cost + step.cost
                    came_from[step.end] = cell, step.moves[0]
                    heapq.heappush(frontier, (cost + step.cost, step.end))
        return list(legs.values())
