"""A player with no mouse keeps their place, and reaches everything in few presses."""

import pytest

from hintwise.game.requests import Ask
from hintwise.game.ui.theme import DARK
from hintwise.levels.campaign import campaign


def focused_entry(game):
    _, index = game.app.controls.focus
    return game.app.dialog.request.actions[index].label


def card_buttons(game):
    return [action.label for action in game.app.scene.card.message(DARK).buttons]


@pytest.mark.parametrize(
    ("keys", "control"),
    [
        (["Right"], ("puzzle", "sliding")),
        (["Right", "Right"], ("continue", "maze")),
        (["Down"], "Past dailies"),
        (["Down", "Down", "Right", "Right"], "Library"),
    ],
)
def test_home_is_found_as_it_was_left(play, keys, control):
    game = play()
    home = game.app.scene
    game.press(*keys, "Enter")
    assert game.app.scene is not home
    game.press("Esc")
    assert game.app.controls.focus == control


def test_home_goes_on_with_the_puzzle_that_was_just_won(play):
    game = play(campaign("maze")[0])
    game.press("Right", "Right", "Down", "Down", "Right")
    assert game.session.is_finished
    game.press("Esc")
    assert game.app.controls.focus == ("continue", "maze")


@pytest.mark.parametrize(("level", "first"), [(None, "Tools…"), (campaign("maze")[0], "Another like this")])
def test_the_menu_opens_on_its_first_working_entry_and_goes_round(play, level, first):
    game = play(level)
    game.app.profile.change_settings(theme="dark", sound=True)
    game.press("F10")
    assert focused_entry(game) == first
    game.press(*["Up"] * (game.app.controls.focus[1] + 1))
    assert focused_entry(game) == "Quit"
    game.press("Down")
    assert game.app.controls.focus == ("choice", 0)


def test_a_key_that_the_menu_shows_works_in_it(play):
    game = play(campaign("maze")[0])
    game.press("Right", "F10", "Ctrl+Z")
    assert (game.moves, game.app.dialog) == ((), None)


@pytest.mark.parametrize("keys", [["Ctrl+Q"], ["F10", "Ctrl+Q"], ["F10", "Up", "Enter"]])
def test_quitting(play, keys):
    game = play()
    game.press(*keys)
    assert not game.app.is_open


@pytest.mark.parametrize(
    ("before", "offer"),
    [([], "Another like this"), (["Down", "Up"], "Try again"), (["H", "Down", "Up"], "Another like this")],
)
def test_a_win_offers_another_try_if_that_could_earn_more_today(play, before, offer):
    game = play(campaign("maze")[0])
    for key in before:
        game.press(key)
        game.until(lambda: not game.session.is_waiting)
    game.press("Right", "Right", "Down", "Down", "Right")
    assert card_buttons(game) == ["Next level", offer, "Review"]


def test_try_again_restarts(play):
    game = play(campaign("maze")[0])
    game.press("Down", "Up", "Right", "Right", "Down", "Down", "Right")
    game.click(("card", 1))
    assert game.moves == ()


def test_enter_plays_a_forced_jump_and_only_aims_at_a_choice(play):
    game = play(campaign("knight")[0])
    game.press("Enter")
    assert game.moves == ()
    game.press(*["Enter"] * 7)
    assert game.session.is_finished


def test_the_keys_on_the_screen_can_type_a_path(play):
    game, typed = play(), []
    game.app.perform(Ask("Path", typed.append))
    game.frame()
    for control in ("Keyboard", *"c:/a-b_1.txt", "Done"):
        game.click(control)
    assert typed == ["c:/a-b_1.txt"]
