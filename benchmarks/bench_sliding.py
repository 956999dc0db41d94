"""Sliding tiles: Korf's hundred, two peers, large boards, and a first run with an empty cache."""

import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from math import isqrt
from multiprocessing import TimeoutError, get_context
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

from harness import Row, duration, public_cases, timed

from hintwise.game.review.marking import mark_game
from hintwise.game.tasks.jobs import QUICK_SECONDS
from hintwise.levels import new
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.sliding import Sliding

NO_LIMIT = Budget(seconds=None)
PEER_SECONDS = 8
PEER_CASES, PEER_DISTANCE = 4, 40
RANDOM_FOURS = 500
LARGE_CASES = 20 if os.environ.get("HINTWISE_THOROUGH") else 10  # of each size
PUBLISHED_NODES = {"idastar-6-6-3": "6-6-3: about 620,000", "idastar-7-8": "7-8: about 37,000"}
HUMAN_RECORDS = {15: 5_854, 20: 14_203}  # the moves used in a record solve of each side

Grid = list[list[int]]


def rows() -> Iterator[Row]:
    yield korf()
    yield from fours()
    yield from against_deepcubea()
    yield against_peers()
    yield from large_boards()
    yield from against_people()
    yield hint_plans()
    yield reviews()
    yield from teaching()
    yield from first_run()


def shuffled(side: int, seed: int) -> Sliding:
    """A random position, with its kernels and tables at hand and nothing proved about it."""
    puzzle = new("sliding", (side, side), seed=seed).rules
    assert isinstance(puzzle, Sliding) and all(Run().has(need) for need in puzzle.searches.prerequisites())
    return puzzle


def as_grid(tiles: Sequence[int]) -> Grid:
    """The rows of a square board."""
    side = isqrt(len(tiles))
    return [list(tiles[first : first + side]) for first in range(0, len(tiles), side)]


def korf() -> Row:
    task = "Korf's 100 fifteen-puzzles, proved shortest"
    if not (path := public_cases("sliding/korf100.json")):
        return Row(task, "not run: HINTWISE_CASES has no sliding/korf100.json")
    cases = json.loads(path.read_text("utf-8"))
    puzzles = [Sliding(case["level"]["tiles"], case["level"]["goal"]) for case in cases]
    solutions = [puzzle.solve(budget=NO_LIMIT) for puzzle in puzzles]  # their seconds leave out building and loading
    assert all(each.optimal and each.cost == case["cost"] for each, case in zip(solutions, cases, strict=True))
    seconds, nodes = sum(each.seconds for each in solutions), sum(each.nodes for each in solutions)
    speed = nodes / seconds / 1e6
    figures = f"{duration(seconds)} in all; {nodes // len(cases):,} nodes a case; {speed:.0f} million a second"
    return Row(task, figures, f"published nodes a case, {PUBLISHED_NODES[solutions[0].algorithm]}")


def fours() -> Iterator[Row]:
    """The time to prove a 4×4's solution shortest."""
    samples = {"Random": [shuffled(4, seed).start for seed in range(RANDOM_FOURS)]}
    if path := public_cases("sliding/deepcubea.json"):
        samples["DeepCubeA's"] = [case["tiles"] for case in json.loads(path.read_text("utf-8"))["4x4"]]
    for name, positions in samples.items():
        solutions = [Sliding(as_grid(tiles)).solve(budget=NO_LIMIT) for tiles in positions]
        assert all(each.optimal for each in solutions)
        seconds = [each.seconds for each in solutions]
        slow, in_a_frame = quantiles(seconds, n=100)[98], mean(each <= 1 / 60 for each in seconds)
        figures = f"{duration(slow)}; median {duration(median(seconds))}; {in_a_frame:.0%} within a frame"
        yield Row(f"{name} 4×4s ({len(positions)}), proved shortest: the 99th percentile", figures)


