"""Reading and writing .puz and .ipuz."""

import json
from contextlib import suppress

import puz
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hintwise.levels import LevelError
from hintwise.levels.crossword.formats import ipuz, puz_files
from hintwise.levels.crossword.level import CrosswordLevel, clues_by_direction
from hintwise.levels.reading import read
from hintwise.levels.source import Source
from hintwise.solvers.crossword.grid import EntryGrid

KEY = ("CAT", "O#O", "WEE")


def opened(data, name=""):
    (level,) = read(Source(data if isinstance(data, bytes) else json.dumps(data).encode(), name))
    return level


def puz_file(**fields):
    file = puz.Puzzle()
    file.width = file.height = 3
    file.solution, file.fill = "CATO.OWEE", "----.----"
    file.clues = ["Pet", "Dairy animal", "Digit", "Tiny"]
    vars(file).update(fields)
    return file


def ipuz_file(**keys):
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "puzzle": [[1, 0, 2], [0, "#", 0], [3, 0, 0]],
        "solution": [list(row) for row in KEY],
        "clues": {"Across": [[1, "Pet"], [3, "Tiny"]], "Down": [[1, "Dairy animal"], [2, "Digit"]]},
    } | keys


def test_both_formats_give_the_same_puzzle():
    level = opened(puz_file().tobytes())
    assert level == opened(ipuz_file())
    assert level.solution == KEY
    assert level.clues == {"across": {"1": "Pet", "3": "Tiny"}, "down": {"1": "Dairy animal", "2": "Digit"}}


def test_a_puz_file_brings_its_rebus_circles_progress_and_time():
    sections = {
        b"GRBS": bytes([0, 0, 2, 0, 0, 0, 0, 0, 0]),
        b"RTBL": b" 1:TEN;",
        b"GEXT": bytes([0x80, 0x40, 0, 0, 0, 0, 0, 0, 0]),
        b"LTIM": b"75,1",
    }
    level = opened(puz_file(extensions=sections, fill="cX--.----", title="\x93Hi\x94 <i>x</i>").tobytes())
    assert (level.rebus, level.circles, level.solution) == (((0, 2, "TEN"),), ((0, 0),), KEY)
    assert (level.moves, level.game.seconds, level.title) == (((0, 0, "C"), (0, 1, "X")), 75, "“Hi” x")


def test_locked_or_withheld_answers_are_no_key():
    locked = puz_file()
    locked.lock_solution(1234)
    for file in (locked, puz_file(solution="XXXX.XXXX")):
        level = opened(file.tobytes())
        assert level.solution is None
        assert level.rules.clued


def test_a_cut_off_puz_file_is_refused():
    data = puz_file().tobytes()
    for length in range(len(data) - 2):
        with pytest.raises(LevelError):
            opened(data[:length], "cut.puz")


def test_a_puz_file_refuses_bars():
    with pytest.raises(LevelError, match="cannot hold bars"):
        puz_files.write(CrosswordLevel(grid=("....",), bars=((0, 1, "right"),)))


def test_an_ipuz_file_brings_its_shape_styles_givens_and_progress():
    level = opened(
        ipuz_file(
            styles={"ring": {"shapebg": "circle"}},
            puzzle=[
                [{"cell": 1, "style": "ring"}, 0, 2],
                [{"value": "O"}, None, 0],
                [3, {"cell": 0, "style": {"barred": "R"}}, 0],
            ],
            solution=[["c", "A", {"value": "ten"}], ["O", None, "O"], ["W", "E", "E"]],
            saved=[["", 0, "X"], ["O", "#", " "], [None, "", ""]],
        )
    )
    assert (level.grid, level.solution) == (("...", "O#.", "..."), KEY)
    assert (level.circles, level.outside, level.bars) == (((0, 0),), ((1, 1),), ((2, 1, "right"),))
    assert (level.rebus, level.moves) == (((0, 2, "TEN"),), ((0, 2, "X"),))


def test_linked_clues_name_each_other_and_lose_their_markup():
    clue = {
        "number": "3",
        "clue": "<i>Little</i> &quot;piggy&quot;, if a<b",
        "enumeration": "3 3",
        "continued": [{"direction": "Down", "number": 2}],
    }
    level = opened(ipuz_file(clues={"Across:Horizontal": [clue], "Extra": ["Mind the gap"]}))
    assert level.clues == {"across": {"3": 'With 2 Down: Little "piggy", if a<b (3,3)'}, "down": {"2": "See 3 Across"}}
    assert level.notes == "Extra: Mind the gap"


