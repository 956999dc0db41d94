"""XWord Info's JSON and the Guardian's, the formats that are refused by name, and markup in every format."""

import json
from contextlib import suppress
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hintwise.levels import LevelError
from hintwise.levels.reading import read
from hintwise.levels.source import Source

KEY = ("CAT", "O#O", "WEE")
CLUES = {"across": {"1": "Pet", "3": "Tiny"}, "down": {"1": "Dairy animal", "2": "Digit"}}


def opened(content):
    (level,) = read(Source((content if isinstance(content, str) else json.dumps(content)).encode()))
    return level


def xword_info(clue="Pet", **keys):
    return {
        "acrossmap": None,
        "circles": None,
        "clues": {"across": [f"1. {clue}", "3. Tiny"], "down": ["1. Dairy animal", "2. Digit"]},
        "grid": list("CATO.OWEE"),
        "gridnums": [1, 0, 2, 0, 0, 0, 3, 0, 0],
        "size": {"cols": 3, "rows": 3},
    } | keys


def guardian(clue="Pet", **changes):
    entries = [(1, "across", 0, 0, clue, "CAT"), (3, "across", 0, 2, "Tiny", "WEE")]
    entries += [(1, "down", 0, 0, "Dairy animal", "COW"), (2, "down", 2, 0, "Digit", "TOE")]
    return {
        "dimensions": {"cols": 3, "rows": 3},
        "entries": [
            {"id": f"{number}-{way}", "number": number, "direction": way, "position": {"x": x, "y": y}, "length": 3}
            | {"clue": text, "solution": word, "group": [f"{number}-{way}"]}
            | changes.get(word, {})
            for number, way, x, y, text, word in entries
        ],
    }


def ipuz(clue="Pet", **keys):
    puzzle = [[1, 0, 2], [0, "#", 0], [3, 0, 0]]
    return {"version": "http://ipuz.org/v2", "puzzle": puzzle, "clues": {"Across": [[1, clue]]}} | keys


def jpz(clue):
    return f"""<crossword-compiler><crossword><grid width="2" height="1"><cell x="1-2" y="1"/></grid>
    <word id="1" x="1-2" y="1"/><clues><title>Across</title><clue word="1">{clue}</clue></clues>
    </crossword></crossword-compiler>"""


def xd(clue="Pet", grid="CAT\nO#O\nWEE", answers="CAT", more=""):
    return f"## Grid\n{grid}\n## Clues\nA1. {clue} ~ {answers}\n{more}"


@pytest.mark.parametrize(
    "file", [xword_info(), guardian(CAT={"direction": " Across"}), {"crossword": guardian()}, {"data": guardian()}]
)
@pytest.mark.parametrize("form", ["{}", "\n\nFrom the paper\n{}\n", "show({});"])
def test_a_newspaper_file_gives_its_grid_and_clues(file, form):
    level = opened(form.format(json.dumps(file)))
    assert (level.solution, level.clues, level.bars, level.notes) == (KEY, CLUES, (), "")


def test_xword_info_brings_its_rebuses_circles_bars_and_notepad():
    file = xword_info(
        "&quot;Pet&quot; no. 1. <i>Purrs</i>",
        grid=["C", "A", "TEN", "O", ".", "O", "W/T", "E", "E"],
        circles=[1, 0, 0, 0, 0, 0, 0, 0, 0],
        shadecircles="true",
        bbars=[0, 1, 0, 0, 0, 0, 0, 0, 0],
        notepad="One<br />Two &amp; three",
        jnotes="The answer is CAT",
        author="A &amp; B",
    )
    level = opened(file)
    assert (level.rebus, level.alternatives) == (((0, 2, "TEN"), (2, 0, "W/T")), ((2, 0, "T"),))
    assert (level.circles, level.bars) == (((0, 0),), ((0, 1, "below"),))
    assert (level.notes, level.credit) == ("One\nTwo & three", "A & B")
    assert level.clues["across"]["1"] == '"Pet" no. 1. Purrs'


def test_a_grid_need_not_be_square_and_one_clue_may_serve_both_directions():
    clues = {"across": ["1. Both", "2. Right", "3. Low"], "down": None}
    file = xword_info(size={"rows": 2, "cols": 3}, grid=list("AB.CDE"), gridnums=None, uniclue=True, clues=clues)
    level = opened(file)
    assert level.solution == ("AB#", "CDE")
    assert level.clues == {
        "across": {"1": "With 1 Down: Both", "3": "Low"},
        "down": {"1": "See 1 Across", "2": "Right"},
    }


def test_the_guardians_linked_clues_name_each_other():
    group = ["2-down", "1-across"]
    level = opened(guardian("See 2", CAT={"group": group}, TOE={"group": group}))
    assert (level.clues["down"]["2"], level.clues["across"]["1"]) == ("With 1 Across: Digit", "See 2 Down")


def test_a_guardian_prize_puzzle_has_no_key():
    file = guardian(**{word: {"solution": None} for word in ("CAT", "WEE", "COW", "TOE")})
    level = opened(file | {"instructions": "<b>Mind</b> the gap", "creator": {"name": "Us"}})
    assert (level.solution, level.grid, level.clues) == (None, ("...", ".#.", "..."), CLUES)
    assert (level.notes, level.credit) == ("Mind the gap", "Us")


def test_guardian_entries_that_touch_are_parted_by_a_bar():
    file = guardian()
    file["entries"] = [file["entries"][0], file["entries"][1] | {"position": {"x": 0, "y": 1}}]
    assert [entry.name for entry in opened(file).rules.entries] == ["1 Across", "2 Across"]


