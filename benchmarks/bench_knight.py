"""The knight's tour: hints beside OR-Tools CP-SAT, numbered tours, very large boards, and counting."""

import json
import math
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from statistics import median

from harness import Row, duration, public_cases, timed

from hintwise.levels import new
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight import Knight
from hintwise.solvers.knight.chessboard import Chessboard, Path, attacks

Game = tuple[Knight, Path]

PEER_SECONDS = 20  # CP-SAT takes the positions in a shuffled order for this long
PEER_LIMIT = 3  # seconds for one question


def rows() -> Iterator[Row]:
    """Every row of the knight's table."""
    for need in Knight(3, 4).searches.prerequisites(large=True):
        Run().has(need)
    yield from _public_positions()
    yield from _numbered_tours()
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


def _numbered_tours() -> Iterator[Row]:
    made = [timed(partial(new, "knight", (8, 8), seed=seed, difficulty="hard", style="numbered")) for seed in range(20)]
    yield Row("New hard numbered tour of 8x8, 20 seeds", _spread([seconds for _, seconds in made]))
    puzzles = [level.rules for level, _ in made]
    games = [(puzzle, tour[1:played]) for puzzle in puzzles for tour in puzzle.tours() for played in range(1, 64)]
    yield Row("Hint with deductions, from each square of those", _spread(_hint_times(games)))
    counts = [puzzle.count() for puzzle in puzzles]
    assert all(count.count == 1 and count.complete for count in counts)
    ours, peer = sum(count.seconds for count in counts), "OR-Tools is not installed"
    if find_spec("ortools"):
        theirs = sum(min(_cp_sat_proves_one(puzzle, model) for model in (_as_circuit, _as_table)) for puzzle in puzzles)
        peer = f"CP-SAT, the faster of two models, one worker, solving alone: {duration(theirs)} ({theirs / ours:.0f}x)"
    yield Row("Prove that each has one tour, in all", duration(ours), peer)


def _cp_sat_proves_one(puzzle: Knight, add_rules) -> float:
    """The solver's own time to list every tour."""
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    add_rules(model, puzzle.board, {1: puzzle.start[0]} | puzzle.board.square_of)
    solver.parameters.num_workers, solver.parameters.enumerate_all_solutions = 1, True
    status, seconds = timed(lambda: solver.solve(model))
    assert status == cp_model.OPTIMAL
    return seconds


def _as_circuit(model, board: Chessboard, given: dict) -> None:
    """A circuit that returns to the start from the last square. Each other arc adds one to the number."""
    node = {square: index for index, square in enumerate(board)}
    number = {square: model.new_int_var(1, len(board), "") for square in board}
    arcs = []
    for one in board:
        for other in {*board.jumps(one), given[1]} - {one}:
            arcs.append((node[one], node[other], used := model.new_bool_var("")))
            model.add(number[one] == (len(board) if other == given[1] else number[other] - 1)).only_enforce_if(used)
    model.add_circuit(arcs)
    for place, square in given.items():
        model.add(number[square] == place)


def _as_table(model, board: Chessboard, given: dict) -> None:
    """A Boolean for each number on each square."""
    numbers = range(1, len(board) + 1)
    on = {(number, square): model.new_bool_var("") for number in numbers for square in board}
    for square in board:
        model.add_exactly_one(on[number, square] for number in numbers)
    for number in numbers:
        model.add_exactly_one(on[number, square] for square in board)
    for (number, square), is_on in on.items():
        for beside in (number - 1, number + 1):
            if beside in numbers:
                model.add_bool_or([~is_on, *(on[beside, other] for other in board.jumps(square))])
    model.add_bool_and(on[place] for place in given.items())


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
