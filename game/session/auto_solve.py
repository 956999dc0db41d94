"""Auto-solve: moves that play by themselves, and the way back and forth along them."""

from bisect import bisect_right
from enum import Enum, auto
from typing import Generic

from hintwise.game.session.hints import Hints, Route
from hintwise.game.session.history import WHOLE_SOLUTION, Help, History
from hintwise.game.session.pace import Pace
from hintwise.solvers.answers import Hint, Move
from hintwise.solvers.puzzle import Position

USUAL_RATE = 5.0  # moves a second, at 1×
_RATES = [USUAL_RATE * 2.0**power for power in range(-2, 11)]
_MAX_PLAY_SECONDS = 34
_MAX_REWIND_SECONDS = 10
_MAX_SHOW_SECONDS = 6
_LOOKING_SECONDS = 0.6  # the route is shown for this long before its first move


class AutoState(Enum):
    """What auto-solve is doing."""

    OFF = auto()
    AWAITING_STEP = auto()  # the solver's first answer will be followed for one move
    AWAITING_PLAN = auto()  # the solver's last answer, which is its best, will be followed to the end
    REWINDING = auto()  # taking back the moves that led to a dead end
    PLAYING = auto()
    SHOWING = auto()  # playing a few given moves, and no more


class AutoSolve(Generic[Position, Move]):
    """From OFF it awaits a plan and plays it. At a dead end it rewinds, and awaits a plan again."""

    def __init__(self, history: History[Position, Move], hints: Hints[Position, Move]) -> None:
        self.state = AutoState.OFF
        self.pace = Pace(_RATES, USUAL_RATE)
        self.moves_to_rewind = 0
        self.is_under_way = False  # a route is on show: it is being played, or is paused
        self._history = history
        self._hints = hints
        self._seconds_to_wait = 0.0
        self._aims: dict[int, Hint[Move]] = {}  # of the route
        self._free_moves = len(history.state.moves)  # each move of the line beyond this many counts as a hint
        self._solver_begins_at: int | None = None  # the moves of the line from here on are the solver's
        self._is_seeking = False  # the last undo step was a seek, and another joins it

    @property
    def is_waiting(self) -> bool:
        """Whether it waits for the solver."""
        return self.state in (AutoState.AWAITING_STEP, AutoState.AWAITING_PLAN)

    @property
    def is_moving(self) -> bool:
        """Whether it is playing moves or taking them back."""
        return self.state in (AutoState.REWINDING, AutoState.PLAYING, AutoState.SHOWING)

    @property
    def is_on(self) -> bool:
        """Whether it is moving, or will move to the end once it has a plan."""
        return self.is_moving or self.state is AutoState.AWAITING_PLAN

    @property
    def plan(self) -> tuple[Move, ...]:
        """The moves of the route that are still to play."""
        game = self._history.state
        return game.line[len(game.moves) :] if self.is_under_way else ()

    @property
    def aim(self) -> Hint[Move] | None:
        """The aim of the teaching step that the next move belongs to."""
        beginnings = list(self._aims) if self.is_under_way else []
        index = bisect_right(beginnings, len(self._history.state.moves)) - 1
        return self._aims[beginnings[index]] if index >= 0 else None

    @property
    def marked_aim(self) -> Hint[Move] | None:
        """That aim, if it names places to fill. Any other's marks are true only of the position where it began."""
        aim = self.aim
        return aim if aim and aim.places and not self._history.state.is_finished else None

    def toggle(self) -> None:
        """Start or pause."""
        game, hints = self._history.state, self._hints
        if self.state is AutoState.AWAITING_PLAN and hints.answer:
            self._follow(hints.answer)  # the player will not wait for a shorter plan
        elif self.is_on:
            self.stop()
        elif hint := hints.given_here:
            self._follow(hint, is_final=hint.optimal is not False)
        elif hints.rest_of_plan and game.line == game.moves + hints.rest_of_plan:
            self.stop()
            self.state = AutoState.PLAYING
            self.is_under_way = True
        elif not game.is_finished:
            self._await(AutoState.AWAITING_PLAN)

    def step(self, direction: int) -> None:
        """Go one move back or forward. Beyond the end of the line, the solver is asked for more."""
        game = self._history.state
        if direction > 0 and (hint := self._hints.given_here):
            self.state = AutoState.AWAITING_STEP
            self._follow(hint)
        elif direction > 0 and not game.moves_ahead and not game.is_finished:
            self._await(AutoState.AWAITING_STEP)
        else:
            self.seek(len(game.moves) + direction)

    def seek(self, played: int) -> None:
        """Pause, and go to a place in the line."""
        self.stop()
        self._go_to(played)

    def show(self, moves: tuple[Move, ...]) -> None:
        """Play legal moves one after another, so that each can be seen. They are one undo step, and cost no hints."""
        self.hand_over()
        self._history.set_moves_ahead(moves)
        self._free_moves += len(moves)
        self.state = AutoState.SHOWING
        self.pace.fit(len(moves), _MAX_SHOW_SECONDS)
        self._advance(1)

    def finish_showing(self) -> None:
        """Play at once what `show` has left to play."""
        if self.state is AutoState.SHOWING:
            self._advance(self._history.state.moves_ahead)

    def stop(self) -> None:
        """Pause, stop the solver, and put the hint away."""
        self._hints.put_away()
        self.state = AutoState.OFF

    def close(self) -> None:
        """Stop, and put the route away."""
        self.stop()
        self.is_under_way = False

    def give_way_to_hint(self) -> None:
        """Stop, but leave marked the aim that the player is working at."""
        step = self._hints.step_under_way
        self.stop()
        self._hints.step_under_way = step

    def hand_over(self) -> None:
        """Stop, and leave the game to the player, who goes on from this position."""
        self.close()
        self._is_seeking = False
        self._solver_begins_at = None
        self._aims = {}
        self._free_moves = len(self._history.state.moves)

    def wait(self, seconds: float) -> None:
        """Put off the next move, while a long one is being shown."""
        self._seconds_to_wait = seconds

    def update(self, seconds: float) -> None:
        """Let time pass, and play or take back the moves that are due."""
        if self.state is AutoState.PLAYING and self._seconds_to_wait > 0:
            self._seconds_to_wait -= seconds
            return
        steps = self.pace.steps_in(seconds) if self.is_moving else 0
        if self.state is AutoState.REWINDING:
            steps = -min(steps, self.moves_to_rewind)
            self.moves_to_rewind += steps
        if steps:
            self._advance(steps)

    def _advance(self, steps: int) -> None:
        """Move along the line, and at its end stop or ask for more."""
        history = self._history
        self._go_to(len(history.state.moves) + steps)
        if self.state is AutoState.REWINDING and not self.moves_to_rewind:
            history.set_moves_ahead(())
        if self.state is AutoState.SHOWING and not history.state.moves_ahead:
            self.hand_over()
        elif history.state.is_finished:
            self.stop()
        elif not history.state.moves_ahead:
            self._await(AutoState.AWAITING_PLAN)

    def _go_to(self, played: int) -> None:
        """Go to a place in the line, and count the solver's moves that the player sees for the first time."""
        history, game = self._history, self._history.state
        played = max(0, min(played, len(game.line)))
        if played == len(game.moves):
            return
        if self._solver_begins_at is not None:
            first = max(self._solver_begins_at, len(game.moves))
            history.write_marks(game.level.marks_of_help(game.line[first:played]))
        history.seek(played, continues=self._is_seeking)
        self._is_seeking = True
        if played > self._free_moves:
            history.count_help(Help(hints=played - self._free_moves))
            self._free_moves = played

    def _await(self, state: AutoState) -> None:
        """Wait for the solver. A hint on show stays, and is not counted twice."""
        self.state = state
        self._hints.ask_for(self._on_answer)

    def _on_answer(self) -> None:
        hint = self._hints.answer
        is_last = not self._hints.is_thinking
        # No better answer follows a teaching hint, so there is nothing to wait for.
        if hint and self.is_waiting and (is_last or hint.technique or self.state is AutoState.AWAITING_STEP):
            self._follow(hint)
        elif is_last:
            self.state = AutoState.OFF

    def _follow(self, hint: Hint[Move], *, is_final: bool = True) -> None:
        """Begin to play along a hint. Of a plan that may yet be shortened, only the start is played."""
        is_one_step = self.state is AutoState.AWAITING_STEP
        if hint.status == "dead_end" and hint.undo and not is_one_step:
            self.stop()
            self.state = AutoState.REWINDING
            self.moves_to_rewind = hint.undo
            self.pace.fit(hint.undo, _MAX_REWIND_SECONDS)
        elif hint.move is None:
            self.state = AutoState.OFF
        elif hint.technique:
            self._hints.put_away()
            self.state = AutoState.AWAITING_STEP if is_one_step else AutoState.AWAITING_PLAN
            self._hints.ask_for_route(hint, self._play, self._give_up_waiting)
        elif is_final:
            self._play(Route(hint.plan or hint.moves, {}))
        else:
            self._play(Route(hint.moves, {}))
            self._advance(len(hint.moves))

    def _play(self, route: Route[Move]) -> None:
        """Begin to play a route, or take one step of it."""
        is_one_step = self.state is AutoState.AWAITING_STEP
        played = len(self._history.state.moves)
        self.stop()
        self.state = AutoState.PLAYING
        self._history.set_moves_ahead(route.moves)
        self._history.count_help(WHOLE_SOLUTION)  # the board draws the route
        self._aims = route.aims
        self._seconds_to_wait = 0 if self.is_under_way or is_one_step else _LOOKING_SECONDS
        self.is_under_way = True
        self._solver_begins_at = played
        self._free_moves = played + 1  # the first move was counted with the hint
        self.pace.fit(len(route.moves), _MAX_PLAY_SECONDS)
        if is_one_step:
            self.seek(played + 1)

    def _give_up_waiting(self) -> None:
        if self.is_waiting:
            self.state = AutoState.OFF