REFUSED = {
    "grid: has 2 squares, but the size is 3×3": xword_info(grid=["A", "B"]),
    "size.rows: expected a whole number": xword_info(size={"rows": "many", "cols": 3}),
    "entries.0.: the direction must be": guardian(CAT={"direction": "up"}),
    "3 Across runs off the grid": guardian(WEE={"position": {"x": 1, "y": 2}}),
    "1 Down has 4 letters for 3 squares": guardian(COW={"solution": "COWS"}),
    "Exolve.*ipuz": "<html><script>createExolve(`\n  exolve-begin\n  exolve-width: 3\n",
    "CrossFire.*puz": '<?xml version="1.0"?>\n<CROSSFIRE>\n<GRID width="2">\nAB\nCD\n</GRID>',
    "1 has more than the limit of 32 answers": xd(more="## Metadata\nRebus:" + " 1=A" * 33),
    "line 8: the start is 1×3": xd(more="## Start\nC.."),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_with_its_cause(cause):
    with pytest.raises(LevelError, match=cause):
        opened(REFUSED[cause])


@given(
    st.sampled_from(["grid", "gridnums", "clues", "rbars", "length", "position", "group", "solution", "id"]),
    st.recursive(st.none() | st.integers(-1, 4) | st.text("1.# ß", max_size=3), lambda inner: st.lists(inner)),
)
def test_any_newspaper_file_is_read_or_refused(key, value):
    for file in (xword_info(**{key: value}), xword_info(grid=[value] * 9), guardian(CAT={key: value})):
        with suppress(LevelError):
            assert opened(file).rules.entries


@pytest.mark.parametrize(
    ("html", "xdown", "text"),
    [
        ("10<sup>3</sup> tons", "10{^3^} tons", "10³ tons"),
        ("x<sup><i>n</i>-1</sup>", "x{^{/n/}-1^}", "xⁿ⁻¹"),
        ("2<sup>Q</sup>, 1<sup>st</sup>", "2{^Q^}, 1{^st^}", "2^(Q), 1st"),
        ("H<sub>2</sub>O, x<sub>b</sub>", "H{~2~}O, x{~b~}", "H₂O, x_(b)"),
        ("<s>Dog</s> cat", "{-Dog-} cat", "[struck out: Dog] cat"),
        ('<span style="text-decoration: line-through">Dog</span>', "{-{*Dog*}-}", "[struck out: Dog]"),
        ('<img src="a.png" alt="A cat"/>', "{!A cat | src: a.png!}", "[picture: A cat]"),
        ('<img alt="A cat" src="a.png"/>', "{!![a.png|A cat|9|9]!}", "[picture: A cat]"),
        (f'See <img src="data:{"A" * 20_000}"/>', "See {![a.png]!}", "See [picture]"),
        ("{/a/} ~ b", r"{\{/a/}\} {\~\} b", "{/a/} ~ b"),
    ],
    ids=range(10),
)
def test_markup_keeps_its_meaning_in_every_format(html, xdown, text):
    for file in (ipuz(html), xword_info(html), guardian(html), jpz(html), jpz(escape(html)), xd(xdown)):
        assert opened(file).clues["across"]["1"] == text


def test_an_ipuz_clue_may_be_a_picture():
    assert opened(ipuz(clues={"Across": [{"number": 1, "image": "a.png"}]})).clues["across"] == {"1": "[picture]"}


@pytest.mark.parametrize("first", [0, 1])
def test_an_ipuz_clue_may_be_placed_by_its_cells(first):
    def cells(*squares):
        return [[col + first, row + first] for row, col in squares]

    low, right = cells((2, 0), (2, 1), (2, 2)), cells((0, 2), (1, 2), (2, 2))
    top = {"clue": "Pet", "cells": cells((0, 0), (0, 1), (0, 2))}
    level = opened(ipuz(clues={"Clues": [top, {"clue": "Long", "cells": low + right}]}))
    assert level.clues == {"across": {"1": "Pet", "3": "With 2 Down: Long"}, "down": {"2": "See 3 Across"}}
    assert level.notes == ""


def test_xd_brings_its_given_letters_and_a_design_with_no_style_tag():
    level = opened(xd(more="## Start\nC..\n.#.\n..E\n## Design\nA, B { background: circle }\nA..\n...\n..B"))
    assert (level.grid, level.circles) == (("C..", ".#.", "..E"), ((0, 0), (2, 2)))


@pytest.mark.parametrize(
    "file",
    [
        ipuz(solution=[["C", ["A", "U"], "T"], list("O#O"), list("WEE")]),
        ipuz(solution=[["C", {"Across": "A", "Down": "U"}, "T"], list("O#O"), list("WEE")]),
        xd(grid="C*T\nO#O\nWEE", more="A1 ^alt: CUT"),
        xd(grid="C*T\nO#O\nWEE", answers="CAT ~ CUT"),
        xd(grid="C1T\nO#O\nWEE", answers="CAT ~ CUT", more="## Metadata\nRebus: 1=A 1=U"),
    ],
)
def test_both_letters_of_a_square_are_kept(file):
    level = opened(file)
    assert (level.solution, level.alternatives, level.clues["across"]["1"]) == (KEY, ((0, 1, "U"),), "Pet")


def test_a_line_above_and_a_title_first_do_not_make_it_a_level_of_our_own():
    file = {
        "title": "Puzzle",
        "size": {"rows": 1, "cols": 2},
        "grid": ["H", "I"],
        "clues": {"across": ["1. Hello"], "down": []},
    }
    (level,) = read(Source(f"From the archive\n{json.dumps(file)}".encode()))
    assert (level.title, level.solution) == ("Puzzle", ("HI",))
