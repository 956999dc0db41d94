"""The rules of a maze with gems, keys, doors, ice and arrows."""

import copy
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Self

from hintwise.solvers.answers import Square, figure
from hintwise.solvers.maze.base import NO_GOAL, BaseMaze
from hintwise.solvers.maze.layout import (
    ARROWS,
    DOORS,
    FIRST_DIAGONAL,
    FLOOR,
    GEM,
    ICE,
    ITEMS,
    KEYS,
    NAMES,
    Bytes,
    ahead,
    direction_between,
)
from hintwise.solvers.rules import IllegalMove

MAX_SQUARES = 100_000
MAX_GEMS = 500
MAX_KEYS_AND_DOORS = 32
MAX_PLACES_TIMES_SQUARES = 2_000_000  # the solver measures the way from each gem, key and door to every square
NO_DIAGONALS = "diagonal: does not go with gems, keys, doors, ice or arrows"
COLOURS = {"r": "red", "y": "yellow", "b": "blue"}  # by a key's sign


class ItemPosition(NamedTuple):
    """Where the agent stands, and the squares of the gems and keys that it took and the doors that it opened."""

    square: Square
    gone: frozenset[Square] = frozenset()


class ItemRules(BaseMaze[ItemPosition]):
    """Collect every gem, and then stand on a goal if there is one."""

    def _set_up(self) -> None:
        layout = self.layout
        if layout.diagonal:
            raise ValueError(NO_DIAGONALS)
        if layout.costs.size > MAX_SQUARES:
            size = f"{layout.rows}x{layout.cols}"
            raise ValueError(f"grid: {size} is past the limit of {MAX_SQUARES:,} squares for a maze with items")
        signs = (layout.characters[1::2, 1::2] if layout.thin else layout.characters).tobytes().decode()
        self.items = {layout.square(cell): sign for cell, sign in enumerate(signs) if sign in ITEMS}
        self.gems, self.keys, self.doors = self._marked(GEM), self._marked(KEYS), self._marked(DOORS)
        if len(self.gems) > MAX_GEMS:
            raise ValueError(f"grid: has {len(self.gems):,} gems, past the limit of {MAX_GEMS}")
        if (count := len(self.keys) + len(self.doors)) > MAX_KEYS_AND_DOORS:
            raise ValueError(f"grid: has {count:,} keys and doors, past the limit of {MAX_KEYS_AND_DOORS}")
        places, room = len(self.gems) + count, MAX_PLACES_TIMES_SQUARES // layout.costs.size
        if places > room:
            raise ValueError(f"grid: has {places} gems, keys and doors, past the limit of {room} for a maze this large")
        if not (self.goals or self.gems):
            raise ValueError(NO_GOAL)
        self.start = ItemPosition(self.start_square)

    def _marked(self, signs: str) -> tuple[Square, ...]:
        return tuple(square for square, sign in self.items.items() if sign in signs)

    def without_arrows(self) -> Self:
        """The same rules, with floor for every arrow."""
        rules = copy.copy(self)
        rules.items = {square: sign for square, sign in self.items.items() if sign not in ARROWS}
        return rules

    # What a position holds

    def square_of(self, position: ItemPosition) -> Square:
        return position.square

    def sign(self, square: Square) -> str:
        """The sign of the item that a square began with, or "." if it had none."""
        return self.items.get(square, ".")

    def colour(self, square: Square) -> str:
        """The colour of a key or a door: "red"."""
        return COLOURS[self.items[square].lower()]

    def gems_left(self, position: ItemPosition) -> list[Square]:
        """The gems that are still to be collected."""
        return [gem for gem in self.gems if gem not in position.gone]

    def keys_held(self, position: ItemPosition) -> str:
        """The signs of the keys in hand: "rrb"."""
        gone = [self.items[square] for square in (*self.keys, *self.doors) if square in position.gone]
        return "".join(key * (gone.count(key) - gone.count(key.upper())) for key in KEYS)

    def is_locked(self, position: ItemPosition, square: Square) -> bool:
        """Whether a square is a closed door, with no key in hand for it."""
        sign = self.sign(square)
        return sign in DOORS and square not in position.gone and sign.lower() not in self.keys_held(position)

    @cached_property
    def risky_signs(self) -> str:
        """The items whose taking can do harm. A door uses a key up, and a key keeps a door from stopping a slide."""
        beside_ice = [door for door in self.doors if ICE in map(self.sign, self.layout.neighbours(door))]
        return DOORS + "".join(self.sign(door).lower() for door in beside_ice)

    # Moves

    def slide(self, square: Square, direction: int) -> list[Square]:
        """The squares that a move enters if no door is locked. Only the last is not ice, so only it can be a door."""
        if self.sign(square) in ARROWS and self.sign(square) != ARROWS[direction]:
            return []
        squares = []
        while self.layout.is_open(square, direction):
            square = ahead(square, direction)
            squares.append(square)
            if self.sign(square) != ICE:
                break
        return squares

    def going(self, position: ItemPosition, direction: int) -> tuple[Square, ...]:
        """The squares that a move in this direction enters: none if it is barred."""
        squares = self.slide(position.square, direction)
        if squares and self.is_locked(position, squares[-1]):
            squares.pop()
        return tuple(squares)

    def entered(self, position: ItemPosition, move: Square) -> tuple[Square, ...]:
        onto = self.layout.step(position.square, move)
        squares = self.going(position, direction_between(position.square, onto))
        if squares:
            return squares
        if self.is_locked(position, onto):
            raise IllegalMove(f"is a {self.colour(onto)} door, and no {self.colour(onto)} key is in hand")
        way = NAMES[ARROWS.index(self.sign(position.square))]
        raise IllegalMove(f"goes against the arrow at {list(position.square)}, which points {way}")

    def legal_moves(self, position: ItemPosition) -> Iterable[Square]:
        return [squares[0] for direction in range(FIRST_DIAGONAL) if (squares := self.going(position, direction))]

    def play(self, position: ItemPosition, move: Square) -> ItemPosition:
        return self.arrive(position, self.entered(position, move)[-1])

    def arrive(self, position: ItemPosition, square: Square) -> ItemPosition:
        """The position once a move has ended on this square."""
        if self.sign(square) in GEM + KEYS + DOORS and square not in position.gone:
            return ItemPosition(square, position.gone | {square})
        return ItemPosition(square, position.gone)

    def is_finished(self, position: ItemPosition) -> bool:
        if self.goals and position.square not in self.goals:
            return False
        return position.gone.issuperset(self.gems)

    def price(self, position: ItemPosition, move: Square) -> float:
        return self.cost_of(self.entered(position, move))

    def cost_of(self, squares: Iterable[Square]) -> int:
        """The cost of entering these squares."""
        return sum(self.layout.cost_at[self.layout.cell(square)] for square in squares)

    # Words

    def name_of(self, square: Square) -> str:
        """What a gem, a key or a door is called: "red key"."""
        if self.items[square] == GEM:
            return "gem"
        return f"{self.colour(square)} {'key' if self.items[square] in KEYS else 'door'}"

    def describe(self, position: ItemPosition, move: Square) -> str:
        words = [NAMES[direction_between(position.square, move)]]
        after = self.play(position, move)
        if after.gone != position.gone:
            words.append(self.name_of(after.square))
        if (price := self.price(position, move)) > 1:
            words.append(f"cost {figure(price)}")
        return ", ".join(words)

    def _draw(self, position: ItemPosition, squares: Bytes) -> None:
        for square in position.gone:
            squares[square] = FLOOR
        super()._draw(position, squares)
