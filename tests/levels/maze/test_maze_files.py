import re
from contextlib import suppress
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from hintwise.levels import LevelError, load, load_all, new, to_json
from hintwise.levels.maze.formats import pyamaze, sign_grid
from hintwise.levels.reading import read
from hintwise.levels.source import Source

GRID = ("S..#", ".#3.", "...G")
TEXT = "\n".join(GRID) + "\n"
MAP = "type octile\nheight 3\nwidth 4\nmap\n..@T\nG.S.\nW...\n"
SCENARIOS = "version 1\n0\tmaps/old/field.map\t4\t3\t0\t0\t3\t2\t3.82842712\n0\tfield.map\t4\t3\t1\t1\t1\t1\t0\n"
CSV = '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 1)",1,0,0,0\n"(1, 2)",0,1,0,1\n"(2, 2)",0,1,1,0\n'
SAMPLES = {"maze.txt": TEXT, "field.map": MAP, "field.map.scen": SCENARIOS, "maze.csv": CSV}

RESAVED = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "title line": lambda text: ("Café maze 2\n" + text).encode("cp1252"),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "indented": lambda text: re.sub(r"(?m)^", "  ", text).encode(),
    "quoted numbers": lambda text: re.sub(r"(?<=[,\t])(\d)\b", r'"\1"', text).encode(),
    "semicolons": lambda text: re.sub(r",(?! )", ";", text).encode(),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    (folder / "field.map").write_text(MAP)
    return folder


def levels_in(data, name="", folder=None):
    data = data.encode() if isinstance(data, str) else data
    return [level.changed(title="") for level in read(Source(data, name, *filter(None, [folder])))]


def png(pixels):
    stream = BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(stream, "PNG")
    return stream.getvalue()


@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_resaved_file_reads_the_same_with_or_without_its_name(name, form, folder):
    clean, data = levels_in(SAMPLES[name], name, folder), RESAVED[form](SAMPLES[name])
    assert levels_in(data, name.upper(), folder) == levels_in(data, "", folder) == clean


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "S  #\n #3\n   G",
        "S,,,#\n,#,3,\n,,,G",
        "S . . #\n. # 3 .\n. . . G",
        '"S..#",\n".#3.",\n"...G"',
        "S\t\t\t#\n\t#\t3\t\n\t\t\tG",
    ],
)
def test_a_grid_can_be_typed_in_several_ways(text):
    assert levels_in(text)[0].grid == GRID


@pytest.mark.parametrize("text", ["CATS\n...S\n...#", "1 2\n3 0", '{"grid": [\n"S#G"\n]}'])
def test_other_text_is_not_taken_for_a_maze(text):
    assert not sign_grid.recognises(Source.of_text(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n#S.#\n####", "no sign marks the maze's goal"),
        ("#S.#\n#..#", "could be a maze or a crossword"),
        ("#S.\n.S.\n.G#", "could be a maze or a crossword"),
        ("#####\n#S.G#\n#..E#\n#####", "line 3: 'E'"),
        ("#####\n#S.*#\n#..G#\n#####", r"line 2: '\*'"),
    ],
)
def test_a_faulty_maze_is_told_so_and_is_no_crossword(text, message):
    with pytest.raises(LevelError, match=message):
        levels_in(text)


@pytest.mark.parametrize("scale", [1, 4, 5.3, 10.4])
@pytest.mark.parametrize(("dark", "light"), [(np.uint8(0), np.uint8(255)), (np.uint16(5000), np.uint16(60000))])
def test_a_resized_or_16_bit_picture_has_the_same_squares(scale, dark, light):
    grid = ("#.#####", "#....##", "##.#..#", "#..##.#", "#####.#")
    pixels = np.array([[dark if sign == "#" else light for sign in row] for row in grid])
    rows, cols = ((np.arange(round(length * scale)) / scale).astype(int) for length in pixels.shape)
    Image.fromarray(pixels[np.ix_(rows, cols)]).save(stream := BytesIO(), "PNG")
    assert levels_in(stream.getvalue())[0].grid == grid


def test_a_map_has_its_floor_and_walls_and_two_joined_ends():
    (level,) = levels_in(MAP)
    assert (level.grid, level.diagonal) == (("..##", "....", "#..."), True)
    assert len(level.solve().moves) >= 3


def test_scenarios_count_x_as_the_column_and_share_one_map(folder):
    (folder / "field.scen").write_text(SCENARIOS)
    first, second = load_all(folder / "field.scen")
    assert (first.start, first.goal) == ((0, 0), (2, 3))
    assert [first.solve().cost, second.solve().cost] == pytest.approx([3.82842712, 0])
    assert first.rules.layout is second.rules.layout


