"""The two styles of hint, played through the window's events."""

from datetime import date

import pytest
from driver import Driver
from samples import ALL, level

from hintwise.game.session.hints import aim_of
from hintwise.game.ui.canvas import Canvas
from hintwise.levels import load, new
from hintwise.levels.campaign import daily

FIFTEEN = "sliding/fifteen"


def ask(game, key="H"):
    game.press(key)
    game.until(lambda: not game.session.is_waiting)
    game.frame()


@pytest.fixture
def drawn(monkeypatch):
    """Every line of text that is drawn, with whether it had the room that it needs."""
    lines, draw_text = {}, Canvas.text

    def text(canvas, words, at, size, colour, *, bold=False, width=None, **options):
        lines[words] = width is None or canvas.measure(words, size, bold=bold) <= width + 1
        return draw_text(canvas, words, at, size, colour, bold=bold, width=width, **options)

    monkeypatch.setattr(Canvas, "text", text)
    return lines


def test_h_names_the_aim_then_shows_how_then_plays_the_step_as_one_hint(play):
    game, expected = play(load(FIFTEEN), style=None), load(FIFTEEN).hint(style="teach")
    ask(game)
    assert (game.session.hint.places, game.session.hint.moves) == (expected.places, ())
    game.press("H")
    assert game.session.hint.step == expected.step
    game.press("H")
    assert game.moves == expected.step[:1]
    game.until(lambda: not game.session.auto.is_moving, seconds=0.2)
    assert (game.moves, game.session.state.hints) == (expected.step, 1)
    game.press("Ctrl+Z")
    assert game.moves == ()


def test_the_aim_stays_marked_until_the_player_reaches_it(play):
    game, expected = play(load(FIFTEEN), style="teach"), load(FIFTEEN).hint(style="teach")
    ask(game)
    for move in expected.step:
        assert game.app.scene.view.hint.places == expected.places
        game.click(game.board.grid.centre(divmod(game.session.state.position.index(move), 4)))
    assert game.app.scene.view.hint is None


def test_the_style_is_switched_in_the_menu_and_remembered(tmp_path):
    with Driver(tmp_path, level(**ALL["sliding"]), style=None) as game:
        ask(game)
        assert game.session.hint.technique
        game.menu("Hints: Fewest moves")
        game.until(lambda: not game.session.is_waiting)
        assert (game.session.hint.technique, game.session.state.hints) == ("", 1)
    with Driver(tmp_path, level(**ALL["maze"]), style=None) as game:
        assert game.session.hints.style == "fewest"
        game.press("Ctrl+T")
        assert game.app.profile.settings.hint_style == "teach"


@pytest.mark.parametrize("style", ["teach", "fewest"])
def test_space_plays_the_move_that_h_showed(play, style):
    game = play(new("sliding", (6, 6), seed=1), style=style)
    for put_away in (False, True):
        played = len(game.moves)
        ask(game)
        while game.session.hints.following:
            game.press("H")
        with game.in_one_frame():  # before a shorter plan can arrive
            shown = game.session.hint.move
            game.press(*["Esc"] * put_away, "Space")
        game.until(lambda played=played: len(game.moves) > played, seconds=0.1)
        assert game.moves[played] == shown
        game.press("Space")


def test_auto_solve_plays_the_method_and_names_each_aim(play, drawn):
    start = level(**ALL["sliding"])
    game, moves, headlines = play(start, style="teach"), (), []
    while (hint := start.rules.hint(moves, style="teach")).step:
        moves += hint.step
        headlines.append(aim_of(hint).headline)
    game.press("Space")
    game.until(lambda: game.session.is_finished, seconds=0.1)
    assert game.moves == moves
    assert [line for line in drawn if line in headlines] == list(dict.fromkeys(headlines))


def test_a_hint_opens_its_lesson_and_the_game_is_still_there(play):
    game = play(load(FIFTEEN), style="teach")
    game.press("Up")
    ask(game)
    moves, technique, scene = game.moves, game.session.hint.technique, game.app.scene
    game.click(("card", 1))
    assert game.app.scene.tutor.lesson.technique == technique
    game.press("Enter", "Enter", "Esc")
    assert (game.app.scene, game.moves) == (scene, moves)


@pytest.mark.parametrize("name", ["sliding/eight", "maze/many-ways-round"])
def test_the_card_cuts_no_words_in_the_smallest_window(play, drawn, name):
    game = play(load(name), style="teach", size=(800, 600))
    for _ in range(12):
        ask(game)
    assert load(name).about in drawn
    assert [line for line, fits in drawn.items() if not fits] == []


def test_a_daily_has_a_par_before_it_is_won(play):
    today = daily("maze", date(2025, 3, 1))
    game = play(today)
    game.settle()
    assert game.app.navigator.game.par == today.solve().cost


def test_a_new_puzzle_of_any_distance_does_not_show_a_distance_of_0(play):
    game = play(level(**ALL["sliding"]))
    game.press("Ctrl+Shift+N")
    dialog = game.app.dialog
    assert dialog._words(dialog._options["distance"]) == "any"
    game.click(("distance", "+"))
    assert dialog._words(dialog._options["distance"]) == "5"
