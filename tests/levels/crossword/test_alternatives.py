"""Squares that have more than one right letter."""

from itertools import product

import pytest

from hintwise.game.boards.crossword.editor import drafts
from hintwise.game.boards.crossword.writing.marks import SquareMarks
from hintwise.levels import LevelError
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.crossword.grid import WRONG_REBUS

LEVEL = CrosswordLevel(grid=("...", ".#.", "..."), solution=("CAT", "O#O", "WEE"), alternatives=((0, 1, "u"),))
RULES = LEVEL.crossword
CHOSEN = ((0, 1, "U"),)


def test_either_letter_is_right_and_no_other():
    grids = [(f"{first}{second}T", "O#O", "WEE") for first, second in product("CU", "AUO")]
    assert [grid[0] for grid in grids if RULES.is_finished(grid)] == ["CAT", "CUT"]
    assert [grid[0] for grid in grids if not RULES.wrong_squares(grid)] == ["CAT", "CUT"]
    assert (RULES.count().count, RULES.count(CHOSEN).count) == (2, 1)


@pytest.mark.parametrize("algorithm", ["auto", *(each.name for each in RULES.searches.algorithms())])
def test_solvers_keep_the_letter_that_the_player_chose(algorithm):
    solution = RULES.solve(CHOSEN, algorithm=algorithm)
    assert RULES.after((*CHOSEN, *solution.moves)) == ("CUT", "O#O", "WEE")


def test_hints_spell_the_word_that_the_player_chose():
    level = LEVEL.changed(moves=CHOSEN)
    assert level.hint(entry="1 across").headline == "1 Across: CUT"
    assert len(level.hint().plan) == RULES.evaluate(RULES.after(CHOSEN)).distance == 7


def test_the_board_checks_an_alternative_as_right_and_finishes_with_it(play):
    game = play(LEVEL.changed(moves=tuple(move for move in RULES.solve().moves if move[0] > 0)))
    game.type("xut")
    game.press("Shift+F7")
    noted = SquareMarks(game.session.level, game.app.scene.view)
    assert (noted.wrong, noted.is_confirmed((0, 1))) == ({(0, 0)}, True)
    game.press("Home")
    game.type("c")
    assert game.session.state.position == ("CUT", "O#O", "WEE")
    assert game.app.scene.view.won is not None


def test_the_editor_keeps_an_alternative_while_its_square_keeps_its_letter():
    assert drafts.with_writes(LEVEL, [(0, 0, "B")]).checked().alternatives == LEVEL.alternatives
    assert drafts.with_writes(LEVEL, [(0, 1, "#")]).checked().alternatives == ()


def test_an_alternative_may_be_a_rebus():
    level = LEVEL.changed(rebus=((0, 1, "AND"),), alternatives=((0, 1, "OR"), (0, 1, "AS")))
    signs = [level.sign_for((0, 1), text) for text in ("AND", "OR", "AS", "O", "ON", "AN", "IF")]
    assert signs == ["A", "O", "A", "O", WRONG_REBUS, WRONG_REBUS, "I"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"solution": None}, "need a solution"),
        ({"alternatives": ((1, 1, "A"),)}, "not an empty square"),
        ({"alternatives": ((9, 9, "A"),)}, "not an empty square"),
        ({"alternatives": ((0, 0, ""),)}, "must hold a letter"),
    ],
)
def test_bad_alternatives_are_refused(keys, cause):
    with pytest.raises(LevelError, match=f"alternatives: .*{cause}"):
        LEVEL.changed(**keys).checked()
