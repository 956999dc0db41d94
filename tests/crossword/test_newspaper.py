"""New crosswords in the newspaper style."""

import zlib
from datetime import date

import pytest

from hintwise.levels import LevelError, new
from hintwise.levels.campaign import daily
from hintwise.levels.crossword.word_lists.word_files import newspaper_bank
from hintwise.solvers.crossword.grid import EntryGrid
from hintwise.solvers.crossword.newspaper.setter import new_puzzle
from hintwise.solvers.crossword.newspaper.stems import roots


def runs(rows):
    return [run for line in [*rows, *map("".join, zip(*rows, strict=True))] for run in line.split("#") if run]


def clues_by_answer(made):
    clues = {"across": made.across, "down": made.down}
    return {e.pattern(made.solution): clues[e.direction][e.number] for e in EntryGrid(made.grid).entries}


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
        assert level.clue(entry) in newspaper_bank().clues[entry.pattern(level.solution)]
    apart = {(row, col) for row, signs in enumerate(level.grid) for col, sign in enumerate(signs) if sign != "#"}
    reached = [apart.pop()]
    for row, col in reached:
        beside = apart & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}
        apart -= beside
        reached += beside
    assert not apart


def test_difficulty_chooses_the_clues_and_leaves_the_grid():
    bank = {answer: (f"e{number}", f"h{number}") for number, answer in enumerate(newspaper_bank().clues)}
    easy, medium, hard = (new_puzzle((7, 7), 5, difficulty, bank) for difficulty in ("easy", "medium", "hard"))
    assert easy.solution == medium.solution == hard.solution == new_puzzle((7, 7), 5, None, newspaper_bank().clues)[1]
    kinds = [{clue[0] for clue in clues_by_answer(made).values()} for made in (easy, medium, hard)]
    assert kinds == [{"e"}, {"e", "h"}, {"h"}]


def test_a_clue_that_holds_another_answer_gives_way():
    bank = dict(newspaper_bank().clues)
    first, second = sorted(runs(new_puzzle((5, 5), 2, "easy", bank).solution), key=len)[-2:]
    bank[first] = (f"Not {second.lower()}", "The other one")
    assert clues_by_answer(new_puzzle((5, 5), 2, "easy", bank))[first] == "The other one"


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


def test_the_default_style_and_earlier_dailies_keep_the_old_bank():
    assert new("crossword", seed=4) == new("crossword", seed=4, style="clued")
    assert daily("crossword", date(2026, 12, 31)).solution == new("crossword", seed=20261231).solution
    newspaper = new("crossword", seed=20270101, style="newspaper")
    assert daily("crossword", date(2027, 1, 1)).solution == newspaper.solution


def test_a_seed_keeps_its_grid_in_every_release():
    def grid(side, seed):
        return " ".join(new("crossword", (side, side), seed=seed, style="newspaper").solution)

    assert grid(5, 1) == "NOEL# AGLOW GLIDE SEDGE #SEED"
    assert grid(7, 20261227) == "###NOPE #PATROL #ATHENA ART#LIL HOARSE# OLIVES# YENS###"
    assert grid(15, 2).startswith("TRIP#CREPE#SCUM ROTE#AURAS#HONE OPENINGACT#AREA DEMAND#STOP#NAN")


def test_the_banks_answers_never_change_as_they_decide_every_grid():
    answers = " ".join(sorted(newspaper_bank().clues))
    assert zlib.crc32(answers.encode()) == 2932043609


def test_the_dialog_makes_a_newspaper_puzzle_even_from_a_smaller_grid(play):
    game = play(new("crossword", (4, 4), seed=1))
    game.press("Ctrl+N")
    game.press("Enter")
    game.until(lambda: not game.app.dialog)
    assert game.session.level.size == (7, 7)
    assert game.session.level.credit == newspaper_bank().credit
    assert min(map(len, runs(game.session.level.solution))) >= 3