def against_deepcubea() -> Iterator[Row]:
    """The length of a solution after two seconds, and of the plan that a hint makes at once."""
    if not (path := public_cases("sliding/deepcubea.json")):
        yield Row("Large boards in 2 s", "not run: HINTWISE_CASES has no sliding/deepcubea.json")
        return
    for side in 5, 6, 7:
        cases = json.loads(path.read_text("utf-8"))[f"{side}x{side}"][:LARGE_CASES]
        boards = [as_grid(case["tiles"]) for case in cases]
        moves = mean(Sliding(tiles).solve(budget=Budget(seconds=2)).cost for tiles in boards)
        hints, seconds = zip(*(timed(Sliding(tiles).hint) for tiles in boards), strict=True)
        plan = f"a hint plans {mean(hint.remaining for hint in hints):.0f}, in {duration(mean(seconds))}"
        reference = mean(case["deepcubea"] for case in cases)
        yield Row(
            f"{side}×{side} in 2 s (mean of {len(cases)})", f"{moves:.1f} moves; {plan}", f"DeepCubeA {reference:.1f}"
        )


def slidingpuzzle(tiles: Grid) -> tuple[int, float]:
    """The length and time of its default search: A* with linear conflicts."""
    import slidingpuzzle as peer

    found, seconds = timed(lambda: peer.search(peer.from_rows(*tiles)))
    return len(found.solution), seconds


def fifteen_puzzle_solvers(tiles: Grid) -> tuple[int, float]:
    """The length and time of its A* with Manhattan distance."""
    from fifteen_puzzle_solvers.domain import Puzzle
    from fifteen_puzzle_solvers.services.algorithms import AStar

    boards, seconds = timed(AStar(Puzzle(tiles), "manhattan_distance").solve_puzzle)
    return len(boards) - 1, seconds


def apart(function: Callable[..., Any], *arguments: Any, seconds: float | None = None) -> Any:
    """What a function returns in a fresh process, or None if it takes too long."""
    with get_context("spawn").Pool(1) as pool:
        pool.apply(mean, ([0],))  # starting the process is not part of the time allowed
        try:
            return pool.apply_async(function, arguments).get(seconds)
        except TimeoutError:
            return None


def against_peers() -> Row:
    """The peers seldom finish a full shuffle, so each case is the last 40 moves of one."""
    cases, ours = [], []
    for seed in range(PEER_CASES):
        puzzle = shuffled(4, seed)
        tiles = puzzle.shape.as_rows(puzzle.after(puzzle.solve().moves[:-PEER_DISTANCE]))
        cases.append([list(row) for row in tiles])
        solution, seconds = timed(lambda tiles=tiles: Sliding(tiles).solve())
        assert solution.optimal and solution.cost == PEER_DISTANCE
        ours.append(seconds)
    verdicts = []
    for peer in slidingpuzzle, fifteen_puzzle_solvers:
        name = peer.__name__.replace("_", "-")
        if not find_spec(peer.__name__):
            verdicts.append(f"{name}: not installed")
            continue
        answers = [apart(peer, tiles, seconds=PEER_SECONDS) for tiles in cases]
        fair = [
            (answer[1], own) for answer, own in zip(answers, ours, strict=True) if answer and answer[0] == PEER_DISTANCE
        ]
        verdict = f"{name}: {len(fair)} of {len(cases)} shortest within {PEER_SECONDS} s each"
        if fair:
            theirs, own = map(sum, zip(*fair, strict=True))
            verdict += f", in {duration(theirs)} ({theirs / own:,.0f}× as long)"
        verdicts.append(verdict)
    return Row(
        f"{PEER_CASES} fifteen-puzzles of {PEER_DISTANCE} moves", f"{duration(sum(ours))} in all", "; ".join(verdicts)
    )


