"""A lesson's state: a demonstration, then a try on the same board, then drills on new ones."""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import Enum

from hintwise.game.lessons.exercise import Assessment, Exercise, Standing, assess, find_aims, set_drill, set_exercise
from hintwise.game.session.history import listed_marks
from hintwise.game.session.session import Session
from hintwise.game.tasks.task import Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.lesson import AnyLesson
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint

DRILLS_TO_LEARN = 3  # solved with no help

_CHANNEL = "lesson"


class Phase(Enum):
    """The parts of a lesson, in order, each with its name on the screen."""

    WATCH = "Watch"
    TRY = "Try"
    DRILL = "Practise"


class Tutor:
    """Leads a player through a lesson, in a session of its own."""

    def __init__(self, lesson: AnyLesson, phase: Phase, worker: Worker, on_drill_solved: Callable[[], None]) -> None:
        self.lesson = lesson
        self._worker = worker
        self._on_drill_solved = on_drill_solved
        self._step_aims: list[Hint[Hashable] | None] = [None] * len(lesson.steps)
        self.begin(phase)

    # Reading

    @property
    def attempt(self) -> tuple[Hashable, ...]:
        """The moves played since the exercise began."""
        return self.session.state.moves[self._opening_length :]

    @property
    def current_step(self) -> int:
        """The index of the sentence on show, or in a try, of the last one that the player's moves have come to."""
        if self.phase is Phase.WATCH:
            return self.step_index
        beginnings = [self.lesson.moves_before(index) for index in range(len(self.lesson.steps))]
        return max(index for index, moves in enumerate(beginnings) if self.attempt[: len(moves)] == moves)

    @property
    def standing(self) -> Standing | None:
        """Where the attempt stood when it was last assessed. None until the exercise is set."""
        return self._assessment.standing if self._assessment else None

    @property
    def is_open(self) -> bool:
        """Whether the player may move."""
        return self.phase is not Phase.WATCH and self.standing not in (None, Standing.REACHED)

    @property
    def is_waiting(self) -> bool:
        """Whether an exercise or an assessment is on its way."""
        return self._worker.is_busy(_CHANNEL)

    @property
    def aim(self) -> Hint[Hashable] | None:
        """What to work at now, with no move given away: the first nudge that is not yet pencilled in."""
        next_hint = self._assessment.next_hint if self._assessment else None
        pencilled = set(listed_marks(self.session.state.marks))
        nudges = next_hint.nudges if next_hint else ()
        return next((nudge for nudge in nudges if not pencilled.intersection(nudge.marks)), None)

    @property
    def hint(self) -> Hint[Hashable] | None:
        """The hint for this position, if the player has asked for it."""
        if self._assessment and self._assessment.moves == self.attempt == self._hint_asked_after:
            return self._assessment.next_hint
        return None

    @property
    def marked_hint(self) -> Hint[Hashable] | None:
        """The hint for the board to mark."""
        if self.phase is not Phase.WATCH:
            return self.hint or self.aim
        aim = self._step_aims[self.step_index]
        is_over = self.attempt == self.lesson.moves_before(len(self.lesson.steps))
        marks = tuple(mark for step in self.lesson.steps[: self.step_index + 1] for mark in step.marks)
        has_own_marks = any(step.marks for step in self.lesson.steps)
        marked = aim if aim and not (is_over or has_own_marks) else Hint("move", "", "", marks=marks)
        squares = self.lesson.steps[self.step_index].squares
        return replace(marked, squares=squares) if squares else marked

    # What the player does

    def begin(self, phase: Phase) -> None:
        """Begin a part of the lesson. For a drill, that is a new position each time."""
        self.phase = phase
        self._exercise: Exercise | None = None
        self._assessment: Assessment | None = None
        self._hint_asked_after: tuple[Hashable, ...] | None = None  # the attempt's moves when H was pressed
        self._submitted: tuple[Hashable, ...] = ()  # and when they were last sent to be assessed
        self.was_helped = False
        self.step_index = 0
        self._open(self.lesson.level)
        match phase:
            case Phase.WATCH:
                self._worker.submit(_CHANNEL, Task(find_aims, None, self.lesson), self._on_aims, urgent=True)
                self.show_step(0)
            case Phase.TRY:
                self._worker.submit(_CHANNEL, Task(set_exercise, self.lesson.level), self._on_exercise, urgent=True)
            case Phase.DRILL:
                task = Task(set_drill, None, self.lesson, secrets.randbits(32))
                self._worker.submit(_CHANNEL, task, self._on_exercise, urgent=True)

    def show_step(self, index: int) -> None:
        """Go to a sentence of the demonstration, and play its moves."""
        self.step_index = index
        self.session.auto.finish_showing()
        before = self.lesson.moves_before(index)
        if self.attempt != before:
            self.session.start(self.lesson.level.changed(moves=self.lesson.level.moves + before))
        if moves := self.lesson.steps[index].moves:
            self.session.auto.show(moves)

    def show_how(self) -> None:
        """What H does: show how, and then play it. A player who is lost is first taken back to the start."""
        self.was_helped = True
        if self.session.auto.is_moving:
            self.session.auto.finish_showing()
            return
        if hint := self.hint:
            self.session.auto.show(hint.step)
            return
        if self.standing is Standing.LOST:
            self.start_again()
        self._hint_asked_after = self.attempt

    def start_again(self) -> None:
        """Take the whole attempt back."""
        self.session.go_back_to(self._opening_length)

    def update(self, seconds: float) -> None:
        """Let time pass, and have any new moves assessed."""
        self.session.update(seconds)
        if not self.is_open or self.session.auto.is_moving or self._exercise is None:
            return
        if self.attempt != self._submitted:
            self._submitted = self.attempt
            task = Task(assess, self._exercise.level, self._exercise.hint, self.attempt)
            self._worker.submit(_CHANNEL, task, self._on_assessment, urgent=True)

    def close(self) -> None:
        """Stop all work."""
        self._worker.cancel(_CHANNEL)

    def _open(self, level: AnyLevel) -> None:
        self.session = Session(level, self._worker)
        self.session.auto.pace.change(-1)  # slowly enough to follow
        self._opening_length = len(level.moves)

    def _on_aims(self, aims: list[Hint[Hashable] | None]) -> None:
        self._step_aims = aims

    def _on_exercise(self, exercise: Exercise) -> None:
        if self.phase is Phase.DRILL:
            self._open(exercise.level)
        self._exercise = exercise
        self._assessment = Assessment(Standing.AT_START, next_hint=exercise.hint)

    def _on_assessment(self, assessment: Assessment) -> None:
        self._assessment = assessment
        if assessment.standing is not Standing.REACHED:
            return
        if self.attempt != assessment.moves:  # the player went past the aim
            self.session.go_back_to(self._opening_length + len(assessment.moves))
        if self.phase is Phase.DRILL and not self.was_helped:
            self._on_drill_solved()
