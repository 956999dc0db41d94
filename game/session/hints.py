"""The hints of one game: asking the solver, the hint on show, and the plan that hints keep to.

The solver sends one hint, and each press of H shows one more stage of it: first its nudges, and then the hint itself.
Say that the stages are "Look at 3 Across", "The letter is Y" and "3 Across: YEN", and H has been pressed once:

answer      all that the solver sent: "3 Across: YEN", with its two nudges
shown       the stage on the card: "Look at 3 Across"
following   the stage that the next press shows: "The letter is Y"
marked      the stage that the board draws: `shown`, or with the card closed, the aim of a step under way
advice      the answer with the game as it stood; a move clears `answer`, but this stays, so that its plan is kept
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Generic, NamedTuple

from hintwise.game.session.history import GameState, Help, History, listed_marks
from hintwise.game.session.think_ahead import ThinkAhead
from hintwise.game.tasks.jobs import QUICK_SECONDS, USUAL_SECONDS
from hintwise.game.tasks.task import Failure, Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import Level
from hintwise.solvers.answers import Hint, Mark, Move, Style
from hintwise.solvers.budget import Budget
from hintwise.solvers.puzzle import Position

_CHANNEL = "hint"
_THINKING_SECONDS = (QUICK_SECONDS, USUAL_SECONDS, 30.0)
_SHORTENING_SECONDS = (0.3, 2.0)
_METHOD_SECONDS = 1.0


class Route(NamedTuple, Generic[Move]):
    """The moves that auto-solve will play, and the aim of each teaching step, by the number of moves before it."""

    moves: tuple[Move, ...]
    aims: dict[int, Hint[Move]]


@dataclass(frozen=True)
class Advice(Generic[Position, Move]):
    """A hint, and the game as it stood when the hint was given. Later hints and auto-solve keep to its plan."""

    origin: GameState[Position, Move]
    hint: Hint[Move]

    def is_for(self, state: GameState[Position, Move]) -> bool:
        """Whether nothing was played or taken back since the hint was given."""
        return state.latest is self.origin.latest

    def rest_of_plan(self, state: GameState[Position, Move]) -> tuple[Move, ...]:
        """The moves still to play, or none if the player has left the plan."""
        line, played = self.origin.moves + self.hint.plan, len(state.moves)
        if state.level is not self.origin.level or played < len(self.origin.moves):
            return ()
        return line[played:] if line[:played] == state.moves else ()

    def has_open_aim(self, state: GameState[Position, Move]) -> bool:
        """Whether the hint names places for the player to fill by any moves, and they are not yet filled."""
        teacher = state.level.rules.teacher
        if not (teacher and self.hint.places):
            return False
        return not teacher.reaches_aim(self.origin.position, self.hint, state.position)

    def marks(self, state: GameState[Position, Move]) -> Hint[Move] | None:
        """What the board shows while the step is under way: the whole hint until it begins, and then its aim."""
        return self.hint if self.is_for(state) else aim_of(self.hint)


def aim_of(hint: Hint[Move]) -> Hint[Move] | None:
    """A teaching hint's first nudge, which names its aim and no move."""
    return hint.nudges[0] if hint.nudges else None


