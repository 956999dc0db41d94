"""Agents that stand in the maze and see only their own square. The solution is the whole walk."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from hintwise.solvers.answers import Solution, Square, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.layout import Layout, ahead
from hintwise.solvers.maze.problem import MazeProblem
from hintwise.solvers.search.verdicts import all_tried
from hintwise.solvers.steps import Step

Footsteps = Iterator[tuple[Square, str]]  # each square stepped on, and why

_RIGHT_HAND_RULE = (  # quarter turns clockwise, in the order to try them
    (1, "The wall on its right ended, so it turned right."),
    (0, "It went straight on, with its right hand on the wall."),
    (3, "The way ahead was blocked, so it turned left."),
    (2, "It was in a dead end, so it turned around."),
)


def depth_first_walk(layout: Layout, start: Square) -> Footsteps:
    """Step on any new square, and walk back when there is none."""
    path, seen = [start], {start}
    while path:
        unseen = [square for square in layout.neighbours(path[-1]) if square not in seen]
        if unseen:
            path.append(unseen[0])
            seen.add(unseen[0])
            yield path[-1], "It stepped on the first square that it had not seen."
        else:
            path.pop()
            if path:
                yield path[-1], "Nothing new was in reach, so it walked back."


def wall_follower(layout: Layout, square: Square) -> Footsteps:
    """Keep the right hand on a wall. It finds only a goal that is beside that same wall."""
    while all(layout.is_open(square, way) for way in range(4)):
        square = ahead(square, 0)
        yield square, "No wall is in reach yet, so it went straight on."
    heading = next(way for way in range(4) if not layout.is_open(square, (way + 1) % 4))
    seen = set()
    while (square, heading) not in seen:
        seen.add((square, heading))
        for turn, note in _RIGHT_HAND_RULE:
            if layout.is_open(square, (heading + turn) % 4):
                heading = (heading + turn) % 4
                square = ahead(square, heading)
                yield square, note
                break


def tremaux(layout: Layout, square: Square) -> Footsteps:
    """Mark each passage on the way through, and never take one a third time."""
    marks: Counter[frozenset[Square]] = Counter()

    def marks_to(neighbour: Square) -> int:
        return marks[frozenset((square, neighbour))]

    behind = square
    seen = set()
    while exits := layout.neighbours(square):
        onto = min(exits, key=marks_to)
        if square in seen and marks_to(behind) == 1:
            onto, note = behind, "A new passage led to an old square, so it turned around."
        elif marks_to(onto) == 0:
            note = "It took a passage with no mark."
        elif marks_to(onto) == 1:
            note = "Every passage was marked, so it left by the one marked once."
        else:
            return
        seen.add(square)
        marks[frozenset((square, onto))] += 1
        behind, square = square, onto
        yield square, note


def run_walker(problem: MazeProblem, run: Run, walker: Callable[[Layout, Square], Footsteps]) -> Solution[Square]:
    """Follow an agent, counting and reporting its steps, until it reaches a goal or gives up."""
    run.cap(problem.max_nodes)
    walk: list[Square] = []
    depth_of: dict[Square, int] = {}  # the way from the start, in order, with its loops taken out
    cost: float = 0
    for square, note in chain([(problem.start, "It stands on the start.")], walker(problem.layout, problem.start)):
        if walk:
            cost += problem.layout.price(walk[-1], square)
        walk.append(square)
        depth = depth_of.setdefault(square, len(depth_of))
        while len(depth_of) > depth + 1:
            depth_of.popitem()
        run.visit(depth)
        if run.observer:
            run.observer(Step(square, cost, 0, depth, depth=depth, move=square, note=note))
        if problem.is_goal(square):
            return Solution("solved", tuple(walk[1:]), cost)
    if walker is wall_follower:  # the only one that can miss a goal
        steps = plural(len(walk) - 1, "step")
        return Solution("unknown", reason=f"After {steps} the wall had led full circle, past no goal.")
    return Solution("impossible", reason=all_tried(run))
