"""The knight's tour by brute force, and small random games."""

from itertools import pairwise

from hypothesis import strategies as st

from hintwise.solvers.chance import Chance
from hintwise.solvers.knight import Knight


def is_jump(one, other):
    return sorted((abs(one[0] - other[0]), abs(one[1] - other[1]))) == [1, 2]


def brute_force(puzzle, path):
    """Every tour that begins with `path`, found with nothing but the definition."""
    squares = set(puzzle.board)
    around = {one: {other for other in squares if is_jump(one, other)} for one in squares}

    def extend(path, left):
        if not left and (not puzzle.board.closed or is_jump(path[0], path[-1])):
            yield path
        for square in left & around[path[-1]] if path else left:
            yield from extend((*path, square), left - {square})

    return extend(tuple(path), squares - set(path))


def can_finish(puzzle, path):
    return next(brute_force(puzzle, path), None) is not None


def assert_tour(puzzle, path):
    assert sorted(path) == list(puzzle.board)
    assert all(is_jump(*jump) for jump in pairwise([*path, *path[: puzzle.board.closed]]))


def wander(puzzle, length, chance, moves=()):
    """`moves`, and up to `length` random ones after them."""
    moves = list(moves)
    for _ in range(length):
        if legal := puzzle.legal_moves(puzzle.start + tuple(moves)):
            moves.append(chance.choice(legal))
    return tuple(moves)


@st.composite
def games(draw):
    """A small board with holes, and some moves. Most boards are the track of a walk, so that tours are common."""
    chance = Chance(draw(st.integers(0, 10**9)))
    rows, cols = chance.choice([(2, 5), (3, 3), (3, 4), (3, 6), (7, 3), (4, 4), (4, 5), (5, 4), (5, 5)])
    whole = Knight(rows, cols)
    kept = wander(whole, 6 + chance.below(13), chance)
    if scattered := chance.below(4) == 0:
        kept = chance.shuffled(whole.board)[: 1 + chance.below(18)]
    closed = chance.below(3) == 0
    if closed:
        kept = kept[: max((end + 1 for end in range(len(kept)) if is_jump(kept[0], kept[end])), default=None)]
    start = kept[0] if chance.below(3) == 0 else None
    puzzle = Knight(rows, cols, holes=set(whole.board) - set(kept), closed=closed, start=start)
    followed = () if scattered else kept[len(puzzle.start) : chance.below(4)]
    return puzzle, wander(puzzle, chance.choice([0, 0, 1, 3, 18]), chance, followed)
