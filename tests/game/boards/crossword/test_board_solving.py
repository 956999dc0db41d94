"""A newspaper solver's habits, in the real app, through posted events."""

from pathlib import Path

import pygame
import pytest
from driver import Driver
from pypdf import PdfReader
from samples import CLUED, level

from hintwise.game.boards.crossword.drawing.sheet import Sheet
from hintwise.game.boards.crossword.writing.marks import SquareMarks
from hintwise.game.ui.canvas import Canvas
from hintwise.levels import new

PUZZLE = level(**CLUED)
REBUS = PUZZLE.changed(rebus=((0, 0, "HOTH"),))


def rows(game):
    return game.session.state.position


def marks(game):
    return SquareMarks(game.session.level, game.app.scene.view)


def place(game):
    return game.board.cursor.entry.name, game.board.cursor.square


def hint(game):
    game.press("?")
    game.until(lambda: not game.session.is_waiting)
    game.frame()
    return game.session.hint


def type_rebus(game, text):
    game.press("Insert", "Ctrl+A")
    game.type(text)
    game.press("Enter")


@pytest.fixture
def texts(monkeypatch):
    """A function that gives all the text on a game's screen."""
    drawn, draw = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda on, text, *rest, **style: drawn.append(text) or draw(on, text, *rest, **style)
    )

    def on_screen(game):
        drawn.clear()
        game.surface()
        return list(drawn)

    return on_screen


def test_typing_skips_filled_squares_and_tab_skips_filled_entries(play):
    game = play(PUZZLE)
    game.type("house")
    game.press("Tab")
    game.type("their")
    game.press("Tab")
    assert place(game) == ("1 Down", (1, 0))
    game.press("Shift+Tab")
    assert place(game) == ("3 Down", (1, 4))

    game = play(PUZZLE.changed(moves=((0, 1, "O"), (0, 2, "U"))))
    game.type("hse")
    assert rows(game)[0] == "HOUSE"
    game.press("Home")
    game.type("horse")
    assert rows(game)[0] == "HORSE", "a word that is typed over skips nothing"


def test_both_can_be_switched_off_in_the_menu(play):
    game = play(PUZZLE.changed(moves=((0, 1, "O"), *((2, col, "X") for col in range(5)))))
    for label in ("Typing skips filled squares", "Tab skips filled entries"):
        game.menu(label)
    game.type("house")
    game.press("Tab")
    assert (rows(game)[0], place(game)) == ("HOUSE", ("4 Across", (2, 0)))


def test_pencil_is_inked_over_and_undo_brings_it_back(play):
    game = play(PUZZLE)
    game.type("h")
    game.press("Ctrl+P", "Home")
    game.type("hou")
    assert marks(game).pencilled == {(0, 1), (0, 2)}
    game.press("Ctrl+P", "Home")
    game.type("ho")
    assert marks(game).pencilled == {(0, 2)}
    game.press("Ctrl+Z")
    assert (rows(game)[0], marks(game).pencilled) == ("HOU..", {(0, 1), (0, 2)})


def test_autocheck_costs_a_hint_and_its_marks_outlast_it(play):
    game = play(PUZZLE)
    game.press("F7", "Down", "Down", "Down", "Enter")
    game.type("hx")
    assert (marks(game).right, marks(game).wrong, game.session.state.hints) == ({(0, 0)}, {(0, 1)}, 1)
    game.press("F7")
    game.choose("Autocheck")
    game.type("x")
    assert marks(game).wrong == {(0, 1)}
    game.press("Left", "Left")
    game.type("o")
    assert (marks(game).wrong, marks(game).changed_since_check) == (set(), {(0, 1)})


def test_a_revealed_square_keeps_its_mark_until_a_restart_which_undo_takes_back(play):
    game = play(PUZZLE)
    game.press("F8", "Enter", "Ctrl+Z")
    assert (rows(game)[0], marks(game).revealed) == (".....", {(0, 0)})
    game.press("F7")
    game.choose("Autocheck")
    game.press("Ctrl+R")
    assert not (game.session.state.marks or game.session.state.aids)
    game.press("Ctrl+Z")
    assert (marks(game).revealed, game.session.state.hints) == ({(0, 0)}, 2)


def test_a_pause_hides_the_puzzle_stops_the_clock_and_takes_no_letter(play, texts):
    game = play(PUZZLE)
    game.type("h")
    assert "Home" in texts(game)
    game.press("Ctrl+B")
    paused, settings = game.session.state, game.app.profile.settings
    game.type("ovelmrnh ?")
    game.press("Ctrl+Z", "F5", "F8", "Backspace")
    game.wait(2)
    assert (game.session.state, game.app.dialog, game.app.profile.settings) == (paused, None, settings)
    assert "Home" not in texts(game)
    game.press("Enter")
    game.type("o")
    assert (rows(game)[0], game.session.state.seconds > paused.seconds) == ("HO...", True)


