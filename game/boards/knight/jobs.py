"""The worker's jobs for the knight's board and editor."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hintwise.game.boards.print_options import PrintOptions
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Budget

_TIME_LIMITS = (0.25, 2, 30)  # seconds, for each try in turn


def safe_moves(level: KnightLevel, budget: Budget, moves: Sequence[Square]) -> Iterator[dict[Square, bool]]:
    """Whether each legal move, or each first square, still leaves a tour. Each answer decides more of them."""
    rules = level.build()
    legal = len(rules.legal_moves(rules.after(moves)))
    for seconds in _TIME_LIMITS:
        verdicts = rules.safe_moves(moves, budget=replace(budget, seconds=seconds))
        yield verdicts
        if len(verdicts) == legal:
            return


def make_page(level: KnightLevel, budget: Budget, options: PrintOptions) -> Iterator[tuple[bytes, list[str]]]:
    """The board and its numbers as a PDF, and what to know before printing it."""
    from hintwise.game.boards.knight.page import TourPage  # slow to load, and seldom needed

    if options.answers or options.word_bank:
        raise ValueError("--answers and --word-bank are for crosswords")
    page = TourPage(level, options.paper)
    yield page.as_pdf(), page.warnings


def random_holes(level: KnightLevel, budget: Budget, seed: int) -> Iterator[KnightLevel]:
    """The level with other holes and a start, from which it has a tour."""
    made = KnightLevel.generate(level.size, seed, "hard", closed=level.closed)
    yield level.changed(holes=made.holes, start=made.start, numbers=())
