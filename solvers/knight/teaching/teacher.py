"""The teaching hint: the first rule of thumb that applies and keeps a tour, or else what looking ahead shows."""

from contextlib import suppress

from hintwise.solvers.answers import Hint, MethodVerdict, Square, plural
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.facts import Corner, ExitCounts, LastWayIn, Trap, WaysHome
from hintwise.solvers.knight.finishing import finish
from hintwise.solvers.knight.hints import dead_end_hint, explain_no_tour, headline, say_last_square
from hintwise.solvers.knight.rules import KnightRules
from hintwise.solvers.knight.teaching.method import Method, Pick
from hintwise.solvers.teacher import Teacher

LOOKAHEAD = "lookahead"

# For each technique, what it is for, to follow "the aim was to".
_AIMS = {
    "only-exit": "take the only jump",
    "last-way-in": "visit a square before it lost its last way in",
    "corners-first": "take a corner while it was in reach",
    "fewest-exits": "go where the exits were fewest",
    "way-home": "keep the ways back to the start free",
    LOOKAHEAD: "look ahead for a jump that strands no square",
}
# The nudge that names a rule, and leaves the player to apply it.
_NUDGES = {
    "last-way-in": ("Rescue a square", "A square in reach has only one other way in. Find it, and go there now."),
    "corners-first": ("Corners first", "A corner has two ways in at most, so take one whenever you can."),
    "fewest-exits": ("Count the exits", "For each square that you may play, count the jumps onward. Take the fewest."),
    "way-home": ("Keep the way home", "Spare the squares a jump from the start. Of the others, take the fewest exits."),
    LOOKAHEAD: ("Look ahead", "No rule of thumb is known to be safe here. Follow each jump in your head first."),
}
_SECONDS_TO_JUDGE = 0.5
_MAX_SQUARES_TO_JUDGE = 400  # a review takes a few searches for each move, before it shows anything


class KnightTeacher(Teacher[Path, Square]):
    """Teaches the rules of thumb, and accepts any jump that the same rule picks and that keeps a tour."""

    rules: KnightRules

    def hint(self, position: Path, moves: Path, plan: Path, run: Run) -> Hint[Square]:
        board = self.rules.board
        rest = plan if plan else finish(board, position, run)
        if rest is None:
            return dead_end_hint(board, position, len(self.rules.start), run)
        return _MoveChooser(board, position, rest, run).hint()

    def judge(self, position: Path, move: Square) -> MethodVerdict | None:
        if len(self.rules.board) > _MAX_SQUARES_TO_JUDGE:
            return None
        run = Run(Budget(seconds=_SECONDS_TO_JUDGE, wait=False))
        with suppress(OutOfBudget):
            if plan := finish(self.rules.board, position, run):
                return _MoveChooser(self.rules.board, position, plan, run).judge(move)
        return None

    def reaches_aim(self, start: Path, hint: Hint[Square], position: Path) -> bool:
        if position[:-1] != start or position == start:
            return False
        verdict = self.judge(start, position[-1])
        return verdict.serves_aim if verdict else position[-1] == hint.move


