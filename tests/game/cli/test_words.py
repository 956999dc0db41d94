"""`words`, and the flags and keys that choose a crossword's words."""

import json

import pytest
from typer.testing import CliRunner

from hintwise.game.cli.commands import commands
from hintwise.levels import LevelError, load, new
from hintwise.levels.crossword.level import CrosswordLevel


def found(*arguments):
    done = CliRunner().invoke(commands("words"), ["words", *map(str, arguments), "--json"], catch_exceptions=False)
    return [tuple(json.loads(line).values()) for line in done.stdout.splitlines()]


def test_lists_add_up_and_the_later_score_counts(tmp_path):
    first, second = tmp_path / "a.txt", tmp_path / "b.txt"
    first.write_text("cat;90\ncot;40\n")
    second.write_text("cat;10\ncut;60\n")
    assert found("c?t", "--words", first, "--words", second) == [("CUT", 60), ("COT", 40), ("CAT", 10)]
    assert found("C.T", "--words", second, "--words", first, "--min-score", 60) == [("CAT", 90), ("CUT", 60)]


def test_the_english_list_has_the_banks_phrases_and_puts_coarse_words_last():
    assert found("ice ag?")[0][0] == "ICEAGE"
    assert found("NA?I")[-1] == ("NAZI", 1)


@pytest.mark.parametrize("pattern", ["", "C*T"])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(LevelError, match="is not a pattern"):
        found(pattern)


def test_no_solver_or_hint_uses_a_rejected_word():
    level = CrosswordLevel(grid=("C.T",), words={"cat": 60, "cot": 40, "cut": 20}, rejected=("cat",))
    assert level.solve().moves == level.solve(algorithm="mrv").moves == level.hint().plan == ((0, 1, "O"),)
    assert level.crossword.count().count == 2
    assert level.changed(min_score=50).solve().status == "impossible"


def test_further_lists_are_found_from_the_levels_folder(tmp_path):
    (tmp_path / "mine.txt").write_text("czt;101\n")
    (tmp_path / "a.json").write_text('{"puzzle": "crossword", "grid": ["C.T"], "more_words": ["mine.txt"]}')
    level = load(tmp_path / "a.json")
    assert level.solve().moves == ((0, 1, "Z"),)
    (tmp_path / "mine.txt").unlink()
    assert level.lost_word_file == str(tmp_path / "mine.txt")


@pytest.mark.parametrize(("size", "style"), [((7, 7), "newspaper"), ((4, 4), "clued"), ((5, 13), "clued")])
def test_a_new_crossword_is_a_newspaper_grid_wherever_the_size_allows(size, style):
    assert new("crossword", size, seed=1) == new("crossword", size, seed=1, style=style)