def large_boards() -> Iterator[Row]:
    for side, count in (5, 8), (10, 2), (20, 1):
        in_window = Budget(seconds=QUICK_SECONDS)
        hints = [timed(partial(shuffled(side, seed).hint, budget=in_window)) for seed in range(count)]
        solutions = [shuffled(side, seed).solve(budget=Budget(seconds=2)) for seed in range(count)]
        yield Row(
            f"Random {side}×{side} (mean of {count})",
            f"first answer within {duration(max(seconds for _, seconds in hints))}, "
            f"{mean(len(hint.plan) for hint, _ in hints):,.0f} moves; "
            f"after 2 s, {mean(len(each.moves) for each in solutions):,.0f} moves "
            f"(at least {mean(each.lower_bound or 0 for each in solutions):,.0f})",
            "the shortest average about 101" if side == 5 else "",
        )


def against_people() -> Iterator[Row]:
    for side, record in HUMAN_RECORDS.items():
        moves = shuffled(side, seed=0).solve(budget=Budget(seconds=10)).cost
        yield Row(f"A random {side}×{side} in 10 s", f"{moves:,} moves", f"a human record solve used {record:,}")


def hint_plans() -> Row:
    hints, seconds = zip(*(timed(shuffled(10, seed).hint) for seed in range(20)), strict=True)
    figures = f"{mean(hint.remaining for hint in hints):,.0f} moves, within {duration(max(seconds))}"
    return Row(f"A hint's plan on a random 10×10 (mean of {len(hints)})", figures)


def reviews() -> Row:
    """Each game follows the plan of a quick hint, so it wastes moves long before any proof is in reach."""
    games = [shuffled(5, seed).hint(budget=Budget(seconds=QUICK_SECONDS)).plan for seed in range(2)]
    marks = [timed(partial(mark_game, shuffled(5, seed), games[seed], Budget(), "fewest")) for seed in range(2)]
    found = sum(marking.first_mistake is not None for marking, _ in marks)
    seconds = sum(taken for _, taken in marks)
    return Row("Review of two 5×5 games", f"{duration(seconds)}; a mistake is proved in {found} of them")


def teaching() -> Iterator[Row]:
    """Every teaching hint on the way to the goal, by the best of three times. The method remembers nothing."""
    for side, count in (4, 200), (20, 2):
        seconds, moves = [], 0
        for seed in range(count):
            puzzle = shuffled(side, seed)
            while not puzzle.is_finished(puzzle.start):
                ask = partial(puzzle.hint, style="teach")
                hint, taken = min((timed(ask) for _ in range(3)), key=lambda answer: answer[1])
                seconds.append(taken)
                moves += len(hint.step)
                puzzle = Sliding(puzzle.shape.as_rows(puzzle.after(hint.step)))
        yield Row(
            f"Teaching hints, random {side}×{side} (mean of {count})",
            f"{duration(mean(seconds))} a hint, and {duration(max(seconds))} at worst; {moves / count:,.0f} moves",
        )


def from_nothing(home: str) -> tuple[float, float, str]:
    """The seconds until the first hint and until the first shortest one, and the most memory used."""
    os.environ["HINTWISE_HOME"] = home
    puzzle = new("sliding", (4, 4), seed=1).rules
    first, at_once = timed(lambda: puzzle.hint(budget=Budget(wait=False)))
    proved, later = timed(puzzle.hint)
    assert first.status == "move" and proved.optimal
    if sys.platform != "linux":
        return at_once, later, "memory not measured"
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return at_once, later, f"{int(peak.split()[1]) / 1000:.0f} MB of memory"


def first_run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        at_once, later, memory = apart(from_nothing, home)
        disk = sum(path.stat().st_size for path in Path(home).rglob("*") if path.is_file())
    yield Row(
        "Random 4×4 with an empty cache", f"a hint in {duration(at_once)}; shortest hints after {duration(later)}"
    )
    yield Row("Compiling, and building the 6-6-3 tables", f"{memory}; {disk / 1e6:.0f} MB of disk")
