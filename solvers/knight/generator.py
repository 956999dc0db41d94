"""Random boards that are proved to have a tour, and random tours with only the numbers that deduction needs."""

from collections import Counter
from dataclasses import replace

from hintwise.solvers.answers import Square, plural
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight.chessboard import Chessboard, Path, attacks
from hintwise.solvers.knight.numbered.chains import DIFFICULTIES
from hintwise.solvers.knight.numbered.rating import luck, order_of_removal, rate, thinned_by_rules
from hintwise.solvers.knight.obstacles.finder import rectangle_has_tour
from hintwise.solvers.knight.plain_solver import finish_plainly
from hintwise.solvers.knight.puzzle import Knight

MAX_SQUARES_WITH_HOLES = 2500
_MAX_TRIES = 12  # for each number of holes
_MAX_BOARDS = 30  # for a start that the user chose
_STARTS_TO_TRY = 3
_SQUARES_TO_TRY = 3000  # so that a large board gets fewer tries
NUMBERED_SIDES = range(5, 11)
MAX_LUCK = 0.05
_MIN_TOURS, _MAX_TOURS = 5, 300  # to try for a numbered puzzle; the one with the fewest numbers is taken
_ROTATIONS_PER_SQUARE = 20


def random_board(rows: int, cols: int, chance: Chance, *, holes: int, closed: bool) -> tuple[Chessboard, Square | None]:
    """A board with about `holes` holes, and a start for a tour. Raises ValueError.

    Only the plain solver is asked, under a limit of nodes, so a seed gives the same board everywhere.
    """
    whole = Chessboard(rows, cols, closed=closed)
    if len(whole) > MAX_SQUARES_WITH_HOLES:
        if holes:
            raise ValueError(f"holes: only a board of up to {MAX_SQUARES_WITH_HOLES:,} squares gets random ones")
        if not rectangle_has_tour(rows, cols, closed=closed):
            raise ValueError(f"size: a board of {rows}x{cols} has no closed tour")
        return whole, None
    if not 0 <= holes <= len(whole) // 4:
        raise ValueError(f"holes: a board of {rows}x{cols} takes from 0 to {plural(len(whole) // 4, 'hole')}")
    max_tries = min(_MAX_TRIES, _SQUARES_TO_TRY // len(whole))
    for number in _numbers_of_holes(whole, holes):
        for _ in range(max_tries if number else 1):
            board = Chessboard(rows, cols, _random_holes(whole, number, chance), closed)
            if tour := _soon_found(board, ()):
                start = chance.choice(tour) if closed else _open_start(board, tour, chance)
                return board, start
        if not number and rectangle_has_tour(rows, cols, closed=closed):
            return whole, None
    kind = "closed tour" if closed else "tour"
    raise ValueError(f"size: found no {kind} on {rows}x{cols}, with holes or without")


def random_board_from(start: Square, rows: int, cols: int, chance: Chance, *, holes: int, closed: bool) -> Chessboard:
    """A board with about `holes` holes, and a tour from `start`. Raises ValueError."""
    whole = Chessboard(rows, cols, closed=closed)
    if start not in whole:
        raise ValueError(f"start: {list(start)} is off a board of {rows}x{cols}")
    for _ in range(_MAX_BOARDS):
        board, _start = random_board(rows, cols, chance, holes=holes, closed=closed)
        if start not in board.holes and _has_tour_from(board, start):
            return board
        if not board.holes and not holes:  # there is no other board to try
            break
    raise ValueError(f"start: found no tour from {whole.name(start)} on {rows}x{cols}: try another square")


def _has_tour_from(board: Chessboard, start: Square) -> bool:
    if board.closed:
        return True  # the tour that this board is known to have passes through every square
    if not board.holes:
        return Knight(board.rows, board.cols, start=start).solve().status == "solved"
    return bool(_soon_found(board, (start,)))


def _soon_found(board: Chessboard, path: Path, nodes: int = 0) -> Path | None:
    """The rest of a tour, if the plain solver finds one within these nodes, or else a few for each square."""
    run = Run(Budget(seconds=None))
    with run.attempt(nodes=nodes or 6 * len(board) + 1500):
        return finish_plainly(board, path, run)
    return None


def _open_start(board: Chessboard, tour: Path, chance: Chance) -> Square:
    """A random square from which a tour is soon found, or else an end of the known one."""
    starts = tour[::2] if len(tour) % 2 else tour  # an odd number of squares allows only the commoner colour
    for start in chance.shuffled(starts)[:_STARTS_TO_TRY]:
        if _soon_found(board, (start,), nodes=2 * len(board)):
            return start
    return chance.choice((tour[0], tour[-1]))


def _numbers_of_holes(whole: Chessboard, wanted: int) -> list[int]:
    """The numbers to try: the wanted one, then ever fewer, and last a few for boards like 4×4 that need some."""
    numbers = [wanted // 2**halvings for halvings in range(wanted.bit_length())]
    numbers += range(min(7, len(whole) // 2))
    if whole.closed:  # a loop has an even number of squares
        numbers = [number + (len(whole) - number) % 2 for number in numbers]
    return list(dict.fromkeys(numbers))


def _random_holes(whole: Chessboard, number: int, chance: Chance) -> frozenset[Square]:
    """Up to `number` random holes that keep the colours balanced, and take no square's last ways in and out."""
    ways = {square: len(whole.jumps(square)) for square in whole}
    holes = {square for square in whole if not ways[square]} if number else set()
    left = Counter(whole.is_light(square) for square in whole if square not in holes)  # of each colour
    min_ways = 3 if min(whole.rows, whole.cols) > 4 else 2
    for square in chance.shuffled(whole) * 2:  # a square that is passed over gets a second turn
        colour = whole.is_light(square)
        if len(holes) >= number or square in holes or left[colour] < left[not colour]:
            continue
        around = [other for other in whole.jumps(square) if other not in holes]
        if all(ways[other] > min_ways for other in around):
            holes.add(square)
            left[colour] -= 1
            for other in around:
                ways[other] -= 1
    return frozenset(holes)


def random_numbered(
    rows: int, cols: int, chance: Chance, difficulty: str, *, holes: int, closed: bool, start: Square | None = None
) -> tuple[Chessboard, Square]:
    """A board with numbers and its start. It has one tour, which luck does not find. Raises ValueError.

    A small board with many holes may have no puzzle as hard as is wanted, and then gets the hardest that was found.
    """
    if rows not in NUMBERED_SIDES or cols not in NUMBERED_SIDES:
        raise ValueError(f"size: a numbered tour takes 5x5 to 10x10, not {rows}x{cols}: for others choose plain")
    order = list(DIFFICULTIES)
    found: dict[str, list[tuple[Chessboard, Square]]] = {name: [] for name in order}
    for tries in range(_MAX_TOURS):
        if found[difficulty] and tries >= _MIN_TOURS:
            break
        if start:
            board = random_board_from(start, rows, cols, chance, holes=holes, closed=closed)
        else:
            board, _start = random_board(rows, cols, chance, holes=holes, closed=closed)
        tour = _random_tour(board, start, chance)
        board = replace(board, numbers=tuple(enumerate(tour[1:], 2)))
        removals = order_of_removal(board)
        if tries >= _MIN_TOURS:  # on a small board, the usual order leaves little to get wrong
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
