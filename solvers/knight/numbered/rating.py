"""How hard a numbered tour is, and which of its numbers it can do without."""

from typing import Literal

from msgspec import Struct

from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.numbered import chains
from hintwise.solvers.knight.numbered.chains import DIFFICULTIES, LOOKAHEAD, TECHNIQUES
from hintwise.solvers.knight.numbered_search import find_tours

_NODES_FOR_A_PROOF = 2000  # that one tour is left without a number; otherwise the number stays


class Rating(Struct, frozen=True):
    """How many tours fit. Where that is one, also what H needs to find it with nothing pencilled."""

    tours: Literal["none", "one", "several", "unknown"]
    difficulty: str = ""  # "easy", "medium", "hard", or "very hard" for longer chains and for looking ahead
    techniques: tuple[str, ...] = ()  # from the simplest
    longest_chain: int = 0
    luck: float = 0.0  # the chance that jumping by the fewest exits wins


def rate(board: Chessboard, start: Path, budget: Budget | None = None) -> Rating:
    """The rating of a board with numbers, from a `start` of one square or none."""
    try:
        tours = find_tours(board, start, Run(budget), wanted=2)
    except OutOfBudget:
        return Rating("unknown")
    if len(tours) != 1:
        return Rating("several" if tours else "none")
    [tour] = tours
    needed, techniques, longest = set(), set(), 0
    for played in range(len(start), len(tour)):
        if chain := chains.easiest_chain(board, tour[:played]):
            needed.add(chain.difficulty)
            techniques |= {chain.technique, *(rule for rule, _ in chain.steps)}
            longest = max(longest, len(chain.steps))
        else:
            needed.add("very hard")
            techniques.add(LOOKAHEAD)
    hardest = max(needed, key=list(DIFFICULTIES).index, default="easy")
    return Rating("one", hardest, tuple(sorted(techniques, key=TECHNIQUES.index)), longest, luck(board, tour))


def luck(board: Chessboard, tour: Path) -> float:
    """The chance of making this tour by the fewest exits, with random ties, and an eye on the next printed number."""
    chance = 1.0
    for played in range(1, len(tour)):
        exits = board.choices(tour[:played])
        if then := board.square_of.get(played + 2):
            exits = {square: count for square, count in exits.items() if square in board.neighbours[then]}
        fewest = [square for square, count in exits.items() if count == min(exits.values())]
        if tour[played] not in fewest:
            return 0.0
        chance /= len(fewest)
    return chance


def thinned(board: Chessboard, start: Path, budget: Budget | None = None) -> Chessboard:
    """The board less each number that its one tour can do without.

    Raises ValueError if it has not exactly one tour, and OutOfBudget if that is not decided.
    """
    run = Run(budget)
    tours = find_tours(board, start, run, wanted=2)
    if len(tours) != 1:
        raise ValueError(f"numbers: {'several tours fit them' if tours else 'no tour fits them'}")
    for number in order_of_removal(board):
        with run.attempt(nodes=_NODES_FOR_A_PROOF):
            run.check()
            if len(find_tours(board.without(number), start, run, wanted=2)) == 1:
                board = board.without(number)
    return board


def thinned_by_rules(board: Chessboard, tour: Path, difficulty: str, order: list[int]) -> Chessboard:
    """The board less each number without which every jump still has a chain. Such chains prove the tour unique."""
    supports: dict[int, int] = {}  # of the chain to each number that was taken away
    for number in order:
        trial, renewed = board.without(number), {}
        for wanted in range(number, 1, -1):
            if wanted in trial.square_of or (wanted in supports and not supports[wanted] & 1 << number):
                continue  # it is printed, or its chain does not use this number
            chain = chains.find_chain(trial, tour[: wanted - 1], difficulty)
            if chain is None:
                break
            renewed[wanted] = chain.steps[-1][1].support
        else:
            board = trial
            supports |= renewed
    return board


def order_of_removal(board: Chessboard) -> list[int]:
    """From the highest down, which leaves fewer than a random order. The tour's end, which tells most, comes last."""
    return sorted(board.square_of, key=lambda number: (number == len(board), -number))
