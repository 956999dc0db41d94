"""examples/lights_out.py gets the whole shell by registering itself."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.levels import load
from hintwise.levels.registry import LEVEL_TYPES

EXAMPLE = Path(__file__).parents[2] / "examples" / "lights_out.py"
LEVEL = '{"puzzle": "lights", "grid": ["**.", "*.*", ".**"]}'  # two opposite corners were pressed


@pytest.fixture
def lights(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE.parent)
    import lights_out

    yield load(LEVEL)
    DESCRIPTORS.pop()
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


def test_it_gets_the_commands_in_under_200_lines():
    solved = subprocess.run([sys.executable, EXAMPLE, "solve", LEVEL, "--json"], capture_output=True, text=True)
    assert json.loads(solved.stdout.splitlines()[-1])["moves"] == [[0, 0], [2, 2]]
    assert len(EXAMPLE.read_text().splitlines()) < 200
