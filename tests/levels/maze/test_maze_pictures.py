import random
from contextlib import suppress
from io import BytesIO

import numpy as np
import pytest
from driver import Driver
from hypothesis import given, settings
from hypothesis import strategies as st
from maze_drawings import as_picture, as_strokes, opened, random_maze, random_picture, saved, walls_in
from PIL import Image, ImageDraw, ImageOps

from hintwise.levels import LevelError

WALLS, START, GOAL = random_maze(random.Random(1), gaps=True)


def drawing(draw, size=(400, 300)):
    picture = Image.new("RGB", size, "white")
    draw(ImageDraw.Draw(picture))
    return picture


def rings(draw):
    for ring in range(1, 6):
        box = [150 - 25 * ring] * 2 + [150 + 25 * ring] * 2
        draw.arc(box, 140 * ring + 12, 140 * ring + 348, "black", 3)


@pytest.mark.parametrize("seed", range(50))
def test_a_random_maze_comes_back_from_any_picture_of_it(seed):
    data, walls, start, goal = random_picture(random.Random(seed))
    level = opened(data)
    assert walls_in(level).tolist() == walls.tolist()
    assert (level.start, level.goal) == (start, goal)


SMOOTH_FILTERS = [Image.Resampling[name] for name in ("BOX", "BILINEAR", "HAMMING", "BICUBIC", "LANCZOS")]


@pytest.mark.parametrize("resampling", SMOOTH_FILTERS)
@pytest.mark.parametrize("thickness", [3, 4, 6])
def test_a_picture_shrunk_to_a_pixel_a_square_keeps_its_pale_wall_ends(thickness, resampling):
    level = opened(saved(as_strokes(WALLS, 10, thickness).resize(WALLS.shape[::-1], resampling)))
    assert walls_in(level).tolist() == WALLS.tolist()
    assert (level.start, level.goal) == (START, GOAL)


def test_a_shrunk_picture_is_read_right_or_refused():
    causes = []
    for seed in range(80):
        rng = random.Random(seed)
        walls, start, goal = random_maze(rng, gaps=True)
        picture = as_picture(walls, rng.choice([1, 2, 3, 6, 12]), 12, margin=rng.choice([0, 12]))
        scale = rng.uniform(1, 4) * walls.shape[1] / picture.width
        picture = picture.resize([round(side * scale) for side in picture.size], rng.choice(SMOOTH_FILTERS))
        try:
            level = opened(saved(picture, rng.choice(["PNG", "JPEG"]), quality=85))
        except LevelError as error:
            causes.append(str(error))
        else:
            assert (walls_in(level).tolist(), level.start, level.goal) == (walls.tolist(), start, goal), seed
    assert len(causes) < 45
    assert all("blurred" in cause or "outer wall" in cause for cause in causes)


@pytest.mark.parametrize("side", ["left", "top", "right", "bottom"])
@pytest.mark.parametrize(("wall", "passage", "margin"), [(1, 1, 0), (1, 16, 0), (2, 12, 10), (8, 8, 0), (3, 7, 10)])
@pytest.mark.parametrize("seed", range(3))
def test_a_picture_with_an_outer_wall_cropped_off_is_refused_with_its_side(side, wall, passage, margin, seed):
    walls, _, _ = random_maze(random.Random(seed), gaps=True)
    cuts = tuple(margin + wall if name == side else 0 for name in ("left", "top", "right", "bottom"))
    with pytest.raises(LevelError, match=f"no outer wall at the {side},"):
        opened(saved(ImageOps.crop(as_picture(walls, wall, passage, margin=margin), cuts)))


def test_a_cropped_bitmap_opens_once_its_ends_are_named():
    data = saved(ImageOps.crop(as_picture(WALLS, 1, 1), (1, 0, 0, 0)))
    assert walls_in(opened(data, start="1,0", goal="3,2")).tolist() == WALLS[:, 1:].tolist()


def test_a_border_a_heading_and_a_rule_on_the_page_are_no_part_of_the_maze():
    picture = as_picture(WALLS, 2, 14, margin=50)
    draw = ImageDraw.Draw(picture)
    draw.text((50, 12), "Maze of the week", "black")
    draw.line((20, 30, picture.width - 20, 30), "black")
    for page in (picture, ImageOps.expand(picture, 2, "black")):
        assert walls_in(opened(saved(page))).tolist() == WALLS.tolist()


