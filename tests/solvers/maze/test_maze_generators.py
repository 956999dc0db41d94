import zlib
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hintwise.levels import LevelError, new
from hintwise.solvers.maze.generator import backtracker
from hintwise.solvers.maze.generator.plain import GENERATORS, generate

PERFECT = [name for name in GENERATORS if name != "caves"]
sizes = st.tuples(st.integers(3, 12), st.integers(3, 12))
seeds = st.integers(0, 10**6)


def loops_in(maze):
    """How many more passages there are than a tree has. Every floor square must be in reach."""
    seen, waiting, passages = {maze.start}, [maze.start], 0
    while waiting:
        for onto in maze.legal_moves(waiting.pop()):
            passages += 1
            if onto not in seen:
                seen.add(onto)
                waiting.append(onto)
    assert len(seen) == np.count_nonzero(maze.layout.costs)
    return passages // 2 - len(seen) + 1


@pytest.mark.parametrize("generator", PERFECT)
@settings(max_examples=15)
@given(size=sizes, seed=seeds, walls=st.sampled_from(["thin", "tiles"]))
def test_a_carved_maze_is_a_tree_of_the_size_asked_for(generator, size, seed, walls):
    level = new("maze", size, seed=seed, generator=generator, walls=walls)
    assert level.size == size
    assert loops_in(level.rules) == 0


@settings(max_examples=150)
@given(
    sizes,
    seeds,
    st.sampled_from([*GENERATORS, "caves", "caves"]),
    st.sampled_from([None, "easy", "hard"]),
    st.fixed_dictionaries(
        {"loops": st.floats(0, 1), "terrain": st.floats(0, 1), "walls": st.sampled_from(["thin", "tiles"])}
    ),
)
def test_every_new_maze_can_be_solved_and_is_not_solved_yet(size, seed, generator, difficulty, options):
    level = new("maze", size, seed=seed, difficulty=difficulty, generator=generator, **options)
    assert loops_in(level.rules) >= 0
    assert level.solve().moves


def test_a_seed_gives_the_same_mazes_in_every_version():
    grids = [new("maze", (9, 11), seed=7, generator=name, loops=0.3, terrain=0.2).grid for name in GENERATORS]
    assert len(set(grids)) == len(GENERATORS)
    assert zlib.crc32(repr(grids).encode()) == 2229515610


def test_the_compiled_backtracker_makes_the_same_maze(monkeypatch):
    plain = new("maze", (23, 31), seed=5)
    monkeypatch.setattr(backtracker, "SMALL", 0)
    assert new("maze", (23, 31), seed=5) == plain


@pytest.mark.parametrize("generator", ["wilson", "aldous-broder"])
def test_the_unbiased_generators_make_each_maze_about_equally_often(generator):
    # Three tiles by five hold two cells by three, which have 15 spanning trees.
    made = Counter(generate(3, 5, seed, generator=generator, thin=False).after.tobytes() for seed in range(900))
    assert len(made) == 15
    assert sum((times - 60) ** 2 / 60 for times in made.values()) < 36  # chi-squared, at one in a thousand


def test_full_loops_leave_no_dead_end_and_terrain_covers_its_share():
    maze = new("maze", (20, 20), seed=1, loops=1.0, terrain=0.25).rules
    assert not maze.layout.dead_ends()
    assert 98 <= np.count_nonzero(maze.layout.costs > 1) <= 100


def test_a_harder_maze_has_a_farther_goal():
    costs = [new("maze", (15, 15), seed=2, difficulty=name).solve().cost for name in ("easy", "medium", "hard")]
    assert costs[0] < costs[1] < costs[2]


@pytest.mark.parametrize("generator", PERFECT)
def test_each_step_of_the_animation_changes_one_wall(generator):
    making = generate(5, 6, 1, generator=generator)
    frames = np.array([making.at(step) for step in range(making.steps + 1)])
    frames[:, 1::2, 1::2] = 0
    assert (frames[1:] != frames[:-1]).sum(axis=(1, 2)).tolist() == [1] * making.steps
    assert (making.at(making.steps) == making.after).all()


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [((5, 5), {"loops": 2}, "loops: must be from 0 to 1"), ((600, 600), {"generator": "aldous-broder"}, "wilson")],
)
def test_what_cannot_be_made_is_refused(size, options, message):
    with pytest.raises(LevelError, match=message):
        new("maze", size, seed=1, **options)
