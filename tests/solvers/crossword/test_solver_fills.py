"""Every filler, and every free-fill hint, against brute force."""

import itertools
import random

import pytest
from crossword_reference import every_fill, games, is_fillable, runs
from hypothesis import given, settings
from hypothesis import strategies as st

from hintwise.levels.crossword import load_words
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.crossword import Crossword, WordList
from hintwise.solvers.crossword.filling import KERNELS, FillChecker
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.plain_filler import PlainFiller
from hintwise.solvers.crossword.tuned.lexicon import lexicon_for

NEWSPAPER = ["....#....", "....#....", ".........", "...#.....", "###...###"]
NEWSPAPER += [row[::-1] for row in NEWSPAPER[-2::-1]]


@pytest.fixture(scope="module")
def tuned():
    assert Run().has(KERNELS)
    from hintwise.solvers.crossword.tuned.filler import TunedFiller

    return TunedFiller


@given(games())
def test_every_algorithm_fills_exactly_what_can_be_filled(game):
    puzzle, moves = game
    fills = len(list(every_fill(puzzle, puzzle.after(moves))))
    assert puzzle.count(moves).count == fills
    for name in ["auto", *(algorithm.name for algorithm in puzzle.searches.algorithms())]:
        if name == "min-conflicts":
            continue
        solution = puzzle.solve(moves, algorithm=name)
        assert solution.status == ("solved" if fills else "impossible")
        assert puzzle.is_finished(puzzle.after([*moves, *solution.moves])) == bool(fills)
        assert all(puzzle.after(moves)[row][col] == "." for row, col, _ in solution.moves)


@given(games())
def test_min_conflicts_finds_real_fills_and_denies_none(game):
    puzzle, moves = game
    has_fill = any(every_fill(puzzle, puzzle.after(moves)))
    solution = puzzle.solve(moves, algorithm="min-conflicts", budget=Budget(nodes=2000 if has_fill else 100))
    assert solution.status in (("solved",) if has_fill else ("unknown", "impossible"))
    assert puzzle.is_finished(puzzle.after([*moves, *solution.moves])) == has_fill


@pytest.mark.parametrize("alphabet", ["ABCDE", "".join(map(chr, range(0x4E00, 0x4E28)))], ids=["5", "40"])
def test_the_kernel_and_plain_python_agree_on_open_squares(tuned, alphabet):
    """An open square is its own mirror image, which the kernel makes use of unless it is counting."""
    outcomes = set()
    for seed in range(24):
        chance = random.Random(seed)
        words = ["".join(chance.choices(alphabet[-5:], k=4)) for _ in range(8 + 2 * seed)]
        words += ["".join(chance.choices(alphabet, k=4)) for _ in range(len(alphabet))]
        puzzle = Crossword(["...."] * 4, words, repeats=seed % 4 == 0)
        network = Network(puzzle.entries, puzzle.start, puzzle.words._bucket, puzzle.repeats)
        counts = [max(filler(network, network.domains).count(Run()), default=0) for filler in (PlainFiller, tuned)]
        assert counts[0] == counts[1]
        for filler in PlainFiller, tuned:
            rows = filler(network, network.domains).fill(Run())
            assert puzzle.is_finished(rows) if counts[0] else rows is None
        outcomes.add(rows is None)
    assert outcomes == {True, False}


def test_an_alphabet_too_large_for_the_kernel_is_filled_all_the_same():
    signs = [chr(code) for code in range(0x4E00, 0x4F00)]
    words = [a + b for a, b in itertools.pairwise(signs)]
    puzzle = Crossword(["..", ".."], words, repeats=True)
    assert puzzle.count().count == len(words) - 1


@pytest.mark.parametrize("wait", [True, False])
def test_a_real_grid_is_filled_with_common_words(wait, monkeypatch):
    if not wait:
        monkeypatch.setattr(KERNELS, "load", lambda: False)
    puzzle = Crossword(NEWSPAPER, load_words("english"))
    words = runs(puzzle.after(puzzle.solve(budget=Budget(wait=wait, seconds=None)).moves))
    assert len(set(words)) == len(puzzle.entries)
    assert min(map(puzzle.words.score, words)) >= 30


def test_a_search_that_runs_out_claims_nothing():
    puzzle, budget = Crossword(["......."] * 7, load_words("english")), Budget(nodes=20)
    solution = puzzle.solve(budget=budget)
    assert (solution.status, solution.nodes) == ("unknown", 20)
    assert puzzle.hint(budget=budget).status == "unknown"
    assert puzzle.evaluate(puzzle.start, budget).alive is None
    assert not puzzle.count(budget=budget).complete


