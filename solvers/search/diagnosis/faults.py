"""The faults that one trial can show. Each function says what happened, or gives None if it did not."""

import reprlib
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from hintwise.solvers.answers import plural
from hintwise.solvers.search.diagnosis.orders import CHEAPEST_KINDS, KINDS, Order, Way, best_way, follow, variants
from hintwise.solvers.search.diagnosis.trial import Trial
from hintwise.solvers.search.own_code import OutOfTime

Symptom = Callable[[Trial, str], str | None]  # of a trial, and the kind of search that it was meant to be


def arrows(path: Sequence[str]) -> str:
    """A path as text: "S → A → G"."""
    return " → ".join(path)


# The answer


def raises(trial: Trial, kind: str) -> str | None:
    """It raised an exception."""
    if trial.failure is None:
        return None
    return str(trial.failure) if best_way(trial.graph) else f"{trial.failure}. There is no way here, so return None."


def never_ends(trial: Trial, kind: str) -> str | None:
    """It was stopped."""
    if trial.is_endless:
        return "Your search went on asking for successors, and was stopped."
    return str(trial.failure) if isinstance(trial.failure, OutOfTime) else None


def is_reversed(trial: Trial, kind: str) -> str | None:
    """Its moves are a way, if they are read from the last to the first."""
    if trial.path or not isinstance(trial.answer, list) or not trial.walked(trial.answer[::-1]):
        return None
    return f"You returned {trial.answer}: the right moves, backwards. Reverse them once you have traced the parents."


def is_illegal(trial: Trial, kind: str) -> str | None:
    """Its answer is no way. Where there is none, False and an empty list do as well as None."""
    way = best_way(trial.graph)
    if trial.path or (way is None and not trial.answer):
        return None
    returned = f"You returned {reprlib.repr(trial.answer)}"
    if way is None:
        return f"{returned}, but there is no way to a goal. Return None."
    if way.state == trial.graph.start:
        return f"{returned}, but the start is a goal already. Return an empty list."
    moves = [f"{state}-{child}" for state, child in pairwise(way.path)]
    if trial.answer in (list(way.path), list(way.path[1:])):
        return f"{returned}, which are states. Return the moves, which `successors` gives first: {moves}."
    return f"{returned}, which is not a list of moves from the start to a goal. One such list is {moves}."


def is_not_best(trial: Trial, kind: str) -> str | None:
    """Its way is worse than its kind promises."""
    best, path = best_way(trial.graph, kind), trial.path
    if best and kind == "bfs" and len(path) > len(best.path):
        return f"You returned {arrows(path)}, but {arrows(best.path)} takes {plural(len(best.path) - 1, 'move')}."
    if best and kind in CHEAPEST_KINDS and (cost := trial.graph.cost(path)) > best.cost:
        return f"You returned {arrows(path)}, which costs {cost}, but {arrows(best.path)} costs {best.cost}."
    return None


def stops_early(trial: Trial, kind: str) -> str | None:
    """It returned a dear way as soon as it saw the goal, when the goal's turn had not come."""
    graph, path, best = trial.graph, trial.path, best_way(trial.graph)
    if best is None or kind not in CHEAPEST_KINDS or not is_not_best(trial, kind):
        return None
    goal = path[-1]
    saw_goal = [state for state in trial.expanded if goal in graph.children(state)]
    ends = [follow(graph, order, trial.taken)[: len(trial.taken)][-1] for order in variants(KINDS[kind])]
    if saw_goal != trial.expanded[-1:] or any(end.state in graph.goals for end in ends):
        return None
    return (
        f"You returned {arrows(path)}, which costs {graph.cost(path)}, as soon as you saw {goal}. "
        f"{arrows(best.path)} costs {best.cost}, and was still in the frontier. "
        "Test for the goal when a state comes out."
    )


def keeps_first_way(trial: Trial, kind: str) -> str | None:
    """It returned the first way that it found to some state, though it was handed a cheaper one in time."""
    graph, worse = trial.graph, is_not_best(trial, kind)
    if worse is None or kind not in CHEAPEST_KINDS:
        return None
    first = {way.state: way for way in follow(graph, KINDS[kind]._replace(keeps="first"), trial.taken)}
    for best in follow(graph, KINDS[kind], trial.taken):
        kept = first.get(best.state, best)
        if kept.cost > best.cost and kept.path == tuple(trial.path[: len(kept.path)]):
            advice = "Close a state when it comes out, and until then let a cheaper way replace the first."
            return f"{worse} You kept the first way that you found to {best.state}. {advice}"
    return None


# The order


def expands_again(trial: Trial, kind: str) -> str | None:
    """It expanded a state more often than it could have found a cheaper way there."""
    graph, times = trial.graph, Counter[str]()
    costs = {graph.start: {0}}  # for each state: the first way to it, and each cheaper one
    branch: list[str] = []  # the path of a depth-first search
    is_stopped = trial.is_endless or "RecursionError" in str(trial.failure)
    for count, state in enumerate(trial.expanded, 1):
        is_backing_up = kind == "dfs" and state in branch and not is_stopped
        while branch and (state in branch or state not in graph.children(branch[-1])):
            branch.pop()
        branch.append(state)
        if is_backing_up or state not in costs:
            continue
        times[state] += 1
        if times[state] > len(costs[state]):
            order = ", ".join(trial.expanded[:count])
            return f"You expanded {order}: {state} again, by no cheaper way. Skip a state that you have expanded."
        for child, price in graph.children(state).items():
            offers = {cost + price for cost in costs[state]}
            dearest = max(costs.setdefault(child, offers))
            costs[child] |= {cost for cost in offers if cost < dearest}
    return None


def parting(trial: Trial, order: Order) -> tuple[Way, str] | None:
    """Where a trial first leaves an order, however ties are broken: the way that was due, and the state taken."""
    ways = follow(trial.graph, order, trial.taken)
    for count, (way, state) in enumerate(zip(ways, trial.expanded, strict=False)):
        if way.state in trial.graph.goals or state in trial.expanded[:count]:
            break  # a search may go on past a goal, and one that reopens a state has its own order from there
        if way.state != state:
            return way, state
    return None


def is_out_of_order(trial: Trial, kind: str) -> str | None:
    """It took a state out of turn."""
    order = KINDS[kind]
    partings = [parting(trial, each) for each in (variants(order) if kind == "dfs" else [order])]
    if partings[0] is None or None in partings:
        return None
    due, state = partings[0]
    so_far = ", ".join(trial.expanded[: trial.expanded.index(state) + 1])
    figure = "" if kind == "dfs" else f", {order.priority(due)}"
    return f"You expanded {so_far}. But {due.state} was due before {state}: it had {order.takes}{figure}."
