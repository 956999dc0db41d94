"""What H says: a proved move with its rivals, or else the next move of a plan with its aim."""

from hintwise.solvers.answers import Hint
from hintwise.solvers.budget import Run
from hintwise.solvers.puzzle import IllegalMove
from hintwise.solvers.sliding import reasons
from hintwise.solvers.sliding.provers import Prover
from hintwise.solvers.sliding.row_by_row import row_by_row
from hintwise.solvers.sliding.rules import BLANK, Frame, Moves, Tiles
from hintwise.solvers.sliding.solver import Solver



def advise(frame: Frame, solver: Solver, tiles: Tiles, plan: Moves, run: Run) -> Hint[int]:
    """The hint for a position that is solvable and not solved."""
    plan = plan if _finishes(frame, tiles, plan) else ()
    shortest = solver.proved.get(tiles) or solver.prove_plainly(tiles, run)
    prover = solver.plain
    if not shortest and not plan and solver.has_patterns:
        shortest, prover = solver.try_to_prove(tiles, run)
    elif shortest and prover.estimate(tiles) < len(shortest) - 4:
        prover = solver.prover(run)

    # With no plan and no proof, the move must depend on the position alone, or hints could go in circles.
    if not plan or (shortest and len(shortest) < len(plan)):
        plan = shortest or row_by_row(frame, tiles)
    least = len(shortest) if shortest else int(run.lower_bound or prover.estimate(tiles))
    headline = f"Slide {plan[0]} {frame.direction(tiles.index(plan[0]), tiles.index(BLANK))}"
    if len(plan) == least:
        detail = reasons.why_shortest(least, _rivals(frame, tiles, plan, prover, run))
        return Hint("move", headline, detail, plan[:1], plan, optimal=True)
    detail, squares = reasons.why_planned(frame, tiles, plan, least)
    return Hint("move", headline, detail, plan[:1], plan, optimal=False, squares=squares)


def _finishes(frame: Frame, tiles: Tiles, plan: Moves) -> bool:
    try:
        return frame.slide_all(tiles, plan) == frame.goal
    except IllegalMove:
        return False


def _rivals(frame: Frame, tiles: Tiles, shortest: Moves, prover: Prover, run: Run) -> dict[int, bool]:
    """For each other move that a glance can judge, whether it also begins a shortest solution."""
    verdicts = {}
    for tile in frame.movable(tiles):
        if tile != shortest[0]:
            with run.attempt(nodes=prover.glance):
                verdicts[tile] = bool(prover.within(frame.slide(tiles, tile), len(shortest) - 1, run))
    return verdicts
