"""The ideas that a room can turn on. Each has a test that proves it over all the room's positions."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.items import Arrow, Door, Gem, Ice, Item, Key
from hintwise.solvers.maze.layout import DIRECTION
from hintwise.solvers.maze.rooms.room import Room, gap
from hintwise.solvers.maze.rules import ItemPosition


class Idea(NamedTuple):
    """What a player has to see."""

    signs: str  # what a new room with this idea has at least
    about: str  # a line for the player, which does not give the way
    is_in: Callable[[Room], bool]
    hardest: int = 50  # the difficulty that is worth searching for: with no ice there are fewer ways to go wrong


def _leaves_nearest_gem(room: Room) -> bool:
    """The gem that is nearest the start has to be the last."""
    gems = set(room.maze.gems)
    costs = room.costs_from(0, lambda before, _: before.square in gems)
    reached = [(cost, at.square) for cost, at in zip(costs, room.positions, strict=True) if at.square in gems]
    least = min((cost for cost, _ in reached), default=0)
    nearest = {square for cost, square in reached if cost == least}
    return len(gems) > 1 and len(nearest) == 1 and room.needs(lambda before, _: gems - before.gone == nearest)


def _outcomes(room: Room, kind: type[Item]) -> dict[Square, set[bool]]:
    """For each item of a kind: whether a move onto it keeps the game alive (True), loses it (False), or can do both."""
    outcomes: dict[Square, set[bool]] = {}
    for before, moves, left in zip(room.positions, room.moves, room.cost_left, strict=True):
        for onto, _ in moves:
            square = room.positions[onto].square
            if left < math.inf and square not in before.gone and isinstance(room.maze.item(square), kind):
                outcomes.setdefault(square, set()).add(room.cost_left[onto] < math.inf)
    return outcomes


def _has_trap(kind: type[Item], room: Room) -> bool:
    """An item of this kind loses the game whenever it is entered."""
    return {False} in _outcomes(room, kind).values()


def _must_wait(kind: type[Item], room: Room) -> bool:
    """An item of this kind is needed, and loses the game at the wrong moment."""

    def is_needed(square: Square) -> bool:
        return room.needs(lambda _, after: after.square == square)

    return any(outcomes == {True, False} and is_needed(square) for square, outcomes in _outcomes(room, kind).items())


def _backs_away(room: Room) -> bool:
    """A slide has to lead away from the goal."""

    def is_away(before: ItemPosition, after: ItemPosition) -> bool:
        is_farther = any(gap(after.square, goal) > gap(before.square, goal) for goal in room.maze.goals)
        return is_farther and gap(before.square, after.square) > 1

    return room.needs(is_away)


def _stops_on(kind: type[Item], room: Room) -> bool:
    """A slide has to stop short of any wall: on an arrow, where a gem lay, or on ice, which takes a locked door."""

    def is_such(before: ItemPosition, after: ItemPosition) -> bool:
        item = room.maze.item(after.square)
        if not isinstance(item, kind) or after.gone != before.gone:
            return False
        down, right = after.square[0] - before.square[0], after.square[1] - before.square[1]
        length = abs(down + right)
        is_slide = length > 1 or item.is_slippery
        return is_slide and room.maze.layout.is_open(after.square, DIRECTION[down // length, right // length])

    return room.needs(is_such)


IDEAS = {  # the most striking first
    "brake": Idea("~rRG", "A locked door is as good as a rock", partial(_stops_on, Ice)),
    "key-waits": Idea("~rR*G", "A key can come too soon", partial(_must_wait, Key)),
    "foothold": Idea("~*G", "A gem leaves a place to stand", partial(_stops_on, Gem)),
    "gem-waits": Idea("~**G", "One of these gems can come too soon", partial(_must_wait, Gem)),
    "current": Idea("~>G", "An arrow catches you, and picks your next slide", partial(_stops_on, Arrow)),
    "one-way": Idea("**>", "One arrow is a trip with no way back", partial(_must_wait, Arrow), 20),
    "wrong-door": Idea("rRRG", "Not every door is worth a key", partial(_has_trap, Door), 20),
    "last-gem": Idea("***G", "The nearest is not always next", _leaves_nearest_gem, 16),
    "wrong-arrow": Idea(">G", "Not every arrow leads home", partial(_has_trap, Arrow), 10),
    "back-away": Idea("~G", "The way to the ring leads away from it", _backs_away),
}


def ideas_in(room: Room) -> list[str]:
    """The names of a solvable room's ideas, the most striking first."""
    return [name for name, idea in IDEAS.items() if idea.is_in(room)]
