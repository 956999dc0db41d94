"""The rules of a maze: where each move leads, what it costs, and when the game is won."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hintwise.solvers.answers import Square, figure
from hintwise.solvers.maze.items import DOORS, GEM, ITEMS, NO_ITEM, Item
from hintwise.solvers.maze.layout import (
    FIRST_DIAGONAL,
    FLOOR,
    GOAL,
    MAX_GOALS,
    NAMES,
    START,
    ahead,
    direction_between,
    layout_of,
    rows_of,
    squares_in,
)
from hintwise.solvers.puzzle import Puzzle
from hintwise.solvers.rules import IllegalMove

Walls = Literal["tiles", "thin"]
Moves = tuple[Square, ...]
Position = Any  # the agent's square, or in a maze with items an ItemPosition

MAX_SQUARES_WITH_ITEMS = 100_000
MAX_GEMS = 500
MAX_KEYS_AND_DOORS = 32
MAX_PLACES_TIMES_SQUARES = 2_000_000  # the solver measures the way from each gem, key and door to every square
NO_DIAGONALS = "diagonal: does not go with gems, keys, doors, ice or arrows"


class ItemPosition(NamedTuple):
    """Where the agent stands, and the squares of the gems and keys that it took and the doors that it opened."""

    square: Square
    gone: frozenset[Square] = frozenset()


class MazeRules(Puzzle[Position, Square]):
    """Collect every gem, and then stand on a goal if there is one. A move is the first square stepped on."""

    def __init__(
        self,
        grid: Sequence[str],
        *,
        start: Sequence[int] | None = None,
        goal: Sequence[int] | None = None,
        diagonal: bool = False,
        walls: Walls = "tiles",
        fog: bool = False,
    ) -> None:
        if walls not in ("tiles", "thin"):
            raise ValueError(f'walls: must be "tiles" or "thin", not {walls!r}')
        rows = grid.split() if isinstance(grid, str) else grid
        self.layout = layout_of(rows, diagonal=diagonal, thin=walls == "thin")
        starts = self.layout.starts if start is None else [self._checked_square("start", start)]
        goals = self.layout.goals if goal is None else [self._checked_square("goal", goal)]
        if not starts:
            raise ValueError('grid: has no start: write an S, or give "start"')
        if len(starts) > 1:
            raise ValueError(f"grid: has more than one S, at {list(starts[0])} and {list(starts[1])}")
        if len(goals) > MAX_GOALS:
            raise ValueError(f"grid: has more than the limit of {MAX_GOALS:,} goals")
        self.start_square = starts[0]
        self.goals = frozenset(goals)
        self.fog = fog
        self.has_items = self.layout.has_items
        self.start = ItemPosition(self.start_square) if self.has_items else self.start_square
        self.items: dict[Square, Item] = {}
        self.gems: list[Square] = []
        self.keys_and_doors: list[Square] = []  # every item that can be taken and is no gem
        if self.has_items:
            self._read_items()
        if not (self.goals or self.gems):
            raise ValueError('grid: has no goal: write a G, or give "goal"')

    def _checked_square(self, key: str, square: Sequence[int]) -> Square:
        row, col = square
        if not self.layout.contains((row, col)):
            raise ValueError(f"{key}: {[row, col]} is outside the {self.layout.rows}x{self.layout.cols} maze")
        if self.layout.costs[row, col] == 0:
            raise ValueError(f"{key}: {[row, col]} is a wall")
        return int(row), int(col)

    def _read_items(self) -> None:
        layout = self.layout
        if layout.diagonal:
            raise ValueError(NO_DIAGONALS)
        if layout.costs.size > MAX_SQUARES_WITH_ITEMS:
            limit = f"{MAX_SQUARES_WITH_ITEMS:,} squares for a maze with items"
            raise ValueError(f"grid: {layout.rows}x{layout.cols} is past the limit of {limit}")
        signs = layout.signs.tobytes().decode()
        self.items = {layout.square(cell): ITEMS[sign] for cell, sign in enumerate(signs) if sign in ITEMS}
        self.gems = [square for square, item in self.items.items() if item is GEM]
        self.keys_and_doors = [square for square, item in self.items.items() if item.is_taken and item is not GEM]
        if len(self.gems) > MAX_GEMS:
            raise ValueError(f"grid: has {len(self.gems):,} gems, past the limit of {MAX_GEMS}")
        if (count := len(self.keys_and_doors)) > MAX_KEYS_AND_DOORS:
            raise ValueError(f"grid: has {count:,} keys and doors, past the limit of {MAX_KEYS_AND_DOORS}")
        places, room = len(self.gems) + count, MAX_PLACES_TIMES_SQUARES // layout.costs.size
        if places > room:
            raise ValueError(f"grid: has {places} gems, keys and doors, past the limit of {room} for a maze this large")

    # What a position holds

    def square_of(self, position: Position) -> Square:
        """Where the agent stands."""
        square: Square = position.square if self.has_items else position
        return square

    def gone(self, position: Position) -> frozenset[Square]:
        """The squares of the items that were taken."""
        return position.gone if self.has_items else frozenset()

    def item(self, square: Square) -> Item:
        """The item that a square began with, or NO_ITEM."""
        return self.items.get(square, NO_ITEM)

    def gems_left(self, position: Position) -> list[Square]:
        """The gems that are still to be collected."""
        return [gem for gem in self.gems if gem not in position.gone]

    def keys_held(self, position: Position) -> dict[Item, int]:
        """How many of each colour of key are in hand."""
        taken = self._taken(position)
        return {door.key: door.spare_keys(taken) for door in DOORS}

    def is_blocked(self, position: Position, square: Square) -> bool:
        """Whether an item keeps the agent off a square, as a door does with no key in hand."""
        item = self.item(square)
        return item.can_block and square not in position.gone and item.blocks(self._taken(position))

    def _taken(self, position: Position) -> list[Item]:
        return [self.items[square] for square in self.keys_and_doors if square in position.gone]

    @cached_property
    def risky(self) -> set[Square]:
        """The squares of the items that can lose the game if the agent steps on them."""
        brakes = {
            item
            for square, item in self.items.items()
            if item.can_block and any(self.item(beside).is_slippery for beside in self.layout.neighbours(square))
        }
        return {square for square, item in self.items.items() if item.is_risky(brakes)}

    # Moves. With no items a move is one step, which the layout alone decides.

    def slide(self, square: Square, direction: int) -> list[Square]:
        """The squares that a move enters if no item blocks it. All but the last are ice."""
        if square in self.items and not self.items[square].lets_leave(direction):
            return []
        squares = []
        while self.layout.is_open(square, direction):
            square = ahead(square, direction)
            squares.append(square)
            if not self.item(square).is_slippery:
                break
        return squares

    def going(self, position: Position, direction: int) -> list[Square]:
        """The squares that a move in this direction enters: none if it is forbidden."""
        squares = self.slide(self.square_of(position), direction)
        if squares and self.is_blocked(position, squares[-1]):
            squares.pop()
        return squares

    def entered(self, position: Position, move: Square) -> list[Square]:
        """The squares that a move enters, in order. Raises IllegalMove."""
        here = self.square_of(position)
        onto = self.layout.step(here, move)
        squares = self.going(position, direction_between(here, onto))
        if not squares:
            raise IllegalMove(f"is not allowed: {self.refusal(position, onto)}")
        return squares

    def refusal(self, position: Position, onto: Square) -> str:
        """Why an item forbids a step that the walls allow: "this door needs a red key"."""
        return self.item(onto if self.is_blocked(position, onto) else position.square).refusal

    def arrive(self, position: Position, square: Square) -> Position:
        """The position once a move has ended on this square."""
        if not self.has_items:
            return square
        if self.item(square).is_taken and square not in position.gone:
            return ItemPosition(square, position.gone | {square})
        return ItemPosition(square, position.gone)

    def legal_moves(self, position: Position) -> Iterable[Square]:
        if not self.has_items:
            return self.layout.neighbours(position)
        return [squares[0] for direction in range(FIRST_DIAGONAL) if (squares := self.going(position, direction))]

    def play(self, position: Position, move: Square) -> Position:
        if not self.has_items:
            return self.layout.step(position, move)
        return self.arrive(position, self.entered(position, move)[-1])

    def price(self, position: Position, move: Square) -> float:
        if not self.has_items:
            return self.layout.price(position, move)
        return self.cost_of(self.entered(position, move))

    def cost_of(self, squares: Iterable[Square]) -> int:
        """The cost of entering these squares by straight steps."""
        return sum(self.layout.cost_at[self.layout.cell(square)] for square in squares)

    def walk(self, moves: Sequence[Square], position: Position = None) -> list[Square]:
        """The agent's square in `position` or at the start, and then every square that these legal moves enter."""
        position = self.start if position is None else position
        if not self.has_items:
            return [position, *moves]
        squares = [position.square]
        for move in moves:
            squares += self.entered(position, move)
            position = self.arrive(position, squares[-1])
        return squares

    def is_finished(self, position: Position) -> bool:
        if not self.has_items:
            return position in self.goals
        is_at_end = position.square in self.goals or not self.goals
        return is_at_end and self.gone(position).issuperset(self.gems)

    @cached_property
    def has_equal_costs(self) -> bool:
        """Whether every move costs 1."""
        has_ice = any(item.is_slippery for item in self.items.values())
        return not (self.layout.has_terrain or self.layout.has_diagonals or has_ice)

    # Words

    def describe(self, position: Position, move: Square) -> str:
        words = [NAMES[direction_between(self.square_of(position), move)]]
        if self.has_items:
            words += [self.items[square].name for square in self.play(position, move).gone - position.gone]
        if (price := self.price(position, move)) >= 2:  # a diagonal step on plain floor goes unsaid
            words.append(f"cost {figure(price)}")
        return ", ".join(words)

    def text(self, position: Position) -> str:
        characters = self.layout.characters.copy()
        squares = squares_in(characters, self.layout.thin)
        squares[(squares == START) | (squares == GOAL)] = FLOOR
        for square in self.gone(position):
            squares[square] = FLOOR
        for goal in self.goals:
            squares[goal] = GOAL
        squares[self.square_of(position)] = ord("@")
        squares[self.start_square] = START
        return "\n".join(rows_of(characters))
