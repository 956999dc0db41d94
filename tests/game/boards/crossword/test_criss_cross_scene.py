"""Making a criss-cross in the window, and typing in one."""

import shutil

from pypdf import PdfReader
from samples import own_levels

from hintwise.game.boards.crossword.descriptor import CROSSWORD
from hintwise.levels.crossword.level import CrosswordLevel


def maker(play):
    game = play()
    game.app.perform(CROSSWORD.makers[0].run())
    game.frame()
    return game


def wait_for_layout(game):
    game.until(lambda: game.app.controls.find("Print"))


def test_a_dropped_list_becomes_a_sheet_with_answers_and_one_of_my_levels(play, tmp_path):
    (tmp_path / "Pets.csv").write_text("word,clue\ncat,Purrs\nrat,Gnaws\n")
    game = maker(play)
    game.drop(tmp_path / "Pets.csv")
    wait_for_layout(game)
    assert "column 1" in game.app.scene.status
    game.click("Print")
    game.press("Ctrl+A")
    game.type(str(tmp_path / "sheet.pdf"))
    game.press("Enter")
    game.until(lambda: "Saved" in game.app.notice)
    sheet, answers = (page.extract_text() for page in PdfReader(tmp_path / "sheet.pdf").pages)
    assert "Purrs" in sheet and "Answers: Pets" in answers
    game.click("Play")
    assert own_levels(game.app.disk) == [game.session.level]


def test_typed_words_are_kept_and_another_layout_differs(play):
    game = maker(play)
    game.type("cat: Purrs")
    game.press("Enter")
    game.type("tart: Pix")
    game.press("Backspace", "Up", "Home")
    game.type("s")
    game.press("Down", "End")
    game.type("e")
    wait_for_layout(game)
    game.click("Play")
    first = game.session.level
    assert {entry.pattern(first.solution): first.clue(entry) for entry in first.crossword.entries} == {
        "SCAT": "Purrs",
        "TART": "Pie",
    }
    game.click("back")
    game.click("Another")
    wait_for_layout(game)
    game.click("Play")
    assert game.session.level.solution != first.solution
    game.app.disk.flush()
    game.app.perform(CROSSWORD.makers[0].run())
    game.frame()
    wait_for_layout(game)


def is_won_by(play, answer, typed):
    game = play(CrosswordLevel(grid=("." * len(answer),), solution=(answer,)))
    game.type(typed)
    return game.session.is_finished


def test_a_turkish_i_keeps_its_dot(play):
    assert is_won_by(play, "KIŞİ", "k\N{LATIN SMALL LETTER DOTLESS I}şi")


def test_an_accent_is_no_mistake_on_a_plain_key(play):
    assert is_won_by(play, "PIÑON", "piñón")


def test_an_accent_counts_where_the_key_has_accents(play):
    assert not is_won_by(play, "ÁRBOL", "árból")


def test_the_words_are_kept_though_the_data_folder_is_new(play):
    game = maker(play)
    game.app.disk.flush()
    shutil.rmtree(game.app.disk.folder, ignore_errors=True)
    game.type("cat")
    assert game.app.disk.flush()
    assert (game.app.disk.folder / "criss-cross.json").read_text() == '"cat"'


def test_a_file_is_looked_for_among_the_documents(play, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "hintwise.game.boards.crossword.criss_cross_scene.user_documents_path", lambda: tmp_path / "docs"
    )
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "Pets.csv").write_text("cat,Purrs\nrat,Gnaws\n")
    game = maker(play)
    game.click("Open a file")
    game.choose("Pets.csv")
    wait_for_layout(game)
    game.click("Play")
    assert game.session.level.title == "Pets"
