"""A maze in the making, and the measures that the generator tests it by."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.maze.item_rules import ItemRules
from hintwise.solvers.maze.layout import (
    ARROWS,
    FLOOR,
    ICE,
    Bytes,
    rows_of,
)
from hintwise.solvers.maze.tuned.dead_ends import flood
from hintwise.solvers.maze.tuned.item_solver import ItemSolver, Route
from hintwise.solvers.maze.tuned.places import FINISH

_LOST = 2.0  # what a lost game counts as, in multiples of par


class Draft:
    """A grid with one goal. Each measure is worked out when it is first asked for."""

    def __init__(self, characters: Bytes, thin: bool) -> None:
        self.characters = characters
        self.thin = thin
        self.maze = ItemRules(rows_of(characters), walls="thin" if thin else "tiles")
        self._solver = ItemSolver(self.maze)
        self._start = self._solver.graph.pack(self.maze.start)
        self._run = Run(Budget(seconds=None))

    def changed(self, signs: dict[Square, str]) -> Draft:
        """A copy with these signs on these squares."""
        characters = self.characters.copy()
        for square, sign in signs.items():
            squares_in(characters, self.thin)[square] = ord(sign)
        return Draft(characters, self.thin)

    def is_floor(self, square: Square) -> bool:
        """Whether a square is bare floor."""
        return bool(squares_in(self.characters, self.thin)[square] == FLOOR)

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

    def uses(self, signs: str) -> bool:
        """Whether the maze has one of these signs. Ice and keys count only if the cheapest way enters them."""
        squares = self.maze.items if signs == ARROWS else self.walk
        return any(self.maze.sign(square) in signs for square in squares)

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
        """The squares that lie on no loop, as far as the walls go."""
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
            return [each for each in maze.layout.neighbours(square) if maze.sign(each) == maze.sign(square) == ICE]

        listed: set[Square] = set()
        for square in maze.items:
            if square not in listed:
                piece = flood(square, same_field)
                listed |= piece
                yield sorted(piece)

    def without(self, squares: list[Square]) -> Draft:
        """A copy with floor on these squares."""
        return self.changed(dict.fromkeys(squares, "."))


def squares_in(characters: Bytes, thin: bool) -> Bytes:
    """The characters of a grid that stand for squares, as a view that can be written to."""
    return characters[1::2, 1::2] if thin else characters
