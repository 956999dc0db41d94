"""Plans for hints, by a loop-erased walk: after the plan's first move, a new plan is exactly the rest of the old one.

`hintwise hint` keeps no plan between calls. If each call ran a beam search, the second could lead straight back, and
hints would go in circles. So this walks to the goal by the first move of a small beam search from each position, and
then cuts out every loop: A B C B D becomes A B D. Each time that it returns to a position, it searches wider.

Why the plans agree: give each position a stack of moves, one for each visit. Erasing a loop pops the stack of each of
its positions. Wilson showed that the moves left on top do not depend on the order in which loops are erased
("Generating random spanning trees more quickly than the cover time", 1996). So a walk that starts further along the
plan finds the same moves, and needs no more nodes: if one hint stays within the node limit, all later ones do.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from hintwise.solvers.budget import Run
from hintwise.solvers.sliding.rules import Moves, Shape, Tiles
from hintwise.solvers.sliding.tuned.beam import BEAM_KERNELS, BeamSearch
from hintwise.solvers.sliding.tuned.network import has_network
from hintwise.solvers.sliding.tuned.row_by_row import row_by_row
from hintwise.solvers.sliding.tuned.symmetry import StandardView

Policy = Callable[[Tiles, int], int]  # the move from a position, given its number of earlier visits

_WIDTH, _DEPTH = 64, 48  # of the search on the first visit to a position
_MAX_NODES = 6_000_000
_MIN_SECONDS = 1.0  # a budget below this may not have time for that many


def repeatable_plan(shape: Shape, tiles: Tiles, run: Run) -> Moves:
    """A solution that depends on the position and the budget's limits, and never on the clock."""
    budget = run.budget
    is_hurried = budget.seconds is not None and budget.seconds < _MIN_SECONDS
    if not is_hurried and has_network(StandardView(shape).key) and run.has(BEAM_KERNELS):
        walk, search = Run(replace(budget, seconds=None)), BeamSearch(shape)

        def policy(position: Tiles, visits: int) -> int:
            return search.look_ahead(position, _WIDTH << visits, _DEPTH + visits, walk)[0]

        with walk.attempt(nodes=_MAX_NODES):
            return loop_erased_walk(shape, tiles, policy)
    return row_by_row(shape, tiles)


def loop_erased_walk(shape: Shape, tiles: Tiles, policy: Policy) -> Moves:
    """Follow a policy to the goal, and keep of each position only the move by which it was last left."""
    visits: Counter[Tiles] = Counter()
    last_move: dict[Tiles, int] = {}
    position = tiles
    while position != shape.goal:
        last_move[position] = policy(position, visits[position])
        visits[position] += 1
        position = shape.slide(position, last_move[position])
    moves = []
    while tiles != shape.goal:
        moves.append(last_move[tiles])
        tiles = shape.slide(tiles, moves[-1])
    return tuple(moves)
