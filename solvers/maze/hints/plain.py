"""A maze's hints, worded from facts: which way to go, and why not the others."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Hint, Square, figure, listed, plural
from hintwise.solvers.maze.hints.facts import DeadEnd, Detour, Fork, Loop, Passage, Remaining, Unexplored, Way
from hintwise.solvers.maze.hints.forks import passage
from hintwise.solvers.maze.layout import NAMES, Layout, Mask, ahead, direction_between

_MAX_SHOWN = 20_000  # squares of a region with no goal
_MAX_PRICED = 2  # detours that a sentence prices one by one

# The technique that gives each verdict, the hardest first.
TECHNIQUES: dict[type[Way], str] = {Unexplored: "fog", Detour: "cheaper-way", Loop: "loop", DeadEnd: "dead-end"}
_AIMS = {
    "fog": ("Use what you have seen", "Rule out each way that you have seen to its end. Any other may be the one."),
    "cheaper-way": ("Compare the ways", "More than one way reaches a ring. Add up each, and take the cheapest."),
    "loop": ("Look for a loop", "Follow each way with your eye. One that only comes back here gets you nowhere."),
    "dead-end": ("Rule out the dead ends", "Follow each way with your eye first. Take the one that does not close."),
}


@dataclass(frozen=True)
class Viewpoint:
    """Where the agent stands, the square that it came from, and in fog all that it has seen."""

    layout: Layout
    here: Square
    behind: Square | None
    seen: Mask | None

    def ways_forward(self) -> list[Square]:
        """The first square of each way but the one that the agent came by."""
        return [onto for onto in self.layout.neighbours(self.here) if onto != self.behind]

    def is_straight_on(self, onto: Square) -> bool:
        """Whether a step keeps the direction of the last one."""
        return self.behind is not None and onto == ahead(self.here, direction_between(self.behind, self.here))

    def direction(self, onto: Square) -> str:
        """The name of a step."""
        return NAMES[direction_between(self.here, onto)]

    def has_seen(self, squares: Sequence[Square]) -> bool:
        """Whether the fog hides none of these squares."""
        return self.seen is None or all(self.seen[square] for square in squares)


def one_step(view: Viewpoint, plan: tuple[Square, ...], remaining: Remaining, others: Sequence[Way]) -> Hint[Square]:
    """The hint for the next step of a plan, with what is wrong with the most tempting of the other ways."""
    facts: list[object] = []
    sentences = []
    if view.seen is None:
        facts.append(remaining)
        sentences.append(_say_remaining(view.layout, remaining))
    tempting = _most_tempting(view, others)
    facts += tempting
    sentences += _say_ways(view, plan[0], tempting)
    return Hint(
        "move",
        _headline(view, plan[0]),
        " ".join(sentences) or "The solver chose this way.",
        plan[:1],
        plan,
        optimal=remaining.least_cost is not None,
        squares=_shaded(tempting),
        facts=tuple(facts),
    )


def to_next_fork(view: Viewpoint, plan: tuple[Square, ...], others: Sequence[Way]) -> Hint[Square]:
    """The teaching hint: along a cheapest plan to the next fork or the fog, with a verdict on each other way."""
    onward = passage(view.layout, plan)
    step = tuple(takewhile(lambda square: view.has_seen([square]), onward.squares))
    facts: list[object] = [*others]
    sentences = _say_ways(view, plan[0], others)
    if step == onward.squares:
        facts.append(onward)
        sentences.append(_say_passage(onward))
    else:
        sentences.append("Follow this passage as far as you can see.")
    kinds = {type(way) for way in others}
    technique = next((name for kind, name in TECHNIQUES.items() if kind in kinds), "corridor")
    nudges: tuple[Hint[Square], ...] = ()
    if others:
        fork = Fork(tuple(sorted([plan[0], *(way.onto for way in others)])))
        nudges = (Hint("move", *_AIMS[technique], technique=technique, facts=(fork,)),)
    return Hint(
        "move",
        _headline(view, plan[0]),
        " ".join(sentences),
        step,
        plan,
        optimal=True,
        squares=_shaded(others),
        nudges=nudges,
        technique=technique,
        facts=tuple(facts),
    )


def why_impossible(
    layout: Layout, region: NDArray[np.integer], goals: Collection[Square]
) -> tuple[str, tuple[Square, ...]]:
    """Why no goal can be reached from a region of cells, and its squares, the nearest to a goal first."""
    rows, cols = np.divmod(region, layout.cols)
    # Each cell's Manhattan distance to the nearest goal.
    gaps = np.full(len(region), np.iinfo(np.int64).max)
    for row, col in sorted(goals):
        np.minimum(gaps, np.abs(rows - row) + np.abs(cols - col), out=gaps)
    nearest_first = region[np.argsort(gaps, kind="stable")]
    squares = layout.squares(nearest_first[:_MAX_SHOWN])
    reason = (
        f"Walls enclose {plural(len(region), 'square')}, with no goal among them. "
        f"The nearest, {list(squares[0])}, is {plural(int(gaps.min()), 'square')} from one."
    )
    return reason, squares


def _most_tempting(view: Viewpoint, others: Sequence[Way]) -> list[Way]:
    """The likeliest mistake, in a list of at most one: straight on, or else the way that costs least."""

    def order(way: Way) -> tuple[bool, bool, float]:
        extra = way.extra if isinstance(way, Detour) else np.inf
        return extra == 0, not view.is_straight_on(way.onto), extra

    return sorted(others, key=order)[:1]


def _shaded(ways: Sequence[Way]) -> tuple[Square, ...]:
    return tuple(dict.fromkeys(square for way in ways if isinstance(way, DeadEnd) for square in way.squares))


def _headline(view: Viewpoint, onto: Square) -> str:
    name = view.direction(onto)
    return f"Turn back: go {name}" if onto == view.behind else f"Go {name}"


def _say_remaining(layout: Layout, remaining: Remaining) -> str:
    steps = plural(remaining.steps, "step remains", "steps remain")
    if remaining.least_cost is None:
        return f"{steps} on this route; a better one may exist."
    if layout.has_terrain or layout.has_diagonals:
        return f"{steps}, at a cost of {figure(remaining.least_cost)}: the least possible."
    return f"{steps}, the fewest possible."


def _say_passage(onward: Passage) -> str:
    end = "The ring" if onward.ends_at_goal else "The next fork"
    return f"{end} is {plural(len(onward.squares), 'step')} away."


def _say_ways(view: Viewpoint, chosen: Square, ways: Sequence[Way]) -> list[str]:
    """A sentence for each kind of verdict among the ways that are not chosen."""
    if not view.ways_forward():
        return ["This is a dead end."]
    if view.ways_forward() == [chosen]:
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
    if len(ways) == 1 and view.is_straight_on(ways[0].onto):
        return "Straight on"
    return f"Going {listed([view.direction(way.onto) for way in ways], 'or')}"
