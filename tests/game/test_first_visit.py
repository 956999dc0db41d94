"""What a new player meets can be understood from the screen alone, and leads somewhere."""

from datetime import date

import pygame
import pytest
from samples import SLIDING, astray, level

from hintwise.game.requests import OpenLesson, OpenMap
from hintwise.game.session.wording import without_flags
from hintwise.game.ui.canvas import Canvas
from hintwise.levels import load
from hintwise.levels.campaign import daily_id
from hintwise.levels.lesson import lessons_of

FIRST = "sliding/first-slide"


@pytest.fixture
def on_screen(monkeypatch):
    """A function that gives each line of text on the screen, with its place."""
    lines, draw_text = {}, Canvas.text

    def text(canvas, words, at, *rest, **style):
        lines[words] = at
        return draw_text(canvas, words, at, *rest, **style)

    def look(game):
        lines.clear()
        game.surface()
        return dict(lines)

    monkeypatch.setattr(Canvas, "text", text)
    return look


def type_a_path(game, text):
    game.press("Ctrl+O")
    game.click("Type a path")
    game.post(pygame.Event(pygame.TEXTINPUT, text=text))
    game.press("Enter")


@pytest.mark.parametrize("typed", ["{}/small.txt", '"{}/small.txt"', "~/small.txt"])
def test_a_whole_path_may_be_typed_after_the_folder_that_is_offered(play, tmp_path, monkeypatch, typed):
    (tmp_path / "small.txt").write_text("1 2\n0 3")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    game = play()
    type_a_path(game, typed.format(tmp_path))
    assert game.session.level.size == (2, 2)


def test_a_mistyped_path_stays_to_be_mended(play, tmp_path, on_screen):
    (tmp_path / "small.txt").write_text("1 2\n0 3")
    game = play()
    type_a_path(game, str(tmp_path / "small.tx"))
    assert "no such file" in " ".join(on_screen(game))
    game.type("t")
    game.press("Enter")
    assert game.session.level.size == (2, 2)


@pytest.mark.parametrize(
    ("name", "data", "code_page", "word"),
    [
        ("words.txt", b"cat\nhorse\nzebra\n", None, "HORSE"),
        ("words.txt", b"cat;50\r\nhorse;60\r\nzebra;40\r\n", None, "HORSE"),
        ("words.dic", b"3\ncat/S\nhorse/SM\nzebra\n", None, "HORSE"),
        ("words.txt", "кот кошка молоко".replace(" ", "\n").encode("cp1251"), "Cyrillic (cp1251)", "КОШКА"),
    ],
)
def test_a_word_list_that_is_opened_starts_a_free_fill(play, tmp_path, name, data, code_page, word):
    (tmp_path / name).write_bytes(data)
    game = play()
    game.drop(tmp_path / name)
    if code_page:
        game.choose(code_page)
    game.choose("Fill a crossword with these words")
    assert word in game.session.level.crossword.words


def test_prose_is_not_taken_for_a_word_list(play, tmp_path, on_screen):
    (tmp_path / "note.txt").write_text("Dear reader,\nthis is a letter to you.\nGoodbye\n")
    game = play()
    game.drop(tmp_path / "note.txt")
    assert game.app.dialog is None
    assert "holds no level" in " ".join(on_screen(game))


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("no goal is marked, so 1,2 was assumed: --goal names another", "no goal is marked, so 1,2 was assumed"),
        ("a.txt: the maze has no G, and there is no --goal", "a.txt: the maze has no G"),
        ("a.txt: odd (--puzzle says whether this is a maze)", "a.txt: odd"),
        ("a.txt: odd (a guess: name it with --encoding, or save it; another)", "a.txt: odd (a guess; another)"),
        ("no maze (mark the ends, or give them as --start and --goal)", "no maze (mark the ends)"),
        ('a.txt: line 1 is "+--+--+"', 'a.txt: line 1 is "+--+--+"'),
    ],
)
def test_advice_about_flags_is_cut_from_a_message(message, shown):
    assert without_flags(message) == shown


def test_the_window_says_what_was_assumed_and_names_no_flag(play, tmp_path, on_screen):
    (tmp_path / "maze.txt").write_text("+  +--+\n|     |\n+--+  +\n|     |\n+  +--+\n")
    game = play()
    game.drop(tmp_path / "maze.txt")
    text = " ".join(on_screen(game))
    assert "was assumed" in text
    assert "--" not in text


