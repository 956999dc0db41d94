"""The worker's jobs for the knight's board and editor."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hintwise.game.boards.print_options import PrintOptions
from hintwise.game.tasks.jobs import solve
from hintwise.levels.errors import LevelError, as_bad_input
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.answers import Solution, Square
from hintwise.solvers.budget import Budget
from hintwise.solvers.knight.numbered.rating import rate, thinned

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
        raise LevelError("--answers and --word-bank are for crosswords")
    page = TourPage(level, options.paper)
    yield page.as_pdf(), page.warnings


def random_holes(level: KnightLevel, budget: Budget, seed: int) -> Iterator[KnightLevel]:
    """The level with other holes and a start, from which it has a tour."""
    with as_bad_input():
        made = KnightLevel.generate(level.size, seed, "hard", closed=level.closed)
    yield level.changed(holes=made.holes, start=made.start, numbers=())


def verdict(level: KnightLevel, budget: Budget, limits: tuple[float, ...]) -> Iterator[Solution[Square]]:
    """The level's solution. If it has numbers, then also whether they leave one tour, and how hard that is."""
    [solution] = solve(level, budget, limits)
    yield solution
    if level.numbers and solution.status == "solved":
        rating = rate(level.board, level.rules.start, replace(budget, seconds=limits[-1]))
        reasons = {"one": f"Exactly one tour fits. It is {rating.difficulty}.", "several": "Several tours fit."}
        yield replace(solution, reason=reasons.get(rating.tours, "A tour fits. Whether others do was not decided."))


def fewer_numbers(level: KnightLevel, budget: Budget) -> Iterator[KnightLevel]:
    """The level less each number that its one tour can do without."""
    with as_bad_input():
        yield level.with_numbers_of(thinned(level.board, level.rules.start, budget=budget))
