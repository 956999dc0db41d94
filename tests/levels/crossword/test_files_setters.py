"""JPZ, xd and Across Lite text, and what all published formats share."""

import io
import json
import random
import struct
import zipfile

import puz
import pytest

from hintwise.levels import LevelError, load, to_json
from hintwise.levels.crossword.formats import ipuz, puz_files
from hintwise.levels.reading import read
from hintwise.levels.source import Source

CLUES = {"across": {"1": "Café pet", "3": "Tiny"}, "down": {"1": "Dairy animal", "2": "Digit"}}
XD = """Title: Mini
Author: Us
Rebus: 1=TEN


cA1
O#O
WEE


A1. Café {/pet/} ~ CATEN
A1 ^Refs: A3
A3. Tiny ~ WEE

D1. Dairy animal ~ COW
D2. Digit ~ TENOE


A note
"""
XD_WITH_HEADINGS = """<!-- A comment -->
## Clues
A1. {@ Café pet | address @} ~ CATEN
A3. Tiny ~ WEE
D1. Dairy\\animal ~ COW
D2. Digit ~ TENOE
## Grid
CA1
O.O
WEE
## Metadata
title: Mini
author: Us
rebus: 1=TEN
## Design
<style>O { background: circle }</style>
O..
.#.
...
## Notes
A note
"""
ACROSS_TEXT = """<ACROSS PUZZLE V2>
<TITLE>
\tMini
<AUTHOR>
\tUs
<COPYRIGHT>
<SIZE>
\t3x3
<GRID>
\tcA1
\tO.O
\tWEE
<REBUS>
\tMARK;
\t1:TEN:T
<ACROSS>
\tCafé pet
\tTiny
<DOWN>
\tDairy animal
\tDigit
<NOTEPAD>
A note
"""
JPZ = """<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler"><rectangular-puzzle>
<metadata><title>Mini</title><creator>Us</creator><description>A note</description></metadata>
<crossword><grid width="3" height="3">
<cell x="1" y="1" solution="C" number="1" background-shape="circle"/><cell x="2" y="1" solution="A"/>
<cell x="3" y="1" solution="TEN" number="2"/>
<cell x="1" y="2" solution="O"/><cell x="2" y="2" type="block"/><cell x="3" y="2" solution="O"/>
<cell x="1" y="3" solution="W" number="3"/><cell x="2" y="3" solution="E"/><cell x="3" y="3" solution="E"/>
</grid>
<word id="1" x="1-3" y="1"/><word id="2" x="1-3" y="3"/><word id="3" x="1" y="1-3"/>
<word id="4"><cells x="3" y="1"/><cells x="3" y="2-3"/></word>
<clues><title><b>Across</b></title>
<clue word="1" number="1">Café&nbsp;<i>pet</i></clue><clue word="2" number="3">Tiny</clue></clues>
<clues><title>Down</title>
<clue word="3" number="1">Dairy animal</clue><clue word="4" number="2">Digit</clue></clues>
</crossword></rectangular-puzzle></crossword-compiler>
"""
TEXTS = {"xd": XD, "xd with headings": XD_WITH_HEADINGS, "across text": ACROSS_TEXT, "jpz": JPZ}
RESAVED = {
    "as it is": lambda text: text.encode(),
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "wide": lambda text: text.encode("utf-16"),
    "for Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "double-spaced": lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
    "with no empty lines": lambda text: "\n".join(filter(None, text.split("\n"))).encode(),
    "titled": lambda text: f"From the club\n\n{text}".encode(),
}


def opened(content, name=""):
    if isinstance(content, dict):
        content = json.dumps({"version": "http://ipuz.org/v2"} | content)
    (level,) = read(Source(content.encode() if isinstance(content, str) else content, name))
    return level