def test_all_of_it_is_there_after_the_window_is_closed(tmp_path):
    with Driver(tmp_path, REBUS) as game:
        type_rebus(game, "hoth")
        game.press("F8", "Enter", "Right", "Ctrl+P")
        game.type("x")
        game.press("F7", "Down", "Enter", "F7")
        game.choose("Autocheck")
        game.press("Ctrl+B")
        before = game.session.state
    with Driver(tmp_path, REBUS) as game:
        after = game.session.state
        assert (after.marks, after.aids, after.is_paused) == (before.marks, {"pencil", "autocheck"}, True)
        assert {kind for _, _, kind in after.marks} == {"pencil", "rebus", "checked", "revealed"}
        game.press("Enter", "Ctrl+Z")
        assert (0, 2, "pencil") in after.marks.keys() - game.session.state.marks.keys()


def test_marks_off_the_grid_in_an_edited_save_are_passed_over(play):
    game = play(level(**CLUED, game={"marks": [[9, 9, "checked", "A"], [1, 1, "rebus", "AB"], [0, 0, "new", "?"]]}))
    game.type("house")
    assert rows(game)[0] == "HOUSE"


def test_a_rebus_square_looks_like_any_other(play):
    played = tuple(move for move in PUZZLE.solve().moves if move[0] == 0 or move[1] == 0)
    pictures = [play(puzzle.changed(moves=played)).surface() for puzzle in (PUZZLE, REBUS)]
    assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == 1


@pytest.mark.parametrize(
    ("puzzle", "text", "wins"),
    [(REBUS, "hoth", True), (REBUS, "h", True), (REBUS, "hat", False), (REBUS, "moth", False), (PUZZLE, "hoth", False)],
)
def test_a_rebus_is_right_whole_or_by_its_first_letter(play, texts, puzzle, text, wins):
    game = play(puzzle.changed(moves=tuple(move for move in PUZZLE.solve().moves if move[:2] != (0, 0))))
    type_rebus(game, text)
    assert game.session.is_finished == wins
    assert ("HOTH" if wins else text.upper()) in texts(game)


def test_a_full_grid_with_a_mistake_says_so_and_its_check_leads_there(play, texts):
    game = play(PUZZLE.changed(moves=(*PUZZLE.solve().moves, (1, 2, "X"))))
    assert ("Not quite" in texts(game), marks(game).wrong) == (True, set())
    game.press("Shift+F7", "Tab")
    assert (marks(game).wrong, place(game)) == ({(1, 2)}, ("2 Down", (1, 2)))
    assert "1 letter is wrong" in game.app.notice
    game.type("s")
    assert (game.session.is_finished, game.app.notice) == (True, "")


def test_h_goes_by_stages_for_one_hint_and_marks_what_it_writes(play, texts):
    game = play(PUZZLE)
    game.type("x")
    headlines = []
    for button in ("Easiest crossing", "Another clue for 1A", "A letter of 1A", "The answer to 1A", "Play it"):
        headlines.append(hint(game).headline)
        assert button in texts(game)
        assert place(game)[0] == "1 Across"
    assert headlines[::2] == ["A letter is wrong", "Another clue for 1 Across", "1 Across: HOUSE"]
    hint(game)
    assert (rows(game)[0], game.session.state.hints, len(marks(game).revealed)) == ("HOUSE", 1, 5)
    assert hint(game).headline == "1 Across is right"
    hint(game)
    assert (game.session.state.hints, place(game)[0]) == (2, game.session.hint.entry)


def test_another_clue_stays_above_the_grid_while_its_answer_is_typed(play, texts):
    game = play(PUZZLE)
    hint(game)
    another = hint(game).detail
    game.type("ho")
    assert f"→ {another}" in texts(game)


def test_h_begins_again_on_another_entry(play):
    game = play(PUZZLE)
    hint(game)
    game.press("Tab")
    assert (hint(game).entry, game.session.state.hints) == ("4 Across", 2)


def test_steps_and_the_transport_bar_come_only_with_auto_solve(play, texts):
    game = play(PUZZLE.changed(par=13))
    game.type("h")
    assert not ({"par", "moves"} & set(texts(game)) or game.app.controls.find("scrubber"))
    game.press("F5")
    game.choose("Show them, as hints")
    game.until(lambda: len(game.moves) > 2)
    assert game.app.controls.find(("step", len(game.moves) - 1)) and game.app.controls.find("scrubber")
    assert marks(game).revealed == {move[:2] for move in game.moves[1:]}


def test_slips_of_the_pen_cost_no_star(play):
    slips = tuple((0, 0, letter) for letter in "XY" * 20)
    game = play(PUZZLE.changed(par=13, moves=(*PUZZLE.solve().moves[1:], *slips, (*PUZZLE.solve().moves[0][:2], ""))))
    game.session.play(game.session.level.rules.solve(game.moves).moves)
    game.frame()
    assert game.app.navigator.game.result.stars == 3


