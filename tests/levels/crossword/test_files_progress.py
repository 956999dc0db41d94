"""A game in progress, through .puz and .ipuz and back."""

import json

import puz
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hintwise.levels import save
from hintwise.levels.crossword.formats import ipuz, puz_files
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.level import Change, Game
from hintwise.levels.reading import read
from hintwise.levels.source import Source
from hintwise.levels.writing import losses

STAR = CrosswordLevel(
    grid=("..", ".."),
    solution=("SA", "BC"),
    rebus=((0, 0, "STAR"),),
    clues={"across": {"1": "One", "3": "Two"}, "down": {"1": "Three", "2": "Four"}},
)
REST = ((0, 1, "A"), (1, 0, "B"), (1, 1, "C"))
FORMATS = pytest.mark.parametrize("format", [puz_files, ipuz])


def opened(data):
    (level,) = read(Source(data))
    return level


def typed(text):
    moves = ((0, 0, STAR.sign_for((0, 0), text)), *REST)
    return STAR.changed(moves=moves, game=Game(marks=((0, 0, "rebus", text),)))


@FORMATS
@pytest.mark.parametrize(("text", "is_right"), [("STAR", True), ("SUN", False), ("MOON", False), ("SЖ", False)])
def test_a_typed_rebus_is_kept_and_judged_whole(format, text, is_right):
    data = format.write(typed(text))
    level = opened(data)
    assert level == typed(text)
    assert level.rules.is_finished(level.rules.after(level.moves)) == is_right
    assert b"HNTW" not in data
    assert b"hintwise" not in data


def test_other_programs_find_the_rebus_marks_and_clock():
    marks = ((0, 0, "rebus", "SUN"), (0, 1, "pencil", "A"), (1, 0, "revealed", "B"))
    marks += ((0, 0, "checked", "…"), (1, 1, "checked", "X"))
    level = typed("SUN").changed(game=Game(seconds=75.5, marks=marks))
    file = puz.load(puz_files.write(level))
    assert (file.fill, file.extensions[b"RUSR"]) == ("SABC", b"SUN\0\0\0\0")
    assert (file.extensions[b"GEXT"], file.extensions[b"LTIM"]) == (bytes([0x20, 0x08, 0x40, 0x10]), b"75,1")
    assert json.loads(ipuz.write(level))["saved"] == [["SUN", "A"], ["B", "C"]]
    del file.extensions[b"HNTW"]
    assert set(opened(file.tobytes()).game.marks) == {*marks[:-1], (1, 1, "checked", "?")}


@FORMATS
@given(
    marks=st.dictionaries(
        st.tuples(st.integers(0, 1), st.integers(0, 1), st.sampled_from(["pencil", "checked", "revealed"])),
        st.sampled_from("ABCX"),
    ),
    letters=st.lists(st.sampled_from("ABX"), max_size=3),
)
def test_marks_aids_and_counters_read_back_the_same(format, marks, letters):
    game = Game(seconds=9, hints=2, aids=("autocheck",), marks=tuple((*key, text) for key, text in marks.items()))
    moves = tuple((row, col, letter) for (row, col, _), letter in zip(REST, letters, strict=False))
    level = opened(format.write(STAR.changed(moves=moves, game=game)))
    assert (level.moves, set(level.game.marks)) == (moves, set(game.marks))
    assert (level.game.seconds, level.game.hints, level.game.aids) == (9, 2, ("autocheck",))


def test_what_a_format_has_no_place_for_is_named(tmp_path):
    game = Game(seconds=5, marks=((0, 1, "pencil", "A"),), undo=(Change(0),))
    level = STAR.changed(moves=REST, game=game, alternatives=((1, 1, "D"),))
    for name, unseen in {"a.puz": "a square's further answers", "a.ipuz": "pencil marks, the clock"}.items():
        save(level, tmp_path / name)
        first, second = losses(level, tmp_path / name)
        assert f"no place for {unseen}:" in first
        assert "undo steps" in second
        assert losses(typed("SUN"), tmp_path / name) == []
    assert losses(level, tmp_path / "a.json") == []


def test_a_puz_file_is_version_1_3_whenever_windows_1252_holds_it():
    clues = {"across": {"1": "“Hi” — €"}, "down": {}}
    level = CrosswordLevel(grid=("...",), solution=("ÄÖŠ",), clues=clues, moves=((0, 0, "Ä"),))
    data = puz_files.write(level)
    assert (puz.load(data).version, puz.load(data).extensions) == (b"1.3", {})
    assert "ÄÖŠÄ--".encode("cp1252") in data
    assert opened(data) == level
    russian = level.changed(title="Кот")
    assert puz.load(puz_files.write(russian)).version == b"2.0"
    assert opened(puz_files.write(russian)) == russian


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_version_1_3_file_may_hold_utf_8(encoding):
    file = puz.load(puz_files.write(STAR))
    clues = ["Café", "“Talk”", "CAFÉ\N{RIGHT SINGLE QUOTATION MARK}S", "Plain"]
    file.clues = [clue.encode(encoding).decode("latin-1") for clue in clues]
    file.copyright = "© Us"
    level = opened(file.tobytes())
    assert {clue for each in level.clues.values() for clue in each.values()} == set(clues)
    assert level.copyright == "© Us"
