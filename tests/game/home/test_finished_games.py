"""A solved game stays, and nothing else that the player made is dropped or written over."""

import json
import shutil
from pathlib import Path

import pytest
from driver import Driver
from samples import ALL, CROSSWORD, MAZE, SLIDING, level, own_levels

from hintwise.game import menu
from hintwise.game.requests import Replace
from hintwise.game.review.scene import ReviewScene
from hintwise.game.storage import saves
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.saves import SaveFile, saved_games
from hintwise.levels import LevelError, load

SMALL = 800, 600
ROW = {"puzzle": "crossword", "title": "Row", "grid": ["..."], "words": ["cat", "cow"]}


def games(folder, solved=True):
    return [save.level for save in saved_games(Disk(folder), solved=solved)]


def words(folder, solved=True):
    return sorted(game.rules.after(game.moves)[0] for game in games(folder, solved))


def open_finished(game, choice):
    game.press("F", "Space")
    game.choose(choice)


@pytest.mark.parametrize("name", ALL)
def test_a_solved_game_opens_for_review_after_a_restart(tmp_path, name):
    moves = tuple(level(**ALL[name]).solve().moves)
    with Driver(tmp_path, level(**ALL[name]), SMALL) as game:
        game.session.play(moves)
    before = {path: path.read_bytes() for path in tmp_path.glob("saves/*")}
    with Driver(tmp_path, size=SMALL) as game:
        open_finished(game, "Review")
        assert isinstance(game.app.scene, ReviewScene)
        assert (game.moves, game.session.is_finished) == (moves, True)
    assert {path: path.read_bytes() for path in tmp_path.glob("saves/*")} == before
    assert (len(before), games(tmp_path, solved=False)) == (1, [])


def test_a_crossword_from_the_editor_is_there_after_it_is_solved(tmp_path):
    with Driver(tmp_path, level(**ROW), SMALL) as game:
        game.press("F3")
        game.click("Letters")
        game.type("owl")
        game.press("Enter")
        game.type("hooter")
        game.press("Enter")
        game.click(("card", 0))
        game.type("owl")
        game.click("back")
    with Driver(tmp_path, size=SMALL) as game:
        open_finished(game, "Open")
        assert game.session.is_finished
        assert (game.session.level.solution, game.session.level.clues["across"]) == (("OWL",), {"1": "hooter"})
    assert games(tmp_path, solved=False) == []


@pytest.mark.parametrize("keys", [["Ctrl+R"], ["Ctrl+Z"] * 3])
def test_a_second_fill_leaves_the_first_even_if_it_begins_in_the_frame_of_the_win(tmp_path, keys):
    with Driver(tmp_path, level(**ROW), SMALL) as game:
        with game.in_one_frame():
            game.type("cat")
            game.press(*keys)
        game.session.play([(0, 0, "C"), (0, 1, "O"), (0, 2, "W")])
    assert (words(tmp_path), words(tmp_path, solved=False)) == (["CAT", "COW"], [])


def test_another_go_is_a_game_of_its_own_even_with_the_same_moves(tmp_path):
    with Driver(tmp_path, level(**ROW), SMALL) as game:
        game.type("cat")
        game.click("back")
        open_finished(game, "Another go")
        game.type("cat")
        game.press("Ctrl+R", "Home")
        game.type("cat")
        game.press("Ctrl+R", "Home")
        game.type("c")
    assert (words(tmp_path), words(tmp_path, solved=False)) == (["CAT"] * 3, ["C.."])


def test_undo_and_redo_of_a_win_make_no_second_copy(tmp_path):
    with Driver(tmp_path, level(**ROW), SMALL) as game:
        game.type("cat")
        game.press("Ctrl+Z")
    assert (words(tmp_path), words(tmp_path, solved=False)) == (["CAT"], ["CA."])
    with Driver(tmp_path, size=SMALL) as game:
        game.press("Enter", "Ctrl+Y", "Ctrl+Z", "Ctrl+Y")
    assert (words(tmp_path), words(tmp_path, solved=False)) == (["CAT"], [])


def test_undo_reaches_a_solved_game_after_a_restart(tmp_path):
    with Driver(tmp_path, level(**ROW), SMALL) as game:
        game.type("cat")
        game.app.navigator.game.start(level(**CROSSWORD))
        game.frame()
        game.type("d")
    with Driver(tmp_path, size=SMALL) as game:
        game.press("Enter", "Ctrl+Z", "Ctrl+Z")
        assert game.session.state.position == ("CAT",)
    assert words(tmp_path) == ["CAT"]


def test_a_win_that_a_full_disk_refused_is_written_before_anything_is_removed(tmp_path, monkeypatch):
    def refuse(path, data):
        raise LevelError("no space left on device")

    disk, moves = Disk(tmp_path), [[0, 0, "C"], [0, 1, "A"], [0, 2, "T"]]
    file = SaveFile(disk)
    file.write(level(**ROW, moves=moves[:2]))
    disk.flush()
    with monkeypatch.context() as patch:
        patch.setattr(saves, "write_whole", refuse)
        file.write(level(**ROW, moves=moves), solved=True)
        assert not disk.flush()
        assert words(tmp_path, solved=False) == ["CA."]
        file.write(level(**ROW))
    assert disk.close()
    assert (words(tmp_path), words(tmp_path, solved=False)) == (["CAT"], ["..."])


