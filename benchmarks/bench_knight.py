"""The knight's tour: hints beside OR-Tools CP-SAT, very large boards, and counting."""

import json
import math
from collections.abc import Iterator
from importlib.util import find_spec
from statistics import median

from harness import Row, duration, public_cases, timed

from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight import Knight
from hintwise.solvers.knight.chessboard import Path, attacks

Game = tuple[Knight, Path]

PEER_SECONDS = 20  # CP-SAT takes the positions in a shuffled order for this long
PEER_LIMIT = 3  # seconds for one question


def rows() -> Iterator[Row]:
    """Every row of the knight's table."""
    for need in Knight(3, 4).searches.prerequisites(large=True):
        Run().has(need)
    yield from _public_positions()
    chance = Chance(1)
    for size, games in (((8, 8), 100), ((20, 20), 200), ((3, 50), 50), ((4, 50), 50), ((50, 50), 20)):
        times = _hint_times([_random_game(*size, chance) for _ in range(games)])
        yield Row("Hint with undo count, {} random games on {}x{}".format(games, *size), _spread(times))
    starts = [(chance.below(1000), chance.below(1000)) for _ in range(3)]
    yield _tours("Open tour of 1000x1000, slowest of 3 random starts", [Knight(1000, 1000, start=s) for s in starts])
    yield _tours("Closed tour of 100x100", [Knight(100, 100, closed=True)])
    for closed in (True, False):
        count = Knight(6, 6, closed=closed).count(budget=Budget(seconds=30))
        found = f"{'' if count.complete else 'at least '}{count.count:,} in {duration(count.seconds)}"
        yield Row(f"Count the {'closed' if closed else 'open'} tours of 6x6", found)


def _public_positions() -> Iterator[Row]:
    task = "Hint with undo count, public positions"
    if not (file := public_cases("knight/positions.json")):
        yield Row(task, "not run: the cases are missing")
        return
    cases = Chance(0).shuffled(json.loads(file.read_text()))
    games = [_game_of(case["level"]) for case in cases]
    right = sum(puzzle.hint(moves).undo == case["undo"] for (puzzle, moves), case in zip(games, cases, strict=True))
    ours = _hint_times(games)
    yield Row(task, f"{right} of {len(games)} right; {_spread(ours)}")
    if not find_spec("ortools"):
        yield Row("The same beside CP-SAT", "not run", "OR-Tools is not installed")
        return
    theirs: list[float] = []
    for game, case in zip(games, cases, strict=True):
        undo, seconds = _cp_sat_undo(*game)
        assert undo in (None, case["undo"])
        theirs.append(seconds)
        if sum(theirs) > PEER_SECONDS:
            break
    ours = ours[: len(theirs)]
    ratios = f"{sum(theirs) / sum(ours):.0f}x in all, {median(theirs) / median(ours):.0f}x at the median"
    peer = f"CP-SAT add_circuit, one worker, solving alone: {duration(sum(theirs))} ({ratios})"
    yield Row(f"{len(theirs)} of those positions, in all", duration(sum(ours)), peer)


def _game_of(level: dict) -> Game:
    keys = {key: level[key] for key in ("rows", "cols", "start", "holes", "closed") if key in level}
    return Knight(**keys), tuple(map(tuple, level["moves"]))


def _random_game(rows: int, cols: int, chance: Chance) -> Game:
    """Part of a tour, and then random jumps."""
    puzzle = Knight(rows, cols, closed=rows != 4 and chance.below(2) == 0)
    path = puzzle.solve().moves[: chance.below(rows * cols)]
    for _ in range(chance.below(rows * cols // 2)):
        if legal := puzzle.legal_moves(path):
            path += (chance.choice(legal),)
    return puzzle, path


def _hint_times(games: list[Game]) -> list[float]:
    """The better of two runs each, which sets aside pauses of the machine."""
    return [min(timed(lambda game=game: game[0].hint(game[1]))[1] for _ in range(2)) for game in games]


def _spread(times: list[float]) -> str:
    worst = sorted(times)[math.ceil(0.99 * len(times)) - 1]
    return f"median {duration(median(times))}, 99th percentile {duration(worst)}"


def _tours(task: str, puzzles: list[Knight]) -> Row:
    times = []
    for puzzle in puzzles:
        solution = puzzle.solve()
        assert puzzle.is_finished(puzzle.after(solution.moves))
        times.append(solution.seconds)
    return Row(f"{task}", duration(max(times)))


def _cp_sat_undo(puzzle: Knight, moves: Path) -> tuple[int | None, float]:
    """The undo count by the same binary search, or None at a time-out, and the solver's own time."""
    alive, dead, length, spent = -1, len(moves) + 1, len(moves), 0.0
    while dead - alive > 1:
        possible, seconds = _cp_sat_decides(puzzle, puzzle.after(moves[:length]))
        spent += seconds
        if possible is None:
            return None, spent
        alive, dead = (length, dead) if possible else (alive, length)
        length = (alive + dead) // 2
    return len(moves) - alive, spent


def _cp_sat_decides(puzzle: Knight, path: Path) -> tuple[bool | None, float]:
    """A circuit through the unvisited squares and node 0, which stands for the path."""
    from ortools.sat.python import cp_model

    board = puzzle.board
    if board.closed and not path:
        path = (next(iter(board)),)
    node = {square: number for number, square in enumerate(sorted(set(board) - set(path)), 1)}
    arcs = [(node[one], node[other]) for one in node for other in board.jumps(one) if other in node]
    firsts = [(0, node[square]) for square in node if not path or attacks(path[-1], square)]
    lasts = [(node[square], 0) for square in node if not board.closed or attacks(path[0], square)]
    arcs += firsts + lasts
    if len({tail for tail, _ in arcs}) <= len(node):  # add_circuit would overlook a node with no arc
        return puzzle.is_finished(path), 0.0
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.add_circuit([(tail, head, model.new_bool_var("")) for tail, head in arcs])
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, PEER_LIMIT
    status, seconds = timed(lambda: solver.solve(model))
    return None if status == cp_model.UNKNOWN else status != cp_model.INFEASIBLE, seconds
