"""--puzzle, --start and --goal: saying what a file is."""

import json

import pytest

from hintwise.levels import LevelError, registry
from hintwise.levels.format import Format
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.reading import read
from hintwise.levels.source import ReadOptions, Source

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
        ([CORRIDOR, "--start", "9,9"], "start"),
        ([CORRIDOR, "--puzzle", "knight"], "holds no knight level"),
    ],
)
def test_a_flag_that_cannot_hold_is_refused(run, arguments, cause):
    result = run("convert", *arguments)
    assert result.status == 2
    assert cause in result.err


def test_a_file_that_two_puzzles_claim_names_the_flag(monkeypatch):
    def refuse(source):
        raise LevelError("no")

    formats = list(registry.FORMATS)
    monkeypatch.setattr("hintwise.levels.reading.FORMATS", formats)
    formats.append(Format(KnightLevel, lambda source: True, refuse))
    assert read(Source.of_text(CORRIDOR))[0].assumptions == ()
    formats.append(Format(KnightLevel, lambda source: True, lambda source: [KnightLevel(rows=5, cols=5)]))
    [sentence] = read(Source.of_text(CORRIDOR))[0].assumptions
    assert "--puzzle knight" in sentence
    assert read(Source.of_text(CORRIDOR, ReadOptions(puzzle="maze")))[0].assumptions == ()
