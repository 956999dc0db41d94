"""A candidate maze of the item generator, and the measures that it is tested by."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.maze.items import ICE, NO_ITEM, Arrow, Item
from hintwise.solvers.maze.layout import FLOOR, Bytes, rows_of, squares_in
from hintwise.solvers.maze.rules import MazeRules
from hintwise.solvers.maze.tuned.dead_ends import flood
from hintwise.solvers.maze.tuned.item_solver import ItemSolver, Route
from hintwise.solvers.maze.tuned.places import FINISH

_LOST = 2.0  # what a lost game counts as, in multiples of par


class Draft:
    """A grid with one goal. Each measure is worked out when it is first asked for."""

    def __init__(self, characters: Bytes, thin: bool) -> None:
        self.maze = MazeRules(rows_of(characters), walls="thin" if thin else "tiles")
        self._solver = ItemSolver(self.maze)
        self._start = self._solver.graph.pack(self.maze.start)
        self._run = Run(Budget(seconds=None))

    def changed(self, items: dict[Square, Item]) -> Draft:
        """A copy with these items on these squares."""
        characters, thin = self.maze.layout.characters.copy(), self.maze.layout.thin
        for square, item in items.items():
            squares_in(characters, thin)[square] = ord(item.sign)
        return Draft(characters, thin)

    def is_floor(self, square: Square) -> bool:
        """Whether a square is bare floor."""
        return bool(self.maze.layout.signs[square] == FLOOR)

    @cached_property
    def _route(self) -> Route | None:
        if not self._solver.prover.can_finish(self._start, self._run):
            return None
        return self._solver.cheapest(self._start, self._run)

    @property
    def par(self) -> int:
        """The least cost, or 0 if there is no way."""
        return self._route.cost if self._route else 0

    @cached_property
    def walk(self) -> list[Square]:
        """The squares of the cheapest way."""
        return self.maze.walk(self._route.moves) if self._route else []

    def uses(self, kind: type[Item]) -> bool:
        """Whether the cheapest way enters an item of this kind. An arrow need only be there, since it bars a way."""
        squares = self.maze.items if kind is Arrow else self.walk
        return any(isinstance(self.maze.item(square), kind) for square in squares)

    @cached_property
    def detour(self) -> float:
        """Par, as a multiple of what it would be with no items."""
        return self.par / self.without(list(self.maze.items)).par

    @cached_property
    def regret(self) -> float:
        """What it costs always to take the nearest item, or the goal once that is nearest, as a multiple of par."""
        state, cost = self._start, 0
        while state[0] != FINISH:
            nearest = next(self._solver.graph.next_items(state, self._run), None)
            if nearest is None:
                return _LOST
            price, state = nearest
            cost += price
        return min(cost / self.par, _LOST)

    @cached_property
    def bottlenecks(self) -> set[Square]:
        """The squares that lie on no loop, if items are ignored."""
        layout = self.maze.layout
        depth = {layout.square(cell): steps for cell, steps in layout.flood(layout.cell(self.maze.start_square))}
        parent = {square: min(layout.neighbours(square), key=depth.__getitem__) for square in depth}
        # The steps to the parents form a tree. Each other step closes a loop: up the tree from both its ends.
        on_loops = set()
        for square in depth:
            for other in layout.neighbours(square):
                if depth[other] < depth[square] and other != parent[square]:
                    ends = [square, other]
                    while ends[0] != ends[1]:
                        on_loops.update(ends)
                        ends.sort(key=depth.__getitem__)
                        ends[1] = parent[ends[1]]
        return depth.keys() - on_loops

    def pieces(self) -> Iterator[list[Square]]:
        """The squares of each item. A whole field of ice is one."""
        maze = self.maze

        def same_field(square: Square) -> list[Square]:
            return [each for each in maze.layout.neighbours(square) if maze.item(each) is maze.item(square) is ICE]

        listed: set[Square] = set()
        for square in maze.items:
            if square not in listed:
                piece = flood(square, same_field)
                listed |= piece
                yield sorted(piece)

    def without(self, squares: list[Square]) -> Draft:
        """A copy with floor on these squares."""
        return self.changed(dict.fromkeys(squares, NO_ITEM))
