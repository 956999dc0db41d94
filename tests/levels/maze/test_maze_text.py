import json
import random
import re
from contextlib import nullcontext, suppress

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from maze_drawings import as_line_art, as_signs, opened, random_maze, walls_in

from hintwise.levels import LevelError, load, load_all
from hintwise.levels.errors import Doubt
from hintwise.levels.maze.formats import sign_grid
from hintwise.levels.source import Source

ENDS = ["SG", "SE", "AB", "se", "SF"]
SIGNS = [("#", "."), ("#", " "), ("X", " "), ("*", "."), ("█", " "), ("%", " "), ("+", " "), ("1", "0"), ("0", "1")]
LAYOUTS = {
    "rows": lambda rows: "\n".join(map("".join, rows)),
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "csv": lambda rows: "\n".join(map(",".join, rows)),
    "tabs": lambda rows: "\n".join(map("\t".join, rows)),
    "list": lambda rows: re.sub(r"'(\d)'", r"\1", str(rows)),
    "program": lambda rows: "maze = [\n" + "".join(f"    {row},\n" for row in rows) + "]",
    "strings": lambda rows: "maze = [" + ",\n        ".join(repr("".join(row)) for row in rows) + "]",
}
RESAVED = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: ("Maze of the week\n\n" + text.replace("\n", "  \n\n")).encode("utf-8-sig"),
    lambda text: text.lower().encode(),
]
MOUSE = "o---o---o---o\n|       |   |\no   o   o   o\n|   |       |\no   o---o---o\n|           |\no---o---o---o\n"
LAYOUT = "%%%%%%\n%P G %\n%o%%.%\n%%%%%%\n"


def ends_of(level):
    return level.maze.start, *level.maze.goals


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from(SIGNS), st.sampled_from(sorted(LAYOUTS)), st.sampled_from(RESAVED))
def test_a_random_maze_comes_back_from_any_text_of_it(seed, signs, layout, resave):
    rng = random.Random(seed)
    has_gaps = rng.random() < 0.5
    walls, start, goal = random_maze(rng, gaps=has_gaps)
    marks = {} if has_gaps else dict(zip((start, goal), rng.choice(ENDS), strict=True))
    level = opened(resave(LAYOUTS[layout](as_signs(walls, *signs, marks))))
    assert walls_in(level).tolist() == walls.tolist()
    assert ends_of(level) == (start, goal)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from("+o"), st.integers(1, 4), st.booleans(), st.sampled_from(RESAVED))
def test_a_random_maze_comes_back_from_line_art(seed, post, width, has_gaps, resave):
    walls, start, goal = random_maze(random.Random(seed), gaps=has_gaps)
    level = opened(resave(as_line_art(walls, post, width, {} if has_gaps else {start: "S", goal: "E"})))
    assert walls_in(level).tolist() == walls.tolist()
    assert ends_of(level) == ((0, start[1] // 2), (level.size[0] - 1, goal[1] // 2))


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("No. 1\nS..#\n.#.G", ("S..#", ".#.G")),
        ("# A\nS..#\n.#.G", ("S..#", ".#.G")),
        ("3,2,.,#,G\n2,S,2,3,2", ("32.#G", "2S232")),
        ("A..#\n.#.B", ("S..#", ".#.G")),
        ("5\n#####\n#S.E#\n#####", ("#####", "#S.G#", "#####")),
        ("#####\n#P .#\n#####", ("#####", "#S.G#", "#####")),
        ("██████████\n██S   E ██\n██████████", ("#####", "#S.G#", "#####")),
        ("1 1 1 1 1\n1 2 0 0 1\n1 0 1 3 1\n1 1 1 1 1", ("#####", "#S..#", "#.#G#", "#####")),
        ("[[0. 1. 0.]\n [0. 1. 1.]\n [0. 0. 0.]]", (".#.", ".##", "...")),
        ("1 0 0\n1 1 0\n0 1 1", (".##", "..#", "#..")),
        ("┌───┬───┐\n│ S │ G │\n├   ┴   ┤\n│       │\n└───────┘", ("#####", "#.#G#", "#.#.#", "#...#", "#####")),
        ("S..\n..G", ("S..", "..G")),
        ("+----+\n| s# |\n|   e|\n+----+", (".S#.", "...G")),
        ("sep=;\n#;S;#\n#;;G", ("#S#", "#.G")),
        ("#S###\n     \n###G#", ("#S###", ".....", "###G#")),
        ("4 5\nw w w w w\ns c c c w\nw c w c e\nw w w w w", ("#####", "S...#", "#.#.G", "#####")),
        (LAYOUT, ("######", "#S...#", "#.##G#", "######")),
        (LAYOUT.replace("o", "."), ("######", "#S...#", "#*##*#", "######")),
    ],
)
def test_each_way_of_writing_a_maze(text, grid):
    assert opened(text).grid == grid