@pytest.mark.parametrize(("size", "least"), [((1280, 800), 540), ((800, 600), 345)])
def test_the_grid_takes_the_height_with_both_lists_beside_it(play, size, least):
    game = play(new("crossword", (15, 15), seed=1, style="clued"), size=size)
    (_, top), (right, bottom) = game.board.camera.grid.centre((0, 0)), game.board.camera.grid.centre((14, 14))
    assert (bottom - top) * 15 / 14 >= least
    for direction in ("across", "down"):
        first = next(entry for entry in game.session.level.rules.entries if entry.direction == direction)
        assert game.app.controls.find(first.name).rect.left > right


@pytest.mark.parametrize("keys", [("F5",), ("F8", "Down", "Down", "Enter")])
def test_a_slip_of_the_finger_does_not_spoil_the_puzzle(play, keys):
    game = play(PUZZLE)
    game.press(*keys)
    assert game.app.dialog
    game.press("Enter")
    game.wait(1)
    assert (game.app.dialog, game.session.is_waiting, game.moves, game.session.state.hints) == (None, False, (), 0)


def test_a_revealed_puzzle_counts_each_square_and_earns_no_star(play):
    game = play(PUZZLE)
    game.type("house")
    game.press("F8")
    game.choose("Puzzle")
    game.choose("Reveal every answer")
    result = game.app.navigator.game.result
    assert (result.stars, result.hints) == (0, len(PUZZLE.solve().moves) - 5)


@pytest.mark.parametrize("menu", ["F7", "F8"])
def test_a_letter_that_is_known_to_be_right_stays(play, menu):
    game = play(PUZZLE)
    game.type("ho" if menu == "F7" else "hx")
    game.press("Left", menu, "Enter", "Home")
    game.type("xx")
    assert game.app.notice == "This O is right, so it stays."
    game.type("x")
    game.press("Home", "Right", "Delete")
    assert rows(game)[0] == "XOX.."
    game.press("End", *["Backspace"] * 5)
    assert rows(game)[0] == ".O..."


def test_the_letter_that_a_hint_shows_is_not_struck_out(play, monkeypatch):
    game = play(PUZZLE)
    game.type("xx")
    game.press("F7", "Down", "Enter")
    while hint(game).headline != "The letter is H":
        pass
    struck = set()
    monkeypatch.setattr(Sheet, "strike", lambda _, squares: struck.update(squares))
    game.surface()
    assert struck == {(0, 1)}


def test_a_clue_is_not_dimmed_while_its_entry_has_a_crossed_out_letter(play, monkeypatch):
    game = play(PUZZLE)
    game.type("horse")
    game.press("Tab")
    colours = {}
    monkeypatch.setattr(Canvas, "text", lambda _, text, at, size, colour, **style: colours.update({text: colour}) or 0)
    for is_checked in (False, True):
        game.surface()
        assert (colours["Home"] == colours[PUZZLE.clue(game.board.cursor.entry)]) == is_checked
        game.press("F7", "Down", "Down", "Enter")


def test_the_easiest_crossing_is_one_key_away(play, texts):
    game = play(PUZZLE)
    crossing = hint(game).facts[0].other
    assert f"Go to {crossing.number}D" in texts(game)
    game.press("Ctrl+G")
    assert place(game)[0] == crossing.name
    assert game.app.controls.find("close")


def test_no_button_moves_when_a_switch_is_turned_on(play):
    game = play(PUZZLE, size=(1280, 800))
    game.type("h")
    names = "Pencil", "Check…", "Reveal…", "Hint"
    before = [game.app.controls.find(name).rect for name in names]
    game.click("Pencil")
    assert [game.app.controls.find(name).rect for name in names] == before


def test_menus_name_no_key_that_would_type_a_letter(play, texts):
    game = play(PUZZLE)
    game.click("menu")
    assert {"R", "N", "Ctrl+R", "Ctrl+N"} & set(texts(game)) == {"Ctrl+R", "Ctrl+N"}
    assert "M" not in texts(game)


def test_undo_says_when_it_goes_back_to_the_previous_puzzle(play):
    game = play(PUZZLE)
    game.type("h")
    game.app.navigator.game.start(REBUS)
    game.press("Ctrl+Z")
    assert (rows(game)[0], game.app.notice) == ("H....", "This is your previous puzzle.")
    game.press("Ctrl+Y")
    assert (rows(game)[0], game.app.notice) == (".....", "")


def test_the_menu_saves_a_page_to_print_and_replaces_no_file(play, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / "mine.pdf").write_text("mine")
    game = play(PUZZLE.changed(title="Mine!"))
    game.menu("Print…")
    assert game.app.dialog.request.text == str(tmp_path / "mine-2.pdf")
    for name in ("mine.pdf", "page.txt", "nowhere/page.pdf", "page.pdf"):
        game.press("Ctrl+A")
        game.type(name)
        game.press("Enter")
    game.until(lambda: game.app.dialog is None)
    assert "Home" in PdfReader(tmp_path / "page.pdf").pages[0].extract_text()
    assert ((tmp_path / "mine.pdf").read_text(), game.app.notice) == ("mine", "Saved page.pdf. Open it to print it.")