@pytest.mark.parametrize(("key", "named"), [("Right", "Left"), ("Down", "Up")])
def test_a_key_that_was_meant_for_the_blank_names_the_one_that_does_it(play, on_screen, key, named):
    game = play(load(FIRST))
    game.press(key)
    assert f"to take the blank {key.lower()}, press {named}." in " ".join(on_screen(game))


def test_the_line_over_a_teaching_hint_says_what_to_click(play, on_screen):
    game = play(level(puzzle="sliding", tiles=[[4, 7, 5], [2, 3, 1], [8, 6, 0]]), style="teach")
    game.press("H")
    game.until(lambda: game.session.hint)
    game.press("H")
    assert "Click along the dotted arrows" in on_screen(game)
    assert "the square left of 1, and slide 1 left" in game.session.hint.detail


def test_a_knights_dead_end_tells_the_moves_to_undo_from_the_square_to_blame():
    hint = astray("knight").hint()
    assert hint.headline.startswith(f"Dead end: undo {hint.undo} move")
    assert hint.detail.endswith(" instead.")


def test_review_shows_its_chosen_row_and_keeps_it_through_a_drill(play, on_screen):
    game = play(load(FIRST).changed(moves=(4, 5, 5, 4) * 4 + (1, 2)), size=(800, 600))
    game.press("V")
    game.settle()
    assert game.app.controls.find(("grade", 0))
    assert not any("fatal" in line or "dead end" in line for line in on_screen(game))
    game.press("Right", "Ctrl+L", "Esc")
    game.settle()
    assert any(line.startswith("Move 2: ") for line in on_screen(game))


def test_a_lesson_says_its_first_sentence_once_and_has_no_next_button(play, on_screen):
    game, lesson = play(), lessons_of("sliding")[0]
    game.app.perform(OpenLesson(lesson))
    assert " ".join(on_screen(game)).count(lesson.steps[0].say) == 1
    assert "Next" not in on_screen(game)


def test_the_new_puzzle_dialog_explains_the_option_under_the_pointer(play, on_screen):
    game = play(load(FIRST))
    game.press("Ctrl+Shift+N")
    game.hover(game.place("distance"))
    assert "Moves in the shortest solution." in on_screen(game)


def test_the_map_shows_a_best_time(play, on_screen):
    game = play(load(FIRST))
    game.press("Left", "Left", "Up")
    game.settle()
    game.app.perform(OpenMap("sliding"))
    game.frame()
    game.hover(game.place(FIRST))
    game.frame()
    assert any("First slide · Best 0:0" in line for line in on_screen(game))


def test_a_game_is_resumed_though_its_about_line_was_reworded(play):
    game = play(load(FIRST).changed(about="As it once was"))
    game.press("Left")
    game.app.navigator.play(load(FIRST))
    assert game.moves == (1,)


def test_a_resting_pointer_marks_no_route_while_the_keys_walk(play):
    game = play(load("maze/thin-walls"))
    game.press("Right", "Left")
    game.wait(1)
    board = game.board.camera.area
    plain = pygame.image.tobytes(game.surface().subsurface(board), "RGB")
    game.hover(game.board.camera.grid.centre((0, 1)))
    assert pygame.image.tobytes(game.surface().subsurface(board), "RGB") != plain
    game.press("Right", "Left")
    game.wait(1)
    assert pygame.image.tobytes(game.surface().subsurface(board), "RGB") == plain


def test_a_daily_that_was_begun_says_so_at_home(play, on_screen):
    assert "Begun" not in on_screen(play())
    game = play(level(**SLIDING, id=daily_id("sliding", date.today())))
    game.press("Down", "Right", "Up", "Esc")
    assert "Begun" in on_screen(game)


def test_a_finished_game_shows_the_best_stars_of_its_level(play, on_screen):
    game = play(load(FIRST))
    game.press("Left", "Left", "Up", "Esc", "F")
    assert "Best ★★★" in on_screen(game)


def test_the_undo_button_is_off_in_a_new_puzzle_whose_key_still_leads_back(play):
    game = play(load(FIRST))
    game.press("Left", "N")
    game.until(lambda: not game.session.level.id)
    game.frame()
    assert not game.app.scene.buttons()[0].enabled
    game.press("Ctrl+Z")
    assert game.session.level.id == load(FIRST).id


def test_a_draft_that_was_never_played_does_not_take_over_continue(play):
    game = play()
    game.click("Make")
    game.choose("Crossword")
    game.until(lambda: game.app.navigator.game)
    game.frame()
    game.click(("card", 0))
    game.click("back")
    assert list(game.app.disk.folder.glob("saves/*"))
    game.click(("continue", "crossword"))
    assert game.session.level.title == "First Four"