class _MoveChooser:
    """Finds the move to teach, for a path that `plan` finishes."""

    def __init__(self, board: Chessboard, path: Path, plan: Path, run: Run) -> None:
        self._board = board
        self._path = path
        self._run = run
        self._method = Method(board, path)
        self._plans: dict[Square, Path] = {plan[0]: plan}  # by first move; empty if that is not proved safe
        self._traps: list[Square] = []  # the moves that are proved fatal, in the order tried

    def hint(self) -> Hint[Square]:
        """The teaching hint."""
        pick = self._first_safe_pick()
        plan = self._plans[pick.square]
        if pick.technique == LOOKAHEAD:
            facts, detail, squares = self._looking_ahead(pick.square)
        else:
            facts = pick.facts
            detail, squares = self._say_rule(pick)
            if self._traps and pick.technique != "way-home":
                trap = self._traps[0]
                facts, squares = (*facts, Trap(trap)), (*squares, trap)
                detail += f" Not {self._board.name(trap)}: no tour is left after that."
        nudges: tuple[Hint[Square], ...] = ()
        if pick.technique in _NUDGES:
            nudges = (Hint("move", *_NUDGES[pick.technique], optimal=None, technique=pick.technique),)
        return Hint(
            "move",
            headline(self._board, self._path, pick.square),
            detail,
            plan[:1],
            plan,
            optimal=None,
            squares=tuple(dict.fromkeys((pick.square, *squares))),
            nudges=nudges,
            technique=pick.technique,
            facts=facts,
        )

    def judge(self, move: Square) -> MethodVerdict | None:
        """Whether a move keeps a tour, and is one that the hint's own rule picks. None if time ran out."""
        technique = self._first_safe_pick().technique
        is_safe = self._is_safe(move)
        if not is_safe and move not in self._traps:
            return None
        picked = [pick.square for pick in self._method.picks() if pick.technique == technique]
        serves_aim = is_safe and (technique == LOOKAHEAD or move in picked)
        return MethodVerdict(technique, _AIMS[technique], serves_aim)

    def _first_safe_pick(self) -> Pick:
        for pick in self._method.picks():
            if self._is_safe(pick.square):
                return pick
        return Pick(LOOKAHEAD, next(filter(self._is_safe, self._method.exits)), ())

    def _is_safe(self, square: Square) -> bool:
        """Whether a tour is found after this move. It has half the time, so that one hard move cannot take it all."""
        if square not in self._plans:
            self._plans[square] = ()
            with self._run.attempt(seconds=self._run.seconds_left / 2):
                self._run.check()
                rest = finish(self._board, (*self._path, square), self._run)
                if rest is None:
                    self._traps.append(square)
                else:
                    self._plans[square] = square, *rest
        return bool(self._plans[square])

    def _say_rule(self, pick: Pick) -> tuple[str, Path]:
        """The sentence that explains a rule's choice, and the squares that it mentions."""
        board, name = self._board, self._board.name
        if len(self._path) + 1 == len(board):
            return say_last_square(board), ()
        match pick.facts:
            case [LastWayIn(_, other_way)]:
                fate = "it would have no way out" if board.closed else "it could only be the last square"
                danger = f"It has just one other way in, from {name(other_way)}."
                return f"{danger} Pass it by, and {fate}.", (other_way,)
            case [Corner(_, ways)]:
                entrances = f"{plural(len(ways), 'way')} in, from {board.names(ways)}"
                return f"It is a corner, with only {entrances}. Take it while you can.", ways
            case [WaysHome(home, ways), _]:
                spared = f"The tour must end a jump from {name(home)}, so spare {board.names(ways)}."
                mentioned = home, *ways, *self._method.exits
                return f"{spared} Of the other jumps, this has the fewest exits.", mentioned
            case [ExitCounts(counts)]:
                exits = plural(dict(counts)[pick.square], "exit")
                rivals = tuple(self._method.exits) if self._path else ()
                return f"It has {exits}, and no choice has fewer. Squares with more are easier to reach later.", rivals
        return "It is the only jump, and a full tour goes on from there.", ()

    def _looking_ahead(self, square: Square) -> tuple[tuple[object, ...], str, Path]:
        """The facts, words and squares that show why the rules' own choice fails."""
        board, name = self._board, self._board.name
        tempting = next(self._method.picks()).square
        keeps = f"{name(square)} keeps a tour."
        if tempting not in self._traps:
            return (), f"It took looking ahead: {keeps} No rule's choice was proved safe in time.", ()
        obstacle = explain_no_tour(board, (*self._path, tempting), self._run)
        detail = f"It took looking ahead. {name(tempting)} is tempting, but then {obstacle.reason}. {keeps}"
        return (Trap(tempting), obstacle.proof), detail, (tempting, *obstacle.squares)
