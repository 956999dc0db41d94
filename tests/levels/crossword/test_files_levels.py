"""The keys of a crossword level, and plain text grids."""

import codecs
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hintwise.levels import LevelError, load, new, to_json
from hintwise.levels.crossword import text_grids
from hintwise.levels.reading import read
from hintwise.levels.source import Source

RING = {"puzzle": "crossword", "grid": ["...", ".#.", "..."]}
KEY = ["CAT", "O#O", "WEE"]


def grids(content):
    data = content if isinstance(content, bytes) else content.encode()
    return [level.grid for level in read(Source(data))]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"clues": {"across": {"2": "x"}}}, "clues: the grid has no entry 2 Across"),
        ({"clues": {"acros": {}}}, 'did you mean "across"'),
        ({"circles": [[1, 1]]}, r"circles: \[1, 1\] is a block"),
        ({"circles": [[-1, 0]]}, "off the grid"),
        ({"outside": [[0, 0]]}, "is not a block"),
        ({"rebus": [[0, 0, ""]]}, "rebus: .* must hold"),
        ({"rebus": [[0, 0, "STAR"]], "solution": KEY}, "first letter of STAR"),
        ({"words": "no-such-list"}, "words: .*no-such-list: is neither a file nor"),
        ({"moves": [[1, 1, "A"]]}, "is on a block"),
    ],
)
def test_a_faulty_key_is_named(keys, message):
    with pytest.raises(LevelError, match=message):
        load(json.dumps(RING | keys))


def test_clues_make_a_clued_puzzle_even_with_no_key():
    level = load(json.dumps(RING | {"clues": {"Down": {"2": "Digit"}}}))
    assert level.rules.clued
    assert [level.clue(entry) for entry in level.rules.entries] == ["", "", "", "Digit"]
    assert not load(json.dumps(RING)).rules.clued


def test_a_new_puzzle_is_fully_clued_and_credited():
    level = new("crossword", (5, 5), seed=3)
    assert all(map(level.clue, level.rules.entries))
    assert "model-written" in level.credit
    assert load(to_json(level)) == level == new("crossword", (5, 5), seed=3)


def test_a_new_free_fill_has_no_clues_and_no_key():
    level = new("crossword", (5, 5), seed=3, style="free")
    assert (level.clues, level.solution, level.rules.clued) == (None, None, False)


DOTTED = "#...\n.A..\n....\n...#\n"
FRAMED = "#####\n#   #\n# # #\n#####\n\n####\n#  #\n####\n"
RESAVED = {
    "as it is": lambda text: text,
    "byte order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "empty lines around": lambda text: f"\n\n{text}\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: f"Sunday, no. 12\n{text}",
    "title apart": lambda text: f"MY GRIDS\n\n{text}",
    "lower case": str.lower,
    "quotes": lambda text: "\n".join(f'"{line}"' if line else "" for line in text.split("\n")),
    "spreadsheet": lambda text: "\n".join(";".join(line) for line in text.split("\n")),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_resaved_text_gives_the_same_grids(resave):
    assert [tuple(map(str.upper, grid)) for grid in grids(resave(DOTTED))] == [tuple(DOTTED.split())]
    assert grids(resave(FRAMED)) == [("#####", "#...#", "#.#.#", "#####"), ("####", "#..#", "####")]


@pytest.mark.parametrize(
    "text", ["#  \n   \n  #\n", "#__\n___\n__#", "# . .\n. . .\n. . #", "  #..\n  ...\n  ..#", "#,,\n,,\n,,#"]
)
def test_empty_squares_may_be_written_in_many_ways(text):
    assert grids(text) == [("#..", "...", "..#")]


def test_rows_whose_last_spaces_were_trimmed_are_made_up():
    assert grids("#\n #\n  #") == [("#..", ".#.", "..#")]


@pytest.mark.parametrize("text", ["CAT\nO#O\nWEE", "cat\no#o\nwee", "CAT\nO.O\nWEE"])
def test_a_grid_may_be_mostly_letters(text):
    assert grids(text) == [tuple(text.split())]


@pytest.mark.parametrize("words", [["cat", "cow"], {"cat": 9, "cow": 5}])
def test_words_in_a_level_may_have_a_title_round_them(words):
    titled = load(json.dumps(RING | {"words": {"title": "Farm", "Words": words}}))
    assert titled == load(json.dumps(RING | {"words": words}))


def test_a_title_line_names_its_grid():
    assert [level.title for level in read(Source.of_text("First\n..\n..\n\n..#\n..."))] == ["First", ""]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n#..#\n#.#\n####", "line 3 has 3 squares and the others 4"),
        ("....\n.?..\n....\n....", r"line 2: '\?' is not"),
    ],
)
def test_a_faulty_grid_names_its_line(text, message):
    with pytest.raises(LevelError, match=message):
        grids(text)


@pytest.mark.parametrize(
    "text",
    [
        "the cat sat.\nthe dog ran.",
        "THE CAT SAT.\nTHE DOG RAN.",
        "# Shopping\n# eggs\n# milk",
        "# A script\nimport a.b\nimport c.d",
        "a.txt\nb.txt",
        "1 2 3\n4 . 6\n7 5 8",
        "cat\ndog\nemu",
        json.dumps(RING),
        "Hello.",
    ],
)
def test_other_text_is_left_alone(text):
    assert not text_grids.recognises(Source.of_text(text))


@given(st.text('#. _Aé\n\n,;"\t1', max_size=40))
def test_any_text_is_read_or_refused(text):
    with suppress(LevelError):
        for level in text_grids.read(Source.of_text(text)):
            level.checked()
