"""Playing a crossword in the real app, through posted events."""

import json

import pygame
import pytest
from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.crossword.board import CrosswordBoard
from hintwise.game.boards.crossword.drawing.clues import linked
from hintwise.game.boards.crossword.writing.letter_pad import alphabet
from hintwise.game.boards.crossword.writing.marks import SquareMarks
from hintwise.game.boards.registry import search_view_for
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.theme import DARK
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.recording.record import record_search

CLUED = CrosswordLevel(
    grid=(".....", ".###.", "....."),
    solution=("HOUSE", "A###N", "TIMID"),
    clues={"across": {"1": "Home", "3": "Shy"}, "down": {"1": "Cap", "2": "Finish"}},
)
FREE = CrosswordLevel(grid=("...", ".#.", "..."), words={"cat": 9, "emu": 8, "cow": 7, "toe": 6, "wee": 5})


def letters(game):
    return game.session.state.position


def click_square(game, square):
    game.click(game.board.camera.grid.centre(square))


def test_house_is_typed_as_house_and_hints_still_work(play):
    game = play(CLUED)
    game.type("house")
    assert (letters(game)[0], game.session.state.hints) == ("HOUSE", 0)
    game.press("?")
    game.until(lambda: game.session.state.hints == 1)
    game.press("Esc")
    game.until(lambda: game.press("?") or game.session.is_finished)


def test_the_keyboard_alone_wins_and_types_over_crossings(play):
    game = play(CLUED)
    game.app.profile.change_settings(skip_filled=False)
    for word in ("house", "timid", "hat", "end"):
        game.type(word)
        game.press("Tab")
    assert game.session.is_finished
    assert len(game.moves) == 12


def test_the_mouse_alone_wins(play):
    game = play(CLUED, size=(800, 600))
    game.menu("Letters")
    for key in "HOUX":
        game.click(("letter", key))
    for key in ("", "S", "E"):
        game.click(("letter", key))
    game.click("3 Across")
    for key in "TIMID":
        game.click(("letter", key))
    for square, key in (((1, 0), "A"), ((1, 4), "N")):
        click_square(game, square)
        game.click(("letter", key))
    assert game.session.is_finished


def test_the_cursor_turns_skips_blocks_and_goes_round(play):
    game = play(CLUED)
    for key, square, direction in (
        ("Down", (0, 0), "down"),
        ("Down", (1, 0), "down"),
        ("Right", (1, 4), "down"),
        ("End", (2, 4), "down"),
        ("Space", (2, 4), "across"),
        ("Shift+Tab", (0, 0), "across"),
        ("Shift+Tab", (0, 4), "down"),
    ):
        game.press(key)
        assert (game.board.cursor.square, game.board.cursor.direction) == (square, direction), key
    click_square(game, (0, 4))
    assert game.board.cursor.direction == "across"


def test_erasing_and_undo_take_the_cursor_back(play):
    game = play(CLUED)
    game.type("hous")
    game.press("Backspace", "Backspace", "Home", "Delete")
    assert letters(game)[0] == ".O..."
    game.press("Tab", "Ctrl+Z")
    assert (letters(game)[0], game.board.cursor.square) == ("HO...", (0, 0))


def test_any_alphabet_is_typed_and_its_keys_do_not_reach_the_shell(play):
    game = play(CLUED)
    game.post(pygame.Event(pygame.TEXTINPUT, text="e\u0301ñ猫"))
    on_the_n_key = {"key": 0x442, "scancode": pygame.KSCAN_N, "mod": 0, "unicode": "т"}
    game.post(pygame.Event(pygame.KEYDOWN, on_the_n_key), pygame.Event(pygame.TEXTINPUT, text="т"))
    assert letters(game)[0] == "EN猫т.".upper()  # this answer key has no accents
    assert game.app.dialog is None


@pytest.mark.parametrize("typed", ["house", "huse"])
def test_a_word_is_typed_with_or_without_its_given_letter(play, typed):
    game = play(CLUED.changed(grid=(".O...", ".###.", ".....")))
    game.type(typed)
    assert letters(game)[0] == "HOUSE"


def test_a_given_letter_is_passed_by_itself_and_refuses_another(play):
    game = play(CLUED.changed(grid=(".O...", ".###.", ".....")))
    game.app.profile.change_settings(skip_filled=False)
    game.type("hx")
    assert (letters(game)[0], game.app.notice) == ("HO...", "This O is given.")
    game.type("ouse")
    assert letters(game)[0] == "HOUSE"


def test_check_marks_and_reveal_writes_and_both_count_as_hints(play):
    game = play(CLUED)
    game.type("horse")
    game.press("F7")
    assert "answer key" in game.app.dialog.request.title
    game.choose("Word")
    assert SquareMarks(CLUED, game.app.scene.view).wrong == {(0, 2)}
    game.click("Reveal…")
    game.choose("Word")
    assert (letters(game)[0], game.session.state.hints) == ("HOUSE", 2)
    assert not SquareMarks(CLUED, game.app.scene.view).wrong
    game.press("F8")
    game.choose("Puzzle")
    game.choose("Reveal every answer")
    assert game.session.is_finished


