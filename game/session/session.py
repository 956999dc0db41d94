"""One game, with no screen: its history, its hints and auto-solve."""

from collections.abc import Sequence
from typing import Generic

from hintwise.game.session.auto_solve import AutoSolve
from hintwise.game.session.hints import Hints
from hintwise.game.session.history import GameState, Help, History, Transition
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import Level, Mark
from hintwise.solvers.answers import Hint, Move, Style
from hintwise.solvers.puzzle import Position
from hintwise.solvers.rules import move_prices


class Session(Generic[Position, Move]):
    """Only a session and its two parts, `hints` and `auto`, change a game. Other code reads the frozen `state`."""

    def __init__(self, level: Level[Position, Move], worker: Worker, style: Style = "fewest") -> None:
        self._history = History(level)
        self.hints = Hints(self._history, worker, style)
        self.auto = AutoSolve(self._history, self.hints)

    # Reading

    @property
    def state(self) -> GameState[Position, Move]:
        """The game at this moment."""
        return self._history.state

    @property
    def level(self) -> Level[Position, Move]:
        """The level, without its moves."""
        return self.state.level

    @property
    def is_finished(self) -> bool:
        """Whether the puzzle is solved."""
        return self.state.is_finished

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to take back."""
        return bool(self._history.undos or self.state.moves)

    @property
    def can_redo(self) -> bool:
        """Whether there is a step to do again."""
        return bool(self._history.redos)

    @property
    def hint(self) -> Hint[Move] | None:
        """The hint on show."""
        return self.hints.shown

    @property
    def is_waiting(self) -> bool:
        """Whether the player is waiting for the solver."""
        return self.hints.is_awaited or self.auto.is_waiting

    def position_at(self, played: int) -> Position:
        """The position after this many moves of the line."""
        return self._history.position_at(played)

    def saved(self) -> Level[Position, Move]:
        """The whole game as a level."""
        return self._history.saved()

    # Playing by hand

    def play(self, moves: Sequence[Move], marks: Sequence[Mark] = ()) -> None:
        """Play moves and write marks as one undo step, taking over from auto-solve. Raises IllegalMove."""
        advice = self.hints.advice if self.hint else self.hints.step_under_way
        self._history.play(tuple(moves), marks)
        self.auto.hand_over()
        if advice and advice.has_open_aim(self.state) and not self.is_finished:
            self.hints.step_under_way = advice

    def undo(self) -> None:
        """Take back the last step."""
        self._history.undo()
        self.auto.hand_over()

    def redo(self) -> None:
        """Do again what was undone."""
        self._history.redo()
        self.auto.hand_over()

    def start(self, level: Level[Position, Move], *, same_game: bool = False) -> None:
        """Begin again, or go on under other rules if it is the `same_game`. Either can be undone."""
        self._history.start(level, same_game=same_game)
        self.auto.hand_over()

    def load(self, game: Level[Position, Move], *, has_seen_answers: bool = False) -> None:
        """Play another game in place of this one, with the history that it brings."""
        self._history.load(game)
        jump: Transition[Position, Move] = Transition(self.state.position, (), backward=False)
        self._history.note(latest=jump, has_seen_answers=has_seen_answers)
        self.auto.hand_over()

    def go_back_to(self, played: int) -> None:
        """Take back all but this many moves, as one undo step."""
        self._history.seek(played)
        self._history.set_moves_ahead(())
        self.auto.hand_over()

    def set_aids(self, aids: frozenset[str]) -> None:
        """Note which of the board's switches are on."""
        self._history.note(aids=aids)

    def toggle_pause(self) -> None:
        """Stop the clock and auto-solve, or start the clock again."""
        if self.auto.is_moving or self.is_waiting:
            self.auto.stop()
        self._history.note(is_paused=not self.state.is_paused)

    def update(self, seconds: float) -> None:
        """Let time pass: the clock runs from the first move, and auto-solve goes on."""
        state = self.state
        has_begun = state.moves or state.seconds or state.hints
        if has_begun and not (self.is_finished or state.is_paused):
            self._history.note(seconds=state.seconds + seconds)
        self.auto.update(seconds)

    # Playing with help

    def take_hint(self) -> None:
        """Do what the hint on show says."""
        hint = self.hint
        if hint:
            self.count_hints(0, shown=sum(move_prices(self.level.rules, self.state.position, hint.step or hint.moves)))
        if hint and hint.technique and len(hint.step) > 1:
            self.auto.show(hint.step)
            self.hints.step_under_way = self.hints.advice
        elif hint and hint.moves:
            self.note_findings(self.level.marks_of_help(hint.moves))
            self.play(hint.moves)
        elif hint and hint.undo:
            self.go_back_to(len(self.state.moves) - hint.undo)

    def choose_style(self, style: Style) -> None:
        """Change the style of hints. A hint on show is given again in the new style, and auto-solve goes on in it."""
        if style == self.hints.style:
            return
        self.hints.change_style(style)
        self.auto.finish_showing()
        if self.auto.is_on:
            self.auto.stop()
            self.auto.toggle()
        elif self.hint or self.hints.is_awaited:
            self.hints.ask()
        else:
            self.auto.stop()

    def note_findings(self, marks: Sequence[Mark]) -> None:
        """Write marks that undo leaves."""
        self._history.write_marks(marks)

    def count_hints(self, hints: int = 1, shown: float = 0) -> None:
        """Note that the player was helped."""
        self._history.count_help(Help(hints, shown))

    def collect_help(self) -> Help:
        """The help that was given since the last call."""
        given, self._history.new_help = self._history.new_help, Help()
        return given

    def carry_over(self, earlier: Help) -> None:
        """Let this game count the help of earlier tries."""
        self._history.note(**self.state.help.at_least(earlier)._asdict())

    def reveal_answers(self) -> None:
        """Let the player see what the level hides, for one hint."""
        self.count_hints()
        self._history.note(has_seen_answers=True)
