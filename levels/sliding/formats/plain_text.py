"""Sliding levels in a text file, written in any of the ways that `typed` understands."""

from collections.abc import Sequence

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.sliding import typed
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.levels.source import Source
from hintwise.solvers.sliding.goals import KNOWN_GOALS, any_of, reachable_goals


def read(source: Source) -> list[SlidingLevel]:
    """A level for each position in the text."""
    levels = [SlidingLevel(title=title, tiles=tiles, goal=goal) for title, tiles, goal in typed.read(source)]
    if levels[0].goal is None and source.options.goal is None:
        _report_goal(levels, source)
    return levels


def _report_goal(levels: Sequence[SlidingLevel], source: Source) -> None:
    """Say that the usual goal was assumed, where that is in doubt: for a list, or if it cannot be reached."""
    goals = list(KNOWN_GOALS)
    try:
        for level in levels:
            goals = reachable_goals(level.rules.start, *level.size, among=goals)
    except LevelError:  # checking the levels reports it, with its place
        return
    assumed = "no goal is given, so the usual one was assumed, with the blank last"
    if goals and "usual" not in goals:
        who = "this position" if len(levels) == 1 else "every position"
        source.assume(f"{assumed}, but {who} can reach {any_of(goals)}: name one with --goal")
        source.offer("goal", [*goals, "usual"])
    elif len(levels) > 1:
        source.assume(f"{assumed}: name another with --goal")
        if len(goals) > 1:
            source.offer("goal", goals)


FORMAT = Format(SlidingLevel, typed.recognises, read)
