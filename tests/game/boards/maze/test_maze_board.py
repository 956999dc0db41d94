from dataclasses import replace

import numpy as np
import pytest
from board_picture import picture
from hypothesis import given
from hypothesis import strategies as st
from maze_reference import levels

from hintwise.game.boards.board import View
from hintwise.game.boards.maze.board import MazeBoard
from hintwise.game.boards.maze.play.routes import Routes
from hintwise.game.boards.maze.play.trail import Trail
from hintwise.game.ui.theme import DARK
from hintwise.levels import new
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.recording.record import record_search

BENDS = MazeLevel(grid=("S...#", "###.#", ".....", ".###G"))


def test_keys_and_clicks_walk_and_walls_refuse(play):
    game = play(BENDS)
    game.press("D", "Down")
    assert game.moves == ((0, 1),)
    assert game.app.scene.view.refusal.squares == ((1, 1),)
    game.press("Shift+Right")
    assert game.moves[-1] == (2, 3), "running stops at the fork"
    game.press("Ctrl+Z")
    game.click(game.board.camera.grid.centre((3, 0)))
    assert game.moves[-1] == (3, 0), "a click finds its way past a fork"
    game.drag([game.board.camera.grid.centre(square) for square in ((2, 0), (2, 3), (3, 4))])
    assert game.session.is_finished


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_click_walks_the_cheapest_way(seed, diagonal):
    level = new("maze", (9, 11), seed=seed, terrain=0.5, loops=0.5).changed(diagonal=diagonal)
    maze = level.maze
    route = Routes(maze, maze.start).towards(min(maze.goals))
    assert maze.is_finished(maze.after(route))
    assert sum(map(maze.price, [maze.start, *route], route)) == pytest.approx(level.solve().cost)


def test_a_click_that_solves_a_plain_maze_counts_as_help_and_a_short_one_does_not(play):
    level = new("maze", (15, 15), seed=1, generator="kruskal")
    way, game = level.solve().moves, play(level)
    game.click(game.board.camera.grid.centre(way[2]))
    assert (game.moves, game.session.state.hints) == (way[:3], 0)
    game.click(game.board.camera.grid.centre(way[-1]))
    assert game.session.is_finished
    assert game.session.state.hints == sum(len(level.maze.layout.neighbours(square)) > 2 for square in way[3:-1]) > 3


def test_in_fog_a_click_walks_only_over_what_was_seen():
    maze = MazeLevel(grid=("S..G", ".#.#", ".#.#", "...#")).maze
    seen = np.ones((4, 4), bool)
    seen[0, 1] = False
    assert len(Routes(maze, maze.start).towards((1, 2))) == 3
    assert len(Routes(maze, maze.start).towards((1, 2), seen)) == 7
    assert not Routes(maze, maze.start).towards((0, 1), seen)


def test_a_drag_that_slips_over_a_wall_starts_no_long_walk(play):
    game = play(MazeLevel(grid=("S" + "." * 11, "#" * 11 + ".", "G" + "." * 11)))
    game.drag([game.board.camera.grid.centre(square) for square in ((0, 1), (1, 1), (2, 1))])
    assert game.moves == ((0, 1),)


def test_the_robot_faces_its_way_and_the_plan_shows_ahead_of_it():
    board = MazeBoard(MazeLevel(grid=(".S.", "...", "..G")))
    from_left, from_right = (View((1, 1), ((0, col), (1, col), (1, 1))) for col in (0, 2))
    robots = [picture(board, view, (200, 200))[80:120, 80:120] for view in (from_left, from_right)]
    assert (robots[0] != robots[1]).any()
    bare, planned = (picture(board, replace(from_left, plan=plan), (200, 200)) for plan in ((), ((2, 1), (2, 2))))
    assert (bare != planned)[95:105, 140:160].any()
    assert (bare == planned)[:, :90].all()


@pytest.mark.parametrize("reduce_motion", [False, True])
def test_the_robot_bumps_a_wall_unless_motion_is_reduced_and_then_all_is_still(play, reduce_motion):
    game = play(BENDS)
    game.app.profile.change_settings(reduce_motion=reduce_motion)
    game.press("Down")
    first = picture(game.board, game.app.scene.view)
    game.frame(0.08)
    assert (picture(game.board, game.app.scene.view) == first).all() == reduce_motion
    game.wait(1)
    assert not game.board.update(0.1, game.app.scene.view)


def test_diagonal_keys_work_only_where_the_level_allows(play):
    game = play(MazeLevel(grid=("S..", "...", ".#G")))
    game.press("K")
    assert game.moves == ()
    game.app.navigator.play(game.session.level.changed(diagonal=True))
    game.press("K", "3")
    assert game.moves == ((1, 1),), "the second would cut a corner"