def test_pyamaze_runs_from_the_bottom_right_to_the_top_left():
    (level,) = levels_in(CSV)
    assert level.grid == ("#####", "#G..#", "###.#", "#..S#", "#####")
    assert level.solve().moves == ((0, 1), (0, 0))


def test_pyamaze_columns_may_come_in_any_order_among_others():
    text = "S,Note,cell,N,W,E\n0,a,(1, 1),0,0,1.0\n0,,(2, 1),0,0,1\n,,,,,\n1,b,(1, 2),0,1,0\n0,c,(2, 2),1,1,0"
    assert pyamaze.read(Source.of_text(text)) == levels_in(CSV)


@pytest.mark.parametrize(("wall", "passage", "margin"), [(1, 1, 0), (5, 5, 7), (2, 14, 3)])
def test_a_picture_is_read_at_any_scale_between_the_gaps_in_its_outer_wall(wall, passage, margin):
    rows = new("maze", (6, 7), seed=1).grid
    walls = np.array([[character == "#" for character in row] for row in rows])
    walls[0, 1] = walls[-1, -2] = False
    pixels = 255 * ~walls
    for axis in (0, 1):
        pixels = pixels.repeat(np.resize((wall, passage), pixels.shape[axis]), axis)
    (level,) = levels_in(png(np.pad(pixels, margin, constant_values=255)))
    assert [[character == "#" for character in row] for row in level.grid] == walls.tolist()
    assert (level.start, level.goal) == ((0, 1), (12, 13))


def test_a_green_spot_is_the_start_and_a_red_one_the_goal():
    white, black, green, red = (255, 255, 255), (0, 0, 0), (0, 160, 0), (220, 30, 30)
    (level,) = levels_in(png([[red, black, green], [white, white, white]]))
    assert (level.grid, level.start, level.goal) == ((".#.", "..."), (0, 2), (0, 0))


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        ("S..#\n\n.#.\n...G", "", "line 3 has 3 squares and the others 4"),
        (MAP.replace("W...", "W.."), "", "line 7 has 3 squares, but the width is 4"),
        (MAP.replace("W...\n", ""), "", "height is given as 3, but 2 rows"),
        (MAP.replace("W", "x"), "", "line 7: 'x'"),
        (MAP.replace("height 3", "height 99999"), "", "height: must be"),
        (SCENARIOS.replace("old/field", "lost"), "a.scen", "line 2: the map lost.map must be in the same folder"),
        (SCENARIOS.replace("\t4\t3\t1", "\t5000\t3\t1"), "a.scen", "line 3: the width and the height must be"),
        (SCENARIOS.replace("\t0\t0\t3", "\t0\t2\t3"), "a.scen", "line 2: one end is on water"),
        (SCENARIOS.replace("\t0\t0\t3", "\t2\t0\t3"), "a.scen", "level 1: start: [0, 2] is a wall"),
        (CSV.replace('"(2, 1)",1,0,0,0\n', ""), "", "cell (2, 1) is missing"),
        (CSV.replace("1,0,0,0", "1,0,0,1", 1), "", "line 2: (1, 1) is open towards (2, 1)"),
        (CSV.replace("0,1,1,0", "0,1,1"), "", "line 5: S must be 0 or 1"),
        (CSV.replace("(2, 2)", "(999999, 999999)"), "", "is missing"),
        (png(np.zeros((4, 4))), "", "no two open squares"),
        (png(np.eye(40) * 255)[:60], "", "damaged PNG"),
        (png(np.zeros((1, 5000))), "", "past the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_faulty_file_says_where(data, name, message, folder):
    with pytest.raises(LevelError, match=re.escape(message)):
        levels_in(data, name, folder)


@pytest.mark.parametrize("name", [*SAMPLES, "maze.png"])
@settings(max_examples=100)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_playable(name, folder, data):
    content = SAMPLES[name].encode() if name in SAMPLES else png(np.eye(6) * -255 + 255)
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 4))
        patch = data.draw(st.binary(max_size=3) | st.text('#.SG019 \t\n,;"()-²', max_size=3).map(str.encode))
        content = content[:at] + patch + content[at + cut :]
    with suppress(LevelError):
        for level in levels_in(content, name, folder):
            assert level.hint().status != "unknown"


def test_a_level_comes_back_from_its_json():
    level = new("maze", (4, 5), seed=1, terrain=0.5, fog=True, diagonal=True)
    level = level.changed(moves=level.solve().moves[:2])
    assert load(to_json(level)) == level


@pytest.mark.parametrize(
    ("text", "grid"), [("S #\n  G", ("S.#", "..G")), ("# # #\nS   G\n# # #", ("###", "S.G", "###"))]
)
def test_spaces_are_floor_unless_they_plainly_part_the_squares(text, grid):
    assert read(Source.of_text(text))[0].grid == grid