def test_a_solution_that_was_drawn_in_is_neither_wall_nor_mark():
    level = opened(saved(as_picture(WALLS, 2, 14, margin=9)))
    solved = level.tracing.with_path([level.start, *level.solve().moves])
    assert opened(saved(solved)) == level


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # turned a quarter to the left
    data = saved(as_picture(WALLS, 4, 12).rotate(90, expand=True), "JPEG", exif=exif)
    assert walls_in(opened(data)).tolist() == WALLS.tolist()


def test_a_maze_with_no_outer_wall_is_read_whole():
    walls = WALLS[1:-1, 1:-1]
    assert walls_in(opened(saved(as_picture(walls, 5, 5)))).tolist() == walls.tolist()


def test_a_round_maze_needs_its_ends_and_has_no_way_around():
    data = saved(drawing(rings))
    with pytest.raises(LevelError, match="no rectangular outer wall"):
        opened(data)
    level = opened(data, start="150,38", goal="150,150")
    path = level.solve(algorithm="bfs").moves
    assert path[-1] == (150, 150)
    assert all(walls_in(level)[corner] for corner in [(0, 0), (35, 35), (265, 265)])


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (drawing(lambda draw: None), "no walls"),
        (drawing(lambda draw: draw.rectangle((50, 50, 249, 249), "black")), "no walls"),
        (drawing(lambda draw: draw.text((9, 9), "Dear reader, this is a letter.\n" * 9, "black")), "no grid"),
        (Image.radial_gradient("L"), "many shades"),
        (Image.fromarray(np.random.default_rng(1).random((100, 100)) < 0.5), "many small pieces"),
        (Image.fromarray(np.indices((8, 8)).sum(axis=0) % 2 == 0).resize((80, 80)), "no two open squares"),
    ],
)
def test_a_picture_that_is_no_maze_is_refused_with_the_cause(picture, cause):
    with pytest.raises(LevelError, match=f"is no maze.*{cause}"):
        opened(saved(picture))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP", "GIF"])
@settings(max_examples=20)
@given(data=st.data())
def test_a_damaged_picture_is_refused_or_opens_with_open_ends(kind, data):
    content = bytearray(saved(as_picture(WALLS[:7, :7], 2, 4), kind))
    for _ in range(data.draw(st.integers(1, 4))):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    with suppress(LevelError):
        level = opened(bytes(content))
        assert not walls_in(level)[level.start]


def test_export_draws_the_path_on_the_picture(run, tmp_path):
    picture = as_picture(WALLS, 2, 14, margin=9)
    picture.save(tmp_path / "maze.bmp")
    assert run("export", "maze.bmp", "--on-picture", "--out", "solved.png").status == 0
    before, after = np.asarray(picture), np.asarray(Image.open(BytesIO((tmp_path / "solved.png").read_bytes())))
    changed = (before != after).any(axis=2)
    assert (before[changed] == 255).all()  # it crosses no wall
    level = opened(saved(picture))
    assert all(changed[int(y), int(x)] for x, y in map(level.tracing.centre, level.solve().moves))
    assert run("export", "S.#\n..G", "--on-picture", "--out", "solved.png").status == 2


def test_a_picture_opens_under_its_maze_and_an_end_can_be_dragged(tmp_path):
    as_picture(WALLS, 2, 14, margin=9).save(tmp_path / "maze.png")
    with Driver(tmp_path / "home") as game:
        game.drop(tmp_path / "maze.png")
        game.frame()
        view = game.board.picture_view
        assert game.surface().get_at(game.pixel(view.point_of((1, 1))))[:3] == (255, 255, 255)
        assert game.surface().get_at(game.pixel(view.point_of((2, 2)))).b > 100  # a black wall is tinted
        game.drag([view.point_of(GOAL), view.point_of((3, 3)), view.point_of((2, 2))])
        game.frame()
        assert (game.session.level.start, game.session.level.goal) == (START, (3, 3))
        assert game.board.picture_view
        game.press("Enter", "Down")
        assert game.board.picture_view is None
        assert list(game.moves) == [(1, START[1])]
