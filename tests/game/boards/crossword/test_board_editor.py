"""The crossword editor in the real app, through posted events."""

import pytest

from hintwise.levels import load
from hintwise.levels.crossword.level import CrosswordLevel

BLANK = CrosswordLevel(grid=("....",) * 4, words=("ab",))


@pytest.fixture
def edit(play):
    def open_editor(level):
        game = play(level)
        game.app.navigator.switch("Edit")
        game.frame()
        return game

    return open_editor


def draft(game):
    return game.app.scene.draft


def at(game, square):
    return game.app.scene._editor.camera.centre(square)


def test_a_drag_paints_symmetric_blocks_as_one_undo_step(edit):
    game = edit(BLANK)
    game.drag([at(game, (0, 0)), at(game, (0, 1))])
    assert draft(game).grid == ("##..", "....", "....", "..##")
    game.click(at(game, (3, 2)))
    assert draft(game).grid == ("#...", "....", "....", "...#")
    game.press("Ctrl+Z", "Ctrl+Z")
    assert draft(game).grid == BLANK.grid


@pytest.mark.parametrize(("symmetry", "top"), [("Mirror", "#..#"), ("None", "#...")])
def test_the_symmetry_can_be_chosen(edit, symmetry, top):
    game = edit(BLANK)
    game.click("Symmetry…")
    game.choose(symmetry)
    game.press("Right", "#")
    assert draft(game).grid == (top, "....", "....", "....")


def test_bars_and_circles_come_by_key_and_go_by_click(edit):
    game = edit(BLANK)
    game.press("Right", "Right", "|", "*")
    assert (draft(game).bars, draft(game).circles) == (((0, 1, "right"), (3, 1, "right")), ((0, 1),))
    x, y = at(game, (0, 2))
    game.click("Bars")
    game.click((x - 30, y))
    game.click("Circles")
    game.click(at(game, (0, 1)))
    assert draft(game) == BLANK


def test_a_puzzle_is_filled_clued_saved_and_played(edit, tmp_path):
    game = edit(CrosswordLevel(grid=("...", ".#.", "..."), words=("cow", "toe", "wee")))
    game.press("Right")
    game.type("cat")  # the setter's own word, which the list lacks
    assert draft(game).grid[0] == "CAT"
    game.press("F7")
    game.until(lambda: draft(game).solution)
    assert (draft(game).grid, draft(game).solution) == (("...", ".#.", "..."), ("CAT", "O#O", "WEE"))
    game.press("Enter")
    game.type("purrer")
    game.press("Enter", "F8")
    assert draft(game).clues["across"]["1"] == "purrer"
    assert draft(game).clues["down"]["1"]
    assert "model-written" in draft(game).credit
    game.press("Ctrl+S")
    game.type("mine")
    game.press("Enter")
    assert load(next(tmp_path.glob("data/levels/*.json"))) == draft(game)
    game.click(("card", 0))
    game.type("cat")
    assert game.session.state.position == ("CAT", ".#.", "...")


def test_autofill_says_why_it_cannot(edit):
    game = edit(BLANK)
    game.press("F7")
    game.until(lambda: game.app.notice)
    assert "word" in game.app.notice
    assert draft(game) == BLANK


def test_a_clue_stays_with_its_entry_when_the_numbers_change(edit):
    game = edit(BLANK.changed(clues={"across": {"1": "Top", "5": "Second"}}))
    game.click(at(game, (0, 1)))
    assert draft(game).clues == {"across": {"4": "Second"}, "down": {}}


def test_resizing_drops_only_what_falls_off(edit):
    level = CrosswordLevel(grid=("A....", *["....."] * 4), circles=((0, 0), (4, 4)), words=("ab",))
    resized = edit(level).app.scene._editor.resized(level, (4, 6)).checked()
    assert (resized.grid, resized.circles) == (("A.....", *["......"] * 3), ((0, 0),))
