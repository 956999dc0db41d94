"""Finding the facts about a position with items. Those that need a search are left out if it takes too long."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.hints import facts
from hintwise.solvers.maze.items import DOORS, Arrow, Door, Key
from hintwise.solvers.maze.rules import ItemPosition, MazeRules
from hintwise.solvers.maze.tuned.item_solver import ItemSolver
from hintwise.solvers.maze.tuned.places import FINISH

_NODES_FOR_A_FACT = 2_000


def next_aim(maze: MazeRules, position: ItemPosition, plan: Sequence[Square]) -> facts.Aim:
    """What a plan that finishes is heading for. A key that it only passes over is no aim."""
    taken, keys_held = list(_taken(maze, position, plan)), maze.keys_held(position)
    door_for: dict[Square, Square] = {}
    for door in DOORS:
        # The keys in hand go on the first doors, and the new ones on those that follow.
        doors = [square for square in taken if maze.item(square) is door]
        keys = [square for square in taken if maze.item(square) is door.key]
        door_for.update(zip(keys, doors[keys_held[door.key] :], strict=False))
    aims = [square for square in taken if not isinstance(maze.item(square), Key) or square in door_for]
    first, *later = [*aims, maze.after(plan, position).square]
    if later and maze.item(first).can_block:
        return facts.Aim(first, later[0])
    return facts.Aim(first, door_for.get(first))


def barring_arrow(
    solver: ItemSolver, position: ItemPosition, moves: Sequence[Square], run: Run
) -> facts.BarringArrow | None:
    """The arrow that forbids a cheaper way to where these moves end, if there is one."""
    maze, graph = solver.maze, solver.two_way_graph
    walk = maze.walk(moves, position)
    cost = maze.cost_of(walk[1:])
    for leg, _ in graph.successors(graph.pack(position), run):
        if leg.cost < cost and graph.maze.after(leg.moves, position).square == walk[-1]:
            here = position
            for move in leg.moves:
                if move not in maze.legal_moves(here):
                    return facts.BarringArrow(here.square)
                here = maze.play(here, move)
    return None


def fatal_moves(solver: ItemSolver, position: ItemPosition, run: Run) -> list[facts.FatalMove]:
    """The moves that lose the game."""
    maze = solver.maze
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        moves = maze.legal_moves(position)
        return [facts.FatalMove(move) for move in moves if not solver.can_finish(maze.play(position, move), run)]
    return []


def nearest_trap(solver: ItemSolver, position: ItemPosition, run: Run) -> facts.FatalItem | None:
    """The nearest item that would lose the game if it were taken next."""
    graph = solver.graph
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        for _, state in graph.next_items(graph.pack(position), run):
            if not solver.prover.can_finish(state, run):
                return facts.FatalItem(graph.maze.layout.square(state[0]))
    return None


def out_of_reach(solver: ItemSolver, position: ItemPosition, run: Run) -> facts.OutOfReach | None:
    """What a lost position can no longer reach. None if each thing can be reached, though not all in one walk."""
    maze = solver.maze
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        cells = solver.prover.cells_in_reach(solver.graph.pack(position), run)
        gems = tuple(gem for gem in maze.gems_left(position) if maze.layout.cell(gem) not in cells)
        goals = () if FINISH in cells else tuple(sorted(maze.goals))
        if gems or goals:
            return facts.OutOfReach(gems, goals)
    return None


def find_mistake(solver: ItemSolver, moves: Sequence[Square], run: Run) -> facts.LosingMove | None:
    """The move that lost a lost game, or None if it was lost from the start. Raises OutOfBudget."""
    maze = solver.maze
    positions = list(accumulate(moves, maze.play, initial=maze.start))
    # Whatever follows a lost position is lost, so a binary search finds the first.
    number = bisect_left(positions, True, key=lambda position: not solver.can_finish(position, run))
    if number == 0:
        return None
    before, after = positions[number - 1 : number + 1]
    square, item = after.square, maze.item(after.square)
    with run.attempt(nodes=_NODES_FOR_A_FACT):
        if after.gone != before.gone and solver.can_finish(ItemPosition(square, before.gone), run):
            rescue = solver.quick(solver.graph.pack(before), run).moves
            alike = [each for each in _taken(maze, before, rescue) if maze.item(each) is item]
            if isinstance(item, Door) and alike and alike[0] != square:
                return facts.WrongDoor(number, square, right_door=alike[0])
            return facts.TakenTooSoon(number, square)
        if maze.item(before.square).is_slippery or maze.item(moves[number - 1]).is_slippery:
            return facts.OverIce(number, square)
        if isinstance(item, Arrow):
            return facts.OntoArrow(number, square)
    return facts.LosingMove(number, square)


def _taken(maze: MazeRules, position: ItemPosition, moves: Sequence[Square]) -> Iterator[Square]:
    """The gems, keys and doors that these moves take, in order."""
    for move in moves:
        before, position = position, maze.play(position, move)
        if len(position.gone) > len(before.gone):
            yield position.square
