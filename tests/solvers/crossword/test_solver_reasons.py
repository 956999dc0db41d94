"""Every fact of a hint, in both styles, is checked against the grid and the word list by brute force."""

import random
import re

import pytest
from crossword_reference import every_fill, games, is_fillable
from hypothesis import given, settings
from hypothesis import strategies as st

from hintwise.solvers.crossword import Crossword
from hintwise.solvers.crossword.hints import facts

both_styles = pytest.mark.parametrize("style", ["fewest", "teach"])


def letters_of(entry, rows):
    return "".join(rows[row][col] for row, col in entry.squares)


def matches(puzzle, entry, rows):
    return [word for word in puzzle.words if re.fullmatch(letters_of(entry, rows), word)]


def put_on(puzzle, entry, rows, square):
    """The letter that each of an entry's words puts on a square."""
    return [word[entry.squares.index(square)] for word in matches(puzzle, entry, rows)]


def crossings(puzzle, entry, rows):
    """For each empty square that another entry shares: that entry, the letters agreed, and the words that have one."""
    found = []
    for other in set(puzzle.entries) - {entry}:
        for row, col in set(entry.squares) & set(other.squares):
            own, theirs = (put_on(puzzle, each, rows, (row, col)) for each in (entry, other))
            agreed = [letter for letter in own if letter in theirs]
            if rows[row][col] == ".":
                found.append(facts.CrossingCheck(other, (row, col), "".join(sorted(set(agreed))), len(agreed)))
    return found


def check_conflict(puzzle, rows, conflict):
    assert not any(every_fill(puzzle, rows))
    entries, reason = conflict.entries, conflict.reason
    pattern = letters_of(entries[0], rows)
    if "appears twice" in reason:
        assert len(entries) > 1
        assert {letters_of(entry, rows) for entry in entries} == {reason.split()[0]}
    elif "agree where they cross" in reason:
        one, other = entries
        [square] = set(one.squares) & set(other.squares)
        assert not set(put_on(puzzle, one, rows, square)) & set(put_on(puzzle, other, rows, square))
    elif numbers := re.match(r"(\d+) entries have (\d+) letters, and the list has (\d+)", reason):
        needed, length, stock = map(int, numbers.groups())
        assert {len(entry.squares) for entry in entries} == {length}
        assert needed == len(entries) > stock == sum(len(word) == length for word in puzzle.words)
    elif not reason.startswith("Every way to fill the rest fails"):
        assert (pattern.replace(".", "_") if pattern.strip(".") else f"has {len(pattern)} letters") in reason
        assert not any(matches(puzzle, entry, rows) for entry in entries)


def check_fact(puzzle, moves, hint, fact):
    rows, key = puzzle.after(moves), puzzle.solution
    match fact:
        case facts.WordsLeft(entry, pattern, count):
            assert (pattern, count) == (letters_of(entry, rows), len(matches(puzzle, entry, rows)))
            assert not count or f"{count} word" in hint.detail
        case facts.Answer(entry, word, is_guess) if not puzzle.clued:
            assert (is_guess, letters_of(entry, puzzle.after(hint.moves, rows))) == (False, word)
            assert is_fillable(puzzle, [*moves, *hint.moves])
        case facts.CrossingCheck():
            [fewest] = hint.facts_of(facts.WordsLeft)
            every = crossings(puzzle, fewest.entry, rows)
            assert fact in every
            assert fact.kept == min(each.kept for each in every) < fewest.count
        case facts.Answer(entry, word, is_guess):
            assert (is_guess, letters_of(entry, puzzle.after(hint.moves, rows))) == (key is None, word)
            assert word in matches(puzzle, entry, rows) if is_guess else word == letters_of(entry, key)
        case facts.Letter((row, col), letter, is_guess):
            assert (is_guess, hint.moves) == (key is None, ((row, col, letter),))
            assert is_guess or key[row][col] == letter
        case facts.WrongLetter((row, col), letter, others):
            assert rows[row][col] == letter != key[row][col]
            pairs = zip("".join(rows), "".join(key), strict=True)
            assert others + 1 == sum(written not in (".", right) for written, right in pairs)
        case _:
            check_conflict(puzzle, puzzle.start if hint.status == "impossible" else rows, fact)


def check_hint(puzzle, moves, style):
    hint = puzzle.hint(moves, style=style)
    for stage in (*hint.nudges, hint):
        assert stage.facts or stage.status in ("finished", "unknown")
        for fact in stage.facts:
            check_fact(puzzle, moves, stage, fact)
        if stage.status == "dead_end":
            assert is_fillable(puzzle, [*moves, *stage.moves])
            assert is_fillable(puzzle, moves[: -stage.undo])
            is_fewest = stage.optimal is None
            assert is_fewest != any(is_fillable(puzzle, moves[:-fewer]) for fewer in range(1, stage.undo))
        for entry in puzzle.entries:
            is_named = re.search(rf"(?<!of )\b{entry.name}", stage.reason)  # "letter 2 of 1 Down" names one square
            assert not is_named or set(entry.squares) <= set(stage.squares)
    return hint


@both_styles
@settings(max_examples=100)
@given(game=games())
def test_every_fact_of_a_free_fill_is_true(style, game):
    check_hint(*game, style)


@given(games())
def test_teaching_takes_the_entry_with_the_fewest_words_until_the_grid_is_full(game):
    puzzle, _ = game
    moves = ()
    while (hint := check_hint(puzzle, moves, "teach")).step:
        rows = puzzle.after(moves)
        [fewest] = hint.facts_of(facts.WordsLeft)
        unfinished = [entry for entry in puzzle.entries if "." in letters_of(entry, rows)]
        assert fewest.count == min(len(matches(puzzle, entry, rows)) for entry in unfinished)
        is_decided = any(each.kept < fewest.count for each in crossings(puzzle, fewest.entry, rows))
        assert hint.technique == ("deciding-crossing" if is_decided else "fewest-words")
        assert puzzle.is_finished(puzzle.after(hint.plan, rows))
        assert puzzle.teacher.reaches_aim(rows, hint, puzzle.after(hint.step, rows))
        for move in hint.step:
            assert puzzle.teacher.judge(puzzle.after(moves), move) is None
            moves += (move,)
    assert hint.status == ("finished" if is_fillable(puzzle, []) else "impossible")


@both_styles
@given(game=games(), has_key=st.booleans(), seed=st.integers(0, 999))
def test_every_fact_of_a_clued_puzzle_is_true(style, game, has_key, seed):
    free, moves = game
    chance = random.Random(seed)
    key = ["".join(chance.choice("AB") if sign == "." else sign for sign in row) for row in free.start]
    check_hint(Crossword(free.start, free.words, solution=key if has_key else None, clued=True), moves, style)


def test_the_crossing_that_decides_is_named_and_a_letter_that_ignores_it_is_a_mistake():
    puzzle = Crossword(["SAT", "K#.", "Y.."], ["sat", "sky", "tap", "ten", "tie", "toy", "yen", "yes", "yet"])
    assert puzzle.hint(style="teach").reason == (
        "3 Across: YEN. 3 words fit Y__, and no entry has fewer. "
        "2 Down can cross only 1 of them, with N where they meet. YEN keeps the grid fillable."
    )
    verdict = puzzle.teacher.judge(puzzle.start, (2, 2, "s"))
    assert (verdict.technique, verdict.aim, verdict.serves_aim) == ("deciding-crossing", "leave 2 Down a word", False)
