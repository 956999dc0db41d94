"""Marking a game that was handed in: where it stands, what it cost, and its first mistake."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from math import isclose
from typing import Literal

from hintwise.game.session.coach import MISTAKES, grade, method_verdicts
from hintwise.solvers.answers import Evaluation, MethodVerdict, Move, Style
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.puzzle import Position, Puzzle
from hintwise.solvers.rules import IllegalMove, move_prices, numbered

Status = Literal["finished", "unfinished", "dead_end", "illegal"]


@dataclass(frozen=True)
class Marking:
    """What is proved about a game."""

    status: Status
    cost: float  # of its moves, up to any illegal one
    best: float | None  # the least cost from the start; None if there is no solution, or no proof
    first_mistake: int | None  # a move's number, from 1
    reason: str


def mark_game(puzzle: Puzzle[Position, Move], moves: Sequence[Move], budget: Budget, style: Style) -> Marking:
    """Mark moves that may be illegal. In the style "teach", one that follows the method is no mistake."""
    legal, end, error = _legal_part(puzzle, moves)
    run = Run(budget)  # all the game's positions share one time limit
    for prerequisite in puzzle.searches.prerequisites():
        run.has(prerequisite)  # now, while the clock is stopped
    first, last = _evaluate(puzzle, run, puzzle.start), _evaluate(puzzle, run, end)
    cost = sum(move_prices(puzzle, puzzle.start, legal))
    if first.alive is False and last.alive is False:
        number, reason = None, "The level cannot be solved."
    elif first.distance is not None and last.distance is not None and isclose(cost + last.distance, first.distance):
        number, reason = None, "No move was wasted."
    else:
        number, reason = _first_mistake(puzzle, run, legal, first, style)

    status: Status = "unfinished"
    if error:
        status = "illegal"
        if number is None:
            number, reason = len(legal) + 1, ""
        reason = f"{reason} The rules are broken: {error}.".strip()
    elif puzzle.is_finished(end):
        status = "finished"
    elif last.alive is False:
        status = "dead_end"
    elif last.alive is None:
        reason += " Whether it can still be finished is not known."
    return Marking(status, cost, first.distance, number, reason)


def _legal_part(
    puzzle: Puzzle[Position, Move], moves: Sequence[Move]
) -> tuple[Sequence[Move], Position, IllegalMove | None]:
    """The moves before the first illegal one, the position after them, and what is wrong with that one."""
    position = puzzle.start
    for played, move in enumerate(moves):
        try:
            position = puzzle.play(position, move)
        except IllegalMove as error:
            return moves[:played], position, numbered(error, played + 1, move)
    return moves, position, None


def _evaluate(puzzle: Puzzle[Position, Move], run: Run, position: Position) -> Evaluation:
    """What can be proved in a third of the time that is left."""
    return puzzle.evaluate(position, replace(run.budget, seconds=run.seconds_left / 3))


def _first_mistake(
    puzzle: Puzzle[Position, Move], run: Run, moves: Sequence[Move], start: Evaluation, style: Style
) -> tuple[int | None, str]:
    """The number of the first move that is shown to be a mistake, if any, and a sentence on it."""
    position, before = puzzle.start, start
    verdicts: Iterator[MethodVerdict | None] = method_verdicts(puzzle, moves) if style == "teach" else repeat(None)
    are_all_judged = True
    for number, (move, verdict) in enumerate(zip(moves, verdicts, strict=False), 1):
        if run.seconds_left <= 0:
            are_all_judged = False
            break
        following = puzzle.play(position, move)
        after = _evaluate(puzzle, run, following)
        judged = grade(before, after, puzzle.price(position, move), verdict)
        if judged.kind in MISTAKES:
            doubt = "" if are_all_judged else " Some earlier moves could not be judged."
            return number, f"Move {number}, {puzzle.describe(position, move)}: {judged.sentence}{doubt}"
        if judged.kind == "unjudged":
            are_all_judged = False
        position, before = following, after
    return None, "No move was a mistake." if are_all_judged else "Some moves could not be judged."
