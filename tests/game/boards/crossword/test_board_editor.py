"""The crossword editor in the real app, through posted events."""

import pytest
from crossword_reference import runs

from hintwise.game.boards.crossword.editor import drafts
from hintwise.game.requests import Notice
from hintwise.levels import load
from hintwise.levels.crossword.level import CrosswordLevel

BLANK = CrosswordLevel(grid=("....",) * 4, words=("ab",))


@pytest.fixture
def edit(play):
    def open_editor(level):
        game = play(level)
        game.app.navigator.switch("Edit")
        game.frame()
        game.click("Blocks")
        return game

    return open_editor


def draft(game):
    return game.app.scene.draft


def at(game, square):
    return game.app.scene._editor.camera.grid.centre(square)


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
    game.click("More…")
    game.choose(f"Symmetry: {symmetry.lower()}")
    game.press("Right", "#")
    assert draft(game).grid == (top, "....", "....", "....")


def test_bars_and_circles_come_by_key_and_go_by_click(edit):
    game = edit(BLANK)
    game.press("Right", "Right", "|", "*")
    assert (draft(game).bars, draft(game).circles) == (((0, 1, "right"), (3, 1, "right")), ((0, 1),))
    x, y = at(game, (0, 2))
    game.click("More…")
    game.choose("Bars")
    game.click((x - 30, y))
    game.click("More…")
    game.choose("Circles")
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
    game.press("Enter", "Esc", "F8")
    assert draft(game).clues["across"]["1"] == "purrer"
    assert draft(game).clues["down"]["1"]
    assert "model-written" in draft(game).notes
    assert not draft(game).credit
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


WORDS = {"cow": 90, "toe": 90, "wee": 90, "cub": 60, "bee": 60, "tie": 40}
RING = CrosswordLevel(grid=("CAT", ".#.", "..."), words=WORDS)


def letters(game):
    return drafts.letters_of(draft(game))


def compute(game, label):
    game.click(label)
    game.until(lambda: not game.app.dialog)
    game.frame()


def listed(game):
    game.settle()
    return [(word, verdict) for word, _, verdict in game.app.scene._editor.question(draft(game)).answer.best]


def test_no_fill_comes_twice_and_clearing_keeps_the_setters_entry_and_clue(edit):
    game = edit(RING.changed(clues={"across": {"1": "Purrer"}}))
    compute(game, "Fill")
    fills = [letters(game)]
    while not game.app.notice:
        compute(game, "Next fill")
        fills.append(letters(game))
    assert len(set(fills)) == len(fills) - 1 > 1
    assert game.app.notice == "No other fill was found."
    game.click("Clear fill")
    assert draft(game) == RING.changed(clues={"across": {"1": "Purrer"}, "down": {}})


def test_the_list_marks_its_words_though_there_are_clues_and_a_rejected_one_stays_out(edit):
    game = edit(RING.changed(clues={"across": {"1": "Purrer"}}, words=RING.words | {"cod": 99}))
    game.press("Right", "Space")
    assert listed(game) == [("COD", "fails"), ("COW", "fits"), ("CUB", "fits")]
    compute(game, "Fill")
    game.press("F6")
    assert draft(game).rejected == ("COW",)
    assert letters(game)[0] == "CAT"
    assert "COW" not in dict(listed(game))
    compute(game, "Fill")
    assert letters(game) == ("CAT", "U#O", "BEE")


def test_a_word_chosen_over_a_fill_is_the_setters_and_its_old_clue_is_flagged(edit):
    game = edit(RING)
    compute(game, "Fill")
    game.press("Right", "Space", "Enter")
    game.type("moos")
    game.press("Enter", "Esc")
    game.click(("tab", "Words"))
    down = draft(game).crossword.grid.entry_named("1 down")
    game.app.scene._editor._cursor.go_to(down)
    assert listed(game)[1][0] == "CUB"
    game.click(("words", 1))
    assert drafts.own_letters(draft(game)) == ("CAT", "U#.", "B..")
    assert "BEE" not in runs(letters(game))  # nothing is spelt by accident
    assert game.app.scene._editor._lists.clue(down) == "(was for COW) moos"
    game.press("Enter", "Enter")
    assert not drafts.needs_clue(draft(game), down)


