"""The window asks where a file leaves something open."""

import pytest

from hintwise.levels.crossword.level import CrosswordLevel


def offered(game):
    return {action.label: action.detail for action in game.app.dialog.request.actions}


def dropped(game, path, data):
    path.write_bytes(data)
    game.drop(path)
    return game


def test_tiles_for_another_goal_offer_the_goals_in_reach(play, tmp_path):
    game = dropped(play(), tmp_path / "tiles.txt", b"1 2 3\n0 8 4\n7 6 5")
    assert "Blank first" not in offered(game)
    game.choose("Spiral")
    assert game.session.level.solve().moves == (8,)


def test_tiles_that_can_reach_the_usual_goal_open_at_once(play, tmp_path):
    game = dropped(play(), tmp_path / "tiles.txt", b"1 2 3\n4 5 6\n7 0 8")
    assert game.app.dialog is None
    assert game.session.level.goal is None


def test_a_grid_that_could_be_two_puzzles_asks_which(play, tmp_path):
    game = play()
    for title in ("Maze", "Crossword"):
        dropped(game, tmp_path / "grid.txt", b"#####\n#   #\n# # #\n#   #\n#####\n").choose(title)
        assert game.session.level.kind.title == title


def test_a_maze_in_doubt_is_shown_first_and_a_chip_changes_a_sign(play, tmp_path):
    game = dropped(play(), tmp_path / "maze.txt", b"######\n#A o #\n# ## #\n#   B#\n######\n")
    labels = [chip.label for chip in game.app.dialog.request.chips]
    assert labels == ["Space = floor", "# = wall", "A = start", "B = goal", "o = floor"]
    game.click(("chip", 3))  # B becomes a wall, which leaves no goal
    assert not game.app.dialog.request.accept.enabled
    assert game.app.dialog.request.level.grid[3] == "#...##"  # it stays in view
    game.click(("chip", 4))
    game.click("Play")
    assert game.session.level.grid[1:4] == ("#S.G.#", "#.##.#", "#...##")


def test_a_click_on_the_start_swaps_it_with_the_goal(play, tmp_path):
    game = dropped(play(), tmp_path / "maze.txt", b"######\n#q..z#\n#.##.#\n#....#\n######\n")
    labels = [chip.label for chip in game.app.dialog.request.chips]
    game.click(("chip", labels.index("q = start")))
    game.click("Play")
    assert game.session.level.grid[1] == "#G..S#"


def test_a_level_that_is_not_unicode_asks_for_its_code_page(play, tmp_path):
    game = dropped(play(), tmp_path / "tiles.txt", "Пятнашки\n1 2\n0 3".encode("cp1251"))
    game.choose("Cyrillic (cp1251)")
    assert game.session.level.title == "Пятнашки"


def test_a_word_list_shows_its_words_in_each_code_page_that_fits(play, tmp_path):
    game = play(CrosswordLevel(grid=("....",)))
    dropped(game, tmp_path / "words.txt", "pes\nťava\nžaba\n".encode("cp1250"))
    assert "Western European (cp1252)" not in offered(game)  # which lacks the byte of ť
    assert offered(game)["Central European (cp1250)"].split() == ["ťava", "žaba"]
    game.choose("Central European (cp1250)")
    assert "ŤAVA" in game.session.level.crossword.words


@pytest.mark.parametrize(
    ("text", "title"),
    [("#######\n#A o B#\n#######", "Is this the maze?"), ("#####\n#   #\n#   #\n#####", "Which puzzle is this?")],
)
def test_the_play_command_asks_in_the_window_where_others_exit(run, monkeypatch, tmp_path, text, title):
    shown = []
    monkeypatch.setattr("hintwise.game.app.run", shown.append)
    (tmp_path / "grid.txt").write_text(text)
    assert run("solve", "grid.txt").status == 2
    assert run("play", "grid.txt").status == 0
    assert [request.title for request in shown] == [title]