def test_rivals_keep_their_pace_and_the_race_waits_for_its_start(play):
    game = play(BENDS)
    game.menu("Race")
    game.choose("Rivals…")
    game.choose("A*")
    game.choose("Done")
    game.choose("Start")
    game.until(lambda: game.board.race)
    assert [rival.title for rival in game.board.race.rivals] == ["Trémaux", "Wall follower", "A*"]
    game.press("Right")
    assert game.moves == ()
    game.until(lambda: game.board.race.seconds >= 1, 0.05)
    assert game.board.race.places(calm=True) == [(0, 2)] * 3
    game.until(lambda: game.board.race.seconds >= 3, 0.1)
    assert [place == (3, 4) for place in game.board.race.places(calm=True)] == [True, False, True]


def test_a_large_maze_follows_zooms_and_scrolls_by_its_minimap(play):
    level = new("maze", (80, 100), seed=1)
    game = play(level.changed(moves=level.solve().moves[:-1]))
    camera = game.board.camera

    def shows(square):
        return camera.area.collidepoint(camera.grid.centre(square))

    assert shows(game.moves[-1])
    assert not shows((0, 0))
    game.click(camera.minimap.centre((1, 1)))
    assert shows((0, 0))
    game.press("Ctrl+Z", "C")
    assert shows(game.moves[-1])
    game.press(*"XXXXX")
    assert shows((0, 0))
    assert shows((79, 99))
    game.scroll(camera.area.center, 1)
    assert camera.is_zoomed


@pytest.mark.parametrize("walls", ["thin", "tiles"])
@pytest.mark.parametrize("zooms", [0, 3, 5])
def test_fog_hides_every_difference_out_of_sight(walls, zooms):
    level = new("maze", (45, 61), seed=1, walls=walls, fog=True, terrain=0.3)
    half = len(level.grid) // 2
    other = level.changed(grid=level.grid[:half] + new("maze", (45, 61), seed=2, walls=walls).grid[half:])
    pictures = []
    for board in (MazeBoard(level), MazeBoard(other)):
        picture(board, View((0, 0)), (240, 170))
        for _ in range(zooms):
            board.camera.zoom(-1)
        pictures.append(picture(board, View((0, 0)), (240, 170)))
    assert (pictures[0] == pictures[1]).all()
    board.fog = False
    assert (picture(board, View((0, 0)), (240, 170)) != pictures[0]).any()


def test_the_agent_sees_along_corridors_and_not_through_walls():
    maze = MazeLevel(grid=("S......#.", "########.", "........G")).maze
    assert np.argwhere(Trail(maze.layout, np.array([0])).seen()).tolist() == [[0, col] for col in range(7)]


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 60)), min_size=1, max_size=5))
def test_the_picture_depends_on_the_moves_and_not_on_what_was_drawn_before(visits):
    level = new("maze", (8, 8), seed=3, loops=0.5, fog=True)
    walks = [level.solve(algorithm=name).moves for name in ("dfs", "wall-follower")]
    board = MazeBoard(level)
    for which, length in visits:
        moves = walks[which][:length]
        view = View(level.rules.after(moves), moves)
        drawn = picture(board, view)
    assert (drawn == picture(MazeBoard(level), view)).all()


@given(levels(largest=12), st.sampled_from([(3, 3), (20, 14), (70, 70), (400, 300)]), st.data())
def test_any_search_of_any_maze_draws_at_any_size_and_scrubs_back_to_the_same_picture(keys, size, data):
    level = MazeLevel(**keys | {"grid": tuple(keys["grid"])})
    board, view = MazeBoard(level), View(level.rules.start, hint=level.hint())
    picture(board, view, size)
    name = data.draw(st.sampled_from([algorithm.name for algorithm in level.rules.searches.algorithms()]))
    record = record_search(level.rules, (), name, None, Budget(nodes=500))
    steps, pointer = data.draw(st.integers(0, len(record))), (size[0] / 2, size[1] / 2)
    first, *_, again = (picture(board, view, size, record.frame(at), pointer) for at in (steps, len(record), 0, steps))
    assert (first == again).all()


def test_the_search_view_dots_exactly_the_frontier():
    level = MazeLevel(grid=("....G", ".....", "..S..", ".....", "....."))
    record = record_search(level.rules, (), "bfs", None, Budget())
    pixels = picture(MazeBoard(level), View((2, 2)), (210, 210), record.frame(1))
    dotted = (pixels[25::40, 25::40] == DARK.search).all(axis=2).T
    assert np.argwhere(dotted).tolist() == [[1, 2], [2, 1], [2, 3], [3, 2]]


def test_switching_fog_on_keeps_hints_from_speaking_of_what_it_hides(play):
    game = play(MazeLevel(grid=("." * 12 + "S" + "." * 12 + "G",)))
    details = []
    for keys in (["H"], ["Esc", "F", "H"]):
        game.press(*keys)
        game.settle()
        details.append(game.session.hint.detail)
    assert details == [
        "13 steps remain, the fewest possible. Going left is a dead end 12 squares deep.",
        "Going left may lead on too, so this is the solver's choice.",
    ]
