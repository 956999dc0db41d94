"""Beam search and its networks, the proofs that it shortens, and the plans that hints follow on large boards."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hintwise.levels import new
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.sliding import Sliding, generator
from hintwise.solvers.sliding.heuristics import manhattan
from hintwise.solvers.sliding.rules import Shape
from hintwise.solvers.sliding.tuned import beam, loop_erasure
from hintwise.solvers.sliding.tuned.arrays import empty_beam
from hintwise.solvers.sliding.tuned.beam import BEAM_KERNELS, BeamSearch
from hintwise.solvers.sliding.tuned.full_table import FullTable
from hintwise.solvers.sliding.tuned.loop_erasure import loop_erased_walk, repeatable_plan
from hintwise.solvers.sliding.tuned.network import NO_NETWORK, network_for
from hintwise.solvers.sliding.tuned.row_by_row import row_by_row
from hintwise.solvers.sliding.tuned.solver import Solver
from hintwise.solvers.sliding.tuned.symmetry import TableKey


@pytest.fixture(autouse=True, scope="module")
def kernels():
    assert Run().has(BEAM_KERNELS)


def shuffled(rows, cols, seed):
    shape = Shape.usual(rows, cols)
    return shape, generator.shuffle(shape, Chance(seed))


# Beam search


@pytest.mark.parametrize("size", [(4, 4), (3, 5), (6, 6), (7, 7)])
def test_a_score_updated_move_by_move_is_the_networks_guess_for_the_whole_board(size):
    from hintwise.solvers.sliding.tuned import beam_kernels as kernels

    key = TableKey(*size, 0)
    shape, network = Shape(*size, tuple(range(key.size))), network_for(key)
    tiles, memory = generator.shuffle(shape, Chance(1)), empty_beam(key, 5, 20, len(network.biases))
    kernels.begin(memory, network, np.array(tiles), tiles.index(0), manhattan(shape)(tiles))
    assert kernels.advance(memory, network, 5, 0, 20, 999) == 20
    path = np.empty(20, np.int64)
    kernels.trace(memory, tiles.index(0), path)
    for square in path:
        tiles = shape.slide(tiles, tiles[square])
    sums = network.biases + network.inputs[tiles, range(key.size)].sum(axis=0, dtype=np.int64)
    guess = manhattan(shape)(tiles) + sums.clip(0) @ network.outputs[tiles.index(0)] / kernels.OUTPUT_MOVE
    assert memory.layers[20, kernels.BEST_SCORE] == int(kernels.MOVE * guess)


@pytest.mark.parametrize("size", [(2, 4), (3, 3)], ids=["with a network", "without"])
def test_a_beam_with_room_for_every_board_finds_a_shortest_solution(size):
    for seed in range(3):
        shape, tiles = shuffled(*size, seed)
        moves = BeamSearch(shape).towards_goal(tiles, 30_000, 40, Run())
        assert shape.slide_all(tiles, moves) == shape.goal and len(moves) == FullTable(shape).distance(tiles)


@pytest.mark.parametrize("size", [(5, 5), (6, 6), (7, 7), (6, 4), (3, 7)])
def test_a_network_guides_a_beam_better_than_the_hand_made_score(size, monkeypatch):
    def total_moves():
        total = 0
        for seed in range(4):
            shape, tiles = shuffled(*size, seed)
            moves = BeamSearch(shape).towards_goal(tiles, 200, 600, Run())
            total += len(moves + row_by_row(shape, shape.slide_all(tiles, moves)))
        return total

    learned = total_moves()
    monkeypatch.setattr(beam, "network_for", lambda key: NO_NETWORK)
    assert learned < total_moves()


def test_a_beam_that_falls_behind_the_clock_narrows_and_still_arrives(monkeypatch):
    monkeypatch.setattr(Run, "seconds", property(lambda run: run.nodes / 100_000))
    shape, tiles = shuffled(5, 5, seed=1)
    moves = BeamSearch(shape).towards_goal(tiles, 20_000, 150, Run(Budget(seconds=2)))
    assert shape.slide_all(tiles, moves) == shape.goal


@pytest.mark.parametrize(("size", "blank"), [((15, 15), 224), ((14, 14), 90), ((4, 25), 0)])
def test_a_beam_brings_nearly_every_tile_of_a_large_board_home(size, blank):
    goal = list(range(1, size[0] * size[1]))
    shape = Shape(*size, (*goal[:blank], 0, *goal[blank:]))
    tiles, distance = generator.shuffle(shape, Chance(1)), manhattan(shape)
    moves = BeamSearch(shape).towards_goal(tiles, 300, 9_000, Run())
    assert distance(shape.slide_all(tiles, moves)) < distance(tiles) / 20


# Proofs


def test_a_proof_that_is_out_of_reach_is_given_up_at_once():
    shape, tiles = shuffled(5, 5, seed=1)
    run = Run()
    moves, _ = Solver(shape).try_to_prove(tiles, run, may_give_up=True)
    assert moves is None and run.nodes < 50_000


@pytest.mark.parametrize("size", [(5, 5), (4, 6)])
def test_a_proof_that_is_within_reach_is_not_given_up(size):
    shape, start = shuffled(*size, seed=1)
    game = row_by_row(shape, start)
    for moves_left in range(25, 50, 4):
        tiles = shape.slide_all(start, game[:-moves_left])
        shortest, _ = Solver(shape).try_to_prove(tiles, Run())
        assert Sliding(shape.as_rows(tiles)).evaluate(tiles).distance == len(shortest)


@pytest.mark.parametrize("size", [(4, 4), (5, 3)])
def test_a_beam_saves_nodes_in_the_last_round_and_the_solution_is_still_shortest(size):
    with_beam, without = Run(), Run()
    for seed in range(8):
        shape, tiles = shuffled(*size, seed)
        with_beam.lower_bound = without.lower_bound = None
        moves, _ = Solver(shape).try_to_prove(tiles, with_beam)
        first, _ = Solver(shape).try_to_prove(tiles, without, in_order=True)
        assert shape.slide_all(tiles, moves) == shape.goal and len(moves) == len(first)
    assert with_beam.nodes < without.nodes


@pytest.mark.parametrize("size", [(3, 4), (2, 6), (4, 4)])
def test_the_search_by_batches_finds_the_solution_that_the_textbook_finds_first(size):
    shape = Shape(*size, tuple(range(size[0] * size[1])))
    solver = Solver(shape)
    for seed in range(5):
        tiles = generator.at_distance(shape, 22, Chance(seed))
        assert solver.best_prover(Run()).shortest(tiles, 22, Run()) == solver.plain_prover.shortest(tiles, 22, Run())


# Hints with no plan


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_loop_erasure_makes_any_policy_agree_with_itself_even_one_that_moves_at_random(seed):
    shape, tiles = shuffled(2, 3, seed)
    asked = []

    def policy(position, times_left):
        asked.append((position, times_left))
        return Chance(hash((seed, position, times_left)) % 2**32).choice(shape.movable(position))

    plan = loop_erased_walk(shape, tiles, policy)
    first_walk = set(asked)
    asked.clear()
    assert shape.slide_all(tiles, plan) == shape.goal
    assert loop_erased_walk(shape, shape.slide(tiles, plan[0]), policy) == plan[1:]
    assert set(asked) < first_walk  # so a limit on the work cannot stop a later walk


def test_a_beam_search_asked_afresh_at_every_move_goes_in_circles_until_its_loops_are_erased(monkeypatch):
    shape, start = shuffled(5, 5, seed=1)
    search, tiles, visited = BeamSearch(shape), start, set()
    while tiles not in visited and tiles != shape.goal:
        visited.add(tiles)
        tiles = shape.slide(tiles, search.look_ahead(tiles, 2, 6, Run())[0])
    assert tiles != shape.goal

    monkeypatch.setattr(loop_erasure, "_WIDTH", 2)
    monkeypatch.setattr(loop_erasure, "_DEPTH", 6)
    plan = repeatable_plan(shape, start, Run())
    assert plan != row_by_row(shape, start)
    for played in range(1, len(plan), 15):
        assert repeatable_plan(shape, shape.slide_all(start, plan[:played]), Run()) == plan[played:]


@pytest.mark.parametrize("max_nodes", [6_000_000, 100_000], ids=["from the start", "once the walk is affordable"])
def test_hints_on_a_large_board_count_down_with_no_plan_and_no_memory(max_nodes, monkeypatch):
    monkeypatch.setattr(loop_erasure, "_MAX_NODES", max_nodes)
    shape, tiles = shuffled(4, 5, seed=2)
    left = 10**6
    while tiles != shape.goal:
        hint = Sliding(shape.as_rows(tiles)).hint()
        assert hint.remaining < left
        tiles, left = shape.slide(tiles, hint.move), hint.remaining


@pytest.mark.parametrize("side", [5, 6, 7])
def test_a_hints_plan_is_nearly_as_short_as_a_solution(side):
    level = new("sliding", (side, side), seed=1)
    assert level.hint().remaining < 1.2 * level.solve(budget=Budget(seconds=None, nodes=4_500_000)).cost


def test_a_hint_in_a_hurry_goes_row_by_row():
    shape, tiles = shuffled(6, 6, seed=1)
    assert Sliding(shape.as_rows(tiles)).hint(budget=Budget(seconds=0.25)).plan == row_by_row(shape, tiles)
