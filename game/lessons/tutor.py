"""A lesson's state: a guided try on its own board, then drills on new ones, until it is learned."""

import secrets
from collections.abc import Hashable

from hintwise.game.lessons.exercise import Assessment, Standing, assess, set_drill
from hintwise.game.session.hints import aim_of
from hintwise.game.session.history import listed_marks
from hintwise.game.session.session import Session
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks.task import Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.lesson import AnyLesson, LessonStep
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint, Mark

DRILLS_TO_LEARN = 3  # solved with no help

_PRAISE_SECONDS = 1.3  # a finished exercise stays in view for this long
_CHANNEL = "lesson"


class Tutor:
    """Leads a player through a lesson, in a session of its own."""

    def __init__(self, lesson: AnyLesson, profile: Profile, worker: Worker) -> None:
        self.lesson = lesson
        self._profile = profile
        self._worker = worker
        self._hint_asked_after: tuple[Hashable, ...] | None  # the attempt's moves when H was pressed
        self._submitted: tuple[Hashable, ...] | None  # and when they were last sent to be assessed
        self._open(lesson.level)

    # Reading

    @property
    def attempt(self) -> tuple[Hashable, ...]:
        """The moves played since the exercise began."""
        return self.session.state.moves[len(self._level.moves) :]

    @property
    def is_guided(self) -> bool:
        """Whether this is the try on the lesson's own board."""
        return self._level is self.lesson.level

    @property
    def step(self) -> LessonStep[Hashable] | None:
        """What is left of the guide's step, while the player keeps to its way."""
        return self.lesson.step_at(self.session.state.position, self._pencilled) if self.is_guided else None

    @property
    def standing(self) -> Standing:
        """Where the attempt stood when it was last assessed."""
        return Standing.ON_COURSE if self.step else self._assessment.standing

    @property
    def why_lost(self) -> str:
        """What is wrong with an attempt that is lost."""
        return self._assessment.why_lost or "This technique would play something else here."

    @property
    def is_open(self) -> bool:
        """Whether the player may move."""
        return not self.wants_drill and self.standing is not Standing.REACHED

    @property
    def is_waiting(self) -> bool:
        """Whether a drill or an assessment is on its way."""
        return self._worker.is_busy(_CHANNEL)

    @property
    def drills_left(self) -> int:
        """How many more must be solved with no help."""
        return max(0, DRILLS_TO_LEARN - self._profile.drills_solved(self.lesson.id))

    @property
    def is_praising(self) -> bool:
        """Whether an exercise has just been finished, and the next will come by itself."""
        return self.standing is Standing.REACHED and self.drills_left > 0 and not self.wants_drill

    @property
    def aim(self) -> Hint[Hashable] | None:
        """What to work at now. A nudge that pencils a finding would give the answer away."""
        if step := self.step:
            return Hint("move", "", "", () if step.squares else step.moves, squares=step.squares)
        aim = aim_of(self._assessment.next_hint) if self._assessment.next_hint else None
        return None if aim and aim.marks else aim

    @property
    def hint(self) -> Hint[Hashable] | None:
        """The next finding to pencil or else the next moves, if the player has asked."""
        hint = self._assessment.next_hint
        if hint is None or not self._assessment.moves == self.attempt == self._hint_asked_after:
            return None
        return next((nudge for nudge in hint.nudges if not self._pencilled.issuperset(nudge.marks)), hint)

    @property
    def _pencilled(self) -> set[Mark]:
        return set(listed_marks(self.session.state.marks))

    # What the player does

    def ask_for_drill(self) -> None:
        """Have a new position set."""
        self.wants_drill = True
        task = Task(set_drill, None, self.lesson, secrets.randbits(32))
        self._worker.submit(_CHANNEL, task, self._open, urgent=True)

    def show_how(self) -> None:
        """What H does: show how, and then play it. A player who is lost is first taken back to the start."""
        self.was_helped = True
        advice = self.step or self.hint
        if self.session.auto.is_moving:
            self.session.auto.finish_showing()
        elif advice and advice.moves:
            self.session.auto.show(advice.moves)
        elif advice:
            self.session.play((), advice.marks)
        elif self.standing is Standing.LOST:
            self.start_again()
        else:
            self._hint_asked_after = self.attempt

    def start_again(self) -> None:
        """Take the whole attempt back."""
        self.session.go_back_to(len(self._level.moves))

    def update(self, seconds: float) -> None:
        """Let time pass. Have any new moves assessed, and go on from a finished exercise."""
        self.session.update(seconds)
        if self.is_praising:
            self._praised_for += seconds
            if self._praised_for >= _PRAISE_SECONDS:
                self.ask_for_drill()
        elif self.is_open and not (self.step or self.session.auto.is_moving or self.attempt == self._submitted):
            self._submitted = self.attempt
            task = Task(assess, self._level, self.attempt)
            self._worker.submit(_CHANNEL, task, self._on_assessment, urgent=True)

    def close(self) -> None:
        """Stop all work."""
        self._worker.cancel(_CHANNEL)

    def _open(self, level: AnyLevel) -> None:
        self._level = level
        self.session = Session(level, self._worker)
        self.session.auto.pace.change(-1)  # slowly enough to follow
        self.was_helped = False
        self.wants_drill = False
        self._praised_for = 0.0
        self._assessment = Assessment(Standing.ON_COURSE)
        self._hint_asked_after = self._submitted = None

    def _on_assessment(self, assessment: Assessment) -> None:
        self._assessment = assessment
        if assessment.why_lost:  # that may give the answer away
            self.was_helped = True
        if assessment.standing is Standing.REACHED and not (self.is_guided or self.was_helped):
            self._profile.record_drill(self.lesson.id)
