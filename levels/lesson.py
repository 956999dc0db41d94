"""Lessons: one for each technique that a teaching hint names. `lessons/` has a file of them for each puzzle."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from typing import Generic

import msgspec

from hintwise.levels.errors import LevelError, errors_at
from hintwise.levels.json_text import convert, parse_json
from hintwise.levels.level import AnyLevel, Level
from hintwise.levels.registry import LESSONS, LEVEL_TYPES, Recipe
from hintwise.levels.schema import decode_level, decode_moves
from hintwise.solvers.answers import Mark, Move, Square
from hintwise.solvers.budget import Budget
from hintwise.solvers.chance import Chance
from hintwise.solvers.puzzle import Position

_MAX_LEVELS_TRIED = 200
_MAX_CANDIDATES = 4  # positions of one level to choose a drill from, so that it is not always the opening


class LessonStep(msgspec.Struct, Generic[Move], frozen=True, forbid_unknown_fields=True):
    """One sentence of a demonstration, and the moves that are played while it shows."""

    say: str
    moves: tuple[Move, ...] = ()
    squares: tuple[Square, ...] = ()  # to mark, besides what the teaching hint marks
    marks: tuple[Mark, ...] = ()  # to pencil in, for the rest of the demonstration


class _WrittenLesson(msgspec.Struct, forbid_unknown_fields=True):
    """A lesson as its file holds it. The type of its moves is known only once its level is read."""

    technique: str
    title: str
    summary: str
    level: dict[str, object]
    steps: tuple[LessonStep[object], ...]
    task: str = msgspec.field(name="try")
    drill: Recipe


@dataclass(frozen=True)
class Lesson(Generic[Position, Move]):
    """A technique: shown on a level, tried on the same level, and drilled on new ones."""

    technique: str  # as in `Hint.technique`
    title: str
    summary: str  # the rule to remember, in a sentence
    level: Level[Position, Move]  # the lesson begins after its moves
    steps: tuple[LessonStep[Move], ...]
    task: str  # what the player is asked to do when they try it
    drill: Recipe  # of the levels that practice positions are taken from

    @property
    def id(self) -> str:
        """The name that progress is kept under."""
        return f"lesson/{self.level.puzzle}/{self.technique}"

    def moves_before(self, step: int) -> tuple[Move, ...]:
        """The moves of the demonstration before the step with this index."""
        return tuple(move for earlier in self.steps[:step] for move in earlier.moves)

    def practice(self, seed: int, budget: Budget | None = None) -> Level[Position, Move]:
        """A new level, played up to a position whose teaching hint has this technique. Raises LevelError."""
        chance = Chance(seed)
        for _ in range(_MAX_LEVELS_TRIED):
            level = self.drill.make(self.level.puzzle, chance.below(1_000_000))
            if candidates := list(islice(self._beginnings(level, budget), _MAX_CANDIDATES)):
                return level.changed(moves=chance.choice(candidates))
        raise LevelError(f'no new level called for "{self.title}"')

    def _beginnings(self, level: Level[Position, Move], budget: Budget | None) -> Iterator[tuple[Move, ...]]:
        """The moves up to each place where the hints turn to this technique, which may take several in a row."""
        for technique, run in groupby(techniques_used(level, budget), key=lambda use: use[1]):
            if technique == self.technique:
                moves, _ = next(run)
                yield moves


AnyLesson = Lesson[Hashable, Hashable]  # of whichever puzzle


def techniques_used(
    level: Level[Position, Move], budget: Budget | None = None
) -> Iterator[tuple[tuple[Move, ...], str]]:
    """Follow the teaching hints. Before each step, give the moves so far and the technique that it uses."""
    moves = level.moves
    while (hint := level.rules.hint(moves, budget=budget, style="teach")).step:
        yield moves, hint.technique
        moves += hint.step


def read_lessons(text: str, folder: Path) -> tuple[AnyLesson, ...]:
    """The lessons in a JSON list. Raises LevelError."""
    written = convert(parse_json(text), list[_WrittenLesson], strict=True)
    return tuple(_decode(lesson, folder) for lesson in written)


@cache
def lessons_of(puzzle: str) -> tuple[AnyLesson, ...]:
    """One puzzle's lessons, in the order to learn them."""
    path = LESSONS.get(puzzle)
    if path is None:
        return ()
    with errors_at(path.name):
        return read_lessons(path.read_text("utf-8"), path.parent)


def all_lessons() -> list[AnyLesson]:
    """Every lesson, puzzle by puzzle."""
    return [lesson for puzzle in LEVEL_TYPES for lesson in lessons_of(puzzle)]


def find_lesson(puzzle: str, technique: str) -> AnyLesson | None:
    """The lesson that a teaching hint names."""
    return next((lesson for lesson in lessons_of(puzzle) if lesson.technique == technique), None)


def _decode(written: _WrittenLesson, folder: Path) -> AnyLesson:
    with errors_at(written.technique):
        level: AnyLevel = decode_level(written.level, folder)
        steps = tuple(
            LessonStep(step.say, decode_moves(level, step.moves), step.squares, step.marks) for step in written.steps
        )
        shown = tuple(move for step in steps for move in step.moves)
        level.changed(moves=level.moves + shown).checked()
    return Lesson(written.technique, written.title, written.summary, level, steps, written.task, written.drill)
