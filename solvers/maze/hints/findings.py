"""Finding the facts about a position. Those that need a search are left out if it takes too long."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.hints.item_facts import (
    Aim,
    BarringArrow,
    FatalItem,
    FatalMove,
    LosingMove,
    OntoArrow,
    OutOfReach,
    OverIce,
    TakenTooSoon,
    WrongDoor,
)
from hintwise.solvers.maze.item_rules import ItemPosition, ItemRules
from hintwise.solvers.maze.layout import ARROWS, DOORS, GEM, ICE, KEYS
from hintwise.solvers.maze.tuned.item_solver import ItemSolver
from hintwise.solvers.maze.tuned.places import FINISH
from hintwise.solvers.rules import move_prices

_NODES_FOR_A_FACT = 2_000


class Stretch(NamedTuple):
    """The first part of a plan, which one technique covers."""

    technique: str
    moves: tuple[Square, ...]
    end: Square
    arrow: BarringArrow | None = None


def next_aim(maze: ItemRules, position: ItemPosition, plan: Sequence[Square]) -> Aim:
    """What a plan that finishes is heading for. A key that it only passes over is no aim."""
    taken = list(_taken(maze, position, plan))
    door_for: dict[Square, Square] = {}
    for key in KEYS:
        # The keys in hand go on the first doors, and the new ones on those that follow.
        doors = [square for square in taken if maze.sign(square) == key.upper()]
        keys = [square for square in taken if maze.sign(square) == key]
        door_for.update(zip(keys, doors[maze.keys_held(position).count(key) :], strict=False))
    aims = [square for square in taken if maze.sign(square) not in KEYS or square in door_for]
    first, *later = [*aims, maze.after(plan, position).square]
    if later and maze.sign(first) in DOORS:
        return Aim(first, later[0])
    return Aim(first, door_for.get(first))


def first_stage(solver: ItemSolver, position: ItemPosition, plan: tuple[Square, ...], aim: Aim, run: Run) -> Stretch:
    """What a teaching hint covers. Going around an arrow to the ring is a matter of arrows too."""
    maze = solver.graph.maze
    stage = _up_to_first_item(maze, position, plan, aim)
    if maze.fog or stage.end != aim.square or not any(sign in ARROWS for sign in maze.items.values()):
        return stage
    with run.attempt():
        if arrow := _barring_arrow(solver, position, stage, run):
            technique = "arrows" if stage.technique in ("corridor", "cheaper-way") else stage.technique
            return stage._replace(technique=technique, arrow=arrow)
    return stage


def _barring_arrow(solver: ItemSolver, position: ItemPosition, stage: Stretch, run: Run) -> BarringArrow | None:
    """Try the way that would be cheapest with no arrows, and see which one stops it."""
    maze, graph = solver.graph.maze, solver.two_way_graph
    cost = sum(move_prices(maze, position, stage.moves))
    for leg, _ in graph.successors(graph.pack(position), run):
        if leg.cost < cost and graph.maze.after(leg.moves, position).square == stage.end:
            here = position
            for move in leg.moves:
                if move not in maze.legal_moves(here):
                    return BarringArrow(here.square)
                here = maze.play(here, move)
    return None


def _up_to_first_item(maze: ItemRules, position: ItemPosition, plan: tuple[Square, ...], aim: Aim) -> Stretch:
    """The plan as far as its aim, or to the far side of the first ice or arrow on the way."""
    first_square = position.square
    for count, move in enumerate(plan, 1):
        before, position = position, maze.play(position, move)
        end = position.square
        if end == aim.square and position.gone != before.gone:
            return Stretch("gems" if maze.sign(end) == GEM else "keys", plan[:count], end)
        if maze.sign(end) != ICE and ICE in (maze.sign(before.square), maze.sign(move)):
            return Stretch("ice", plan[:count], end)
        if maze.sign(end) not in ARROWS and maze.sign(before.square) in ARROWS:
            return Stretch("arrows", plan[:count], end)
    has_fork = any(len(maze.layout.neighbours(square)) > 2 for square in (first_square, *plan[:-1]))
    return Stretch("cheaper-way" if has_fork else "corridor", plan, position.square)


def fatal_moves(solver: ItemSolver, position: ItemPosition, run: Run) -> list[FatalMove]:
    """The moves that lose the game."""
    maze = solver.graph.maze
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        moves = maze.legal_moves(position)
        return [FatalMove(move) for move in moves if not solver.can_finish(maze.play(position, move), run)]
    return []


def nearest_trap(solver: ItemSolver, position: ItemPosition, run: Run) -> FatalItem | None:
    """The nearest item that would lose the game if it were taken next."""
    graph = solver.graph
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        for _, state in graph.next_items(graph.pack(position), run):
            if not solver.prover.can_finish(state, run):
                return FatalItem(graph.maze.layout.square(state[0]))
    return None


def out_of_reach(solver: ItemSolver, position: ItemPosition, run: Run) -> OutOfReach | None:
    """What is lost in a dead position. None if each thing can be reached, though not all in one walk."""
    maze = solver.graph.maze
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        cells = solver.prover.cells_in_reach(solver.graph.pack(position), run)
        gems = tuple(gem for gem in maze.gems_left(position) if maze.layout.cell(gem) not in cells)
        goals = () if FINISH in cells else tuple(sorted(maze.goals))
        if gems or goals:
            return OutOfReach(gems, goals)
    return None


def find_mistake(solver: ItemSolver, moves: Sequence[Square], run: Run) -> LosingMove | None:
    """The move that lost a lost game, or None if it was lost from the start. Raises OutOfBudget."""
    maze = solver.graph.maze
    positions = list(accumulate(moves, maze.play, initial=maze.start))
    # Whatever follows a dead position is dead, so a binary search finds the first.
    number = bisect_left(positions, True, key=lambda position: not solver.can_finish(position, run))
    if number == 0:
        return None
    before, after = positions[number - 1 : number + 1]
    square = after.square
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        if after.gone != before.gone and solver.can_finish(ItemPosition(square, before.gone), run):
            rescue = solver.quick(solver.graph.pack(before), run).moves
            alike = [each for each in _taken(maze, before, rescue) if maze.sign(each) == maze.sign(square)]
            if maze.sign(square) in DOORS and alike and alike[0] != square:
                return WrongDoor(number, square, right_door=alike[0])
            return TakenTooSoon(number, square)
        if ICE in (maze.sign(before.square), maze.sign(moves[number - 1])):
            return OverIce(number, square)
        if maze.sign(square) in ARROWS:
            return OntoArrow(number, square)
    return LosingMove(number, square)


def _taken(maze: ItemRules, position: ItemPosition, moves: Sequence[Square]) -> Iterator[Square]:
    """The gems, keys and doors that these moves take, in order."""
    for move in moves:
        before, position = position, maze.play(position, move)
        if len(position.gone) > len(before.gone):
            yield position.square
