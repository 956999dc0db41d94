"""What the knight's board and editor ask of the worker."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Budget
from hintwise.solvers.knight import Knight

_PATIENCE = (0.25, 2, 30)  # seconds


def safe_moves(level: KnightLevel, budget: Budget, moves: Sequence[Square]) -> Iterator[dict[Square, bool]]:
    """Ever more verdicts on the legal moves. Before the first move, these are the possible starts."""
    rules = cast(Knight, level.rules)
    legal = len(rules.legal_moves(rules.after(moves)))
    for seconds in _PATIENCE:
        verdicts = rules.safe_moves(moves, budget=replace(budget, seconds=seconds))
        yield verdicts
        if len(verdicts) == legal:
            return


def random_holes(level: KnightLevel, budget: Budget, seed: int) -> Iterator[KnightLevel]:
    """The level with other holes and a start, from which it has a tour."""
    made = KnightLevel.generate(level.size, seed, "hard", closed=level.closed)
    yield level.changed(holes=made.holes, start=made.start)