def test_a_file_may_number_its_squares_in_its_own_way():
    level = opened(ipuz_file(puzzle=[[7, 0, 0], [0, "#", 0], [9, 0, 4]], clues={"Across": [["9-4", "Tiny"]]}))
    assert level.clues["across"] == {"3": "Tiny"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", ["{}", "ipuz({});\r\n", "\n\n{}  \n"])
def test_an_ipuz_file_may_be_wrapped_and_resaved(form, encoding):
    file = ipuz_file(title="Café")
    assert opened(form.format(json.dumps(file, ensure_ascii=False)).encode(encoding)) == opened(file)


def test_other_ipuz_puzzles_are_refused_by_name():
    with pytest.raises(LevelError, match="sudoku"):
        opened(ipuz_file(kind=["http://ipuz.org/sudoku#1"]))


@st.composite
def levels(draw, bars):
    width = draw(st.integers(2, 4))
    key = tuple(draw(st.lists(st.text("#ABXÉЖ0-", min_size=width, max_size=width), min_size=1, max_size=3)))
    squares = [(row, col) for row in range(len(key)) for col in range(width)]
    white = [(row, col) for row, col in squares if key[row][col] != "#"]
    assume(white)

    def some(among):
        return tuple(square for square in among if draw(st.integers(0, 3)) == 3)

    given_letters = [(row, col) for row, col in some(white) if key[row][col] != "-"]
    grid = tuple(
        "".join(sign if sign == "#" or (row, col) in given_letters else "." for col, sign in enumerate(line))
        for row, line in enumerate(key)
    )
    barred = tuple((*square, draw(st.sampled_from(["right", "below"]))) for square in some(white) if bars)
    entries = EntryGrid(grid, barred).entries
    assume(entries)
    texts = st.text("a <i>&;é猫\n", max_size=8)
    is_keyed = draw(st.booleans())
    return CrosswordLevel(
        title=draw(texts),
        notes=draw(texts),
        grid=grid,
        solution=key if is_keyed else None,
        clues=clues_by_direction((entry, draw(texts)) for entry in entries),
        words=draw(st.sampled_from(["english", ("ab", "ba")])),
        repeats=draw(st.booleans()),
        rebus=tuple((row, col, key[row][col] + "OX") for row, col in some(white) if key[row][col] != "-"),
        alternatives=tuple((*at, "Q") for at in some(white) if is_keyed and at not in given_letters),
        circles=some(white),
        bars=barred,
        outside=some(square for square in squares if square not in white),
        moves=tuple((*at, draw(st.sampled_from("AЖ0"))) for at in some(white) if at not in given_letters),
    ).checked()


@given(levels(bars=False))
def test_a_written_puz_file_passes_its_checksums_and_reads_back_the_same(level):
    data = puz_files.write(level)
    assert len(puz.load(data).clues) == len(level.rules.entries)
    assert opened(data) == level


@given(levels(bars=True))
def test_a_written_ipuz_file_reads_back_the_same(level):
    assert opened(ipuz.write(level)) == level


def test_an_ordinary_puzzle_is_written_with_nothing_of_our_own():
    level = opened(ipuz_file(title="Q & A", notes="One<br>Two"))
    assert not puz.load(puz_files.write(level)).extensions
    assert b"hintwise" not in ipuz.write(level)


JSON = st.recursive(
    st.none() | st.integers(-1, 3) | st.sampled_from(["", "#", "A", "ß", "1", "TL", "Across", True, 1.5]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["cell", "value", "style", "barred", "mark", "number", "continued", "Across"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("key", ["puzzle", "solution", "saved", "clues", "styles", "block", "hintwise:level"])
@given(value=JSON)
def test_any_ipuz_file_is_read_or_refused(key, value):
    for whole in (value, [[value, 0, 0], [0, 0, 0], [0, 0, value]], {"Across": [value]}):
        with suppress(LevelError):
            opened(ipuz_file(**{key: whole}))


@given(
    st.dictionaries(st.sampled_from([b"GRBS", b"RTBL", b"RUSR", b"GEXT", b"LTIM", b"HNTW"]), st.binary()),
    st.text("A.:-# \0ÿß", min_size=18, max_size=18),
)
def test_any_puz_file_is_read_or_refused(sections, signs):
    for file in (puz_file(extensions=sections, fill=signs[:9]), puz_file(solution=signs[9:])):
        with suppress(LevelError):
            opened(file.tobytes())
