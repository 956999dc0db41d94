"""An exercise of a lesson, and how an attempt at it is going. The jobs here run in the worker."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate

from hintwise.game.session.hints import aim_of
from hintwise.levels.lesson import AnyLesson
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint
from hintwise.solvers.budget import Budget

_HINT_SECONDS = 10.0
_MAX_HINTS_AHEAD = 12  # a player who needs more than this to get back to the aim had better start again


class Standing(Enum):
    """Where an attempt stands."""

    AT_START = auto()
    ON_COURSE = auto()
    STRAYED = auto()  # the last move did not serve the aim, but hints from here still reach it
    LOST = auto()  # hints from here would not reach the aim
    REACHED = auto()


@dataclass(frozen=True)
class Assessment:
    """Where an attempt stands after some moves, and the next hint from there."""

    standing: Standing
    moves: tuple[Hashable, ...] = ()  # those of the attempt, up to the one that reached the aim
    next_hint: Hint[Hashable] | None = None


@dataclass(frozen=True)
class Exercise:
    """A level, played up to a position, and the teaching hint whose aim the player is to reach from there."""

    level: AnyLevel
    hint: Hint[Hashable]


def set_exercise(level: AnyLevel, budget: Budget) -> Iterator[Exercise]:
    """A job: the exercise that begins after the level's moves."""
    hint = _teach(level, (), budget)
    if not hint.step:
        raise ValueError(hint.reason)
    yield Exercise(level, hint)


def set_drill(_: None, budget: Budget, lesson: AnyLesson, seed: int) -> Iterator[Exercise]:
    """A job: an exercise on a new position."""
    yield from set_exercise(lesson.practice(seed, replace(budget, seconds=_HINT_SECONDS)), budget)


def find_aims(_: None, budget: Budget, lesson: AnyLesson) -> Iterator[list[Hint[Hashable] | None]]:
    """A job: the aim that H would name as each step of a demonstration begins."""
    hints = (_teach(lesson.level, lesson.moves_before(step), budget) for step in range(len(lesson.steps)))
    yield [aim_of(hint) for hint in hints]


def assess(level: AnyLevel, budget: Budget, hint: Hint[Hashable], moves: tuple[Hashable, ...]) -> Iterator[Assessment]:
    """A job: where an attempt stands, whose `moves` follow the level's own."""
    rules, teacher = level.rules, level.rules.teacher
    assert teacher is not None  # a lesson teaches one of its techniques
    start = rules.after(level.moves)
    visited = list(accumulate(moves, rules.play, initial=start))
    for played, position in enumerate(visited):
        if teacher.completes_technique(start, hint, position):
            yield Assessment(Standing.REACHED, moves[:played])
            return
    if visited[-1] == start:
        yield Assessment(Standing.AT_START, moves, hint)
    elif next_hint := _next_hint(level, budget, hint, moves):
        verdict = teacher.judge(visited[-2], moves[-1])
        has_strayed = verdict is not None and not verdict.serves_aim
        yield Assessment(Standing.STRAYED if has_strayed else Standing.ON_COURSE, moves, next_hint)
    else:
        yield Assessment(Standing.LOST, moves)


def _next_hint(
    level: AnyLevel, budget: Budget, first: Hint[Hashable], moves: tuple[Hashable, ...]
) -> Hint[Hashable] | None:
    """The hint after `moves`, if following hints from there soon completes the exercise that `first` began."""
    rules, teacher = level.rules, level.rules.teacher
    assert teacher is not None  # a lesson teaches one of its techniques
    start = rules.after(level.moves)
    hint = next_hint = _teach(level, moves, budget)
    for _ in range(_MAX_HINTS_AHEAD):
        if not hint.step:
            break
        along_step = accumulate(hint.step, rules.play, initial=rules.after(moves, start))
        if any(teacher.completes_technique(start, first, position) for position in along_step):
            return next_hint
        moves += hint.step
        hint = _teach(level, moves, budget)
    return None


def _teach(level: AnyLevel, moves: tuple[Hashable, ...], budget: Budget) -> Hint[Hashable]:
    """The teaching hint after the level's own moves, and then these."""
    return level.rules.hint(level.moves + moves, budget=replace(budget, seconds=_HINT_SECONDS), style="teach")