def test_with_no_key_nothing_can_be_checked(play):
    assert not play(CLUED.changed(solution=None)).app.controls.find("Check…")


def test_the_word_panel_judges_words_and_writes_one(play):
    game = play(FREE)
    game.until(lambda: (found := game.board.listing.answer) and found.best[-1].verdict != "unknown")
    verdicts = [(word, verdict) for word, _, verdict in game.board.listing.answer.best]
    assert verdicts[:3] == [("CAT", "fits"), ("EMU", "fails"), ("COW", "fits")]
    game.click(("words", 2))
    assert letters(game)[0] == "COW"
    game.press("Tab")
    game.until(lambda: game.board.listing.answer)
    game.press("Enter")
    game.choose("TOE")
    assert letters(game)[2] == "TOE"


def test_a_dropped_list_becomes_the_list_and_a_dropped_level_opens(play, tmp_path):
    game = play(FREE.changed(id="crossword/ring", par=8))
    game.type("dog")
    unlisted = game.surface()
    (tmp_path / "list.txt").write_text("dog;50\npuzzle;40\n")
    game.drop(tmp_path / "list.txt")
    level = game.session.level
    assert (list(level.rules.words), level.par, letters(game)[0]) == (["DOG", "PUZZLE"], None, "DOG")
    assert underlined(game, unlisted)
    assert not underlined(game, game.surface())
    (tmp_path / "grid.txt").write_text("..\n..\n")
    (tmp_path / "level.json").write_text(json.dumps({"puzzle": "crossword", "grid": ["...."]}))
    for name, size in (("grid.txt", (2, 2)), ("level.json", (1, 4))):
        game.drop(tmp_path / name)
        assert game.session.level.size == size


def underlined(game, surface):
    x, y = game.pixel(game.board.camera.grid.centre((0, 1)))
    return any(surface.get_at((x, below)).r > 2 * surface.get_at((x, below)).b for below in range(y, y + 48))


def test_a_large_grid_is_zoomed_and_keeps_the_cursor_in_sight(play):
    game = play(CrosswordLevel(grid=("." * 60,) * 60, clues={"across": {"1": "Long"}}), size=(800, 600))
    game.press("End", "Space", "End")
    camera = game.board.camera
    assert camera.is_zoomed
    assert camera.square_at(camera.grid.centre((59, 59))) == (59, 59)
    assert camera.square_at(camera.grid.centre((0, 0))) is None


def test_a_long_clue_is_drawn_whole_in_the_smallest_window(play, monkeypatch):
    clue = " ".join(f"word{number}" for number in range(60))
    game = play(CLUED.changed(clues={"down": {"1": clue}}), size=(800, 600))
    drawn, text = [], Canvas.text

    def note(canvas, line, *place, width=None, **style):
        if width and canvas.measure(line, place[1]) <= width + 1:
            drawn.append(line)
        return text(canvas, line, *place, width=width, **style)

    monkeypatch.setattr(Canvas, "text", note)
    game.press("Space")
    assert clue in " ".join(drawn)


@pytest.mark.parametrize(
    ("clue", "names"),
    [
        ("With 3-Across, a saying", ["3 Across"]),
        ("Theme of 1- and 2-Down", ["1 Down", "2 Down"]),
        ("See 3", ["3 Across"]),
        ("3 downers, or 99 Down", []),
    ],
)
def test_a_clue_links_the_entries_that_it_names(clue, names):
    level = CLUED.changed(clues={"across": {"1": clue}})
    assert [entry.name for entry in linked(level, level.rules.entries[0])] == names


def test_the_pad_offers_a_whole_alphabet_and_not_just_the_answers():
    assert len(alphabet("жук#".upper())) == 32
    assert alphabet("É.A").endswith("XYZÉ")


@pytest.mark.parametrize("level", [FREE, CLUED], ids=["free", "clued"])
@pytest.mark.parametrize("size", [(30, 20), (200, 300), (600, 240)])
def test_each_step_of_a_search_has_its_own_picture_whatever_came_before(level, size):
    board, view = CrosswordBoard(level), View(level.rules.start, picture=True)
    record = record_search(level.rules, (), "backtracking", None, Budget())

    def picture(steps):
        canvas = Canvas(pygame.Surface(size), DARK)
        search_view_for(board.level).draw(canvas, FRect((0, 0), size), view, record.frame(steps))
        return pygame.image.tobytes(canvas.surface, "RGB")

    steps = range(1, len(record) + 1)
    forwards = list(map(picture, steps))
    assert list(map(picture, reversed(steps))) == forwards[::-1]
    assert len(set(forwards)) == len(forwards) or size == (30, 20)
