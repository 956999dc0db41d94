"""The rules, word lists, hints in clued puzzles, the generator, and the order of the campaign."""

import json
import re
from importlib.resources import files

import pytest

from hintwise.levels.crossword import load_words
from hintwise.levels.crossword.word_lists.word_files import clue_bank
from hintwise.solvers.budget import Budget
from hintwise.solvers.crossword import Crossword, WordList
from hintwise.solvers.crossword.generator.lattices import SIZES
from hintwise.solvers.crossword.generator.setter import new_lattice
from hintwise.solvers.rules import IllegalMove

RING, KEY, WORDS = ["...", ".#.", "..."], ["CAT", "O#O", "WEE"], ["cat", "cot", "cow", "toe", "wee"]


def test_entries_are_numbered_in_reading_order_and_end_at_bars():
    puzzle = Crossword(["....", ".#..", "...."], bars=[(0, 1, "right"), (0, 3, "below")])
    assert [(entry.name, len(entry.squares)) for entry in puzzle.entries] == [
        ("1 Across", 2),
        ("2 Across", 2),
        ("3 Across", 2),
        ("5 Across", 4),
        ("1 Down", 3),
        ("2 Down", 3),
        ("4 Down", 2),
    ]


@pytest.mark.parametrize("move", [(1, 1, "A"), (0, 0, "A"), (-1, 0, "A"), (0, 1, "AB"), (0, 1, "#"), (0, 1, "?")])
def test_only_one_letter_on_an_open_square_is_a_move(move):
    with pytest.raises(IllegalMove):
        Crossword(["C..", ".#.", "..."]).after([move])


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"grid": ["...", ".."]}, "row 1 has 2 squares"),
        ({"grid": [".#", "#."]}, "no entry"),
        ({"grid": ["." * 101]}, "limit"),
        ({"grid": RING, "solution": ["CAT", "OXO", "WEE"]}, r"solution: \[1, 1\]"),
        ({"grid": RING, "bars": [(3, 0, "right")]}, "bars"),
    ],
)
def test_a_faulty_puzzle_names_its_fault(keys, fault):
    with pytest.raises(ValueError, match=fault):
        Crossword(**keys)


def test_case_and_punctuation_do_not_matter_in_a_word_list():
    words = WordList({"o'clock": 1, "Ice-cream": 2, "ice cream": 7, "ICECREAM": 3, "cafe\u0301": 4, "ёж": 5, "-": 6})
    assert list(words) == ["OCLOCK", "ICECREAM", "CAFÉ", "ЁЖ"]
    assert words.score("ice cream") == 7
    assert "O’Clock" in words
    assert words.matching(".Ж") == ["ЁЖ"]


def test_clued_hints_come_in_steps_and_credit_the_key():
    puzzle = Crossword(RING, WORDS, solution=KEY)
    hint = puzzle.hint([(0, 0, "C"), (2, 0, "W")])
    where, letter = hint.nudges
    assert (where.headline, where.moves) == ("Look at 3 Across", ())
    assert "W__, which fits 1 word" in where.detail
    assert (letter.moves, hint.moves) == (((2, 1, "E"),), ((2, 1, "E"), (2, 2, "E")))
    assert "answer key" in letter.detail
    assert hint.reason == "3 Across: WEE. That is the word in the answer key."


def test_an_answer_too_long_for_the_headline_is_in_the_detail():
    word = "UNCHARACTERISTICALLY"
    hint = Crossword(["." * len(word)], solution=[word]).hint()
    assert hint.reason == f"Fill in 1 Across. From the answer key: it is {word}."


def test_the_steps_of_a_word_all_name_its_own_entry():
    puzzle = Crossword(RING, WORDS, solution=KEY)
    down_then_across = [(0, 0, "C"), (1, 0, "O"), (2, 0, "W"), (2, 1, "E"), (2, 2, "E")]
    steps = list(puzzle.describe_all(puzzle.start, down_then_across))
    assert steps == ["C in 1 Down", "O in 1 Down", "W in 1 Down", "E in 3 Across", "E in 3 Across"]


def test_a_wrong_letter_is_pointed_out_first_and_written_over():
    puzzle, moves = Crossword(RING, WORDS, solution=KEY), [(0, 0, "C"), (1, 2, "X")]
    assert puzzle.hint(moves).nudges[0].squares == ((1, 2),)
    assert puzzle.evaluate(puzzle.after(moves)).distance == 7
    for name in ["auto", *(algorithm.name for algorithm in puzzle.searches.algorithms())]:
        assert puzzle.after([*moves, *puzzle.solve(moves, algorithm=name).moves]) == tuple(KEY)


def test_hints_finish_a_key_with_signs_and_a_square_in_no_entry():
    puzzle, moves = Crossword(["...#."], solution=["R&2#X"]), []
    for _ in range(2):
        moves += puzzle.hint(moves).moves
    assert puzzle.after(moves) == ("R&2#X",)


def test_without_a_key_nothing_is_claimed():
    puzzle = Crossword(RING, WORDS, clued=True)
    for moves in [], [(0, 1, "X")]:
        hint = puzzle.hint(moves)
        assert hint.status == "move"
        assert "no answer key" in hint.detail
    assert puzzle.solve([(0, 1, "X")]).status == "unknown"
    assert puzzle.is_finished(("XXX", "X#X", "XXX"))


@pytest.mark.parametrize("size", [*SIZES, (4, 4), (6, 6), (4, 15), (8, 10), (14, 6), (15, 15)])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_new_puzzle_is_symmetric_connected_and_fully_clued(size, difficulty):
    bank = clue_bank().everyday
    new = new_lattice(size, 3, difficulty, bank)
    assert new == new_lattice(size, 3, difficulty, bank)
    assert (len(new.grid), len(new.grid[0])) == size
    assert "".join(new.grid) == "".join(new.grid)[::-1]
    lines = [*new.solution, *map("".join, zip(*new.solution, strict=True))]
    words = re.findall("[A-Z]{2,}", "#".join(lines))
    assert len(set(words)) == len(words)
    assert sorted(entry.pattern(new.solution) for entry in new.clues) == sorted(words)
    assert all(clue in bank[entry.pattern(new.solution)] for entry, clue in new.clues.items())
    unreached = {(r, c) for r, row in enumerate(new.grid) for c, sign in enumerate(row) if sign == "."}
    reached = [unreached.pop()]
    for r, c in reached:
        reached += (near := unreached & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)})
        unreached -= near
    assert not unreached


def test_the_free_fills_rise_in_nodes():
    levels = json.loads(files("hintwise.levels").joinpath("packs/crossword.json").read_text("utf-8"))["levels"]
    nodes = [
        Crossword(
            level["grid"],
            level.get("words") or load_words("english"),
            repeats=level.get("repeats", False),
            bars=level.get("bars", ()),
        )
        .solve(budget=Budget(seconds=None))
        .nodes
        for level in levels
        if "clues" not in level
    ]
    assert len(nodes) == 10
    assert nodes == sorted(nodes)
