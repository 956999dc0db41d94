"""The worker's jobs for a lesson. An exercise is a level, whose technique is to be used after its moves."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate

from hintwise.levels.lesson import AnyLesson
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint
from hintwise.solvers.budget import Budget

_HINT_SECONDS = 10.0
_MAX_HINTS_AHEAD = 12  # a player who needs more than this to get back to the aim had better start again


class Standing(Enum):
    """Where an attempt stands."""

    ON_COURSE = auto()
    STRAYED = auto()  # the last move did not serve the aim, but hints from here still reach it
    LOST = auto()  # hints from here would not reach the aim
    REACHED = auto()


@dataclass(frozen=True)
class Assessment:
    """Where an attempt stands, and the next hint from there."""

    standing: Standing
    moves: tuple[Hashable, ...] = ()  # those of the attempt
    next_hint: Hint[Hashable] | None = None
    why_lost: str = ""  # if the attempt is proved to be a dead end


def set_drill(_: None, budget: Budget, lesson: AnyLesson, seed: int) -> Iterator[AnyLevel]:
    """A job: an exercise on a new position."""
    yield lesson.practice(seed, replace(budget, seconds=_HINT_SECONDS))


def assess(level: AnyLevel, budget: Budget, moves: tuple[Hashable, ...]) -> Iterator[Assessment]:
    """A job: where an attempt stands, whose `moves` follow the level's own."""
    rules, teacher = level.rules, level.rules.teacher
    assert teacher is not None  # a lesson teaches one of its techniques
    start, first = rules.after(level.moves), _teach(level, (), budget)

    def completes(line: tuple[Hashable, ...]) -> bool:
        visited = accumulate(line, rules.play, initial=start)
        return any(teacher.completes_technique(start, first, position) for position in visited)

    if not moves:
        yield Assessment(Standing.ON_COURSE, moves, first)
        return
    if completes(moves):
        yield Assessment(Standing.REACHED, moves)
        return
    hint = next_hint = _teach(level, moves, budget)
    line = moves
    for _ in range(_MAX_HINTS_AHEAD):
        if not hint.step:
            break
        line += hint.step
        if completes(line):
            verdict = teacher.judge(rules.after(moves[:-1], start), moves[-1])
            has_strayed = verdict is not None and not verdict.serves_aim
            yield Assessment(Standing.STRAYED if has_strayed else Standing.ON_COURSE, moves, next_hint)
            return
        hint = _teach(level, line, budget)
    yield Assessment(Standing.LOST, moves, why_lost=next_hint.detail if next_hint.status == "dead_end" else "")


def _teach(level: AnyLevel, moves: tuple[Hashable, ...], budget: Budget) -> Hint[Hashable]:
    """The teaching hint after the level's own moves, and then these."""
    return level.rules.hint(level.moves + moves, budget=replace(budget, seconds=_HINT_SECONDS), style="teach")
