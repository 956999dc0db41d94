"""Hints about one entry: their stages, the truth of each, and the command."""

import json
import random

import pytest

from hintwise.levels import LevelError, new, to_json
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.crossword.hints.facts import (
    AnotherClue,
    Answer,
    EasiestCrossing,
    EntryIsRight,
    Letter,
    WrongInEntry,
)

PUZZLE = CrosswordLevel(
    grid=(".....", ".#.#.", "....."),
    solution=("HOUSE", "A#S#A", "THEIR"),
    clues={"across": {"1": "Lords or Commons", "4": "Of them"}, "down": {"1": "Cap", "2": "Employ", "3": "It hears"}},
)


def stages(hint):
    return [*hint.nudges, hint]


def test_the_stages_come_in_order_and_only_the_last_two_give_letters():
    hint = PUZZLE.changed(moves=((0, 1, "X"), (1, 4, "A"), (2, 4, "R"))).hint(entry="1 across")
    assert [type(stage.facts[0]) for stage in stages(hint)] == [
        WrongInEntry,
        EasiestCrossing,
        AnotherClue,
        Letter,
        Answer,
    ]
    wrong, crossing, clue, letter = hint.nudges
    assert (wrong.squares, crossing.headline, clue.detail) == (((0, 1),), "Try 3 Down", hint.another_clue)
    assert "It hears" in crossing.detail
    assert not any(stage.moves or "HOUSE" in stage.reason.upper() for stage in (wrong, crossing, clue))
    assert (letter.moves, hint.headline) == (((0, 0, "H"),), "1 Across: HOUSE")


@pytest.mark.parametrize("seed", range(4))
def test_every_stage_is_true_and_the_plan_finishes(seed):
    chance, level = random.Random(seed), new("crossword", (7, 7), seed=seed, style="clued")
    rules, key = level.rules, level.solution
    moves = [(row, col, chance.choice([key[row][col]] * 6 + ["Q"])) for row, col in rules.grid.through]
    level = level.changed(moves=tuple(chance.sample(moves, len(moves) * (seed + 1) // 5)))
    rows = rules.after(level.moves)

    def unsolved(entry):
        return [(row, col) for row, col in entry.squares if rows[row][col] != key[row][col]]

    for asked in rules.entries:
        hint = level.hint(entry=asked.name)
        facts = {type(fact): fact for stage in stages(hint) for fact in stage.facts}
        entry = facts[Answer].entry
        assert rules.is_finished(rules.after(hint.plan, rows)) and hint.plan[: len(hint.moves)] == hint.moves
        assert (entry != asked) == (EntryIsRight in facts) == (not unsolved(asked))
        assert (facts[Answer].word, hint.entry) == (entry.pattern(key), entry.name)
        wrong = [(row, col) for row, col in unsolved(entry) if rows[row][col] != "."]
        assert (WrongInEntry in facts) == bool(wrong)
        if wrong:
            assert (facts[WrongInEntry].square, facts[WrongInEntry].others) == (wrong[0], len(wrong) - 1)
        useful = [other for other in rules.entries if other != entry and set(other.squares) & set(unsolved(entry))]
        assert (EasiestCrossing in facts) == bool(useful)
        if crossing := facts.get(EasiestCrossing):
            assert crossing.other in useful
            fewest = min(len(unsolved(other)) for other in useful)
            assert crossing.empty + crossing.wrong == len(unsolved(crossing.other)) == fewest


def test_a_rebus_is_spelt_out_in_the_letter_and_in_the_word():
    hint = PUZZLE.changed(rebus=((0, 0, "HOTH"),)).hint(entry="1a")
    assert (hint.headline, hint.nudges[-1].detail[-11:]) == ("1 Across: HOTHOUSE", "holds HOTH.")


def test_with_no_key_a_word_is_a_guess_and_there_is_no_other_clue():
    keyless = PUZZLE.changed(solution=None)
    hint = keyless.hint(entry="2 down")
    assert (hint.entry, hint.another_clue, hint.facts[0].is_guess) == ("2 Down", None, True)
    assert keyless.changed(moves=((0, 2, "Q"), (1, 2, "Q"))).hint(entry="2 down").status == "unknown"


def test_in_a_free_fill_the_word_keeps_the_grid_fillable():
    free = CrosswordLevel(grid=("...", ".#.", "..."), words=("cat", "cow", "toe", "wee", "emu"))
    hint = free.hint(entry="3 across")
    assert {move[0] for move in hint.moves} == {2}
    assert free.rules.is_finished(free.rules.after(hint.plan))


@pytest.mark.parametrize("name", ["4 across", "4-Across", "4A", " 4 ac ", "4"])
def test_an_entry_is_named_as_people_name_it(name):
    assert PUZZLE.hint(entry=name).entry == "4 Across"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("1", "both across and down"), ("4 down", "only 4 Across"), ("9 down", "no 9 down"), ("", "such as")],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(LevelError, match=f"entry: .*{cause}"):
        PUZZLE.hint(entry=name)


def test_only_a_crossword_has_entries():
    with pytest.raises(LevelError, match="does not apply to knight"):
        new("knight", seed=1).hint(entry="1 across")


def test_the_command_gives_another_clue_only_for_an_entry(run):
    def output(*flags):
        return run("hint", to_json(PUZZLE), *flags).out

    another = json.loads(output("--entry", "1 across", "--json"))["another_clue"]
    assert another and another in " ".join(output("--entry", "1 across").split())
    assert "another_clue" not in json.loads(output("--json"))
