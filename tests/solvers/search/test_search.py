"""The shared searches on random graphs, against Floyd and Warshall's distances, and a student's own code."""

import gc
import math
from collections import deque
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import ALL, level

from hintwise.game.lab.narration import narrate
from hintwise.solvers import Crossword, Knight, Maze, Sliding
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.crossword.grid import spelling, written
from hintwise.solvers.puzzle import Puzzle
from hintwise.solvers.rules import IllegalMove, move_prices
from hintwise.solvers.search import catalog
from hintwise.solvers.search.depth_first import depth_first
from hintwise.solvers.search.frontier import Stack
from hintwise.solvers.search.problem import Problem
from hintwise.solvers.search.recording.record import record_search

SIZE = 7
CHEAPEST = [catalog.ASTAR, catalog.DIJKSTRA, catalog.IDASTAR, catalog.BIDIRECTIONAL]
ANY_WAY = [catalog.BFS, catalog.GREEDY, catalog.WEIGHTED_ASTAR, catalog.ITERATIVE_DEEPENING]


class Graph(Problem):
    """From state 0 to the last. The estimate is admissible, and on purpose not consistent."""

    start, equal_prices = 0, False

    def __init__(self, prices, shares):
        self.prices, self.shares = prices, shares
        self.far = {(a, b): 0 if a == b else prices.get((a, b), math.inf) for a, b in product(range(SIZE), repeat=2)}
        for via, a, b in product(range(SIZE), repeat=3):
            self.far[a, b] = min(self.far[a, b], self.far[a, via] + self.far[via, b])

    def is_goal(self, state):
        return state == SIZE - 1

    def successors(self, state):
        return [((a, b), b, price) for (a, b), price in self.prices.items() if a == state]

    def estimate(self, state):
        return int(min(self.far[state, SIZE - 1], 50) * self.shares[state])

    def goal_states(self):
        return [SIZE - 1]

    def predecessors(self, state):
        return [((a, b), a, price) for (a, b), price in self.prices.items() if b == state]


states = st.integers(0, SIZE - 1)
graphs = st.builds(
    Graph,
    st.dictionaries(st.tuples(states, states), st.integers(1, 9), min_size=8, max_size=30),
    st.lists(st.floats(0, 1), min_size=SIZE, max_size=SIZE),
)


@pytest.mark.parametrize("algorithm", CHEAPEST + ANY_WAY, ids=lambda algorithm: algorithm.name)
@given(graph=graphs)
def test_a_search_finds_a_real_path_and_claims_only_what_holds(algorithm, graph):
    least, steps = graph.far[0, SIZE - 1], []
    run = Run(observer=steps.append)
    solution = algorithm.search(graph, run)
    assert len(steps) == run.nodes
    assert solution.status == ("impossible" if least == math.inf else "solved")
    if solution.status == "solved":
        visited = [0, *(end for _, end in solution.moves)]
        assert [start for start, _ in solution.moves] + [SIZE - 1] == visited
        assert solution.cost == sum(graph.prices[move] for move in solution.moves)
        assert solution.optimal == (algorithm in CHEAPEST)
        assert solution.cost == least or not solution.optimal
        assert (run.lower_bound or 0) <= least


@given(graph=graphs)
def test_backtracking_meets_every_path_once(graph):
    graph.prices = {(a, b): price for (a, b), price in graph.prices.items() if a < b}
    ways = [1] + [0] * (SIZE - 1)
    for a, b in sorted(graph.prices):
        ways[b] += ways[a]
    graph.is_goal = lambda state: False
    found = []

    class Noting(Stack):
        def pop(self):
            node = super().pop()
            if node and node.state == SIZE - 1:
                found.append(tuple(node.moves()))
            return node

    assert depth_first(graph, Noting()) is None
    assert len(found) == len(set(found)) == ways[-1]


class Endless(Problem):
    start = 0

    def is_goal(self, state):
        return False

    def successors(self, state):
        return [("on", state + 1, 1)]


