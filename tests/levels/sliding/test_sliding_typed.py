"""Positions as people type and save them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hintwise.levels import LevelError, load, new, to_json
from hintwise.levels.reading import read
from hintwise.levels.sliding import typed
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.levels.source import Source

EIGHT = ((8, 1, 3), (4, 0, 2), (7, 6, 5))
FORMS = [
    "8 1 3 4 0 2 7 6 5",
    "8,1,3,4,,2,7,6,5",
    "8, 1, 3, 4, 0, 2, 7, 6, 5,",
    "8;1;3;4;0;2;7;6;5",
    "8; 1; 3; 4; 0; 2; 7; 6; 5",
    "813402765",
    "8134_2765",
    "813/402/765",
    "813 402 765",
    "813\n4x2\n765",
    "8 1 3\n4 . 2\n7 6 5",
    "8 1 3\n4 - 2\n7 6 5",
    "8\t1\t3\n4\t\t2\n7\t6\t5",
    "8;1;3\n4;;2\n7;6;5",
    "8,1,3,\n4,0,2,\n7,6,5",
    ",,,,\n,8,1,3,\n,4,,2,\n,7,6,5,",
    '"8","1","3"\n"4","","2"\n"7","6","5"',
    "8.0,1.0,3.0\n4.0,,2.0\n7.0,6.0,5.0",
    "8 1 3; 4 0 2; 7 6 5",
    "8 1 3 | 4 0 2 | 7 6 5",
    "(8, 1, 3, 4, 0, 2, 7, 6, 5)",
    "{{8,1,3},{4,0,2},{7,6,5}}",
    "[[8, 1, 3], [4, 0, 2], [7, 6, 5]]",
    "[[8 1 3]\n [4 0 2]\n [7 6 5]]",
    json.dumps(EIGHT, indent=2),
    "+---+---+---+\n| 8 | 1 | 3 |\n| 4 |   | 2 |\n| 7 | 6 | 5 |\n+---+---+---+",
    "3\n8 1 3\n4 0 2\n7 6 5",
    "8\n1\n3\n4\n0\n2\n7\n6\n5",
    "Start: 8 1 3 4 0 2 7 6 5",
]
RESAVED = {
    "as it is": lambda text: text.encode(),
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "wide": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "spaced": lambda text: ("\n" + text.replace("\n", "  \n\n") + " \n").encode(),
    "titled": lambda text: f"Café puzzle 2\n{text}".encode("cp1252"),
    "upper case": lambda text: text.upper().encode(),
}


def parsed(text):
    return read(Source.of_text(text))


@pytest.mark.parametrize("text", FORMS)
def test_every_form_gives_the_same_position_however_it_is_saved(text):
    for way, save in RESAVED.items():
        assert [level.tiles for level in read(Source(save(text)))] == [EIGHT], way


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("1,2,3\n4,5,", ((1, 2, 3), (4, 5, 0))),
        (",1,2\n3,4,5", ((0, 1, 2), (3, 4, 5))),
        ("1\t2\t3\n4\t5\t", ((1, 2, 3), (4, 5, 0))),
        ("1\t2\t\n3\t4\t5", ((1, 2, 0), (3, 4, 5))),
        ("|   | 1 |\n| 2 | 3 |", ((0, 1), (2, 3))),
        ("01 02 03 00", ((1, 2), (3, 0))),
        ("2x3\n1 2 3 4 5 0", ((1, 2, 3), (4, 5, 0))),
        ("2 2\n1 2\n3 0", ((1, 2), (3, 0))),
        ("3 2\n1 4\n5 0", ((3, 2), (1, 4), (5, 0))),
        ("2 3\n1 4\n5 6\n7 0", ((2, 3), (1, 4), (5, 6), (7, 0))),
        ("12\n34\n56\n70", ((1, 2), (3, 4), (5, 6), (7, 0))),
    ],
)
def test_other_shapes_and_a_blank_at_the_edge(text, tiles):
    assert parsed(text)[0].tiles == tiles


@pytest.mark.parametrize(
    "tiles",
    [[8, 1, 3, 4, 0, 2, 7, 6, 5], "813402765", ["8 1 3", "4 _ 2", "7 6 5"], [[8, 1, 3], [4, None, 2], [7, 6, 5]]],
)
def test_tiles_in_json_may_be_typed_in_the_same_ways(tiles):
    assert load(json.dumps({"puzzle": "sliding", "tiles": tiles})).tiles == EIGHT


def test_full_width_digits_and_commas_are_read():
    wide = "8,1,3,4,0,2,7,6,5".translate({code: code + 0xFEE0 for code in b"0123456789,"})
    assert parsed(wide)[0].tiles == EIGHT


def test_a_flat_goal_in_json_takes_the_shape_of_the_tiles():
    keys = {"puzzle": "sliding", "tiles": [[1, 2, 3], [4, 5, 0]], "goal": [0, 1, 2, 3, 4, 5]}
    assert load(json.dumps(keys)).goal == ((0, 1, 2), (3, 4, 5))


def test_a_title_a_goal_and_a_pack():
    first, second = parsed("Homework\n1 2 3 0\n0 1 3 2\nGoal:\n0 1\n3 2")
    assert (first.title, first.tiles, first.goal) == ("Homework", ((1, 2), (3, 0)), ((0, 1), (3, 2)))
    assert second.solve().cost == 0


def test_the_prompt_folds_a_flat_position_to_its_size():
    assert SlidingLevel.typed((3, 2), "1 2 3 4 5 0").tiles == ((1, 2), (3, 4), (5, 0))


@given(st.integers(2, 12), st.integers(2, 12), st.integers(0, 999))
def test_a_printed_or_saved_board_is_read_back(rows, cols, seed):
    level = new("sliding", (rows, cols), seed=seed, goal="random")
    assert load(level.rules.text(level.rules.start)).tiles == level.tiles
    assert load(to_json(level)) == level


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3 4 5 6 7 7 0", "tiles: 7 stands twice and 8 is missing"),
        ("1 2 3 4 5 6 7 8 9", r"9 is not one of 1 to 8 and the blank \(0\) is missing"),
        ("1 2 3 4 5 6 7 0 0", "the blank stands twice and 8 is missing"),
        ("1 2 3 4 5 0", "6 squares make no square board"),
        ("1 2 3\n\n4 5\n6 7 0", "line 3 has 2 squares and the others 3"),
        ("1 2 3\n4 o 5\n6 7 8", 'line 2: "o" is neither'),
        ("1 2 o\n3 4 5\n6 7 8", 'line 1: "o" is neither'),
        ("NaN,1,3\n4,,2\n7,6,5", 'line 1: "NaN" is neither'),
        ("1 2 3 0\ngoal: 1 2 3 3", "goal: 3 stands twice"),
        ('{"puzzle": "sliding", "tiles": [[1, 2, 3], [4, 0]]}', "row 2 has 2 squares"),
        ('{"puzzle": "sliding", "tiles": [[1, 0]]}', "1x2 is outside the range"),
        ('{"puzzle": "sliding", "tiles": []}', "0x0 is outside the range"),
        ('{"puzzle": "sliding", "tiles": [[1, 2], [3, 0]], "goal": [[1, 2, 3], [4, 5, 0]]}', "goal: is 2x3"),
        pytest.param(" ".join(map(str, range(51 * 51))), "51x51 is outside the range", id="too large"),
        pytest.param("1 2 3\n" * 200_000, "limit of 200,000 characters", id="too long"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(LevelError, match=message):
        parsed(text)


@pytest.mark.parametrize(
    "text",
    [
        "S.G\n.23\n456",
        "234\nS.G\n456",
        "#...\n....\n...#",
        "...\n...\n...",
        '{"puzzle": "sliding", "tiles":\n[[1, 2],\n[3, 0]]}',
        '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,1\n"(2, 1)",0,0,1,0',
        "version 1\n0\ta.map\t4\t4\t1\t1\t2\t2\t1.4",
    ],
)
def test_other_formats_are_left_alone(text):
    assert not typed.recognises(Source.of_text(text))


@settings(max_examples=400)
@given(
    st.sampled_from(FORMS), st.integers(0, 40), st.integers(0, 4), st.text('0123456789 ,;|/[]_x."\n\t²é', max_size=5)
)
def test_a_garbled_position_is_read_or_refused_with_one_line(text, place, cut, extra):
    try:
        levels = parsed(text[:place] + extra + text[place + cut :])
    except LevelError as error:
        assert "\n" not in str(error)
    else:
        assert all(level.rules.text(level.rules.start) for level in levels)


OTHER = ((1, 2, 3), (4, 0, 6), (7, 5, 8))


@pytest.mark.parametrize(
    "text",
    [
        "Empty cell is 0\n8 1 3\n4 0 2\n7 6 5",
        "# by Ann\n3 # the size\n8 1 3 # top\n# then\n4 0 2 // middle\n7 6 5\n# the end",
        "## Homework\n8 1 3\n4 0 2\n7 6 5\nSolved in 14 moves",
        "8 1 3 4 9 2 7 6 5",
        "3x3:8,1,3,4,0,2,7,6,5",
        "https://example.org/fifteen.html#3x3:8,1,3,4,0,2,7,6,5",
    ],
)
def test_comments_game_ids_and_the_highest_number_as_the_blank(text):
    for way, save in RESAVED.items():
        assert [level.tiles for level in read(Source(save(text)))] == [EIGHT], way


def test_a_game_id_gives_the_width_first():
    assert load("3x2:4,1,2,0,5,3").tiles == ((4, 1, 2), (0, 5, 3))
    with pytest.raises(LevelError, match="random seed"):
        load("4x4#123456")


@pytest.mark.parametrize(
    "text",
    [
        "8  8 1 3 4 0 2 7 6 5\n9  1 2 3 4 0 6 7 5 8",
        "1. 8 1 3 4 0 2 7 6 5\n2. 1 2 3 4 0 6 7 5 8",
        "8 1 3 4 0 2 7 6 5  14\n1 2 3 4 0 6 7 5 8  2",
        "no,tiles,moves,seconds\n0,8,1,3,4,0,2,7,6,5,14,0.25\n1,1,2,3,4,0,6,7,5,8,2,0.01",
        "2\n8 1 3 4 0 2 7 6 5\n1 2 3 4 0 6 7 5 8",
        "8 1 3 4 9 2 7 6 5\n1 2 3 4 9 6 7 5 8",
        "013425786\n012345678\n813402765\n123406758",
    ],
)
def test_a_list_may_have_other_columns(text):
    for way, save in RESAVED.items():
        assert [level.tiles for level in read(Source(save(text)))][-2:] == [EIGHT, OTHER], way


@pytest.mark.parametrize("row_end", ["/", "\n", "; "])
@pytest.mark.parametrize("cols", [2, 3, 4, 5, 9, 10, 16])
@pytest.mark.parametrize("rows", [2, 3, 4])
def test_a_board_whose_first_row_is_home_is_no_list(rows, cols, row_end):
    flat = [*range(1, cols + 1), 0, *range(cols + 1, rows * cols)]
    tiles = tuple(tuple(flat[first : first + cols]) for first in range(0, len(flat), cols))
    for board in (tiles, tiles[::-1]):
        text = row_end.join(" ".join(map(str, row)) for row in board)
        assert [level.tiles for level in read(Source.of_text(text))] == [board]


@given(st.sampled_from(["blank-first", "spiral", "snake", "columns"]), st.integers(3, 5), st.integers(0, 99))
def test_a_position_for_another_goal_names_it(goal, side, seed):
    meant = new("sliding", (side, side), seed=seed, goal=goal)
    text = meant.rules.text(meant.rules.start)
    [level] = parsed(text)
    if level.shape.is_solvable(level.rules.start):
        assert level.assumptions == ()
        return
    assert goal in level.solve().reason
    assert goal in level.assumptions[0]
    assert "--goal" in level.assumptions[0]
    assert "assumed" not in level.with_goal("usual").solve().reason
    assert level.with_goal(goal).goal == meant.goal
