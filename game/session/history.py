"""The moves of one game, with undo and redo. Nothing here is final: a restart or a new level is undone too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple

from hintwise.levels import LevelError
from hintwise.levels.level import Change, Game, Level, Mark
from hintwise.levels.schema import decode_level, decode_moves, encode_level
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position
from hintwise.solvers.rules import move_prices

_CHECKPOINT_EVERY = 32  # moves; keeping every position of a large board would take too much memory

Marks = Mapping[tuple[int, int, str], str]  # the text of each mark, by its row, column and kind


class Help(NamedTuple):
    """What a player was given."""

    hints: int = 0
    shown: float = 0  # the cost of the moves that were played for them

    def plus(self, other: "Help") -> "Help":
        """Both together."""
        return Help(self.hints + other.hints, min(self.shown + other.shown, WHOLE_SOLUTION.shown))

    def at_least(self, other: "Help") -> "Help":
        """The greater of each count."""
        return Help(max(self.hints, other.hints), max(self.shown, other.shown))


WHOLE_SOLUTION = Help(shown=1e9)  # more than any level costs


@dataclass(frozen=True, eq=False)
class Transition(Generic[Position, Move]):
    """How the position last changed, for the board to animate."""

    before: Position  # always of the present level
    moves: tuple[Move, ...]  # played or taken back, in order of play; none if the change was neither
    backward: bool


@dataclass(frozen=True)
class GameState(Generic[Position, Move]):
    """A game at one moment. It is a value, so whoever reads it cannot change the game."""

    level: Level[Position, Move]  # without its moves
    position: Position
    moves: tuple[Move, ...] = ()  # those played
    line: tuple[Move, ...] = ()  # those played, and then those that lie ahead
    cost: float = 0
    seconds: float = 0
    hints: int = 0
    shown: float = 0  # as in `Help`
    has_seen_answers: bool = False  # of this level, since the counters last began
    latest: Transition[Position, Move] | None = None
    marks: Marks = field(default_factory=dict)  # what the board notes on squares: the rules never see it
    aids: frozenset[str] = frozenset()  # the board's switches that are on
    is_paused: bool = False

    @property
    def help(self) -> Help:
        """What the player was given in this game."""
        return Help(self.hints, self.shown)

    @property
    def moves_ahead(self) -> int:
        """How many moves of the line are not played."""
        return len(self.line) - len(self.moves)

    @property
    def is_finished(self) -> bool:
        """Whether the puzzle is solved."""
        return self.level.rules.is_finished(self.position)


class History(Generic[Position, Move]):
    """The state of a game, and the changes that lead to its earlier and later states."""

    def __init__(self, level: Level[Position, Move]) -> None:
        self.new_help = Help()  # since it was last collected; neither undo nor a restart lowers it
        self.load(level)

    def load(self, level: Level[Position, Move]) -> None:
        """Forget the game so far, and take up this one, with the moves and the history that it brings."""
        game, moves = level.game or Game(), level.moves
        self.undos = list(game.undo)
        self.redos = list(game.redo)
        self._checkpoints = [level.rules.start]
        bare = level.changed(moves=(), game=None)
        self.state = GameState(bare, level.rules.start, moves, line=moves, seconds=game.seconds, hints=game.hints)
        self.note(position=self.position_at(len(moves)), cost=self._cost_of(0, moves))
        self.note(aids=frozenset(game.aids), is_paused=game.paused, shown=game.shown)
        self.write_marks(game.marks)

    def note(self, **fields: Any) -> None:
        """Change some fields of the state, with no undo step."""
        self.state = replace(self.state, **fields)

    def count_help(self, given: Help) -> None:
        """Add to the help that the player has had."""
        self.note(**self.state.help.plus(given)._asdict())
        self.new_help = self.new_help.plus(given)

    def position_at(self, played: int) -> Position:
        """The position after this many moves of the line."""
        puzzle, line, checkpoints = self.state.level.rules, self.state.line, self._checkpoints
        index = played // _CHECKPOINT_EVERY
        while len(checkpoints) <= index:
            end = len(checkpoints) * _CHECKPOINT_EVERY
            checkpoints.append(puzzle.after(line[end - _CHECKPOINT_EVERY : end], checkpoints[-1]))
        return puzzle.after(line[index * _CHECKPOINT_EVERY : played], checkpoints[index])

    def play(self, moves: tuple[Move, ...], marks: Sequence[Mark] = ()) -> None:
        """Play moves and write marks, as one undo step. Raises IllegalMove, and then plays none."""
        position = self.state.position
        for move in moves:
            position = self.state.level.rules.play(position, move)
        self._remember(self._change(len(self.state.moves), moves, marks=marks))

    def write_marks(self, marks: Sequence[Mark]) -> tuple[Mark, ...]:
        """Write marks, where an empty text removes one. Returns the marks that would undo this."""
        old = self.state.marks
        changed = {(row, col, kind): text for row, col, kind, text in marks if old.get((row, col, kind), "") != text}
        if changed:
            self.note(marks={key: text for key, text in {**old, **changed}.items() if text})
        return listed_marks({key: old.get(key, "") for key in changed})

    def seek(self, played: int, *, continues: bool = False) -> None:
        """Go back or forward along the line. `continues` makes that part of the last undo step."""
        keep = min(played, len(self.state.moves))
        undo = self._change(keep, self.state.line[keep:played])
        if continues and self.undos:
            earlier = self.undos.pop()
            no_longer_kept = undo.moves[: max(0, earlier.keep - keep)]
            undo = Change(min(keep, earlier.keep), no_longer_kept + earlier.moves)
        self._remember(undo)

    def set_moves_ahead(self, moves: tuple[Move, ...]) -> None:
        """Make these the moves that lie ahead."""
        self._set_line(self.state.moves + moves, unchanged=len(self.state.moves))

    def start(self, level: Level[Position, Move], *, same_game: bool = False) -> None:
        """Go to a level and its moves, as one undo step. The counters begin again unless it is the same game."""
        bare = level.changed(moves=(), game=None)
        other_level = None if bare == self.state.level else bare
        counters = None if same_game else (0.0, 0)
        self._remember(self._change(0, level.moves, other_level, counters))
        self.set_moves_ahead(())

    def undo(self) -> None:
        """Take back the last step, if there is one. Raises LevelError if a save's history breaks the rules."""
        if self.state.moves and not self.undos:  # moves that came with the level go back one at a time
            self.undos.append(Change(len(self.state.moves) - 1))
        self._replay(self.undos, self.redos)

    def redo(self) -> None:
        """Do again the last step that was undone."""
        self._replay(self.redos, self.undos)

    def saved(self) -> Level[Position, Move]:
        """The whole game as a level."""
        state = self.state
        game = Game(
            round(state.seconds, 1),
            state.hints,
            tuple(self.undos),
            tuple(self.redos),
            marks=listed_marks(state.marks),
            aids=tuple(sorted(state.aids)),
            paused=state.is_paused,
            shown=state.shown,
        )
        return state.level.changed(moves=state.moves, game=game)

    def _remember(self, undo: Change) -> None:
        self.undos.append(undo)
        self.redos.clear()

    def _replay(self, source: list[Change], target: list[Change]) -> None:
        """Make the last change of one stack, and put its opposite on the other."""
        if not source:
            return
        change = source[-1]
        if change.level is None:
            other_level, level = None, self.state.level
            keep = min(change.keep, len(self.state.moves))
            position = self.position_at(keep)
        else:
            other_level = level = decode_level(change.level, Path.cwd()).checked()
            keep = 0
            position = level.rules.start
        moves = decode_moves(level, change.moves)
        try:
            level.rules.after(moves, position)
        except ValueError as error:
            raise LevelError(f"the saved history cannot be followed: {error}") from None
        target.append(self._change(keep, moves, other_level, change.counters, change.marks))
        if change.counters:
            self.note(shown=change.shown)
        source.pop()
        self.set_moves_ahead(())

    def _change(
        self,
        keep: int,
        moves: tuple[Move, ...],
        level: Level[Position, Move] | None = None,
        counters: tuple[float, int] | None = None,
        marks: Sequence[Mark] = (),
    ) -> Change:
        """Keep some moves and play others, perhaps on another level. Returns the change that undoes this."""
        old = self.state
        taken_back = old.moves[keep:]
        kept_cost = old.cost - self._cost_of(keep, taken_back) if keep else 0
        before, old_level, old_counters = old.position, None, None
        if counters is not None:
            old_counters = old.seconds, old.hints
            self.note(seconds=counters[0], hints=counters[1], shown=0, has_seen_answers=False)
            self.note(marks={}, aids=frozenset())
        old_marks = self.write_marks(marks)
        if counters is not None:
            old_marks = listed_marks(old.marks)
        if level is not None:
            old_level = encode_level(old.level)
            self.note(level=level, line=(), has_seen_answers=False)
            self._checkpoints = [level.rules.start]

        played = old.moves[:keep] + moves
        if self.state.line[keep : len(played)] != moves:
            self._set_line(played, unchanged=keep)
        position = self.position_at(len(played))
        cost = round(kept_cost + self._cost_of(keep, moves), 9)

        if level is not None:
            before = position
        is_jump = level is not None or counters is not None or (moves and taken_back)
        latest = Transition(before, () if is_jump else moves + taken_back, backward=not moves)
        self.note(moves=played, position=position, cost=cost, latest=latest)
        return Change(keep, taken_back, old_level, old_counters, old_marks, old.shown if counters else 0)

    def _cost_of(self, played: int, moves: tuple[Move, ...]) -> float:
        """The cost of `moves`, when they follow the first `played` moves of the line."""
        if not moves:
            return 0
        return sum(move_prices(self.state.level.rules, self.position_at(played), moves))

    def _set_line(self, line: tuple[Move, ...], unchanged: int) -> None:
        self.note(line=line)
        del self._checkpoints[unchanged // _CHECKPOINT_EVERY + 1 :]


def listed_marks(marks: Marks) -> tuple[Mark, ...]:
    """The marks as a save holds them."""
    return tuple((*key, text) for key, text in marks.items())
