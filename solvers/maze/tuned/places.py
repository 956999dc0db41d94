"""A maze with items as a small weighted graph, whose nodes are the places where the position can change.

A place is the cell of a gem, a key or a door, or the ice in front of a door. An edge, or leg, is the cheapest walk to
a place that passes no other. Legs are found when they are first needed, and serve every position.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.loops import runnable
from hintwise.solvers.maze.layout import FIRST_DIAGONAL
from hintwise.solvers.maze.rules import MazeRules, Position
from hintwise.solvers.maze.tuned.gem_kernels import KERNELS, Floats, Ints, dijkstra

FINISH = -1  # the cell of the state that follows the end of the game
NO_DOOR = -1
_SMALL = 150_000  # squares times places, which plain Python searches in less time than Numba takes to load

State = tuple[int, int]  # a cell, and a bit for each item that is gone: first the gems, then the keys and doors


class Leg(NamedTuple):
    """A walk that passes no gem, key or door on its way to the cell `end`."""

    end: int
    cost: int
    stopper: int  # the door that must be locked, since the last move is a slide that stops against it, or NO_DOOR
    last: int  # the cell from which the last move is made
    came_from: Ints  # by cell: the cell before it in the walk, or -1 where that begins
    cols: int

    @property
    def moves(self) -> tuple[Square, ...]:
        """The first square that each move enters."""
        moves, before, after = [], self.last, self.end
        while before >= 0:
            if after != FINISH:
                step = 1 if before // self.cols == after // self.cols else self.cols
                moves.append(divmod(before + step if after > before else before - step, self.cols))
            before, after = self.came_from.item(before), before
        return tuple(reversed(moves))


class Network:
    """Moves between cells, sorted for Dijkstra's search."""

    def __init__(self, size: int, starts: Ints, ends: Ints, costs: Ints) -> None:
        order = np.argsort(starts, kind="stable")
        self._size = size
        self._moves = np.searchsorted(starts[order], np.arange(size + 1)), ends[order], costs[order]

    def search(self, sources: list[int], run: Run) -> tuple[Floats, Ints]:
        """For each cell: its distance from the nearest source, and the cell before it. The sources are sorted."""
        run.check()
        distance, came_from = np.full(self._size, np.inf), np.full(self._size, -1)
        distance[sources] = 0
        runnable(dijkstra, compiled=KERNELS.is_loaded)(np.array(sources), *self._moves, distance, came_from)
        return distance, came_from


class PlaceGraph:
    """The legs from each cell, and the states that they lead to."""

    def __init__(self, maze: MazeRules) -> None:
        self.maze = maze
        cell = maze.layout.cell
        self.gems = [cell(gem) for gem in maze.gems]
        self.goals = {cell(goal) for goal in maze.goals}
        self.bit = {cell(square): 1 << number for number, square in enumerate((*maze.gems, *maze.keys_and_doors))}
        self.all_gems = (1 << len(self.gems)) - 1
        self.is_large = maze.layout.costs.size * len(self.bit) > _SMALL
        self.risky = sum(self.bit.get(cell(square), 0) for square in maze.risky)
        self._keys_and_doors = {cell(square): maze.items[square] for square in maze.keys_and_doors}
        self._doors = {cell for cell, item in self._keys_and_doors.items() if item.can_block}
        self._locked: dict[int, set[int]] = {}  # by the bits of the keys and doors that are gone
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

    @cached_property
    def moves(self) -> Ints:
        """Every move's start, end, cost and stopper, as four rows. A slide into a door is also listed as stopped."""
        layout, tables = self.maze.layout, []
        cells, costs = np.arange(layout.costs.size), layout.costs.ravel().astype(np.int64)
        kinds = {item: layout.signs.ravel() == ord(item.sign) for item in set(self.maze.items.values())}
        is_ice, is_door = np.zeros((2, len(cells)), bool)
        for item, is_here in kinds.items():
            is_ice[is_here], is_door[is_here] = item.is_slippery, item.can_block
        for direction, offset in enumerate(layout.offsets[:FIRST_DIAGONAL]):
            is_open = layout.exits.ravel() & (1 << direction) > 0
            # Where a slide from each cell stops, and what it costs. Each round looks twice as far.
            stop = cells + offset * (is_open & is_ice)
            paid = costs[stop] * (stop != cells)
            while paid[stop].any():
                stop, paid = stop[stop], paid + paid[stop]
            for item, is_here in kinds.items():
                is_open[is_here] &= item.lets_leave(direction)
            starts = cells[is_open]
            onto = starts + offset
            tables.append(np.array((starts, stop[onto], costs[onto] + paid[onto], np.full_like(onto, NO_DOOR))))
            starts, doors, prices, _ = tables[-1][:, is_door[stop[onto]] & is_ice[onto]]
            tables.append(np.array((starts, doors - offset, prices - costs[doors], doors)))
        return np.hstack(tables)

    @cached_property
    def _walks(self) -> tuple[Network, list[list[int]]]:
        """The moves that a leg can go on from, and those that end one."""
        _, ends, _, stoppers = self.moves
        is_last = np.isin(ends, list(self.bit)) | (stoppers != NO_DOOR)
        return Network(self.maze.layout.costs.size, *self.moves[:3, ~is_last]), self.moves[:, is_last].T.tolist()

    def legs(self, source: int, run: Run) -> list[Leg]:
        """The cheapest leg from a cell to each place that it can reach, and to the nearest goal."""
        if source in self._legs:
            return self._legs[source]
        if self.is_large:
            run.has(KERNELS)
        network, last_moves = self._walks
        distances, came_from = network.search([source], run)
        distance = distances.data  # quicker than the array, read one item at a time
        finishes = [[goal, FINISH, 0, NO_DOOR] for goal in self.goals or [source]]
        reached = [move for move in finishes + last_moves if distance[move[0]] < math.inf]
        legs: dict[tuple[int, int], Leg] = {}
        for last, end, price, stopper in sorted(reached, key=lambda move: (distance[move[0]], move[0])):
            cost = int(distance[last]) + price
            if (end, stopper) not in legs or cost < legs[end, stopper].cost:
                legs[end, stopper] = Leg(end, cost, stopper, last, came_from, self.maze.layout.cols)
        return self._legs.setdefault(source, list(legs.values()))
