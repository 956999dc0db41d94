"""The menus of the built-in algorithms, their heuristics, and the limits."""

from collections.abc import Callable
from functools import partial

from hintwise.game.lab.lane import Lane
from hintwise.game.lab.race import LIMITS, Race
from hintwise.game.requests import Action, Choose, Request
from hintwise.solvers.answers import figure
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.diagnosis.orders import KINDS, TITLES


def algorithms(race: Race, index: int) -> Choose:
    """The algorithms for a lane, or for a new one after the last."""
    present = [lane.algorithm for lane in race.lanes[index : index + 1] if isinstance(lane.algorithm, Algorithm)]
    actions = [
        Action(
            each.title,
            partial(race.set_lane, index, Lane(each)),
            on=any(each.name == other.name for other in present),
            detail=f"{each.how}\n{each.guarantee}",
        )
        for each in race.level.rules.searches.algorithms()
    ]
    return Choose("Algorithm", actions)


def heuristics(race: Race, index: int) -> Choose:
    """The heuristics that a lane's algorithm takes."""
    lane, meanings = race.lanes[index], race.level.rules.searches.heuristics
    actions = [
        Action(
            name,
            partial(race.set_lane, index, Lane(lane.algorithm, name)),
            on=name == lane.heuristic,
            detail=meanings.get(name, ""),
        )
        for name in (lane.algorithm.heuristics if isinstance(lane.algorithm, Algorithm) else ())
    ]
    return Choose("Heuristic", actions)


def kinds(choose: Callable[[str], Request | None]) -> list[Action]:
    """The kinds of search that the user can write and have checked."""
    return [Action(TITLES[kind], partial(choose, kind), detail=f"Takes {KINDS[kind].takes} first.") for kind in KINDS]


def limits(race: Race) -> Choose:
    """The limits on every lane's nodes and time."""
    actions = []
    for limit in LIMITS:
        label = f"{limit.seconds:g} seconds"
        if limit.nodes:
            label = f"{figure(limit.nodes)} nodes, or {label}"
        actions.append(Action(label, partial(race.set_limit, limit), on=limit == race.limit))
    return Choose("Stop each search at", actions)
