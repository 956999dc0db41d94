"""The game that is open in the window, saved as it goes, and scored when it ends."""

from collections.abc import Callable
from typing import Generic

from hintwise.game.boards.board import Board, Secret
from hintwise.game.boards.descriptor import AnyDescriptor
from hintwise.game.requests import Action, Compute, ModeName, NewPuzzle, Notice
from hintwise.game.session import coach
from hintwise.game.session.history import WHOLE_SOLUTION, Help
from hintwise.game.session.session import Session
from hintwise.game.storage.game_chain import Direction, GameChain
from hintwise.game.storage.profile import Profile, Result
from hintwise.game.storage.saves import SaveFile, puzzle_key
from hintwise.game.tasks import jobs
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.task import Task, task_of
from hintwise.game.tasks.worker import Worker
from hintwise.levels.campaign import another_like
from hintwise.levels.level import AnyLevel, Level
from hintwise.levels.registry import random_seed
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
        self.opened_in: ModeName = "Play"  # the mode whose back button leaves the game
        self._saved_state = self.session.state
        self._seconds_since_save = 0.0
        self._last_step = self.session.state.latest  # what undo or redo last did
        self._prepare_level()

    @property
    def target(self) -> float | None:
        """The most that a three-star game may cost: par, or what the taught method costs. None if none is known."""
        return max((cost for cost in (self.par, self.method_cost) if cost is not None), default=None)

    @property
    def help(self) -> Help:
        """The help that counts against this game: its own, or all of today's on its puzzle."""
        state = self.session.state
        return state.help if state.is_finished else state.help.at_least(self.profile.help_today(self.key))

    @property
    def is_watched(self) -> bool:
        """Whether the player was shown the solution, or had more than half of the way played for them."""
        state = self.session.state
        lengths = [WHOLE_SOLUTION.shown, self.target or self._squares_to_fill, state.cost if state.is_finished else 0]
        return self.help.shown > min(filter(None, lengths)) / 2

    @property
    def has_stars_to_win(self) -> bool:
        """Whether a try today could still raise the stars that are kept for this level."""
        level_id = self.session.level.id
        best = self.profile.result(level_id)
        return bool(level_id) and not self.is_watched and (best is None or best.stars < 3)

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

    def reveal_answers(self) -> None:
        """Let the player see what the level hides. An answer key is its solution."""
        if self.secret and self.secret.level_without:
            self.session.count_hints(*WHOLE_SOLUTION)
        self.session.reveal_answers()

    def another_action(self) -> Action:
        """N, which goes on to a new level with this one's size, difficulty and idea."""
        task = task_of(another_like, self.session.level, random_seed())
        return Action("Another like this", lambda: Compute("Making a puzzle", task, self.start), ("N", "Ctrl+N"))

    def custom_action(self) -> Action:
        """The way to a new random level of this puzzle, as the player chooses it."""
        level = self.session.level
        return Action("Custom…", lambda: NewPuzzle(type(level), level.size, self.start), ("Ctrl+Shift+N",))

    def restart(self) -> Notice:
        """Begin the level again."""
        self.session.start(self.session.level)
        return self._offer("Restarted.", Action("Undo", self.session.undo))

    def undo(self) -> Notice | None:
        """Take back a step or, at the game's beginning, go back to the game before it and say so."""
        leaves_game = self.can_undo and not self.session.can_undo
        if self.session.can_undo:
            self.session.undo()
        else:
            self._step(-1)
        self._last_step = self.session.state.latest
        return self._offer("This is your previous puzzle.", Action("Redo", self.redo)) if leaves_game else None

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
        if any(given := self.session.collect_help()):
            self.profile.record_help(self.key, given)
        if self.board.level is not self.session.level:
            self._prepare_level()
        is_played_on = self.session.state.latest is not self._opening_step
        if is_played_on and self.session.state.moves and self.result is None:
            self.session.carry_over(self.profile.help_today(self.key))
        self.session.hints.set_level_as_shown(self.board.level_as_shown)
        if self._builds != self.builder.builds:
            self._builds = self.builder.builds
            self.session.hints.ask_again()
            self._ask_par()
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

    def _offer(self, text: str, way_back: Action) -> Notice:
        """A notice of the latest step, which lasts until the next."""
        step = self.session.state.latest
        return Notice(text, way_back, holds=lambda: self.session.state.latest is step)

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
        return (now.help, now.aids, now.is_paused) != (saved.help, saved.aids, saved.is_paused)

    @property
    def _unsaved_seconds(self) -> float:
        return abs(self.session.state.seconds - self._saved_state.seconds)

    def _prepare_level(self) -> None:
        level = self.session.level
        self.descriptor = self._descriptor_of(level)
        self.board: Board[Level[Position, Move], Position, Move] = self.descriptor.board(level)
        self.key = puzzle_key(level)
        self._opening_step = self.session.state.latest
        done, total, _ = self.board.completion(level.rules.start) or (0, 0, "")
        self._squares_to_fill = 0 if self.board.has_par else total - done
        self.par = level.par if self.board.has_par else None
        self.method_cost = level.rules.teacher.method_cost() if level.rules.teacher else None
        self._solution: Solution[Move] | None = None
        self.result = None
        self.worker.cancel("par")
        self.builder.prepare(level)
        self._ask_par()

    def _score(self) -> None:
        state, level = self.session.state, self.session.level
        target = self.target if self.board.has_par else state.cost  # so that hints alone decide the stars
        stars = 0 if self.is_watched else coach.stars(state.cost, target or 0, state.hints)
        # Where the method earns three stars, the fewest moves earn a mark of their own.
        could_be_fewest = self.method_cost is not None and stars == 3
        solution = self._solution
        is_fewest = could_be_fewest and solution is not None and bool(solution.optimal) and solution.cost == state.cost
        self.result = Result(stars, state.cost, state.hints, round(state.seconds, 1), is_fewest)
        is_new_win = state.latest is not self._opening_step
        if is_new_win and not stars:
            self.session.count_hints(*WHOLE_SOLUTION)
        elif is_new_win and level.id:
            self.profile.record(level.id, self.result)
        if solution is None and could_be_fewest and state.cost <= (self.par or state.cost):
            self._ask_par(for_proof=True)

    def _ask_par(self, *, for_proof: bool = False) -> None:
        if self.board.has_par and (for_proof or self.target is None):
            self.worker.submit("par", Task(jobs.solve, self.session.level, (_PAR_SECONDS,)), self._set_par)

    def _set_par(self, solution: Solution[Move]) -> None:
        if solution.status == "solved":
            self._solution = solution
            if self.par is None:
                self.par = solution.cost or len(solution.moves)
            self.result = None  # so that the game is scored again