@pytest.mark.parametrize("text", ["CATS\nA..#\n..B#", "#___#\n#_#_#\n#___#", "X..X\n....\nX..X", "#...\n.A..\n...#"])
def test_a_crossword_is_still_a_crossword(text):
    assert opened(text).puzzle == "crossword"


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.sampled_from([*sorted(LAYOUTS), "framed"]))
def test_a_maze_in_any_signs_is_read_right_or_asks_and_its_flags_settle_it(seed, layout):
    rng = random.Random(seed)
    walls, start, goal = random_maze(rng, gaps=False)
    if rng.random() < 0.5:  # no outer wall
        walls, start, goal = walls[1:-1, 1:-1], (start[0] - 1, start[1] - 1), (goal[0] - 1, goal[1] - 1)
    wall = rng.choice("#X*%@█W=01&ZO")
    floor = rng.choice([sign for sign in ". 01_-Oc*" if sign != wall])
    assume(floor != " " or walls[:, [0, -1]].any(axis=0).all())  # or a blank column is taken for a margin
    ends = rng.choice([*ENDS, "MC", "$!", "PT"])
    rows = as_signs(walls, wall, floor, dict(zip((start, goal), ends, strict=True)))
    if layout == "framed":
        edge = f"+{'-' * len(rows[0])}+"
        text = "\n".join([edge, *(f"|{''.join(row)}|" for row in rows), edge])
    else:
        text = LAYOUTS[layout](rows)
    levels = [opened(text, wall=wall, start=ends[0], goal=ends[1])]
    with suppress(Doubt):
        levels.append(opened(text))
    with suppress(Doubt) if ends not in ENDS else nullcontext():
        levels.append(opened(text, wall=wall))
    for level in levels:
        assert walls_in(level).tolist() == walls.tolist()
        assert ends_of(level) == (start, goal)


@pytest.mark.parametrize(
    ("text", "cause", "flags", "cost"),
    [
        ("1,6,1\n1,0,1\n1,4,1", "line 1 has a 6|line 3 has a 4", {"wall": "0"}, 7),
        ("1,2,1\n1,0,1\n1,3,1", "ends or costs", {"wall": "0"}, 5),
        ("1,2,1\n1,0,1\n1,3,1", "ends or costs", {"wall": "0", "start": "2", "goal": "3"}, 4),
        (",6,1,1,1\n1,0,0,0,1\n1,1,4,1,1", "may be costs", {"wall": "0"}, 9),
        (" 1 -1  1\n 2 -1  1\n 1  1  1", "--wall -1", {"wall": "-1"}, 5),
        ("S 0 0\n1 1 0\n0 1 G", "0 or 1", {"wall": "1"}, 4),
        ("#######\n#A o B#\n#######", "line 2: 'o'", {"wall": "#"}, 4),
        ("  S#\n  ##\n  G ", "blank columns", {"wall": "#"}, 4),
        ("S#  \n\n #G \n ###", "empty lines", {"wall": "#"}, 4),
    ],
)
def test_two_readings_mean_a_question_that_the_flags_answer(text, cause, flags, cost):
    with pytest.raises(Doubt, match=cause) as asked:
        load(text)
    assert "--wall" in str(asked.value)
    assert load(text, **flags).solve().cost == cost


@pytest.mark.parametrize(("wall", "message"), [("0", "line 1: 12 is no cost"), ("X", 'has no "X"')])
def test_a_legend_that_does_not_fit_is_refused(wall, message):
    with pytest.raises(LevelError, match=message):
        load("1 12 1\n1 0 0\n1 1 1", wall=wall)


def test_a_spoilt_cell_is_no_floor():
    with pytest.raises(LevelError, match="line 2: n/a is no cost"):
        load("1,5,1\n1,n/a,0\n1,1,1", wall="0")


