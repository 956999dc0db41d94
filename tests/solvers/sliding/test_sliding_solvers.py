"""The solvers, against a breadth-first search that shares no code with them."""

from functools import cache
from itertools import permutations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hintwise.levels import new
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.rules import IllegalMove
from hintwise.solvers.sliding import Sliding, generator
from hintwise.solvers.sliding.heuristics import linear_conflict, manhattan, misplaced
from hintwise.solvers.sliding.rules import Shape
from hintwise.solvers.sliding.tuned import pattern_database
from hintwise.solvers.sliding.tuned.pattern_database import PatternDatabase
from hintwise.solvers.sliding.tuned.provers import CONFLICT_SEARCH, PATTERN_SEARCH, ConflictProver, PatternProver
from hintwise.solvers.sliding.tuned.row_by_row import row_by_row
from hintwise.solvers.sliding.tuned.symmetry import StandardView, TableKey

seeds = st.integers(0, 10**6)


def slides(tiles, cols):
    blank = tiles.index(0)
    for square, tile in enumerate(tiles):
        if abs(square // cols - blank // cols) + abs(square % cols - blank % cols) == 1:
            yield tuple({0: tile, tile: 0}.get(each, each) for each in tiles)


@cache
def distances(shape, most=99):
    found, layer = {shape.goal: 0}, [shape.goal]
    for distance in range(1, most + 1):
        layer = dict.fromkeys((t for tiles in layer for t in slides(tiles, shape.cols) if t not in found), distance)
        found |= layer
    return found


def random_shape(rows, cols, seed):
    return Shape(rows, cols, tuple(Chance(seed).shuffled(range(rows * cols))))


def puzzle_of(shape, tiles):
    return Sliding(shape.as_rows(tiles), shape.as_rows(shape.goal))


def shuffled(rows, cols, seed):
    return new("sliding", (rows, cols), seed=seed).rules


def finishes(puzzle, moves):
    position = puzzle.start
    for move in moves:
        position = puzzle.play(position, move)
    return puzzle.is_finished(position)


@pytest.fixture
def first_run(monkeypatch):
    """A budget as on the very first run: no kernel or table is at hand."""
    monkeypatch.setattr(Run, "has", lambda run, need: False)
    return Budget(wait=False)


# Rules


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2)])
def test_every_position_of_a_tiny_board_gets_its_true_distance_or_is_impossible(size):
    shape = random_shape(*size, seed=3)
    for tiles in permutations(range(shape.size)):
        solution = puzzle_of(shape, tiles).solve()
        assert solution.cost == distances(shape).get(tiles)
        assert solution.status == ("solved" if tiles in distances(shape) else "impossible")


@given(st.integers(2, 6), st.integers(2, 6), seeds)
def test_the_swap_that_an_impossible_hint_names_fixes_the_position(rows, cols, seed):
    shape = random_shape(rows, cols, seed)
    tiles = list(generator.shuffle(shape, Chance(seed + 1)))
    one, other = tiles.index(1), tiles.index(2)
    tiles[one], tiles[other] = 2, 1
    hint = puzzle_of(shape, tiles).hint()
    one, other = (row * cols + col for row, col in hint.squares)
    assert hint.status == "impossible"
    assert "Swap {} and {} ".format(*sorted([tiles[one], tiles[other]])) in hint.detail
    tiles[one], tiles[other] = tiles[other], tiles[one]
    assert finishes(puzzle_of(shape, tiles), row_by_row(shape, tuple(tiles)))


@pytest.mark.parametrize(("move", "fault"), [(1, "not beside"), (0, "not a tile"), (-1, "not a tile"), (9, "not a")])
def test_an_illegal_move_is_named(move, fault):
    with pytest.raises(IllegalMove, match=f"move 2, {move}, is {fault}"):
        Sliding([[1, 2, 3], [4, 5, 0]]).after([3, move])


def test_steps_say_which_way_each_tile_goes():
    puzzle = Sliding([[1, 2], [3, 0]])
    assert list(puzzle.describe_all(puzzle.start, [2, 1, 3, 2])) == ["2 down", "1 right", "3 up", "2 left"]


# Estimates and tables


@pytest.mark.parametrize("size", [(2, 4), (4, 2)])
def test_estimates_grow_in_strength_and_never_exceed_the_distance(size):
    shape = random_shape(*size, seed=1)
    ladder = [make(shape) for make in (misplaced, manhattan, linear_conflict)]
    patterns = pattern_database.best_database(StandardView(shape).key, Run()).estimate(shape)
    for tiles, distance in list(distances(shape).items())[::7]:
        estimates = [*(estimate(tiles) for estimate in ladder), distance]
        assert estimates == sorted(estimates)
        assert estimates[1] <= patterns(tiles) <= distance


