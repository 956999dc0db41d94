"""Lessons: one for each technique that a teaching hint names. `lessons/` has a file of them for each puzzle."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from typing import Generic

import msgspec

from hintwise.levels.errors import LevelError, errors_at
from hintwise.levels.json_text import convert, parse_json
from hintwise.levels.level import AnyLevel, Level
from hintwise.levels.registry import LESSONS, Recipe
from hintwise.levels.schema import decode_level, decode_moves
from hintwise.solvers.answers import Mark, Move, Square
from hintwise.solvers.budget import Budget
from hintwise.solvers.chance import Chance
from hintwise.solvers.puzzle import Position

_MAX_LEVELS_TRIED = 200
_MIN_MOVES = 4  # of a drill, unless the guided try has fewer
_MAX_REASONING = 1.5  # the deductions for a move of a drill, for each that the guided try needs
_MAX_CANDIDATES = 4  # positions of one level to choose a drill from, so that it is not always the opening


class LessonStep(msgspec.Struct, Generic[Move], frozen=True, forbid_unknown_fields=True):
    """What the guide says, and what the player does while it shows."""

    say: str
    moves: tuple[Move, ...] = ()
    squares: tuple[Square, ...] = ()  # to mark, in place of the moves
    marks: tuple[Mark, ...] = ()  # to pencil in


class _WrittenLesson(msgspec.Struct, forbid_unknown_fields=True):
    """A lesson as its file holds it. The type of its moves is known only once its level is read."""

    technique: str
    title: str
    summary: str
    level: dict[str, object]
    steps: tuple[LessonStep[object], ...]
    task: str = msgspec.field(name="try")
    drill: Recipe


class Lesson(msgspec.Struct, Generic[Position, Move], frozen=True):
    """A technique: tried on a level with a guide, and drilled on new ones."""

    technique: str  # as in `Hint.technique`
    title: str
    summary: str  # the rule to remember, in a sentence
    level: Level[Position, Move]  # the lesson begins after its moves
    steps: tuple[LessonStep[Move], ...]
    task: str  # what to do, for a player who leaves the guide's way
    drill: Recipe  # of the levels that practice positions are taken from
    taught: frozenset[str]  # this technique, and those of the lessons before it

    @property
    def id(self) -> str:
        """The name that progress is kept under."""
        return f"lesson/{self.level.puzzle}/{self.technique}"

    @property
    def moves(self) -> tuple[Move, ...]:
        """The guide's way through the level."""
        return tuple(move for step in self.steps for move in step.moves)

    def step_at(self, position: Position, pencilled: set[Mark]) -> LessonStep[Move] | None:
        """What is left of the step that a position is in. None off the guide's way, and at its end."""
        rules = self.level.rules
        on_the_way = rules.after(self.level.moves)
        for step in self.steps:
            if on_the_way == position and not step.moves and not pencilled.issuperset(step.marks):
                return step
            for played, move in enumerate(step.moves):
                if on_the_way == position:
                    return msgspec.structs.replace(step, moves=step.moves[played:])
                on_the_way = rules.play(on_the_way, move)
        return None

    def practice(self, seed: int, budget: Budget | None = None) -> Level[Position, Move]:
        """A new level, played up to a position that calls for this technique and no later one. Raises LevelError."""
        chance = Chance(seed)
        for _ in range(_MAX_LEVELS_TRIED):
            level = self.drill.make(self.level.puzzle, chance.below(1_000_000))
            fair = (start for start in self._beginnings(level, budget) if self._is_fair(start, budget))
            if candidates := list(islice(fair, _MAX_CANDIDATES)):
                return chance.choice(candidates)
        raise LevelError(f'no new level called for "{self.title}"')

    def _beginnings(self, level: Level[Position, Move], budget: Budget | None) -> Iterator[Level[Position, Move]]:
        """The level at each place where the hints turn to this technique, which may take several in a row."""
        for technique, run in groupby(techniques_used(level, budget), key=lambda use: use[1]):
            if technique == self.technique:
                moves, _ = next(run)
                yield level.changed(moves=moves)

    def _is_fair(self, drill: Level[Position, Move], budget: Budget | None) -> bool:
        """Whether hints complete the technique with only what was taught, neither at once nor by long reasoning."""
        rules, teacher, moves = drill.rules, drill.rules.teacher, drill.moves
        assert teacher is not None  # it named the technique
        hint = first = rules.hint(moves, budget=budget, style="teach")
        shown = len(self.level.hint(style="teach").deductions)
        while hint.step and len(hint.deductions) <= _MAX_REASONING * shown:
            if not {hint.technique, *(each.technique for each in hint.deductions)} <= self.taught:
                break
            moves += hint.step
            if teacher.completes_technique(rules.after(drill.moves), first, rules.after(moves)):
                return len(moves) - len(drill.moves) >= min(len(self.moves), _MIN_MOVES)
            hint = rules.hint(moves, budget=budget, style="teach")
        return False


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
    techniques = [lesson.technique for lesson in written]
    return tuple(_decode(lesson, folder, frozenset(techniques[:count])) for count, lesson in enumerate(written, 1))


@cache
def lessons_of(puzzle: str) -> tuple[AnyLesson, ...]:
    """One puzzle's lessons, in the order to learn them."""
    path = LESSONS.get(puzzle)
    if path is None:
        return ()
    with errors_at(path.name):
        return read_lessons(path.read_text("utf-8"), path.parent)


def find_lesson(puzzle: str, technique: str) -> AnyLesson | None:
    """The lesson that a teaching hint names."""
    return next((lesson for lesson in lessons_of(puzzle) if lesson.technique == technique), None)


def _decode(written: _WrittenLesson, folder: Path, taught: frozenset[str]) -> AnyLesson:
    with errors_at(written.technique):
        level: AnyLevel = decode_level(written.level, folder)
        steps = tuple(
            LessonStep(step.say, decode_moves(level, step.moves), step.squares, step.marks)
            for step in _playable(written.steps)
        )
        shown = tuple(move for step in steps for move in step.moves)
        level.changed(moves=level.moves + shown).checked()
    return Lesson(written.technique, written.title, written.summary, level, steps, written.task, written.drill, taught)


def _playable(steps: tuple[LessonStep[object], ...]) -> list[LessonStep[object]]:
    """Steps that each have something to do. One that only speaks joins the next, or at the end the last."""
    playable: list[LessonStep[object]] = []
    say, squares = "", tuple[Square, ...]()
    for step in steps:
        say, squares = f"{say} {step.say}".strip(), squares + step.squares
        if step.moves or step.marks:
            playable.append(LessonStep(say, step.moves, squares, step.marks))
            say, squares = "", ()
    if say and playable:
        playable[-1] = msgspec.structs.replace(playable[-1], say=f"{playable[-1].say} {say}")
    return playable
