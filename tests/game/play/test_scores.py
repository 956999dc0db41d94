"""The top bar's target is the one that is used, and watching earns nothing."""

import shutil
from datetime import date

import pytest
from driver import Driver

from hintwise.game.boards.screen.score import tally
from hintwise.game.requests import OpenLevel
from hintwise.levels import load
from hintwise.levels.campaign import daily_id

SMALL = 800, 600
MAZE = load("maze/three-gems").changed(id=daily_id("maze", date.today()))
BEST = MAZE.solve().moves
DETOUR = (BEST[0], MAZE.maze.start_square)


def opened(game):
    return game.app.navigator.game


def win(game, moves=BEST):
    game.session.play(moves)
    game.frame()
    return opened(game).result.stars


def watch(game):
    game.press("Space")
    if not game.session.auto.is_on:  # it has asked first
        game.press("Space")
    game.until(lambda: game.session.is_finished, 0.2)


def press_h_to_the_end(game):
    game.session.choose_style("teach")
    while not game.session.is_finished:
        game.press("H")
        game.until(lambda: not game.session.is_waiting)


def glance_at_the_route(game):
    game.press("Space", "Space")
    game.until(lambda: game.session.auto.is_under_way)


def visit_the_lab(game):
    game.press("L")
    game.choose("Open it, for no star today")
    game.press("L")


def pass_a_day(folder):
    path = folder / "progress.json"
    path.write_text(path.read_text().replace(f'"{date.today()}"', '"2000-01-01"'))


def test_on_ice_the_bar_and_the_hint_count_the_cost_as_the_target_does(play):
    vault = load("maze/the-vault")
    game, hint = play(vault), vault.hint(style="teach")
    assert tally(opened(game)).unit == "squares"
    game.session.play(hint.step)
    assert f"at a cost of {tally(opened(game)).number}." in hint.detail


@pytest.mark.parametrize(("detours", "stars"), [(0, 3), (1, 2), (8, 2), (9, 1)])
def test_three_stars_in_a_maze_are_the_cheapest_way_and_the_bar_says_so(play, detours, stars):
    game = play(MAZE)
    assert tally(opened(game)) == ("0", "moves", "in 17 or less", 3)
    assert win(game, DETOUR * detours + tuple(BEST)) == tally(opened(game)).stars == stars


def test_the_tiles_target_is_the_most_that_earns_three_stars(play):
    level = load("sliding/dozen")
    game, best = play(level), tuple(level.solve().moves)
    target = int(tally(opened(game)).target.split()[1])
    spare = (target - len(best)) // 2
    there_and_back = next(pair for move in range(12) if (pair := (best[0], move)) and is_loop(level.rules, pair))
    assert win(game, there_and_back * (spare + 1) + best) == 2
    game.press("R")
    assert win(game, there_and_back * spare + best) == 3


def is_loop(rules, pair):
    return pair[1] in rules.legal_moves(rules.after(pair[:1])) and rules.after(pair) == rules.start


def test_a_tour_has_no_par_and_no_fewest_moves(play):
    game = play(load("knight/ring"))
    assert tally(opened(game)) == ("0", "hints", "no hints", 3)
    assert not any("Fewest" in action.label for action in game.app.scene.menu_actions())


@pytest.mark.parametrize("look", [watch, press_h_to_the_end, glance_at_the_route, visit_the_lab])
def test_a_solution_that_was_shown_earns_nothing_until_the_next_day(tmp_path, look):
    with Driver(tmp_path, MAZE, SMALL) as game:
        look(game)
        game.press("R")
        assert win(game) == 0
    shutil.rmtree(tmp_path / "saves")
    with Driver(tmp_path, MAZE, SMALL) as game:
        assert tally(opened(game)).stars == win(game) == 0
    pass_a_day(tmp_path)
    with Driver(tmp_path, size=SMALL) as game:
        [save] = (tmp_path / "saves").iterdir()
        game.app.perform(OpenLevel(load(save)))
        game.press("R", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
        assert opened(game).result.stars == 0
        assert (game.app.profile.result(MAZE.id), game.app.profile.daily_days()) == (None, set())


def test_a_fresh_try_on_the_next_day_counts(tmp_path):
    with Driver(tmp_path, MAZE, SMALL) as game:
        glance_at_the_route(game)
    pass_a_day(tmp_path)
    with Driver(tmp_path, MAZE, SMALL) as game:
        game.press("R")
        assert win(game) == 3


def test_watching_a_copy_counts_and_kept_stars_stay(play):
    game = play(MAZE)
    win(game, DETOUR + tuple(BEST))
    game.app.perform(OpenLevel(MAZE.changed(id="", title="Copy", par=None)))
    watch(game)
    game.app.perform(OpenLevel(MAZE))
    assert (win(game), game.app.profile.result(MAZE.id).stars) == (0, 2)


def test_a_restart_keeps_the_hints(play):
    game = play(MAZE)
    game.press("H")
    game.until(lambda: game.session.hint)
    game.press("R")
    assert (win(game), game.app.profile.best_time(MAZE.id)) == (2, None)


@pytest.mark.parametrize(("keys", "stars"), [([], 3), (["H"], 2)])
def test_a_better_move_in_a_won_games_review_counts_for_the_next_try_if_it_is_asked_for(play, keys, stars):
    game = play(MAZE)
    win(game, DETOUR + tuple(BEST))
    game.press("V")
    game.settle()
    game.press(*keys)
    game.settle()
    game.press("V", "R")
    assert win(game) == stars