def test_a_region_is_filled_even_if_the_rest_cannot_be(edit):
    game = edit(CrosswordLevel(grid=("...#", "####", "...."), words=("cat",)))
    game.click("Region")
    game.drag([at(game, (0, 0)), at(game, (1, 1))])
    compute(game, "Fill")
    assert letters(game) == ("CAT#", "####", "....")


def test_counts_and_repeats_are_shown(edit):
    game = edit(CrosswordLevel(grid=("RUE#", "####", "RUES")))
    assert game.app.scene._editor._lists.counts() == "2 words · 5 blocks · 2 to clue · Repeats: RUE/RUES"


def test_a_dropped_list_adds_to_the_english_one(edit, tmp_path):
    (tmp_path / "mine.txt").write_text("czt;101\nzzz;5\n")
    game = edit(CrosswordLevel(grid=("C.T",)))
    game.drop(tmp_path / "mine.txt")
    words = list(dict(listed(game)))
    assert words[0] == "CZT" and "CAT" in words


def test_a_themed_puzzle_is_built_and_exported(edit, tmp_path, monkeypatch):
    monkeypatch.setattr("hintwise.game.boards.crossword.editor.menus.random_seed", lambda: 1)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    game = edit(CrosswordLevel(title="Mine", grid=("..",)))
    game.click("New grid…")
    game.choose("Blank 11×11")
    game.click("Letters")
    game.click(at(game, (3, 0)))
    game.type("zorbton")
    compute(game, "Add blocks")
    compute(game, "Fill")
    game.press("F8")
    game.click("Title, export…")
    game.choose("Author: …")
    game.type("me")
    game.press("Enter")
    game.click("Title, export…")
    game.choose("Export .puz")
    game.press("Enter")
    saved = load(tmp_path / "mine.puz")
    assert saved.credit == "me"
    assert saved.solution == draft(game).solution
    assert "ZORBTON" in runs(saved.solution)
    assert min(map(len, runs(saved.solution))) >= 3


def test_a_long_list_begins_with_words_that_the_crossings_allow(edit):
    game = edit(CrosswordLevel(grid=("....", "U###", "I###", "Z###")))
    word, verdict = listed(game)[0]
    assert (word[0], verdict) == ("Q", "fits")


def test_a_click_on_the_clue_writes_it_and_each_missing_one_follows(edit):
    game = edit(RING)
    compute(game, "Fill")
    filled = letters(game)
    game.click("clue")
    for clue in ("purrer", "tiny", ""):
        game.type(clue)
        game.press("Enter")
    assert draft(game).clues == {"across": {"1": "purrer", "3": "tiny"}, "down": {}}
    assert (letters(game), game.app.dialog) == (filled, None)


def test_a_large_grid_with_no_blocks_is_told_to_add_them(edit):
    game = edit(CrosswordLevel(grid=("." * 15,) * 15))
    game.settle()
    verdict = game.app.scene._verdict
    assert (verdict.status, verdict.squares) == ("unknown", ())
    assert "Add blocks" in verdict.reason


@pytest.mark.parametrize("size", [(1280, 800), (800, 600)])
def test_a_long_notice_covers_no_button(play, size):
    game = play(RING, size=size)
    game.app.navigator.switch("Edit")
    text = "Saved a file with a long name, but there is no clue for " + "17 Across, " * 10
    game.app.perform(Notice(text))
    game.frame()
    find = game.app.controls.find
    buttons = [find(("card", 0)), find(("card", 1))]
    assert find(("notice", text)).rect.collidelist([button.rect for button in buttons]) == -1
