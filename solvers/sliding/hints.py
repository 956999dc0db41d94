"""Hints: a move that is proved best, compared with the others, or else the next move of a plan with its aim."""

from hintwise.solvers.answers import Hint, Solution
from hintwise.solvers.budget import Run
from hintwise.solvers.sliding import reasons
from hintwise.solvers.sliding.facts import MovesLeft, OtherMove
from hintwise.solvers.sliding.goals import any_of, reachable_goals
from hintwise.solvers.sliding.rules import BLANK, Moves, Shape, SlidingRules, Tiles
from hintwise.solvers.sliding.tuned import pattern_database
from hintwise.solvers.sliding.tuned.loop_erasure import repeatable_plan
from hintwise.solvers.sliding.tuned.provers import Prover
from hintwise.solvers.sliding.tuned.solver import MAX_PROVED, Solver

# On sixteen squares a longer proof takes seconds. The limit is in moves and not in time, so that once one hint
# is proved, every later one is too.
_MAX_QUICK_PROOF = 70
_MAX_PLAIN_GAP = 4  # if the estimate is lower than the distance by more, plain Python cannot judge the other moves


def advise(shape: Shape, solver: Solver, tiles: Tiles, plan: Moves, run: Run) -> Hint[int]:
    """The hint for a position that is solvable and not solved."""
    shortest = solver.proved.get(tiles)
    if shortest is None:
        shortest = solver.prove_plainly(tiles, run)
    prover = solver.plain_prover
    if shortest is None and not plan and solver.has_patterns:
        max_moves = _MAX_QUICK_PROOF if shape.size == pattern_database.MAX_SQUARES else MAX_PROVED
        shortest, prover = solver.try_to_prove(tiles, run, max_moves)
    elif shortest and len(shortest) - prover.estimate(tiles) > _MAX_PLAIN_GAP:
        prover = solver.best_prover(run)

    if shortest:
        lower_bound = len(shortest)
        if not plan or len(shortest) < len(plan):
            plan = shortest
    else:
        lower_bound = int(run.lower_bound) if run.lower_bound else prover.estimate(tiles)
        if not plan:
            plan = repeatable_plan(shape, tiles, run)

    direction = shape.direction(tiles.index(plan[0]), tiles.index(BLANK))
    headline = f"Slide {plan[0]} {direction}"
    left = MovesLeft(at_least=lower_bound, at_most=len(plan))
    if left.at_least == left.at_most:
        others = _judge_other_moves(shape, tiles, plan, prover, run)
        detail = reasons.why_shortest(left, others)
        return Hint("move", headline, detail, plan[:1], plan, optimal=True, facts=(left, *others))
    aim = reasons.next_tiles_home(shape, tiles, plan)
    detail, squares = reasons.why_planned(shape, tiles, aim, left), reasons.squares_of(shape, tiles, aim.tiles)
    return Hint("move", headline, detail, plan[:1], plan, optimal=False, squares=squares, facts=(left, aim))


def impossible_hint(shape: Shape, tiles: Tiles, *, is_goal_assumed: bool = False) -> Hint[int]:
    """The hint for a position that is not solvable, in either style."""
    parity = reasons.wrong_parity(shape, tiles)
    detail, squares = reasons.why_impossible(parity), reasons.squares_of(shape, tiles, parity.fix)
    others = reachable_goals(tiles, shape.rows, shape.cols) if is_goal_assumed else []
    if others:
        detail += f" The usual goal was assumed, but these tiles can reach {any_of(others)}."
    return Hint("impossible", "No moves can solve this", detail, squares=squares, facts=(parity,))


def _judge_other_moves(shape: Shape, tiles: Tiles, shortest: Moves, prover: Prover, run: Run) -> list[OtherMove]:
    """For each other move that a quick search can judge, whether it also begins a shortest solution."""
    others = []
    for tile in shape.movable(tiles):
        if tile != shortest[0]:
            with run.attempt(nodes=prover.quick_nodes):
                rest = prover.within(shape.slide(tiles, tile), len(shortest) - 1, run)
                others.append(OtherMove(tile, is_as_good=rest is not None))
    return others


def parity_proof(rules: SlidingRules, tiles: Tiles) -> Solution[int] | None:
    """The same proof as a solver's answer, if the goal is out of reach."""
    if rules.shape.is_solvable(tiles):
        return None
    hint = impossible_hint(rules.shape, tiles, is_goal_assumed=rules.is_goal_assumed)
    return Solution("impossible", reason=hint.detail, squares=hint.squares, algorithm="parity")
