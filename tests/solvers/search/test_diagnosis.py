"""No right search is accused, and each classic mistake is named, on a graph that shows it."""

from functools import partial
from itertools import product

import pytest
from homework import (
    best_first,
    by_layers,
    decreasing_keys,
    deepening,
    exhaustive,
    looking_ahead,
    peeking,
    plain,
    recursive,
    replaying,
)

from hintwise.solvers import Budget, Maze
from hintwise.solvers.search.diagnosis.diagnose import diagnose
from hintwise.solvers.search.diagnosis.graphs import graphs
from hintwise.solvers.search.diagnosis.orders import KINDS, best_way

CHEAPEST = ("dijkstra", "astar")


def style(search, kind, **options):
    return kind, partial(search, kind=kind, **options)


RIGHT = [
    *(
        style(best_first, kind, tie=tie, duplicates=duplicates)
        for kind, tie, duplicates in product(KINDS, (1, -1, 0), ("closed", "stale"))
    ),
    *(style(best_first, kind, duplicates="lazy") for kind in (*CHEAPEST, "greedy", "dfs")),
    *(style(best_first, kind, duplicates="first", early=False) for kind in ("bfs", "dfs", "greedy")),
    *(style(best_first, kind, early=True) for kind in ("bfs", "dfs", "greedy")),
    *(style(plain, kind, early=early, shuffles=True) for kind, early in product(("bfs", "dfs"), (True, False))),
    *(style(search, kind) for search, kind in product((decreasing_keys, replaying), (*CHEAPEST, "greedy"))),
    *(style(looking_ahead, kind, caches=caches) for kind, caches in product(KINDS, (True, False))),
    style(looking_ahead, "greedy", early=True),
    ("bfs", lambda problem: problem.rows * problem.cols and best_first(problem, "bfs")),
    ("dfs", recursive),
    ("dfs", peeking),
    ("bfs", by_layers),
    ("dijkstra", exhaustive),
]
WRONG = [
    (*style(looking_ahead, "astar", early=True), "wrong-order"),
    ("bfs", deepening, "expands-again"),
    *((*style(best_first, kind, early=True), "goal-test-on-push") for kind in CHEAPEST),
    *((*style(best_first, kind, duplicates="first"), "closed-on-push") for kind in CHEAPEST),
    *(
        (*style(best_first, kind, duplicates=rule), "expands-again")
        for kind in KINDS
        for rule in ("none", "unexpanded")
    ),
    (*style(best_first, "dijkstra", duplicates="as cheap"), "expands-again"),
    (*style(best_first, "bfs", duplicates="unexpanded", early=True), "expands-again"),
    (*style(plain, "bfs", marks_start=False), "expands-again"),
    ("dfs", partial(recursive, remembers="path"), "expands-again"),
    ("dfs", partial(recursive, remembers="nothing"), "expands-again"),
    (*style(plain, "bfs", overwrites=True), "wrong-order"),
    (*style(plain, "bfs", early=True, checks_start=False), "illegal"),
    ("bfs", lambda problem: (best_first(problem, "bfs") or [])[::-1], "reversed-path"),
    ("bfs", lambda problem: (best_first(problem, "bfs") or [])[:-1], "illegal"),
    ("bfs", lambda problem: (best_first(problem, "bfs"), 0), "illegal"),
    ("bfs", lambda problem: list(best_first(problem, "bfs")), "error"),
    ("bfs", lambda problem: any(not problem.successors(problem.start) for _ in iter(int, 1)), "time-limit"),
    *(
        (kind, partial(best_first, kind=written, tie=0), fault)
        for kind, written, fault in [
            ("astar", "dijkstra", "ignores-estimate"),
            ("greedy", "dijkstra", "ignores-estimate"),
            ("astar", "greedy", "ignores-cost"),
            ("astar", "moves + h", "ignores-cost"),
            ("dijkstra", "bfs", "ignores-cost"),
            ("astar", "weighted", "wrong-order"),
            ("dijkstra", "astar", "wrong-order"),
            ("dijkstra", "highest", "wrong-order"),
            ("greedy", "astar", "wrong-order"),
            ("bfs", "dijkstra", "wrong-order"),
            ("bfs", "dfs", "wrong-order"),
            ("dfs", "bfs", "wrong-order"),
        ]
    ),
]


def diagnosed(search, kind):
    return diagnose(lambda: search, kind, Budget(seconds=None))


@pytest.mark.parametrize(("kind", "search"), RIGHT)
def test_a_right_search_is_not_accused(kind, search):
    found = diagnosed(search, kind)
    assert found.fault is None, (search, found)


@pytest.mark.parametrize(("kind", "search", "fault"), WRONG)
def test_a_mistake_is_named_on_a_small_graph(kind, search, fault):
    found = diagnosed(search, kind)
    assert found.fault == fault, (search, found)
    assert 0 < len(found.graph.edges) <= 8


def test_an_early_goal_test_is_told_in_the_students_terms():
    found = diagnosed(partial(best_first, kind="astar", early=True), "astar")
    assert found.reason.startswith("You returned S → G, which costs 9, as soon as you saw G. S → A → G costs 2,")
    assert (found.taken, found.right, found.parting) == (["S", "G"], ["S", "A", "G"], 2)


def test_a_search_that_looks_ahead_is_told_that_only_its_answers_were_judged():
    assert "answers alone" in diagnosed(partial(looking_ahead, kind="astar"), "astar").reason


@pytest.mark.parametrize(
    ("first_line", "verdict"),
    [
        (lambda problem: problem.start[1], "not decided"),
        (lambda problem: problem.goals, "not decided"),
        (lambda problem: problem.begin, "error"),
    ],
)
def test_a_search_that_is_written_for_one_puzzle_is_not_accused(first_line, verdict):
    def search(problem):
        first_line(problem)
        return best_first(problem, "bfs")

    assert diagnose(lambda: search, "bfs", Budget(seconds=None), [Maze(["S.G"])]).verdict == verdict


def test_states_in_place_of_moves_are_called_so():
    assert "which are states" in diagnosed(lambda problem: ["S", "A", "G"], "bfs").reason


def test_a_search_that_remembers_an_earlier_call_keeps_state():
    def load():
        answers = {}
        return lambda problem: answers.setdefault(problem.start, best_first(problem, "bfs"))

    assert diagnose(load, "bfs", Budget(seconds=None)).fault == "keeps-state"


def test_the_estimates_are_consistent_and_the_best_way_is_the_cheapest_of_all():
    def costs(graph, path):
        if path[-1] in graph.goals:
            yield graph.cost(path)
        for child in set(graph.children(path[-1])) - set(path):
            yield from costs(graph, [*path, child])

    for graph in graphs():
        assert all(graph.estimates[a] <= cost + graph.estimates[b] for a, b, cost in graph.edges)
        way = best_way(graph)
        assert (way and way.cost) == min(costs(graph, [graph.start]), default=None)