def test_three_tiles_in_reverse_cost_two_detours():
    shape, tiles = Shape.usual(2, 3), (3, 2, 1, 4, 5, 0)
    assert linear_conflict(shape)(tiles) == manhattan(shape)(tiles) + 4


def test_a_pattern_of_all_the_tiles_holds_the_true_distances():
    shape, database = Shape(2, 3, tuple(range(6))), PatternDatabase(TableKey(2, 3, 0), "AAA AAA")
    assert Run().has(database)
    estimate = database.estimate(shape)
    assert all(estimate(tiles) == distance for tiles, distance in distances(shape).items())


@pytest.mark.parametrize("columns", [1, 2], ids=["as the large tables", "with detours"])
@pytest.mark.parametrize(("size", "partition"), [((2, 4), "AABB AABB"), ((3, 3), "AAA AAB BBB")])
def test_the_tables_never_cut_off_a_shortest_solution(size, partition, columns, tmp_path, monkeypatch):
    monkeypatch.setattr(pattern_database, "cache_folder", lambda: tmp_path)
    key = TableKey(*size, 0)
    shape, database = Shape(*size, tuple(range(key.size))), PatternDatabase(key, partition, columns)
    assert Run().has(PATTERN_SEARCH) and Run().has(database)
    prover = PatternProver(shape, database)
    for tiles, distance in list(distances(shape).items())[1::97]:
        assert len(prover.within(tiles, distance, Run())) == distance


def test_knowing_where_the_blank_is_saves_nodes(tmp_path, monkeypatch):
    monkeypatch.setattr(pattern_database, "cache_folder", lambda: tmp_path)
    shape, runs = Shape(3, 4, tuple(range(12))), {1: Run(), 2: Run()}
    for columns, run in runs.items():
        database = PatternDatabase(TableKey(3, 4, 0), "AABB AABB AABB", columns)
        assert run.has(PATTERN_SEARCH) and run.has(database)
        PatternProver(shape, database).shortest(generator.shuffle(shape, Chance(1)), 99, run)
    assert runs[2].nodes < runs[1].nodes


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:50] + b"\x63" + data[51:]])
def test_a_damaged_table_is_built_again(damage, tmp_path, monkeypatch):
    monkeypatch.setattr(pattern_database, "cache_folder", lambda: tmp_path)
    first, second, third = (PatternDatabase(TableKey(3, 3, 0), "AAA AAB BBB") for _ in range(3))
    fractions = []
    first.build(lambda task, fraction: fractions.append(fraction) if "tables" in task else None)
    assert fractions == sorted(fractions) and fractions[-1] == 1
    first.path.write_bytes(damage(first.path.read_bytes()))
    assert not second.load()
    assert Run().has(second) and third.load()
    assert (third.table == first.table).all()
    assert list(first.path.parent.iterdir()) == [first.path]


