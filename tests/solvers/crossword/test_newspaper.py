"""New crosswords in the newspaper style."""

from datetime import date

import pytest

from hintwise.levels import LevelError, new
from hintwise.levels.campaign import daily
from hintwise.levels.crossword.word_lists.word_files import clue_bank
from hintwise.solvers.crossword.generator.setter import new_newspaper
from hintwise.solvers.crossword.generator.stems import roots


def runs(rows):
    return [run for line in [*rows, *map("".join, zip(*rows, strict=True))] for run in line.split("#") if run]


def clues_by_answer(made):
    return {entry.pattern(made.solution): clue for entry, clue in made.clues.items()}


@pytest.mark.parametrize("size", [(5, 5), (6, 6), (7, 7), (5, 11), (15, 6), (11, 11), (15, 15)])
def test_a_grid_keeps_a_newspapers_rules(size):
    level = new("crossword", size, seed=1, style="newspaper")
    answers, blocks = runs(level.solution), "".join(level.grid)
    assert level.size == size
    assert blocks == blocks[::-1]
    assert min(map(len, answers)) >= 3
    assert len(set(answers)) == len(answers) <= 80
    assert blocks.count("#") <= 44
    assert [answer for answer in answers for ending in ("S", "ED", "ING") if answer + ending in answers] == []
    for entry in level.crossword.entries:
        assert level.clue(entry) in clue_bank().clues[entry.pattern(level.solution)]
    apart = {(row, col) for row, signs in enumerate(level.grid) for col, sign in enumerate(signs) if sign != "#"}
    reached = [apart.pop()]
    for row, col in reached:
        beside = apart & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}
        apart -= beside
        reached += beside
    assert not apart


def test_difficulty_chooses_the_clues_and_leaves_the_grid():
    bank = {answer: (f"e{number}", f"h{number}") for number, answer in enumerate(clue_bank().clues)}
    easy, medium, hard = (new_newspaper((7, 7), 5, difficulty, bank) for difficulty in ("easy", "medium", "hard"))
    assert easy.solution == medium.solution == hard.solution == new_newspaper((7, 7), 5, "medium", clue_bank().clues)[1]
    kinds = [{clue[0] for clue in clues_by_answer(made).values()} for made in (easy, medium, hard)]
    assert kinds == [{"e"}, {"e", "h"}, {"h"}]


def test_a_clue_that_holds_another_answer_gives_way():
    bank = dict(clue_bank().clues)
    first, second = sorted(runs(new_newspaper((5, 5), 2, "easy", bank).solution), key=len)[-2:]
    bank[first] = (f"Not {second.lower()}", "The other one")
    assert clues_by_answer(new_newspaper((5, 5), 2, "easy", bank))[first] == "The other one"


@pytest.mark.parametrize("pair", ["eat eats", "bake baking", "ran runs", "icecream ice", "setup sets", "happy happily"])
def test_answers_of_one_stem_are_related(pair):
    first, second = (roots(word, {"ice", "cream", "set"}) for word in pair.split())
    assert first & second


def test_answers_that_only_look_alike_are_not():
    assert not roots("card", {"car"}) & roots("car", {"car"})


@pytest.mark.parametrize(("size", "words"), [((4, 4), "from 5 to 15"), ((5, 12), "at most 11")])
def test_a_size_outside_the_styles_range_is_refused(size, words):
    with pytest.raises(LevelError, match=words):
        new("crossword", size, style="newspaper")


def test_the_daily_puzzle_is_a_newspaper_grid():
    assert min(map(len, runs(daily("crossword", date(2026, 12, 31)).solution))) >= 3


def test_the_dialog_makes_a_newspaper_puzzle_even_from_a_smaller_grid(play):
    game = play(new("crossword", (4, 4), seed=1))
    game.press("Ctrl+Shift+N")
    game.press("Enter")
    game.until(lambda: not game.app.dialog)
    assert game.session.level.size == (7, 7)
    assert game.session.level.credit == clue_bank().credit
    assert min(map(len, runs(game.session.level.solution))) >= 3