def test_a_list_of_tiles_that_is_longer_than_any_maze_is_no_maze():
    assert not sign_grid.recognises(Source.of_text("0 1 2 3 4 5 6 7 8\n1 0 2 3 4 5 6 7 8\n" * 2500))


def test_labels_beside_the_grid_mark_its_ends():
    level = opened("         #####\nSTART-->   # #\n         #     <--END\n         #####")
    assert (ends_of(level), level.assumptions) == (((1, 0), (2, 4)), ())


def test_a_micromouse_runs_from_the_bottom_left_to_the_middle():
    level = opened(MOUSE)
    assert (ends_of(level), level.solve().cost) == (((2, 0), (1, 1)), 4)


@pytest.mark.parametrize("text", [MOUSE, "0 0 0\n1 1 0\n1 0 0", "*******\n*O . T*\n*******"])
def test_a_guess_names_its_flag_and_is_silent_once_that_is_given(text):
    assert all(flag in " ".join(opened(text).assumptions) for flag in ("--start", "--goal"))
    start, goal = ("1,2", "1,3") if "*" in text else ("0,1", "2,2")
    assert opened(text, start=start, goal=goal, puzzle="maze").assumptions == ()


def test_the_start_says_which_digit_is_floor():
    assert opened("0 0 0\n1 1 0\n1 0 0", start="1,1").grid == ("###", "..#", ".##")


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (MOUSE.replace("|   |       |", "|    |      |"), "", "line 4: a | does not stand under a post"),
        (MOUSE + "|   |", "", "line 8: the maze must end in a line of posts"),
        (MOUSE.replace("|           |", "| S   S     |"), "", "line 6: 'S' is no wall, nor the only start"),
        (LAYOUT.replace("o", "?"), "a.lay", "line 3: '?' could be wall or floor"),
        (LAYOUT.replace("P", " "), "a.lay", "no sign marks the maze's start"),
        ("0 1 0\n0 1\n0 1 0\n1 0 0", "", "line 2 has 2 squares and the others 3"),
        ("0 1 0\n0 1 7\n0 1 0\n1 0 0", "", "line 2 has a 7"),
        ("n/a,1,1,0\n1,0,0,0\n1,0,1,1\n1,0,0,1", "", "line 1"),
        ("0 1 1\n" * 5000, "", "past the limit"),
        (str([[0, 1, 1]] * 9000), "", "past the limit"),
        ("+-" * 5000 + "+\n|\n+", "", "past the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_maze_says_where(text, name, message):
    with pytest.raises(LevelError, match=re.escape(message)):
        opened(text, name)


@pytest.mark.parametrize("text", [MOUSE, LAYOUT, "[[0, 1, 0], [0, 1, 1], [2, 0, 3]]", "████████\n██S E ██\n████████"])
@settings(max_examples=80)
@given(data=st.data())
def test_a_damaged_text_is_refused_or_opens(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 6))
        text = text[:at] + data.draw(st.text('#%.SEP01o+-| \t\n,"[]ßİ█', max_size=3)) + text[at + cut :]
    with suppress(LevelError):
        level = opened(text, puzzle="maze")
        assert level.maze.layout.costs[level.maze.start_square]


def test_a_scenario_scales_its_map_and_keeps_to_land_or_to_water(tmp_path):
    (tmp_path / "pond.map").write_text("type octile\nheight 2\nwidth 3\nmap\n.WW\nS.T\n")
    (tmp_path / "pond.scen").write_text("version 1\n0 pond.map 6 2 0 0 3 1 3.41\n0 pond.map 3 2 1 0 2 0 1\n")
    land, water = load_all(tmp_path / "pond.scen")
    assert (land.grid, water.grid) == (("..####", "....##"), ("#..", "###"))


@pytest.mark.parametrize("write", [str, json.dumps, lambda rows: str(np.array(rows)), LAYOUTS["csv"]])
def test_true_and_false_are_one_and_zero(write):
    rows = [[False, True, False], [False, True, True], [False, False, False]]
    text = write([list(map(str, row)) for row in rows] if write is LAYOUTS["csv"] else rows)
    assert opened(text).grid == (".#.", ".##", "...")
    assert opened(text, wall="False", start="0,1", goal="1,2").grid == ("#.#", "#..", "###")


def test_unfamiliar_ends_ask_for_the_flags_that_settle_them():
    with pytest.raises(Doubt, match=r"with --start and --goal$"):
        opened("#####\n#m.c#\n#####", wall="#")