def test_tables_work_with_no_cache_to_write_to(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(pattern_database, "cache_folder", lambda: tmp_path / "file")
    database = PatternDatabase(TableKey(2, 2, 0), "AA AA")
    assert Run().has(database) and database.table[:, 0].max() == 6


def test_every_goal_of_the_fifteen_puzzle_shares_one_of_three_sets_of_tables():
    assert len({StandardView(random_shape(4, 4, seed)).key for seed in range(100)}) == 3


# Searches


@pytest.mark.parametrize(("size", "seed"), [((3, 3), 0), ((3, 3), 1), ((3, 3), 5), ((3, 4), 2), ((5, 2), 3)])
@pytest.mark.parametrize("with_tables", [True, False])
def test_the_compiled_search_finds_the_true_distance(size, seed, with_tables):
    shape, run = random_shape(*size, seed), Run()
    assert run.has(PATTERN_SEARCH) and run.has(CONFLICT_SEARCH)
    database = pattern_database.best_database(StandardView(shape).key, run)
    prover = PatternProver(shape, database) if with_tables else ConflictProver(shape)
    for tiles, distance in list(distances(shape, 15).items())[1::150]:
        moves = prover.shortest(tiles, 99, Run())
        assert len(moves) == distance and finishes(puzzle_of(shape, tiles), moves)


def test_the_compiled_search_goes_on_from_where_a_slice_ended(monkeypatch):
    whole = shuffled(3, 4, seed=1).solve()
    monkeypatch.setattr("hintwise.solvers.sliding.tuned.provers._SLICE", 3)
    sliced = shuffled(3, 4, seed=1).solve()
    assert sliced.moves == whole.moves


@pytest.mark.parametrize("heuristic", ["manhattan", "linear-conflict", "pdb"])
def test_the_tuned_solver_agrees_with_the_textbook_on_a_fifteen_puzzle(heuristic):
    puzzle = shuffled(4, 4, seed=4)
    moves = puzzle.solve().moves
    textbook = puzzle.solve(moves[:-26], algorithm="idastar", heuristic=heuristic)
    assert finishes(puzzle, moves) and textbook.optimal and textbook.cost == 26


@pytest.mark.parametrize("algorithm", ["bfs", "greedy", "astar", "weighted-astar", "idastar", "bidirectional"])
def test_textbook_algorithms_claim_only_what_is_true(algorithm):
    shape = random_shape(2, 4, seed=1)
    for tiles, distance in list(distances(shape).items())[:6000:1500]:
        puzzle = puzzle_of(shape, tiles)
        solution = puzzle.solve(algorithm=algorithm)
        assert finishes(puzzle, solution.moves)
        assert solution.cost == distance or (algorithm in ("greedy", "weighted-astar") and not solution.optimal)


def test_a_students_heuristic_sees_positions_and_proves_nothing():
    puzzle, seen = Sliding([[0, 1, 2], [4, 5, 3]]), []
    solution = puzzle.solve(algorithm="astar", heuristic=lambda tiles: seen.append(tiles) or 0)
    assert seen[0] == puzzle.start and solution.cost == 3 and not solution.optimal


def test_astar_stops_before_memory_runs_out_and_says_unknown(monkeypatch):
    monkeypatch.setattr("hintwise.solvers.sliding.textbook.MAX_BYTES", 10**5)
    solution = shuffled(17, 17, seed=1).solve(algorithm="astar")
    assert solution.status == "unknown" and "limit" in solution.reason


def test_pattern_databases_say_when_they_do_not_apply():
    assert "up to 16 squares" in shuffled(5, 5, seed=1).solve(algorithm="astar", heuristic="pdb").reason


@pytest.mark.parametrize("size", [(5, 5), (2, 9), (12, 11)])
def test_more_search_shortens_a_large_board(size):
    puzzle = shuffled(*size, seed=2)
    first, later = (puzzle.solve(budget=Budget(nodes=nodes, seconds=None)) for nodes in (1, 3_500_000))
    assert finishes(puzzle, first.moves) and finishes(puzzle, later.moves)
    assert first.lower_bound <= later.lower_bound < later.cost < first.cost
    assert not later.optimal and f"At most {later.cost:,} moves, at least {later.lower_bound:,}" in later.reason


@pytest.mark.parametrize("size", [(4, 4), (2, 8), (3, 5), (10, 10), (2, 50)])
def test_a_first_run_answers_at_once_and_claims_no_proof(size, first_run):
    puzzle = shuffled(*size, seed=1)
    solution, hint = puzzle.solve(budget=first_run), puzzle.hint(budget=first_run)
    assert finishes(puzzle, solution.moves) and finishes(puzzle, hint.plan)
    assert solution.optimal is hint.optimal is False and "not proved" in hint.detail


# Hints


def test_a_hint_plans_a_ten_by_ten_in_under_1600_moves_on_average():
    assert sum(shuffled(10, 10, seed).hint().remaining for seed in range(20)) < 20 * 1600


@example(13, 14, 1)  # so large that the blank heads straight for a tile
@example(45, 3, 2)
@given(st.integers(2, 7), st.integers(2, 7), seeds)
def test_row_by_row_needs_no_memory_of_its_own_moves(rows, cols, seed):
    shape, chance = random_shape(rows, cols, seed), Chance(seed + 1)
    tiles = generator.shuffle(shape, chance)
    moves = row_by_row(shape, tiles)
    assert finishes(puzzle_of(shape, tiles), moves)
    for played in (chance.below(len(moves)) for _ in range(8)):
        assert row_by_row(shape, shape.slide_all(tiles, moves[:played])) == moves[played:]


@pytest.mark.parametrize("keeps_plan", [True, False])
def test_following_hints_reaches_the_goal(keeps_plan, first_run):
    @given(st.sampled_from([(2, 2), (3, 3), (2, 6), (5, 2), (3, 4), (4, 4), (3, 6)]), seeds)
    def follow(size, seed):
        shape = random_shape(*size, seed)
        tiles, plan, left = generator.shuffle(shape, Chance(seed + 1)), (), 10**6
        while tiles != shape.goal:
            hint = puzzle_of(shape, tiles).hint(budget=first_run, plan=plan)
            assert hint.remaining < left and len(hint.headline) <= 26 and len(hint.detail) <= 130
            tiles, plan, left = shape.slide(tiles, hint.move), hint.plan[1:] * keeps_plan, hint.remaining

    follow()


def test_hints_on_a_fifteen_puzzle_are_shortest_all_the_way():
    puzzle = shuffled(4, 4, seed=4)
    tiles = puzzle.start
    for left in range(puzzle.solve().cost, 0, -1):
        hint = puzzle_of(puzzle.shape, tiles).hint()
        assert hint.optimal and hint.remaining == left
        tiles = puzzle.play(tiles, hint.move)


def test_a_hint_judges_the_other_moves_truly():
    shape = random_shape(2, 4, seed=1)
    for tiles, distance in list(distances(shape).items())[1::400]:
        hint = puzzle_of(shape, tiles).hint()
        for tile in set(shape.movable(tiles)) - {hint.move}:
            [verdict] = [words for words in hint.detail.split("Sliding")[1:] if str(tile) in words[:-12]]
            assert ("just as good" in verdict) == (distances(shape)[shape.slide(tiles, tile)] < distance)


def test_a_hint_keeps_a_plan_unless_it_is_wrong_or_beaten():
    puzzle = shuffled(5, 5, seed=1)
    usual, detour = puzzle.hint().plan, (puzzle.legal_moves(puzzle.start)[0],) * 2
    assert puzzle.hint(plan=detour + usual).plan == detour + usual
    assert puzzle.hint(plan=usual[1:]).plan == usual
    assert Sliding([[1, 2], [0, 3]]).hint(plan=[1, 1, 3]).plan == (3,)


def test_a_hint_on_a_large_board_names_its_aim():
    puzzle = shuffled(8, 8, seed=2)
    plan = puzzle.hint().plan
    five_is_home, six_is_home = (len(plan) - plan[::-1].index(tile) for tile in (5, 6))
    assert puzzle.hint(plan[:five_is_home]).detail.startswith("Bringing 6 into the top row.")
    assert puzzle.hint(plan[:six_is_home]).detail.startswith("Bringing 7 and 8 into the top row.")


# New positions


def test_shuffles_are_uniform_over_the_solvable_positions():
    shape, chance = Shape.usual(2, 2), Chance(0)
    drawn = [generator.shuffle(shape, chance) for _ in range(2200)]
    assert set(drawn) == set(distances(shape)) - {shape.goal}
    assert all(150 < drawn.count(tiles) < 250 for tiles in set(drawn))


@pytest.mark.parametrize(("size", "distance"), [((2, 3), 21), ((3, 3), 25), ((2, 5), 38), ((4, 4), 30), ((7, 7), 40)])
def test_a_new_level_is_at_the_distance_asked_for(size, distance):
    solution = new("sliding", size, seed=1, distance=distance).solve()
    assert solution.optimal and solution.cost == distance


def test_a_distance_beyond_the_board_is_refused():
    with pytest.raises(ValueError, match="needs over 31 moves"):
        new("sliding", (3, 3), distance=32)


@pytest.mark.parametrize("size", [(3, 3), (4, 4)])
def test_difficulties_are_in_order(size):
    easy, medium, hard = (new("sliding", size, seed=4, difficulty=d).solve().cost for d in ("easy", "medium", "hard"))
    assert easy < medium < hard


def test_a_seed_fixes_the_level():
    assert new("sliding", (3, 3), seed=7, goal="spiral").goal == ((1, 2, 3), (8, 0, 4), (7, 6, 5))
    assert new("sliding", (2, 3), seed=7).tiles == ((3, 5, 4), (2, 0, 1))


@given(seeds)
def test_a_matching_goal_can_be_reached(seed):
    start = random_shape(2, 3, seed)
    assert generator.matching_goal(Shape.usual(2, 3), start.goal, Chance(seed)) in distances(start)


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 4)])
@given(seed=seeds)
def test_the_shortest_solutions_are_counted(size, seed):
    shape = Shape.usual(*size)
    far = distances(shape, 13)

    @cache
    def ways(tiles):
        return sum(ways(t) for t in slides(tiles, shape.cols) if far.get(t) == far[tiles] - 1) or 1

    start = Chance(seed).choice(list(far))
    found = Sliding(shape.as_rows(start)).count()
    assert (found.count, found.complete) == (ways(start), True)
