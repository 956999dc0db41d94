"""A clued crossword's answers are never shown without a question and a hint, whatever came before."""

import pytest
from samples import CLUED, level

OTHER = level(**CLUED | {"solution": ["MOUSE", "A#S#A", "THEIR"]})
MODES = {"F4": "Review", "F2": "Lab", "F3": "Edit"}


def finish_and_review(game):
    game.session.play(game.session.level.solve().moves)
    game.press("F4")
    assert game.app.scene.name == "Review"
    game.press("F4")


def pay_and_look(game):
    game.press("F3")
    game.choose("Show them, for no star")
    game.press("F3")


def new_puzzle(game):
    game.app.navigator.game.start(OTHER)  # what N does, without the wait
    game.frame()


def restart(game):
    game.press("Ctrl+R")


def undo(game):
    game.press("Ctrl+Z")


@pytest.mark.parametrize(
    "steps",
    [
        (finish_and_review, new_puzzle),
        (finish_and_review, restart),
        (finish_and_review, undo),
        (pay_and_look, new_puzzle),
        (pay_and_look, restart),
        (new_puzzle, pay_and_look, undo),
    ],
    ids=lambda steps: ", ".join(step.__name__ for step in steps),
)
def test_each_mode_asks_first_and_counts_one_hint(play, steps):
    game = play(level(**CLUED), size=(800, 600))
    for step in steps:
        step(game)
    for key in MODES:
        game.press(key)
        game.choose("Keep playing")
        assert (game.app.scene.name, game.session.state.hints) == ("Play", 0)
    pay_and_look(game)
    for key, name in MODES.items():
        game.press(key)
        assert (game.app.scene.name, game.session.state.hints) == (name, 1)


def test_a_setter_is_not_asked_about_the_level_that_they_just_edited(play):
    game = play(level(**CLUED))
    finish_and_review(game)
    game.press("F3")
    game.click(("card", 0))
    game.press("F3")
    assert (game.app.scene.name, game.session.state.hints) == ("Edit", 0)