def test_grids_of_one_size_share_the_kernels_index_of_the_words():
    words = WordList(["at", "cat", "scats"])
    puzzles = [Crossword([row], words) for row in ("..#..", "#...#", ".....")]
    assert len({lexicon_for(Network(each.entries, each.start, words._bucket, False)) for each in puzzles}) == 1


def test_the_best_scored_word_comes_first(tuned):
    puzzle = Crossword(["..."], {"dig": 49, "dog": 49, "cat": 50})
    network = Network(puzzle.entries, puzzle.start, puzzle.words._bucket, repeats=False)
    for filler in (PlainFiller, tuned):
        assert filler(network, network.domains).fill(Run()) == ("CAT",)


@settings(max_examples=150)
@given(games())
def test_a_dead_end_names_the_fewest_moves_to_undo_and_no_needless_erasure(game):
    puzzle, moves = game
    hint = puzzle.hint(moves)
    undos = [undo for undo in range(len(moves) + 1) if is_fillable(puzzle, moves[: len(moves) - undo])]
    assert puzzle.evaluate(puzzle.after(moves)).alive == (0 in undos)
    if not undos:
        assert hint.status == "impossible"
    elif undos[0]:
        assert (hint.status, hint.undo) == ("dead_end", undos[0])
        assert is_fillable(puzzle, [*moves, *hint.moves])
        for spared in hint.moves:
            assert not is_fillable(puzzle, [*moves, *(move for move in hint.moves if move != spared)])
    else:
        assert hint.status in ("move", "finished")


@given(games(), st.booleans())
def test_following_hints_ends_the_game(game, with_plan):
    (puzzle, moves), plan = game, ()
    for _ in range(len(puzzle.entries) + 2):
        hint = puzzle.hint(moves, plan=plan)
        assert not plan or hint.plan == plan
        moves, plan = [*moves, *hint.moves], hint.plan[len(hint.moves) :] if with_plan else ()
    assert hint.status == ("finished" if is_fillable(puzzle, []) else "impossible")


@given(games())
def test_candidates_come_best_first_with_true_verdicts(game):
    puzzle, moves = game
    entry = puzzle.entries[0]
    position = puzzle.after(moves)
    candidates = list(puzzle.candidates(position, entry, puzzle.words.matching(entry.pattern(position))))
    assert [c.score for c in candidates] == sorted((c.score for c in candidates), reverse=True)
    possible = {entry.pattern(fill) for fill in every_fill(puzzle, puzzle.after(moves))}
    assert {c.word for c in candidates if c.verdict != "fails"} == possible


def test_an_undo_count_that_is_not_proved_the_fewest_says_so(monkeypatch):
    puzzle = Crossword(["...", ".#.", "..."], ["cat", "cow", "toe", "wee"])
    moves = [(0, 0, "C"), (0, 1, "A"), (0, 2, "X")]
    assert (puzzle.hint(moves).undo, puzzle.hint(moves).optimal) == (1, None)
    monkeypatch.setattr(FillChecker, "probe", lambda *_: None)  # each earlier position runs out of time
    hint = puzzle.hint(moves)
    assert (hint.status, hint.undo, hint.optimal) == ("dead_end", 3, False)
    assert hint.detail.endswith("fewer may do.")


def test_a_hint_and_a_dead_end_say_why():
    puzzle = Crossword(["...", ".#.", "..."], WordList(["cat", "cow", "toe", "wee", "dog"]))
    assert puzzle.hint([(0, 1, "A")]).detail == "1 Across has only 1 word left. CAT keeps the grid fillable."
    assert puzzle.hint([(0, 1, "X")]).detail.startswith("No word in the list fits _X_ at 1 Across.")
    assert puzzle.hint([(0, 0, "D")]).status == "dead_end"


def test_an_entry_that_the_setter_spelt_need_not_be_listed():
    puzzle = Crossword(["ZORBT", ".###.", ".###."], ["zoo", "tea"])
    for name in ("auto", "mrv"):
        rows = puzzle.after(puzzle.solve(algorithm=name).moves)
        assert rows == ("ZORBT", "O###E", "O###A")
    assert puzzle.is_finished(rows)
    typed = Crossword(["ZORB.", ".###.", ".###."], ["zoo", "tea"])
    assert typed.solve([(0, 4, "T")]).status == "impossible"


@given(games(), st.randoms(use_true_random=False))
def test_a_fill_has_no_poor_word_if_any_fill_has_none(game, chance):
    scores = {word: chance.choice([5, 20, 30, 40, 90]) for word in game[0].words}
    puzzle = Crossword(game[0].start, scores, repeats=game[0].repeats)
    worst = [min(map(scores.get, runs(list(map("".join, fill))))) for fill in every_fill(puzzle, puzzle.start)]
    if max(worst, default=0) >= 30:
        assert min(map(scores.get, runs(puzzle.after(puzzle.solve().moves)))) >= 30
