"""The maze as a small graph of the places that matter, with the cheapest walk between each pair.

Between two places nothing changes but the agent's square, so a search need not stop there. The graph is built as it
is asked for, and serves every position.
"""

import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.item_rules import ItemPosition, ItemRules
from hintwise.solvers.maze.layout import FIRST_DIAGONAL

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

    def __init__(self, maze: ItemRules) -> None:
        self.maze = maze
        cell = maze.layout.cell
        self.gems = [cell(gem) for gem in maze.gems]
        self.goals = {cell(goal) for goal in maze.goals}
        self.bit = {cell(square): 1 << number for number, square in enumerate((*maze.gems, *maze.keys, *maze.doors))}
        self.all_gems = (1 << len(self.gems)) - 1
        # For each door: the bits of the keys and of the doors of its colour.
        self._colours = {
            cell(door): (self._bits_of(maze.sign(door).lower()), self._bits_of(maze.sign(door))) for door in maze.doors
        }
        self.risky = self._bits_of(maze.risky_signs)
        self._moves: dict[int, list[Leg]] = {}
        self._legs: dict[int, list[Leg]] = {}

    def _bits_of(self, signs: str) -> int:
        return sum(bit for cell, bit in self.bit.items() if self.maze.sign(self.maze.layout.square(cell)) in signs)

    def pack(self, position: ItemPosition) -> State:
        """A position as a state."""
        cell = self.maze.layout.cell
        return cell(position.square), sum(self.bit[cell(square)] for square in position.gone)

    def gems_left(self, state: State) -> int:
        """The bits of the gems that are still to be collected."""
        return self.all_gems & ~state[1]

    def successors(self, state: State, run: Run) -> Iterator[tuple[Leg, State]]:
        """Each leg that may be walked from a state, with the state at its end."""
        cell, gone = state
        for leg in self.legs(cell, run):
            if leg.end == FINISH and self.gems_left(state):
                continue
            if leg.end in self._colours and self._is_locked(leg.end, gone):
                continue
            if leg.stopper == NO_DOOR or self._is_locked(leg.stopper, gone):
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

    def _is_locked(self, door: int, gone: int) -> bool:
        keys, doors = self._colours[door]
        return not gone & self.bit[door] and (gone & keys).bit_count() <= (gone & doors).bit_count()

    def moves(self, cell: int) -> list[Leg]:
        """Each single move from a cell. A slide towards a door is listed twice: into the door, and stopped by it."""
        if cell not in self._moves:
            maze, layout = self.maze, self.maze.layout
            moves = []
            for direction in range(FIRST_DIAGONAL):
                if squares := maze.slide(layout.square(cell), direction):
                    first, end = (squares[0],), layout.cell(squares[-1])
                    moves.append(Leg(first, end, maze.cost_of(squares)))
                    if end in self._colours and len(squares) > 1:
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
