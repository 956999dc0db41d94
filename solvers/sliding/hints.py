"""Hints: a move that is proved best, compared with the others, or else the next move of a plan with its aim."""

from collections.abc import Iterable
from itertools import pairwise

from hintwise.solvers.answers import Hint, Solution, Square, listed, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.sliding.facts import MovesLeft, NextTilesHome, OtherMove, WrongParity
from hintwise.solvers.sliding.goals import any_of, reachable_goals
from hintwise.solvers.sliding.rules import BLANK, Moves, Shape, SlidingRules, Tiles
from hintwise.solvers.sliding.tuned import pattern_database
from hintwise.solvers.sliding.tuned.loop_erasure import repeatable_plan
from hintwise.solvers.sliding.tuned.provers import Prover
from hintwise.solvers.sliding.tuned.solver import MAX_PROVED, Solver, not_proved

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
        detail = f"{plural(len(plan), 'move')} left, the fewest possible."
        if worse := [other.tile for other in others if not other.is_as_good]:
            detail += f" Sliding {named(worse, 'or')} would cost 2 more."
        if equal := [other.tile for other in others if other.is_as_good]:
            detail += f" Sliding {named(equal, 'or')} is just as good."
        return Hint("move", headline, detail, plan[:1], plan, optimal=True, facts=(left, *others))
    aim = _next_tiles_home(shape, tiles, plan)
    detail = f"Bringing {named(aim.tiles)} {_where_to(shape, tiles, aim)}. {not_proved(len(plan), lower_bound)}"
    squares = _squares_of(shape, tiles, aim.tiles)
    return Hint("move", headline, detail, plan[:1], plan, optimal=False, squares=squares, facts=(left, aim))


def impossible_hint(shape: Shape, tiles: Tiles, *, is_goal_assumed: bool = False) -> Hint[int]:
    """The hint for a position that is not solvable, in either style."""
    low, high = sorted(tiles[square] for square in fixing_swap(shape, tiles))
    parity = WrongParity(are_swaps_even=shape.swaps_needed(tiles) % 2 == 0, fix=(low, high))
    sorting, blank = ("even", "odd") if parity.are_swaps_even else ("odd", "even")
    detail = (
        f"Every move is one swap. Sorting needs an {sorting} number of swaps, but the blank needs an "
        f"{blank} number to get home. Swap {low} and {high} to fix it."
    )
    squares = _squares_of(shape, tiles, parity.fix)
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


def fixing_swap(shape: Shape, tiles: Tiles) -> tuple[int, int]:
    """Two squares to swap in an unsolvable position. Any two tiles would do, so take the most helpful."""
    squares = [square for square, tile in enumerate(tiles) if tile != BLANK]
    homeward_swaps = []
    for square in squares:
        home = shape.home[tiles[square]]
        if home != square and tiles[home] != BLANK:
            homeward_swaps.append((square, home))

    def steps_saved(source: int, target: int) -> int:
        home = shape.home[tiles[source]]
        return shape.distance(source, home) - shape.distance(target, home)

    def gain(swap: tuple[int, int]) -> int:
        one, other = swap
        return steps_saved(one, other) + steps_saved(other, one)

    return max([*homeward_swaps, *pairwise(squares)], key=gain)


def _next_tiles_home(shape: Shape, tiles: Tiles, plan: Moves) -> NextTilesHome:
    """The misplaced tile that the plan brings home first, and the next one if it arrives on the following move."""
    last_move = {tile: number for number, tile in enumerate(plan) if tiles[shape.home[tile]] != tile}
    in_order = sorted(last_move, key=last_move.__getitem__)
    return NextTilesHome(tuple(sorted(tile for tile in in_order[:2] if last_move[tile] <= last_move[in_order[0]] + 1)))


def _where_to(shape: Shape, tiles: Tiles, aim: NextTilesHome) -> str:
    """Where the tiles are going: "into the top row" if they share a home row and are not in it yet, or "home"."""
    home_rows = {shape.home[tile] // shape.cols for tile in aim.tiles}
    rows_now = {tiles.index(tile) // shape.cols for tile in aim.tiles}
    if len(home_rows) > 1 or home_rows & rows_now:
        return "home"
    (row,) = home_rows
    return {0: "into the top row", shape.rows - 1: "into the bottom row"}.get(row, f"into row {row + 1}")


def _squares_of(shape: Shape, tiles: Tiles, mentioned: Iterable[int]) -> tuple[Square, ...]:
    """Where the tiles that a reason mentions stand."""
    return tuple(shape.row_col(tiles.index(tile)) for tile in mentioned)


def named(tiles: Iterable[int], conjunction: str = "and") -> str:
    """Tiles as a list in a sentence: "1, 2 or 3"."""
    return listed([str(tile) for tile in tiles], conjunction)
