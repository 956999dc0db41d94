"""--puzzle, --start and --goal: saying what a file is."""

import json

import pytest

CORRIDOR = "#####\n#S.G#\n#####\n"


@pytest.fixture
def converted(run):
    return lambda *arguments: json.loads(run("convert", *arguments).out)


def test_a_goal_is_a_name_or_a_position(converted):
    tiles = "1 2 3 4 5 6 7 0 8"
    assert converted(tiles, "--goal", "Spiral")["goal"] == [[1, 2, 3], [8, 0, 4], [7, 6, 5]]
    assert converted("1 2 3 / 4 5 0", "--goal", "0 1 2 3 4 5")["goal"] == [[0, 1, 2], [3, 4, 5]]


def test_a_built_in_level_with_other_ends_loses_its_id_and_par(converted):
    level = converted("knight/five", "--start", "a1")
    assert level["start"] == [4, 0]
    assert not {"id", "par"} & set(level)


def test_a_maze_is_solved_between_the_ends_that_are_named(run):
    maze = {"puzzle": "maze", "grid": ["S...G", "....."]}
    answer = json.loads(run("solve", maze, "--start", "1,1", "--goal", "(1, 3)", "--json").out)
    assert answer["moves"] == [[1, 2], [1, 3]]


def test_the_puzzle_flag_chooses_the_reader(converted):
    assert converted(CORRIDOR)["puzzle"] == "maze"
    assert converted(CORRIDOR, "--puzzle", "crossword")["grid"] == CORRIDOR.split()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sliding/eight", "--start", "0,0"], "--start: does not apply to sliding levels"),
        (["knight/five", "--goal", "0,0"], "--goal: does not apply to knight levels"),
        (["sliding/eight", "--goal", "spiril"], 'did you mean "spiral"'),
        (["sliding/eight", "--goal", "1 2 3 0"], "4 squares make no 3x3 board"),
        (["sliding/eight", "--puzzle", "maze"], "holds a sliding level, but --puzzle says maze"),
        (["sliding/eight", "--puzzle", "mase"], 'did you mean "maze"'),
        ([CORRIDOR, "--start", "left"], "is not ROW,COL"),
        ([CORRIDOR, "--goal", "#"], "nor a sign that stands once"),
        (["sliding/eight", "--wall", "0"], "--wall applies only to a maze"),
        ([CORRIDOR, "--start", "9,9"], "start"),
        ([CORRIDOR, "--puzzle", "knight"], 'line 2: "#S.G#" is not a number, a dot or #'),
    ],
)
def test_a_flag_that_cannot_hold_is_refused(run, arguments, cause):
    result = run("convert", *arguments)
    assert result.status == 2
    assert cause in result.err


def test_a_grid_that_could_be_two_puzzles_asks_unless_a_flag_rules_one_out(run, converted, tmp_path):
    grid = "######\n#    #\n# ## #\n#    #\n######"
    asked = run("convert", grid)
    assert (asked.status, "--puzzle" in asked.err) == (2, True)
    for flags in (["--start", "1,1"], ["--wall", "#"], ["--puzzle", "maze"]):
        assert converted(grid, *flags)["puzzle"] == "maze"
    (tmp_path / "words.txt").write_text("cats\n")
    assert converted(grid, "--words", str(tmp_path / "words.txt"))["puzzle"] == "crossword"


def test_walls_and_ends_may_be_named_by_their_signs(converted):
    assert converted("m 4 -1\n# 1 c", "--wall", "-1,#", "--start", "m", "--goal", "c")["grid"] == ["S4#", "#.G"]
