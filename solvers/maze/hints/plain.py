"""The hints of a maze with no items, worded from facts: which way to go, and why not the others."""

import math
from collections.abc import Sequence

from hintwise.solvers.answers import Hint, Square, figure, listed, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.distance_field import TOLERANCE
from hintwise.solvers.maze.hints.facts import DeadEnd, Detour, Loop, Remaining, Unexplored, Way
from hintwise.solvers.maze.hints.forks import ForkJudge
from hintwise.solvers.maze.hints.viewpoint import Viewpoint
from hintwise.solvers.maze.layout import ahead, direction_between
from hintwise.solvers.maze.rules import Moves
from hintwise.solvers.maze.tuned.solver import WALLED_IN, PathSolver

_SECONDS_WITH_A_PLAN = 0.05  # how long a hint waits for the distance field when it has a plan to fall back on
_MAX_PRICED = 2  # detours that a sentence prices one by one


def hint(solver: PathSolver, view: Viewpoint, plan: Moves, run: Run) -> Hint[Square]:
    """The next step of a cheapest way. A given plan is kept if it is as cheap, or if there is no time to tell."""
    layout, here = view.maze.layout, view.here
    least_cost, tempting = None, []
    if not plan or solver.has_field_within(_SECONDS_WITH_A_PLAN, run):
        least_cost = solver.distance(here, run)
        if least_cost == math.inf:
            return no_way_out(solver, view, run)
        if not plan or layout.cost_of(layout.cells((here, *plan))) > least_cost + TOLERANCE:
            plan = solver.path(here, run)[1:]
        tempting = _most_tempting(view, other_ways(solver, view, plan[0], run))
    facts: list[object] = [*tempting]
    sentences = say_ways(view, plan[0], tempting)
    if view.seen is None:
        remaining = Remaining(len(plan), least_cost)
        facts.insert(0, remaining)
        sentences.insert(0, view.say_remaining(remaining))
    return view.hint(plan[:1], plan, sentences, facts, optimal=least_cost is not None)


def no_way_out(solver: PathSolver, view: Viewpoint, run: Run) -> Hint[Square]:
    """The hint where no goal can be reached. It shows the region that is walled in, if all of that was seen."""
    reason, squares = solver.why_impossible(view.here, run)
    if not view.has_seen(squares):
        reason, squares = WALLED_IN, ()
    return Hint("impossible", "There is no way out", reason, squares=squares)


def other_ways(solver: PathSolver, view: Viewpoint, chosen: Square, run: Run) -> list[Way]:
    """The verdict on each way forward but the chosen one."""
    fork = ForkJudge(view.maze.layout, solver.field(run), view.here, view.seen, run)
    return [fork.judge(onto) for onto in _ways_forward(view) if onto != chosen]


def _ways_forward(view: Viewpoint) -> list[Square]:
    return [onto for onto in view.maze.layout.neighbours(view.here) if onto != view.behind]


def _is_straight_on(view: Viewpoint, onto: Square) -> bool:
    return view.behind is not None and onto == ahead(view.here, direction_between(view.behind, view.here))


def _most_tempting(view: Viewpoint, others: Sequence[Way]) -> list[Way]:
    """The way that a player would most likely take by mistake, if any: straight on, or else the cheapest."""

    def order(way: Way) -> tuple[bool, bool, float]:
        extra = way.extra if isinstance(way, Detour) else math.inf
        return extra == 0, not _is_straight_on(view, way.onto), extra

    return sorted(others, key=order)[:1]


def say_ways(view: Viewpoint, chosen: Square, ways: Sequence[Way]) -> list[str]:
    """A sentence for each kind of verdict among the ways that are not chosen."""
    if not _ways_forward(view):
        return ["This is a dead end."]
    if _ways_forward(view) == [chosen]:
        return ["There is no other way forward."]
    sentences = []
    if dead_ends := [way for way in ways if type(way) is DeadEnd]:
        sentences.append(_say_dead_ends(view, dead_ends))
    if loops := [way for way in ways if isinstance(way, Loop)]:
        sentences.append(f"{_going(view, loops)} is a dead end: it only loops back here.")
    detours = [way for way in ways if isinstance(way, Detour)]
    sentences += _say_dearer(view, [way for way in detours if way.extra])
    if equals := [way for way in detours if not way.extra]:
        sentences.append(f"{_going(view, equals)} is just as good.")
    if unexplored := [way for way in ways if isinstance(way, Unexplored)]:
        sentences.append(f"{_going(view, unexplored)} may lead on too, so this is the solver's choice.")
    return sentences


def _say_dead_ends(view: Viewpoint, ways: Sequence[DeadEnd]) -> str:
    if len(ways) > 1:
        return f"{_going(view, ways)} is a dead end."
    [way] = ways
    if way.depth is None:
        return f"{_going(view, ways)} is a dead end of more than {plural(len(way.squares), 'square')}."
    return f"{_going(view, ways)} is a dead end {plural(way.depth, 'square')} deep."


def _say_dearer(view: Viewpoint, ways: Sequence[Detour]) -> list[str]:
    if len(ways) <= _MAX_PRICED:
        return [_say_price(view, way) for way in ways]
    least = min(way.extra for way in ways)
    return [f"{len(ways)} other ways would cost {figure(least)} more, or worse."]


def _say_price(view: Viewpoint, way: Detour) -> str:
    price = f"{_going(view, [way])} would cost {figure(way.extra)} more"
    return f"{price}, even if you turn back." if way.must_turn_back else f"{price}."


def _going(view: Viewpoint, ways: Sequence[Way]) -> str:
    """The subject of a sentence on these ways: "Going left or up"."""
    if len(ways) == 1 and _is_straight_on(view, ways[0].onto):
        return "Straight on"
    return f"Going {listed([view.direction(way.onto) for way in ways], 'or')}"
