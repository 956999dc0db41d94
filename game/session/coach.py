"""Verdicts on moves and on games. A verdict rests on what was proved before and after a move, or there is none.

A move that serves the aim of the method that the hints teach is no mistake, even if a shorter way exists.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from time import perf_counter
from typing import Literal, NamedTuple

from hintwise.levels.level import Level
from hintwise.solvers.answers import Evaluation, MethodVerdict, Move, figure, plural
from hintwise.solvers.budget import Budget
from hintwise.solvers.puzzle import Position, Puzzle
from hintwise.solvers.rules import move_prices

UNKNOWN = Evaluation(alive=None)
MISTAKES = ("wasted", "astray", "fatal")
GRADE_NAMES = {"method": "by the method", "wasted": "wasteful", "unjudged": "not judged"}  # the rest go by their kinds

# For three and two stars: the most cost as a multiple of the level's target, and the most hints.
STAR_LIMITS = {3: (1, 0), 2: (2, 3)}

_PASS_SECONDS = (0.05, 1.0)  # for each position, in each pass: all the easy ones are settled first
_REPORT_SECONDS = 0.25
_ROUNDING_ERROR = 1e-6
_PAR_ROUNDING = 0.005  # a file may give its par to two decimals
_TRACK_SECONDS = 2.0


@dataclass(frozen=True)
class Grade:
    """The verdict on one move."""

    kind: Literal["best", "method", "wasted", "astray", "fatal", "too late", "unjudged"]
    waste: float = 0  # what it is proved to have added to the lowest cost
    by_method: MethodVerdict | None = None

    @property
    def label(self) -> str:
        """A word or two for a list, with what the move added to the cost: "wasteful, +2"."""
        name = GRADE_NAMES.get(self.kind, self.kind)
        return f"{name}, +{figure(self.waste)}" if self.waste else name

    @property
    def sentence(self) -> str:
        """What the verdict means."""
        added = f"made the best finish cost {figure(self.waste)} more"
        aim = self.by_method.aim if self.by_method else ""
        if self.kind == "method":
            but = f"That is the method, not the fewest moves: it {added}." if self.waste else "It is not proved best."
            return f"It serves the aim, to {aim}. {but}"
        sentence = {
            "best": "No move was better.",
            "wasted": f"This move {added}.",
            "astray": "The method would not play this move, and it is not proved best.",
            "fatal": "The puzzle could be finished before this move, and not after it.",
            "too late": "The game was at a dead end already.",
            "unjudged": "The solver could not prove in time how good this move was.",
        }[self.kind]
        if aim and self.kind in MISTAKES:
            return f"The aim was to {aim}. {sentence}"
        return sentence


class Review(NamedTuple):
    """The evaluation at each position of a game, and the grade of each move."""

    evaluations: list[Evaluation]
    grades: list[Grade]


class Remark(NamedTuple):
    """The answer to "On track?". It gives no move away."""

    is_solvable: bool | None
    headline: str
    detail: str


def grade(before: Evaluation, after: Evaluation, price: float, by_method: MethodVerdict | None = None) -> Grade:
    """Judge a move that cost `price` by the evaluations on either side of it, and then by the method."""
    proved = replace(_grade_by_proof(before, after, price), by_method=by_method)
    if by_method is None or proved.kind not in ("wasted", "unjudged"):
        return proved
    if by_method.serves_aim:
        return replace(proved, kind="method")
    if proved.kind == "unjudged" and before.alive and after.alive:
        return replace(proved, kind="astray")
    return proved


def _grade_by_proof(before: Evaluation, after: Evaluation, price: float) -> Grade:
    if before.alive is False and after.alive is not None:
        return Grade("best" if after.alive else "too late")
    if before.alive and after.alive is False:
        return Grade("fatal")
    if before.distance is None or after.distance is None:
        return Grade("unjudged")
    waste = price + after.distance - before.distance
    return Grade("wasted", waste) if waste > _ROUNDING_ERROR else Grade("best")


def costliest_technique(grades: Iterable[Grade]) -> str | None:
    """The technique that was called for where most was wasted. A mistake of unknown cost counts as one move."""
    costs: dict[str, float] = defaultdict(float)
    for each in grades:
        if each.kind in MISTAKES and each.by_method:
            costs[each.by_method.technique] += each.waste if each.waste else 1
    return max(costs, key=costs.__getitem__, default=None)


def stars(cost: float, target: float, hints: int) -> int:
    """The stars for a game that the player finished."""
    for earned, (max_ratio, max_hints) in STAR_LIMITS.items():
        if cost <= max_ratio * target + _PAR_ROUNDING and hints <= max_hints:
            return earned
    return 1


def method_verdicts(puzzle: Puzzle[Position, Move], moves: Sequence[Move]) -> Iterator[MethodVerdict | None]:
    """The method's view of each move of a game. A move that carries on a step serves that step's aim."""
    position = puzzle.start
    begun: list[MethodVerdict] = []  # the steps that the player has kept to, each with the moves that it has left
    for move in moves:
        verdict = puzzle.teacher.judge(position, move) if puzzle.teacher else None
        if verdict:
            begun.append(verdict)
        begun = [replace(each, step=each.step[1:]) for each in begun if each.step[:1] == (move,)]
        yield replace(begun[0], serves_aim=True) if begun else verdict
        position = puzzle.play(position, move)


def review(
    level: Level[Position, Move], budget: Budget, moves: tuple[Move, ...], known: Sequence[Evaluation] = ()
) -> Iterator[Review]:
    """A job: the review of a game, again and again as more becomes known."""
    puzzle = level.rules
    prices = list(move_prices(puzzle, puzzle.start, moves))
    evaluations = list(known) if known else [UNKNOWN] * (len(moves) + 1)
    verdicts: list[MethodVerdict | None] = [None] * len(moves)

    def so_far() -> Review:
        return Review(evaluations, list(map(grade, evaluations, evaluations[1:], prices, verdicts)))

    def judge() -> Iterator[None]:
        """Fill in the verdicts and then the evaluations, with a pause after each."""
        for played, verdict in enumerate(method_verdicts(puzzle, moves)):
            verdicts[played] = verdict
            yield
        for seconds in _PASS_SECONDS:
            for played, position in enumerate(accumulate(moves, puzzle.play, initial=puzzle.start)):
                evaluation = evaluations[played]
                if evaluation.alive is not False and evaluation.distance is None:
                    found = puzzle.evaluate(position, replace(budget, seconds=seconds))
                    if found != UNKNOWN:
                        evaluations[played] = found
                yield

    reported_at = perf_counter()
    for _ in judge():
        if perf_counter() - reported_at > _REPORT_SECONDS:
            yield so_far()
            reported_at = perf_counter()
    yield so_far()


def on_track(level: Level[Position, Move], budget: Budget, moves: tuple[Move, ...]) -> Iterator[Remark]:
    """A job: whether the game can still be finished, and with nothing wasted."""
    yield _remark(level.rules, moves, replace(budget, seconds=_TRACK_SECONDS))


def _remark(puzzle: Puzzle[Position, Move], moves: tuple[Move, ...], budget: Budget) -> Remark:
    now = puzzle.evaluate(puzzle.after(moves), budget)
    if now.alive is None:
        return Remark(None, "Cannot tell", "The solver proved nothing either way in the time that it had.")
    if not now.alive:
        return Remark(False, "Off track", "This position cannot be finished as it stands.")
    start = UNKNOWN if now.distance is None else puzzle.evaluate(puzzle.start, budget)
    if now.distance is None or start.distance is None:
        return Remark(True, "Still solvable", "It can be finished from here, but perhaps not by the shortest way.")
    waste = sum(move_prices(puzzle, puzzle.start, moves)) + now.distance - start.distance
    if waste > _ROUNDING_ERROR:
        return Remark(True, "Still solvable", f"At best you now finish {figure(waste)} over the lowest cost.")
    return Remark(True, "On track", f"It can be finished, and nothing was wasted in {plural(len(moves), 'move')}.")
