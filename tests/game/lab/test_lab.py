"""The Lab and the editor, through posted events."""

import pygame
import pytest
from samples import ALL, SLIDING, astray, level, own_levels

from hintwise.game.boards.screen.play_scene import PlayScene


def lanes_picture(game):
    surface = game.surface()
    return pygame.image.tobytes(surface.subsurface((0, 60, surface.width, surface.height - 180)), "RGB")


@pytest.mark.parametrize("name", ["sliding", "maze", "knight", "crossword"])
def test_every_algorithm_shows_its_own_steps_and_steps_back_to_the_same_picture(play, name):
    game = play(level(**ALL[name]), size=(800, 600))
    game.press("F2", "Delete")
    race = game.app.scene.race
    for algorithm in game.session.level.rules.searches.algorithms():
        game.press("A")
        game.choose(algorithm.title)
        game.until(lambda: race.is_ready)
        assert race.length == game.session.level.solve(algorithm=algorithm.name).nodes
        steps = min(3, race.length)
        game.press("End", *[","] * min(1, race.length - steps))
        picture = lanes_picture(game)
        game.press(*[","] * steps)
        assert steps == 0 or lanes_picture(game) != picture
        game.press(*["."] * steps)
        assert lanes_picture(game) == picture


def test_four_lanes_race_on_one_clock_from_the_position_on_the_board(play):
    game = play(astray("sliding"))
    game.press("L", "N", "Enter", "N", "Down", "Down", "Enter", "Space")
    race = game.app.scene.race
    game.until(lambda: race.is_over, 1.0)
    assert len(race.lanes) == 4
    assert race.lanes[0].record.solution.cost == astray("sliding").solve().cost
    assert race.steps == max(lane.record.solution.nodes for lane in race.lanes)
    game.press("L")
    assert isinstance(game.app.scene, PlayScene)
    assert game.moves == astray("sliding").moves


def test_a_stray_key_does_not_show_a_crosswords_answers(play):
    game = play(level(**ALL["clued"]))
    game.press("Shift+Esc", "F3", "Enter")
    assert (game.app.scene.name, game.session.state.hints) == ("Play", 0)
    game.press("F3", "Down", "Enter")
    assert (game.app.scene.draft.solution[0], game.session.state.hints) == ("HOUSE", 1)


def test_an_edit_is_undone_saved_and_never_costs_the_game(play):
    game = play(astray("sliding"))
    game.press("E")
    game.click(("rows", "+"))
    game.click(("columns", "+"))
    game.press("Ctrl+Z", "Ctrl+S")
    game.type("Tall é")
    game.press("Enter")
    assert [(each.title, each.size) for each in own_levels(game.app.disk)] == [("Tall é", (4, 3))]
    game.click(("card", 0))
    assert game.session.level.size == (4, 3)
    game.press("Ctrl+Z")
    assert game.session.level.changed(moves=game.moves) == astray("sliding")


def test_a_name_is_typed_with_the_mouse_and_replaces_no_other_level(play):
    for _ in range(2):
        game = play(level(**SLIDING))
        game.menu("Edit")
        for control in (("card", 1), "Keyboard", "a", "b", "Erase", "Done"):
            game.click(control)
    assert [each.title for each in own_levels(game.app.disk)] == ["a", "a"]