@pytest.mark.parametrize("algorithm", [catalog.ASTAR, catalog.BFS, catalog.IDASTAR, catalog.BACKTRACKING])
def test_a_search_stops_at_exactly_its_node_limit_however_deep(algorithm):
    run = Run(Budget(nodes=5000))
    with pytest.raises(OutOfBudget, match="5,000 nodes"):
        algorithm.search(Endless(), run)
    assert run.nodes == 5000


@pytest.mark.parametrize("budget", [Budget(seconds=0.01), Budget(seconds=None, cancelled=lambda: True)])
def test_time_and_cancelling_stop_a_search(budget):
    with pytest.raises(OutOfBudget):
        catalog.BACKTRACKING.search(Endless(), Run(budget))


def test_a_path_that_would_fill_the_memory_stops_the_search():
    problem = Endless()
    problem.max_nodes = 100
    with pytest.raises(OutOfBudget, match="101 moves long"):
        catalog.BACKTRACKING.search(problem, Run())


def test_a_search_leaves_the_garbage_collector_on_even_if_a_heuristic_fails():
    with pytest.raises(ZeroDivisionError):
        Maze(["S.G"]).solve(algorithm="astar", heuristic=lambda square: 1 / 0)
    assert gc.isenabled()


# A fifth puzzle


class Stairs(Puzzle):
    """Climb exactly six steps, one, two or three at a time."""

    start = 0

    def legal_moves(self, position):
        return [move for move in (3, 2, 1) if position + move <= 6]

    def play(self, position, move):
        if move not in self.legal_moves(position):
            raise IllegalMove("is too far")
        return position + move

    def is_finished(self, position):
        return position == 6

    def describe(self, position, move):
        return f"Climb {move}"

    def text(self, position):
        return str(position)


class SteepStairs(Stairs):
    def price(self, position, move):
        return move**2


def test_fewest_moves_are_called_cheapest_only_if_all_cost_the_same():
    plain, priced = Stairs().solve(algorithm="bfs"), SteepStairs().solve(algorithm="bfs")
    assert (plain.cost, plain.optimal, plain.lower_bound) == (2, True, 2)
    assert (priced.cost, priced.optimal, priced.lower_bound) == (18, False, None)
    assert "no way is better" not in priced.reason


def test_a_puzzle_with_prices_gets_the_cheapest_solution_and_hint():
    puzzle = SteepStairs()
    assert (puzzle.solve().cost, puzzle.solve().optimal, puzzle.evaluate(0).distance) == (6, True, 6)
    for hint in puzzle.hint(), puzzle.hint(plan=[3, 3]):
        assert (hint.plan, hint.optimal) == ((1,) * 6, True)
        assert "fewest" not in hint.detail


# A student's heuristic


@pytest.mark.parametrize("value", [math.inf, -math.inf, math.nan, -5, 1000])
@pytest.mark.parametrize("everywhere", [True, False])
@pytest.mark.parametrize(
    "puzzle",
    [Maze(["S9G"]), Maze(["S..", "..G"], diagonal=True), Sliding([[0, 1], [3, 2]]), Knight(3, 4, start=(0, 0))],
    ids=["terrain", "diagonal", "sliding", "knight"],
)
def test_a_students_heuristic_proves_nothing_whatever_it_says(puzzle, everywhere, value):
    def heuristic(position):
        return value if everywhere or position != puzzle.start else 0

    for algorithm in puzzle.searches.algorithms():
        if algorithm.heuristics:
            record = record_search(puzzle, (), algorithm.name, heuristic, Budget())
            solution = record.solution
            assert solution.status == "solved" or algorithm.name in ("warnsdorff", "jump-point")
            assert solution.status != "impossible" and not solution.optimal and solution.lower_bound is None
            assert all(narrate(algorithm, record.frame(steps), "it") for steps in range(len(record) + 1))


# A student's search