def zipped(content, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        archive.writestr("read me.txt", "Enjoy")
        archive.writestr("puzzle.xml", content)
    return stream.getvalue()


def puz_file(**fields):
    file = puz.Puzzle()
    file.width, file.height = 4, 4
    file.solution, file.fill = "ABCDEFGHIJKLMNO.", "---------------."
    file.clues = list("12345678")
    vars(file).update(fields)
    return file


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_every_format_gives_the_same_puzzle_however_it_is_saved(text):
    for way, save in RESAVED.items():
        level = opened(save(text))
        assert (level.title, level.credit, level.notes, level.clues) == ("Mini", "Us", "A note", CLUES), way
        assert (level.solution, level.rebus, level.circles) == (("CAT", "O#O", "WEE"), ((0, 2, "TEN"),), ((0, 0),)), way


def test_a_jpz_file_may_be_zipped_or_name_its_code_page():
    assert opened(zipped(JPZ)) == opened(JPZ)
    level = opened(JPZ.replace("UTF-8", "windows-1251").replace("Café", "Кот").encode("cp1251"))
    assert (level.clues["across"]["1"], level.assumptions) == ("Кот pet", ())


def test_a_jpz_file_brings_its_givens_progress_shape_and_bars():
    text = JPZ.replace('"A"', '"A" hint="true"').replace('"W"', '"W" solve-state="X"').replace("block", "void")
    level = opened(text.replace('x="3" y="3"', 'x="3" y="3" left-bar="true"'))
    assert (level.grid, level.moves) == ((".A.", ".#.", "..."), ((2, 0, "X"),))
    assert (level.outside, level.bars) == (((1, 1),), ((2, 1, "right"),))
    assert level.notes.endswith("3 Across: Tiny")  # the bar cuts its word short


def test_a_jpz_word_may_run_through_several_entries():
    text = JPZ.replace('<word id="1" x="1-3" y="1"/>', '<word id="1" x="1-3" y="1"><cells x="1-3" y="3"/></word>')
    level = opened(text.replace('word="2"', 'word="1" is-link="1"').replace('word="1" n', 'word="1" format="5,3" n'))
    assert level.clues["across"] == {"1": "With 3 Across: Café pet (5,3)", "3": "See 1 Across"}


def test_xd_clues_with_numbers_of_their_own_are_placed_by_their_answers():
    level = opened(XD.replace("A3. Tiny", "A2. Unlike 7-Down").replace("D2.", "D7."))
    assert level.clues == {"across": {"1": "Café pet", "3": "Unlike 2-Down"}, "down": CLUES["down"]}


@pytest.mark.parametrize(
    ("clue", "renumbered"),
    [
        ("See 4-Down", "See 3-Down"),
        ("see 7", "see 4"),
        ("With 5- and 7-Across, or 4 down", "With 5- and 4-Across, or 3 down"),
        ("Like 7A and 4dn", "Like 4A and 3dn"),
        ("7 dwarfs, 4 a day, in 1947 across town", "7 dwarfs, 4 a day, in 1947 across town"),
    ],
)
def test_references_follow_the_new_numbers(clue, renumbered):
    level = opened({"puzzle": [[1, 2, 4], [7, 0, 0]], "clues": {"Across": [[1, clue]]}})
    assert level.clues["across"]["1"] == renumbered


@pytest.mark.parametrize("numbers", [[[1, 2, 3], [4, 0, 0]], [[0, 0, 0], [0, 0, 0]]])
def test_a_diagramless_puzzle_is_numbered_from_its_solution(numbers):
    file = {"kind": ["http://ipuz.org/crossword/diagramless#1"], "puzzle": numbers}
    clues = {"Across": [[1, "top"], [3, "bottom"]], "Down": [[1, "middle"], [2, "right"]]}
    level = opened(file | {"solution": [list("#AT"), list("ONO")], "clues": clues})
    assert level.clues == {"across": {"1": "top", "3": "bottom"}, "down": {"1": "middle", "2": "right"}}
    with pytest.raises(LevelError, match="blocks are unknown"):
        opened(file | {"clues": clues})


def test_question_marks_are_no_key():
    assert opened(puz_file(solution="???????????????.").tobytes()).solution is None
    assert opened({"puzzle": [[1, 0]], "solution": [["?", "?"]]}).solution is None


def test_a_puz_clue_is_plain_text():
    clue = "<b> and &amp; in HTML"
    assert opened(puz_file(clues=[clue] * 8).tobytes()).clues["down"]["1"] == clue


def test_locked_answers_can_be_unlocked_after_any_conversion():
    file = puz_file()
    file.lock_solution(1234)
    level = opened(file.tobytes())
    for copy in (level, load(to_json(level)), opened(ipuz.write(level))):
        written = puz.load(puz_files.write(copy))
        assert written.unlock_solution(1234)
        assert written.solution == puz_file().solution


def test_checksums_may_be_zero_but_not_wrong():
    data = bytearray(puz_file().tobytes())
    data[:2], data[14:24] = bytes(2), bytes(10)
    data += struct.pack("<4sHH", b"LTIM", 4, 0) + b"75,1\0"
    level = opened(bytes(data))
    assert (level.solution[0], level.game.seconds) == ("ABCD", 75)
    for damaged in (b"\1" + data[1:], data[:-3], data[:70]):
        with pytest.raises(LevelError, match="damaged"):
            opened(bytes(damaged))


SPIRAL = JPZ.replace("Across", "Inward").replace("Down", "Outward").replace('"1-3"', '"3-1"')
REFUSED = {
    'kind "Spiral"': SPIRAL,
    'kind "variety: Up and Outward"': SPIRAL.replace("Inward", "Up"),
    'kind "acrostic"': JPZ.replace("crossword>", "acrostic>"),
    'kind "Marching Bands"': {"puzzle": [[1, 0], [2, 0]], "clues": {"Rows": [[1, "a"]], "Bands": [["A", "b"]]}},
    'kind "coded"': {"kind": ["http://crossword.example/coded#1"], "puzzle": [[1, 2]]},
    "line 9: not valid XML": JPZ.replace("</grid>", "</gird>"),
    "x=4, y=1 is off the grid": JPZ.replace('x="2" y="1"', 'x="4" y="1"'),
    "DOCTYPE": JPZ.replace("?>", '?><!DOCTYPE a [<!ENTITY nbsp SYSTEM "words.txt">]>'),
    "nested deeper": JPZ.replace("Tiny", "<b>" * 1000),
    "200,000 XML tags": JPZ.replace("Tiny", "<b/>" * 200_000),
    "100,000 squares": JPZ.replace('x="1-3" y="1"', 'x="1-999" y="1-999"'),
    "8 MB for unpacked": zipped("<a>" + " " * 2**23),
    "no JPZ crossword": zipped(JPZ, zipfile.ZIP_BZIP2),
    "zip that is damaged": zipped(JPZ)[:200],
    "limit of 1×1 to 100×100": JPZ.replace('width="3"', 'width="101"'),
    "line 7 has 2 squares": XD.replace("O#O", "O#"),
    'line 13: "Tiny" is not a clue': XD.replace("A3. Tiny ~ WEE", "Tiny"),
    "1 MB for an xd": XD + "\n" * 2**20,
    "<DOWN> has 1 clue, and the grid needs 2": ACROSS_TEXT.replace("\tDigit\n", ""),
    'line 8: the size is "3x4"': ACROSS_TEXT.replace("3x3", "3x4"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_with_its_cause(cause):
    with pytest.raises(LevelError, match=cause):
        opened(REFUSED[cause])


@pytest.mark.parametrize("data", [*map(str.encode, TEXTS.values()), zipped(JPZ)], ids=[*TEXTS, "zip"])
def test_a_garbled_file_is_read_or_refused_in_one_line(data):
    chance = random.Random(1)
    for _ in range(150):
        start, other = chance.randrange(len(data)), chance.randrange(len(data))
        insert = chance.choice([b"", b"0", b"\n", b"#", b"99", data[other : other + 9], chance.randbytes(1)])
        try:
            level = opened(data[:start] + insert + data[start + chance.randrange(4) :])
        except LevelError as error:
            assert "\n" not in str(error)
        else:
            assert load(to_json(level)) == level