def test_a_finished_game_is_exported_but_never_over_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / "row.json").write_text("mine")
    with Driver(tmp_path / "data", level(**ROW), SMALL) as game:
        game.type("cat")
        game.click("back")
        open_finished(game, "Export with your moves…")
        game.press("Enter", "Space")
        game.choose("Export the puzzle…")
        game.press("Ctrl+A")
        game.type("row.json")
        game.press("Enter")
        assert game.app.dialog
    assert (tmp_path / "row.json").read_text() == "mine"
    assert [letter for *_, letter in load(tmp_path / "row-2.json").moves] == list("CAT")


def test_a_finished_game_is_deleted_and_brought_back(tmp_path):
    with Driver(tmp_path, level(**ROW), SMALL) as game:
        game.type("cat")
        game.click("back")
        game.press("F")
        game.wait(0.2)
        game.press("Delete")
        assert words(tmp_path) == []
        game.press("Ctrl+Z")
    assert words(tmp_path) == ["CAT"]


def test_home_reads_only_the_latest_finished_game(tmp_path, monkeypatch):
    for _ in range(3):
        with Driver(tmp_path, level(**ROW), SMALL) as game:
            game.type("cat")
    read, read_save = set(), saves.read_save
    monkeypatch.setattr(saves, "read_save", lambda disk, path: read.add(path) or read_save(disk, path))
    with Driver(tmp_path, size=SMALL) as game:
        game.wait(0.2)
    assert (len(read), len(words(tmp_path))) == (1, 3)


def test_a_pasted_level_is_saved_before_any_move_and_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(menu, "pasted_text", lambda: json.dumps(MAZE))
    with Driver(tmp_path, size=SMALL) as game:
        game.press("Ctrl+V", "Esc", "Ctrl+V")
    assert [each.grid for each in games(tmp_path, solved=False)] == [level(**MAZE).grid]


def test_an_edited_level_that_starts_solved_is_kept(tmp_path):
    with Driver(tmp_path, level(puzzle="sliding", tiles=[[1, 2], [0, 3]]), SMALL) as game:
        game.press("F3")
        game.app.perform(Replace(level(puzzle="sliding", tiles=[[1, 2], [3, 0]])))
    assert [each.tiles for each in games(tmp_path)] == [((1, 2), (3, 0))]


def test_titles_that_make_the_same_file_name_are_saved_apart(tmp_path):
    with Driver(tmp_path, level(**SLIDING), SMALL) as game:
        game.press("F3")
        for title in ("a!", "a?", "a!"):
            game.press("Ctrl+S", "Ctrl+A")
            game.type(title)
            game.press("Enter")
        assert sorted(each.title for each in own_levels(game.app.disk)) == ["a!", "a?"]


# A word list that has moved


def play_and_move_the_list(tmp_path, letters):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "list.txt").write_text("zzt\nzzw\n")
    (tmp_path / "old" / "row.json").write_text(json.dumps(ROW | {"words": "list.txt"}))
    with Driver(tmp_path, load(tmp_path / "old" / "row.json"), SMALL) as game:
        game.type(letters)
    shutil.move(tmp_path / "old", tmp_path / "new")


def test_a_save_asks_where_its_list_went_and_remembers_the_answer(tmp_path):
    play_and_move_the_list(tmp_path, "zz")
    before = {path: path.read_bytes() for path in tmp_path.glob("saves/*")}
    with Driver(tmp_path, size=SMALL) as game:
        game.press("Enter")
        game.wait(1)
        game.press("Esc", "Esc")
        assert {path: path.read_bytes() for path in tmp_path.glob("saves/*")} == before
        game.click(("continue", "crossword"))
        game.click("Find the list…")
        game.click("Type a path")
        game.type("new/list.txt")
        game.press("Enter")
        assert game.session.state.position == ("ZZ.",)
    with Driver(tmp_path, size=SMALL) as game:
        game.press("Enter", "Ctrl+Z", "Ctrl+Y", "End")
        game.type("w")
    assert (words(tmp_path), words(tmp_path, solved=False)) == (["ZZW"], [])


def test_a_finished_fill_stays_finished_if_it_is_opened_with_a_list_that_lacks_its_words(tmp_path):
    play_and_move_the_list(tmp_path, "zzt")
    with Driver(tmp_path, size=SMALL) as game:
        open_finished(game, "Open")
        game.click("Use the English list")
        assert (game.session.state.position, game.session.is_finished) == (("ZZT",), False)
        game.click("back")
        game.press("Enter")
        game.drop(tmp_path / "new" / "list.txt")
        assert game.session.is_finished
    assert [each.words for each in games(tmp_path)] == [str(tmp_path / "new" / "list.txt")]


def test_undo_to_a_list_that_has_moved_is_refused_in_words(tmp_path):
    (tmp_path / "list.txt").write_text("zzt\nzzw\n")
    with Driver(tmp_path, level(**ROW | {"words": str(tmp_path / "list.txt")}), SMALL) as game:
        game.type("z")
        game.press("F7")
        game.choose("English")
        (tmp_path / "list.txt").unlink()
        game.press("Ctrl+Z")
        assert "list.txt" in game.app.notice
        assert game.session.level.words == "english"
