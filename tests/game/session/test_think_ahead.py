"""H answers on the next frame, since the hint is worked out while the player thinks."""

import faulty_jobs
import pytest

from hintwise.game.tasks.task import Task
from hintwise.levels import load
from hintwise.solvers.budget import Run
from hintwise.solvers.knight.finishing import EXACT_KERNELS

LEVELS = ["sliding/fifteen", "maze/many-ways-round", "knight/chessboard", "crossword/blank-slate"]


def pause(game):
    """Let the player think for as long as the worker needs."""
    game.settle()
    game.wait(0.1)
    game.settle()


@pytest.mark.parametrize("style", ["fewest", "teach"])
@pytest.mark.parametrize("name", LEVELS)
def test_after_a_pause_h_answers_at_once_and_only_then_counts(play, name, style):
    level = load(name)
    game = play(level, style=style)
    pause(game)
    for hints in range(3):
        assert (game.session.hint, game.session.state.hints) == (None, hints)
        game.app.scene.card.press_hint()
        assert game.session.hint.status == "move"
        assert game.session.state.hints == hints + 1
        while game.session.hints.following:
            game.app.scene.card.press_hint()
        game.session.play(game.session.hint.moves)
        if game.session.is_finished:
            break
        pause(game)


def test_a_hint_for_an_earlier_position_or_style_is_never_shown(play):
    level = load("sliding/fifteen")
    game = play(level)
    pause(game)
    game.session.choose_style("teach")
    game.app.scene.card.press_hint()
    game.settle()
    assert game.session.hint.technique
    game.press("Esc")
    pause(game)
    game.session.play(level.rules.legal_moves(level.rules.start)[:1])
    game.app.scene.card.press_hint()
    assert game.session.hint is None
    game.settle()
    assert game.session.hint == level.changed(moves=game.moves).hint(style="teach").nudges[0]


def test_an_idle_game_asks_nothing_more(play):
    game = play(load("sliding/fifteen"))
    pause(game)
    assert not any(game.app.frame(0.1) for _ in range(20))


def test_the_home_screen_loads_the_kernels_that_the_cache_has(play):
    assert Run().has(EXACT_KERNELS)
    game, answers = play(), []
    game.settle()
    game.app.worker.submit("test", Task(faulty_jobs.has_knight_kernels, None), answers.append)
    game.settle()
    assert answers == [True]
