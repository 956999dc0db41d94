"""examples/lights_out.py gets the whole shell by registering itself."""

import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.game.lessons.exercise import Standing
from hintwise.game.requests import OpenLesson
from hintwise.levels import load
from hintwise.levels.campaign import campaign
from hintwise.levels.lesson import lessons_of, techniques_used
from hintwise.levels.registry import LEVEL_TYPES

EXAMPLE = Path(__file__).parents[2] / "examples" / "lights_out.py"
LEVEL = '{"puzzle": "lights", "grid": ["**.", "*.*", ".**"]}'  # two opposite corners were pressed


@pytest.fixture
def lights(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE.parent)
    import lights_out

    yield load(LEVEL)
    DESCRIPTORS.pop()
    campaign.cache_clear()
    lessons_of.cache_clear()
    del LEVEL_TYPES["lights"], sys.modules[lights_out.__name__]


def test_it_is_played_undone_hinted_and_auto_solved(lights, play):
    game = play(lights)
    game.press("Right", "Enter")
    game.click(game.board.grid.centre((1, 1)))
    game.press("Ctrl+Z", "H")
    game.settle()
    assert (game.moves, game.session.hint.remaining) == (((0, 1),), 3)
    game.press("H", "Space")
    game.until(lambda: game.session.is_finished, 0.1)
    assert len(game.moves) == 4


@pytest.mark.parametrize(("rows", "cols"), [(2, 3), (3, 2), (2, 2)])
def test_its_teaching_hints_finish_every_board_that_can_be_finished(lights, rows, cols):
    lines = ["".join(signs) for signs in product(".*", repeat=cols)]
    for grid in product(lines, repeat=rows):
        level, moves = lights.changed(grid=grid), ()
        for _ in range(rows):
            moves += level.rules.hint(moves, style="teach").step
        ending = "finished" if level.solve().status == "solved" else "impossible"
        assert level.rules.hint(moves, style="teach").status == ending


def test_its_campaign_has_true_pars_and_a_lesson_for_each_technique(lights, play):
    levels = campaign("lights")
    assert [level.par for level in levels] == [level.solve().cost for level in levels]
    used = {technique for level in levels for _, technique in techniques_used(level)}
    assert used == {lesson.technique for lesson in lessons_of("lights")} == {"chase", "top-row"}
    game = play(load("lights/first"))
    game.click(game.board.grid.centre((1, 1)))
    assert game.app.navigator.game.result.stars == 3
    game.press("Enter")
    assert game.session.level == levels[1]


def test_a_teaching_hint_leads_to_its_lesson_which_is_tried_and_drilled(lights, play):
    game = play(lights, style="teach")
    game.press("H")
    game.settle()
    assert (game.session.hint.headline, game.session.hint.moves) == ("Begin in the top row", ())
    game.press("Ctrl+L")
    assert game.app.scene.tutor.lesson.technique == "top-row"
    for lesson in lessons_of("lights"):
        game.app.perform(OpenLesson(lesson))
        tutor = game.app.scene.tutor
        game.frame()
        for square in lesson.moves:
            game.click(game.app.scene.board.grid.centre(square))
        game.settle()
        assert tutor.standing is Standing.REACHED
        game.wait(2)
        game.settle()
        game.settle()
        assert (tutor.is_guided, tutor.aim.technique) == (False, lesson.technique)


def test_it_gets_the_commands_in_under_200_lines():
    solved = subprocess.run([sys.executable, EXAMPLE, "solve", LEVEL, "--json"], capture_output=True, text=True)
    assert json.loads(solved.stdout.splitlines()[-1])["moves"] == [[0, 0], [2, 2]]
    assert len(EXAMPLE.read_text().splitlines()) < 200
