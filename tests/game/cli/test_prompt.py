"""The questions of `hintwise solve`, and a knight's start in `hintwise new`."""

import json

import pytest

from hintwise.levels import LevelError, new


@pytest.mark.parametrize("start", ["0 0", "0,0", "(0, 0)", "a5"])
def test_a_knight_starts_at_a_row_and_a_column(run, start):
    answer = json.loads(run("solve", "--json", stdin=f"knight\n5\n{start}\n").out)
    assert answer["moves"][0] in ([1, 2], [2, 1])


def test_the_prompt_asks_for_the_algorithm_and_the_steps(run):
    position = "sliding\n2x3\n1 2 3 0 4 5\n"
    asked = run("solve", stdin=position + "BFS\ny\n")
    assert "bfs" in asked.out
    assert asked.out.count("_") > run("solve", stdin=position).out.count("_")  # a blank in each board
    assert "choose from auto" in run("solve", stdin=position + "best\n").err


def test_the_prompt_does_not_ask_what_the_flags_say(run):
    flags = ["--puzzle", "sliding", "--goal", "blank-first", "--algorithm", "bfs", "--steps"]
    result = run("solve", *flags, stdin="2\n1 0 2 3\n")
    assert "_ 1" in result.out
    assert not {"Puzzle", "Algorithm", "Print"} & set(result.err.split())


@pytest.mark.parametrize("options", [{}, {"difficulty": "easy"}, {"difficulty": "hard"}, {"holes": 2, "closed": True}])
def test_a_new_tour_can_be_finished_from_the_chosen_start(options):
    for seed in range(4):
        level = new("knight", (6, 6), seed=seed, start="b1", **options)
        assert level.start == (5, 1)
        assert level.solve().status == "solved"


@pytest.mark.parametrize(("start", "cause"), [("0,1", "no tour from b5"), ("z9", "off a board"), ("top", "ROW,COL")])
def test_a_start_with_no_tour_is_refused(start, cause):
    with pytest.raises(LevelError, match=cause):
        new("knight", (5, 5), start=start)
