import pytest
from hypothesis import given
from hypothesis import strategies as st
from maze_reference import levels

from hintwise.game.boards.maze.editor.sketch import Sketch
from hintwise.game.boards.maze.editor.tools import MazeEditor
from hintwise.levels import new
from hintwise.levels.maze.level import MazeLevel

FIELD = MazeLevel(grid=("S...", "....", "...G"))


@pytest.fixture
def edit(play):
    def edit(level):
        game = play(level)
        game.press("E")
        game.at = lambda *places: [game.app.scene._editor.camera.grid.centre(place) for place in places]
        return game

    return edit


def test_the_mouse_paints_and_drags_and_a_stroke_is_one_undo(edit):
    game = edit(FIELD)
    game.drag(game.at((0, 1), (1, 1), (2, 1)))
    assert game.app.scene.draft.grid == ("S#..", ".#..", ".#.G")
    game.press("Ctrl+Z")
    assert game.app.scene.draft.grid == FIELD.grid
    game.click("Cost 5")
    game.choose("7")
    game.drag(game.at((1, 0), (1, 3)))
    game.drag(game.at((2, 3), (0, 3)))
    game.drag(game.at((0, 0), (1, 1)))
    assert (game.app.scene.draft.grid, game.app.scene.draft.start) == (("...G", "7777", "...."), (1, 1))


def test_the_keyboard_does_the_same(edit):
    game = edit(FIELD)
    game.press("Right", "Enter", "Right", "4", "Shift+Down", "Right", "G", "Enter", "Down", "S", "Enter")
    assert game.app.scene.draft.grid == (".#4G", "..#S", "...G")
    game.press("Down", "G", "Enter")
    assert game.app.scene.draft.grid == (".#4G", "..#S", "....")


def test_thin_walls_are_drawn_along_the_lines_and_a_generator_grows_a_maze(edit):
    game = edit(FIELD)
    game.click("Thin walls")
    game.drag(game.at((0, 1.5), (2, 1.5)))
    assert game.app.scene.draft.solve().status == "impossible"
    game.click(*game.at((1, 1.5)))
    assert game.app.scene.draft.solve().cost == 5
    assert game.app.scene.draft.rules.legal_moves((0, 1)) == [(1, 1), (0, 0)]

    before = game.app.scene.draft
    game.click("Generate")
    game.choose("Kruskal")
    game.until(lambda: game.app.scene.draft != before)
    growth, draft = game.app.scene._editor._animation, game.app.scene.draft
    assert growth.layout(draft).exits.sum() < draft.rules.layout.exits.sum()
    game.wait(1)
    assert growth.layout(draft) is None
    assert (draft.size, draft.rules.count().count) == ((3, 4), 1)


@given(levels(), st.integers(1, 9), st.integers(1, 9))
def test_adopting_resizing_and_switching_walls_give_valid_levels(keys, rows, cols):
    level, editor = MazeLevel(**keys | {"grid": tuple(keys["grid"])}), MazeEditor()
    solution = level.solve()
    halfway = level.changed(moves=solution.moves[: len(solution.moves) // 2])
    adopted, expected = editor.adopt(halfway).solve(), halfway.solve()
    assert (adopted.status, adopted.cost) == (expected.status, pytest.approx(expected.cost))
    assert editor.resized(level, (rows, cols)).checked().size == (rows, cols)
    sketch = Sketch(level)
    sketch.switch_walls()
    assert sketch.level().solve().status == solution.status


def test_switching_walls_twice_gives_the_maze_back():
    level = new("maze", (5, 6), seed=1, terrain=0.3)
    sketch = Sketch(level)
    sketch.switch_walls()
    sketch.switch_walls()
    assert sketch.level() == level
