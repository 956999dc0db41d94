"""The game that is open in the window, saved as it goes, and scored when it ends."""

from collections.abc import Callable
from typing import Generic

from hintwise.game.boards.board import Board, Secret
from hintwise.game.boards.descriptor import AnyDescriptor
from hintwise.game.requests import Action, NewPuzzle, Notice
from hintwise.game.session import coach
from hintwise.game.session.session import Session
from hintwise.game.storage.game_chain import Direction, GameChain
from hintwise.game.storage.profile import Profile, Result
from hintwise.game.storage.saves import SaveFile
from hintwise.game.tasks import jobs
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.task import Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import AnyLevel, Level
from hintwise.solvers.answers import Move, Solution
from hintwise.solvers.puzzle import Position

_SAVE_SECONDS = 0.25  # after a change
_CLOCK_SECONDS = 15.0  # when nothing changes but the clock
_MAX_CLOCK_BYTES = 16_000  # a larger save gets the time with the next change, or when it is closed
_PAR_SECONDS = 2.0


class OpenGame(Generic[Position, Move]):
    """The game that is open: its session, its board, and its save among those of its chain."""

    def __init__(
        self,
        chain: GameChain[Position, Move],
        profile: Profile,
        worker: Worker,
        builder: BackgroundBuilder,
        descriptor_of: Callable[[AnyLevel], AnyDescriptor],
    ) -> None:
        self._descriptor_of = descriptor_of
        self._chain = chain
        self.profile = profile
        self.worker = worker
        self.builder = builder
        self._builds = builder.builds
        self.session = Session(chain.game, worker, profile.settings.hint_style)
        self.result: Result | None = None  # while the puzzle is solved
        self._saved_state = self.session.state
        self._seconds_since_save = 0.0
        self._last_step = self.session.state.latest  # what undo or redo last did
        self._prepare_level()

    @property
    def title(self) -> str:
        """What the level is called."""
        return self.session.level.title or self.session.level.kind.title

    @property
    def secret(self) -> Secret | None:
        """What Review, the Lab and the editor would give away, while the player has yet to find it out."""
        state = self.session.state
        return None if state.is_finished or state.has_seen_answers else self.board.secret

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to take back, or an earlier game to go back to."""
        return self.session.can_undo or self._chain.can_step(-1)

    @property
    def can_redo(self) -> bool:
        """Whether there is a step to do again, or a later game to go on to."""
        return self.session.can_redo or self._chain.can_step(1)

    def ask_for_new(self) -> NewPuzzle:
        """The request for a new random level of this puzzle, to go on to."""
        return NewPuzzle(type(self.session.level), self.session.level.size, self.start)

    def undo(self) -> Notice | None:
        """Take back a step or, at the game's beginning, go back to the game before it and say so."""
        leaves_game = self.can_undo and not self.session.can_undo
        if self.session.can_undo:
            self.session.undo()
        else:
            self._step(-1)
        step = self._last_step = self.session.state.latest
        if not leaves_game:
            return None
        return Notice(
            "This is your previous puzzle.", Action("Redo", self.redo), lambda: self.session.state.latest is step
        )

    def redo(self) -> None:
        """Do again what was undone."""
        if self.session.can_redo:
            self.session.redo()
        else:
            self._step(1)
        self._last_step = self.session.state.latest

    def start(self, level: Level[Position, Move], *, draft_file: SaveFile | None = None) -> None:
        """Go on to a new game. An edited level takes over its draft's file, and keeps no secret from its maker."""
        self._leave()
        self._chain.add(level, draft_file)
        self.session.load(level, has_seen_answers=draft_file is not None)
        if draft_file:
            self.keep()

    def update(self, seconds: float) -> None:
        """Keep the board, the score and the save up to date with the session."""
        if self.board.level is not self.session.level:
            self._prepare_level()
        self.session.hints.set_level_as_shown(self.board.level_as_shown)
        if self._builds != self.builder.builds:
            self._builds = self.builder.builds
            self.session.hints.ask_again()
            self._ask_daily_par()
        if not self.session.is_finished:
            self.result = None
        elif self.result is None:
            self._score()
            self.save()  # at once, or a quick restart would take the win's place
        if self.session.state.latest is not self._last_step:
            self._chain.forget_later()  # as any new move empties the redo list
        self._seconds_since_save += seconds
        if self._is_save_due:
            self.save()

    def save(self) -> None:
        """Save the game, if anything has happened in it."""
        if self._has_changed or self._unsaved_seconds:
            self._store()

    def keep(self) -> None:
        """Save the game even if it is not begun, because nothing else may hold its level."""
        self._chain.store(self.session.saved(), solved=self.session.is_finished)

    def close(self) -> None:
        """Stop the solvers, and save the game."""
        self.session.auto.stop()
        self.update(0)
        self.worker.cancel("par")
        self.save()

    def _store(self) -> None:
        """A game has a save from when it is begun."""
        session = self.session
        has_begun = self._chain.is_saved or session.can_undo or session.can_redo or session.state.hints > 0
        if has_begun:
            self.keep()
        self._saved_state = session.state
        self._seconds_since_save = 0

    def _leave(self) -> None:
        self.update(0)  # a win of this very frame is scored
        self._store()

    def _step(self, direction: Direction) -> None:
        if self._chain.can_step(direction):
            self._leave()
            self._chain.step(direction)
            self.session.load(self._chain.game)

    @property
    def _is_save_due(self) -> bool:
        if self._has_changed:
            return self._seconds_since_save >= _SAVE_SECONDS
        has_small_save = 0 < self._chain.save_size <= _MAX_CLOCK_BYTES
        return has_small_save and self._unsaved_seconds >= _CLOCK_SECONDS

    @property
    def _has_changed(self) -> bool:
        """Whether more than the clock has changed since the last save."""
        now, saved = self.session.state, self._saved_state
        if now.latest is not saved.latest or now.marks is not saved.marks:
            return True
        return (now.hints, now.aids, now.is_paused) != (saved.hints, saved.aids, saved.is_paused)

    @property
    def _unsaved_seconds(self) -> float:
        return abs(self.session.state.seconds - self._saved_state.seconds)

    def _prepare_level(self) -> None:
        level = self.session.level
        self.descriptor = self._descriptor_of(level)
        self.board: Board[Level[Position, Move], Position, Move] = self.descriptor.board(level)
        self.par = level.par if self.board.has_par else None
        self.method_cost: float | None = None  # once a game that could earn stars by it is solved
        self._solution: Solution[Move] | None = None
        self.result = None
        self.worker.cancel("par")
        self.builder.prepare(level)
        self._ask_daily_par()

    def _score(self) -> None:
        state, level = self.session.state, self.session.level
        _, max_hints = coach.STAR_LIMITS[2]
        # The method takes seconds on the largest boards, which only auto-solve finishes.
        if level.rules.teacher and state.hints <= max_hints:
            self.method_cost = level.rules.teacher.method_cost()
        par = self.par if self.board.has_par else state.cost  # so that hints alone decide the stars
        stars = coach.stars(state.cost, par, state.hints, self.method_cost)
        # Where the method earns three stars, the fewest moves earn a mark of their own.
        could_be_fewest = self.method_cost is not None and not state.hints
        solution = self._solution
        is_fewest = could_be_fewest and solution is not None and bool(solution.optimal) and solution.cost == state.cost
        self.result = Result(stars, state.cost, state.hints, round(state.seconds, 1), is_fewest)
        if level.id:
            self.profile.record(level.id, self.result)
        if solution is None and (self.par is None or (could_be_fewest and state.cost <= self.par)):
            self._ask_par()

    def _ask_daily_par(self) -> None:
        """A daily's stars are kept, so its par is shown from the start, though its level brings none."""
        level = self.session.level
        if level.id and level.par is None:
            self._ask_par()

    def _ask_par(self) -> None:
        if self.board.has_par:
            self.worker.submit("par", Task(jobs.solve, self.session.level, (_PAR_SECONDS,)), self._set_par)

    def _set_par(self, solution: Solution[Move]) -> None:
        if solution.status == "solved":
            self._solution = solution
            if self.par is None:
                self.par = solution.cost or len(solution.moves)
            self.result = None  # so that the game is scored again
