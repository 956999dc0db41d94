"""New numbered tours: a random tour, with only the numbers that the rules of deduction need.

Nothing here looks at the clock, so a seed gives the same puzzle everywhere.
"""

from dataclasses import replace

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight.chessboard import Chessboard, Path, attacks
from hintwise.solvers.knight.generator import random_board, random_board_from
from hintwise.solvers.knight.numbered.chains import DIFFICULTIES
from hintwise.solvers.knight.numbered.rating import luck, order_of_removal, rate, thinned_by_rules
from hintwise.solvers.knight.plain_solver import finish_plainly

SHORTEST_SIDE, LONGEST_SIDE = 5, 10
MAX_LUCK = 0.05
_MIN_TRIES, _MAX_TRIES = 5, 300  # of the puzzles that they give, the one with the fewest numbers is taken
_ROTATIONS_PER_SQUARE = 20


def random_numbered(
    rows: int, cols: int, chance: Chance, difficulty: str, *, holes: int, closed: bool, start: Square | None = None
) -> tuple[Chessboard, Square]:
    """A board with numbers and its start. It has one tour, which luck does not find. Raises ValueError.

    A small board with many holes may have no puzzle as hard as is wanted, and then gets the hardest that was found.
    """
    if min(rows, cols) < SHORTEST_SIDE or max(rows, cols) > LONGEST_SIDE:
        sizes = f"{SHORTEST_SIDE}x{SHORTEST_SIDE} to {LONGEST_SIDE}x{LONGEST_SIDE}"
        raise ValueError(f"size: a numbered tour takes {sizes}, not {rows}x{cols}: for others choose the plain style")
    order = list(DIFFICULTIES)
    found: dict[str, list[tuple[Chessboard, Square]]] = {name: [] for name in order}
    for tries in range(_MAX_TRIES):
        if found[difficulty] and tries >= _MIN_TRIES:
            break
        if start:
            board = random_board_from(start, rows, cols, chance, holes=holes, closed=closed)
        else:
            board, _start = random_board(rows, cols, chance, holes=holes, closed=closed)
        tour = _random_tour(board, start, chance)
        board = replace(board, numbers=tuple(enumerate(tour[1:], 2)))
        removals = order_of_removal(board)
        if tries >= _MIN_TRIES:  # on a small board, the usual order leaves little to get wrong
            removals = chance.shuffled(removals)
        board = thinned_by_rules(board, tour, difficulty, removals)
        if board.numbers and luck(board, tour) <= MAX_LUCK:
            found[rate(board, tour[:1], Budget(seconds=None)).difficulty].append((board, tour[0]))
    for name in reversed(order[: order.index(difficulty) + 1]):
        if found[name]:
            return min(found[name], key=lambda puzzle: len(puzzle[0].numbers))
    raise ValueError(f"holes: found no {difficulty} numbered tour on this board that luck does not solve")


def _random_tour(board: Chessboard, start: Square | None, chance: Chance) -> Path:
    """A tour that is shuffled by Pósa's rotations, since the solver's own keeps to the fewest exits."""
    begun = (start,) if start and not board.closed else ()
    rest = finish_plainly(board, begun, Run(Budget(seconds=None)))
    assert rest is not None  # the board was made to have one
    kept = walk = [*begun, *rest]
    for _ in range(_ROTATIONS_PER_SQUARE * len(board)):
        if not begun and chance.below(2):
            walk = walk[::-1]
        after_pivot = walk.index(chance.choice(board.jumps(walk[-1]))) + 1
        walk = walk[:after_pivot] + walk[after_pivot:][::-1]
        if not board.closed or attacks(walk[0], walk[-1]):
            kept = walk
    first = kept.index(start if start else chance.choice(kept)) if board.closed else 0
    return (*kept[first:], *kept[:first])