class Hints(Generic[Position, Move]):
    """Asks the solver, and keeps its answer, which the player is shown one nudge at a time.

    A `question` is a task to send in place of the usual one, such as for a hint about one crossword entry.
    """

    def __init__(self, history: History[Position, Move], worker: Worker, style: Style) -> None:
        self.style = style
        self.is_awaited = False  # by the player
        self.question: Task[Hint[Move]] | None = None  # as last asked; None for the usual one
        self.answer: Hint[Move] | None = None
        self.advice: Advice[Position, Move] | None = None  # the last answer that named a move
        self.step_under_way: Advice[Position, Move] | None = None  # a teaching hint that is being carried out
        self.ahead: ThinkAhead[Move] = ThinkAhead(worker)
        self._history = history
        self._worker = worker
        self._nudges_passed = 0
        self._listener: Callable[[], None] | None = None
        self._level = self._level_as_shown = history.state.level

    @property
    def shown(self) -> Hint[Move] | None:
        """The hint on show: one of the answer's nudges, or the answer itself."""
        return self._stage(self._nudges_passed)

    @property
    def following(self) -> Hint[Move] | None:
        """The plainer hint that comes after the one on show, if there is one."""
        return self._stage(self._nudges_passed + 1)

    @property
    def marked(self) -> Hint[Move] | None:
        """The hint for the board to mark: the one on show, or else the one that is being carried out."""
        if self.answer is None and self.step_under_way:
            return self.step_under_way.marks(self._history.state)
        return self.shown

    @property
    def given_here(self) -> Hint[Move] | None:
        """The hint that has named a move for this position, even if it was put away since."""
        if self.advice and self.advice.is_for(self._history.state):
            return self.advice.hint
        return None

    @property
    def rest_of_plan(self) -> tuple[Move, ...]:
        """The moves of the last plan that are still to play, or none if the player has left it."""
        return self.advice.rest_of_plan(self._history.state) if self.advice else ()

    @property
    def is_thinking(self) -> bool:
        """Whether the solver is at work on this position. It may be improving the hint on show."""
        return self._worker.is_busy(_CHANNEL)

    def set_level_as_shown(self, level: Level[Position, Move]) -> None:
        """Ask about this form of the game's level, such as a maze with its fog switched on."""
        self._level = self._history.state.level
        self._level_as_shown = level

    def ask(self, question: Task[Hint[Move]] | None = None) -> None:
        """Get a hint for the player. One that was worked out ahead is shown at once."""
        self.is_awaited = True
        self.question = question
        task = question or self._usual_question()
        if ready := self.ahead.take(task):
            self._worker.cancel(_CHANNEL)
            self._receive(ready)
            if not _could_improve(ready):
                return
            task = question or self._usual_question()  # with the plan that has just come
        self._worker.submit(_CHANNEL, task, self._receive, self._end, urgent=True)

    def ask_for(self, listener: Callable[[], None]) -> None:
        """Get hints for auto-solve. `listener` is called after each answer, and when the solver has finished."""
        self.is_awaited = False
        self.question = None
        self._listener = listener
        self.ahead.stop()
        self._worker.submit(_CHANNEL, self._usual_question(), self._receive, self._end, urgent=True)

    def ask_for_route(self, first: Hint[Move], receive: Callable[[Route[Move]], None], end: Callable[[], None]) -> None:
        """Have the method followed to the end from a teaching hint. Later hints keep to the route that it finds."""

        def keep(route: Route[Move]) -> None:
            self.advice = Advice(self._history.state, replace(first, plan=route.moves))
            receive(route)

        task = Task(follow_method, self._level_to_ask_about, self._history.state.moves, first)
        self._worker.submit(_CHANNEL, task, keep, lambda _: end(), urgent=True)

    def ask_again(self) -> None:
        """Ask a better solver that has become ready, if an answer is awaited or the last left something unproved."""
        self.ahead.stop()  # so that it begins again
        if self._listener:
            self.ask_for(self._listener)
        elif self.is_awaited or (self.answer and _could_improve(self.answer)):
            self.ask(self.question)

    def think_ahead(self, seconds: float, question: Task[Hint[Move]] | None = None) -> None:
        """Let time pass for the player, and get the hint ready that H would ask for now."""
        state = self._history.state
        situation = state.latest, state.marks, self.style, self._level_to_ask_about, question
        self.ahead.update(seconds, situation, lambda: question or self._usual_question())

    def tell_more(self) -> None:
        """Show the following hint, and write what the one on show marks."""
        if self.shown and self.shown.marks:
            self._history.play((), self.shown.marks)
        self._nudges_passed += 1

    def change_style(self, style: Style) -> None:
        """Give hints in another style from now on, with a new plan."""
        self.style = style
        self.advice = None
        self._nudges_passed = 0

    def put_away(self) -> None:
        """Stop the solver, and show no hint. The plan is kept."""
        self._worker.cancel(_CHANNEL)
        self.is_awaited = False
        self.answer = self.step_under_way = self._listener = self.question = None
        self._nudges_passed = 0

    def _stage(self, index: int) -> Hint[Move] | None:
        stages = (*self.answer.nudges, self.answer) if self.answer else ()
        return stages[index] if index < len(stages) else None

    @property
    def _level_to_ask_about(self) -> Level[Position, Move]:
        level = self._history.state.level
        return self._level_as_shown if level is self._level else level

    def _usual_question(self) -> Task[Hint[Move]]:
        state = self._history.state
        return Task(
            find_hints, self._level_to_ask_about, state.moves, self.rest_of_plan, self.style, listed_marks(state.marks)
        )

    def _receive(self, hint: Hint[Move]) -> None:
        is_counted = self.answer is not None and self.answer.status != "unknown"
        if hint.status != "unknown" and not is_counted:
            self._history.count_help(Help(hints=1))
        self._nudges_passed = min(self._nudges_passed, len(hint.nudges))
        if self.step_under_way and hint.places and hint.places == self.step_under_way.hint.places:
            self._nudges_passed = len(hint.nudges)  # the player knows the aim already
        self.step_under_way = None
        self.answer = hint
        self.is_awaited = False
        if hint.move is not None:
            self.advice = Advice(self._history.state, hint)
        if self._listener:
            self._listener()

    def _end(self, failure: Failure | None) -> None:
        if failure and not self.answer:
            self.answer = Hint("unknown", "No answer", failure.message)
        self.is_awaited = False
        listener, self._listener = self._listener, None
        if listener:
            listener()