def students_bfs(problem):
    frontier, reached = deque([(problem.start, [])]), {problem.start}
    while frontier:
        state, moves = frontier.popleft()
        if problem.is_goal(state):
            return moves
        for move, child, _ in problem.successors(state):
            if child not in reached:
                reached.add(child)
                frontier.append((child, [*moves, move]))
    return None


def students_deepening(problem):
    def search(state, depth):
        if problem.is_goal(state):
            return []
        for move, child, _ in problem.successors(state) if depth else ():
            if (rest := search(child, depth - 1)) is not None:
                return [move, *rest]
        return None

    return next(moves for depth in range(20) if (moves := search(problem.start, depth)) is not None)


WORDS = ["be", "by", "yo", "eo", "bo"]
GAMES = {
    "sliding": (Sliding([[1, 2, 3], [4, 0, 6], [7, 5, 8]]), [2, 1]),
    "maze": (Maze(["S..#", ".#3.", "...G"]), [(0, 1)]),
    "knight": (Knight(3, 4), [(0, 0)]),
    "free fill": (Crossword(["..", ".."], WORDS), [(0, 0, "B")]),
    "answer key": (Crossword(["..#.", "..##"], solution=["BE#X", "YO##"]), [(0, 1, "Y"), (0, 3, "Q")]),
    "fifth": (SteepStairs(), [1]),
}


@pytest.mark.parametrize("search", [students_bfs, students_deepening])
@pytest.mark.parametrize("name", GAMES)
def test_a_students_search_solves_any_puzzle_and_is_recorded(name, search):
    puzzle, moves = GAMES[name]
    problem, expanded = puzzle.problem(moves), []
    successors = problem.successors
    problem.successors = lambda state: expanded.append(state) or successors(state)
    found = search(problem)
    assert problem.start == puzzle.after(moves)
    assert puzzle.is_finished(puzzle.after([*moves, *found]))
    for state in expanded:
        for move, child, price in successors(state):
            assert (child, price) == (puzzle.play(state, move), puzzle.price(state, move))

    record = record_search(puzzle, moves, search, None, Budget())
    solution = record.solution
    assert (solution.moves, solution.optimal, solution.algorithm) == (tuple(found), False, search.__name__)
    assert len(record) == solution.nodes == len(expanded)
    for step, state in enumerate(expanded, 1):
        node = record.frame(step).node
        assert node.estimate == problem.estimate(state)
        if name == "maze":
            assert node.mark == puzzle.layout.cell(state)
        elif isinstance(puzzle, Crossword):
            words = [(puzzle.entries[index], word) for index, word in node.path]
            drawn = written(problem.start, spelling(problem.start, words))
            assert all(entry.pattern(drawn) == entry.pattern(state) for entry in puzzle.entries)
        else:
            assert puzzle.after(node.path, problem.start) == state


@pytest.mark.parametrize("name", ALL)
def test_a_problems_estimate_is_never_too_high_along_a_solution(name):
    puzzle = level(**ALL[name]).rules
    moves = puzzle.solve().moves
    prices = list(move_prices(puzzle, puzzle.start, moves))
    estimates = [puzzle.problem().estimate(puzzle.after(moves[:played])) for played in range(len(moves) + 1)]
    assert estimates[0] > 0
    assert all(estimate <= sum(prices[played:]) for played, estimate in enumerate(estimates))


@pytest.mark.parametrize(("answer", "cause"), [(None, "not prove"), ([3], "do not finish"), ([3, 4], "move 2")])
def test_a_students_wrong_answer_is_unknown(answer, cause):
    solution = Stairs().solve(algorithm=lambda problem: answer)
    assert solution.status == "unknown" and cause in solution.reason


def test_a_students_search_keeps_to_the_budget():
    solution = Knight(8, 8).solve(algorithm=students_bfs, budget=Budget(nodes=50))
    assert (solution.status, solution.nodes) == ("unknown", 50)
