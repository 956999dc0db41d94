"""Sliding levels in a text file, written in any of the ways that `typed` understands."""

from collections.abc import Sequence

from hintwise.levels.errors import Choice, Doubt, LevelError
from hintwise.levels.format import Format
from hintwise.levels.sliding import typed
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.levels.source import Source
from hintwise.solvers.sliding.goals import DESCRIPTIONS, KNOWN_GOALS, any_of, reachable_goals


def read(source: Source) -> list[SlidingLevel]:
    """A level for each position in the text."""
    positions = typed.read(source)
    levels = [SlidingLevel(title=title, tiles=tiles, goal=goal) for title, tiles, goal, _ in positions]
    has_goal = levels[0].goal is not None or source.options.goal is not None
    doubts = [] if has_goal else _doubts_about_goal(levels)
    return [level.assuming(*positions[0].assumed, *doubts) for level in levels]


def _doubts_about_goal(levels: Sequence[SlidingLevel]) -> list[Doubt]:
    """That the usual goal was assumed, where that may be wrong: for a list, or if it cannot be reached."""
    goals = list(KNOWN_GOALS)
    try:
        for level in levels:
            goals = reachable_goals(level.rules.start, *level.size, among=goals)
    except LevelError:  # checking the levels reports it, with its place
        return []
    assumed = "no goal is given, so the usual one was assumed, with the blank last"
    choices = [Choice(name, name.replace("-", " ").capitalize(), DESCRIPTIONS[name]) for name in goals]
    if goals and "usual" not in goals:
        who = "this position" if len(levels) == 1 else "every position"
        message = f"{assumed}, but {who} can reach {any_of(goals)}: name one with --goal"
        choices.append(Choice("usual", "Usual", f"{DESCRIPTIONS['usual']}, which these tiles cannot reach"))
    elif len(levels) > 1:
        message = f"{assumed}: name another with --goal"
    else:
        return []
    return [Doubt(message, "goal", "Which goal are these tiles meant for?", choices if len(choices) > 1 else ())]


FORMAT = Format(SlidingLevel, typed.recognises, read)