def find_hints(
    level: Level[Position, Move],
    budget: Budget,
    moves: tuple[Move, ...],
    plan: tuple[Move, ...],
    style: Style,
    marks: tuple[Mark, ...] = (),
) -> Iterator[Hint[Move]]:
    """The worker's job: a hint as soon as there is one, and then another whenever a better plan turns up."""
    puzzle = level.rules.with_marks(marks)
    for seconds in _THINKING_SECONDS:
        hint = puzzle.hint(moves, budget=replace(budget, seconds=seconds), plan=plan, style=style)
        is_last_try = budget.seconds is not None and seconds >= budget.seconds
        if hint.status != "unknown" or is_last_try:
            break
    yield hint
    is_undo_unproved = hint.status == "dead_end" and hint.optimal is False
    if is_undo_unproved and seconds == QUICK_SECONDS:
        closer = puzzle.hint(moves, budget=replace(budget, seconds=USUAL_SECONDS), style=style)
        if closer.status != "unknown":
            yield closer
    for seconds in _SHORTENING_SECONDS:
        if hint.status != "move" or not _could_improve(hint):
            return
        solution = puzzle.solve(moves, budget=replace(budget, seconds=seconds))
        if solution.status == "solved" and (solution.optimal or len(solution.moves) < len(hint.plan)):
            hint = puzzle.hint(moves, budget=replace(budget, seconds=QUICK_SECONDS), plan=solution.moves, style=style)
            yield hint


def follow_method(
    level: Level[Position, Move], budget: Budget, played: tuple[Move, ...], hint: Hint[Move]
) -> Iterator[Route[Move]]:
    """A job: one teaching step after another. If time runs out, the last hint's plan is the rest of the route."""
    deadline = perf_counter() + _METHOD_SECONDS
    moves, plan = played, hint.plan
    aims = {}
    while hint.step:
        aims[len(moves)] = replace(aim_of(hint) or hint, plan=())
        moves += hint.step
        plan = hint.plan[len(hint.step) :]
        if plan and perf_counter() > deadline:
            break
        hint = level.rules.hint(moves, budget=replace(budget, seconds=_METHOD_SECONDS), plan=plan, style="teach")
    yield Route(moves[len(played) :] + plan, aims)


def _could_improve(hint: Hint[Move]) -> bool:
    """Whether more time or a better solver may give a better hint. A teaching hint is as good as it gets."""
    return hint.status != "impossible" and hint.optimal is False and not hint.technique
