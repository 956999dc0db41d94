"""Random mazes, and the ways that people draw them as text and as pictures. A maze is a mask, true for wall."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from hintwise.levels import new
from hintwise.levels.reading import read
from hintwise.levels.source import ReadOptions, Source

INKS = [("black", "white"), ("#a5a5a5", "white"), ("#203080", "#fff8dc"), ("#b02020", "white"), ("#404040", "#c0c0c0")]
LIGHT_INKS = [("white", "black"), ("#e0e0a0", "#181830")]


def opened(data, name="", **options):
    data = data.encode() if isinstance(data, str) else data
    (level,) = read(Source(data, name, options=ReadOptions(**options)))
    return level


def walls_in(level):
    return np.array([[sign == "#" for sign in row] for row in level.grid])


def random_maze(rng, *, gaps):
    """The walls, the start and the goal. The ends are gaps in the outer wall, or else two cells."""
    rows, cols = rng.randint(5, 12), rng.randint(5, 12)
    generator = rng.choice(["backtracker", "prim", "kruskal"])
    walls = walls_in(new("maze", (rows, cols), seed=rng.randrange(10**6), generator=generator))
    first, last = 2 * rng.randrange(cols) + 1, 2 * rng.randrange(cols) + 1
    if not gaps:
        return walls, (1, first), (2 * rows - 1, last)
    walls[0, first] = walls[-1, last] = False
    return walls, (0, first), (2 * rows, last)


def as_signs(walls, wall, floor, marks=()):
    rows = [[wall if square else floor for square in row] for row in walls]
    for (row, col), sign in dict(marks).items():
        rows[row][col] = sign
    return rows


def as_line_art(walls, post, width, marks=()):
    lines = []
    for row, signs in enumerate(as_signs(walls, "#", " ", marks)):
        if row % 2:
            parts = [sign.center(width) if col % 2 else sign.replace("#", "|") for col, sign in enumerate(signs)]
        else:
            parts = [sign.replace("#", "-") * width if col % 2 else post for col, sign in enumerate(signs)]
        lines.append("".join(parts))
    return "\n".join(lines)


def as_picture(walls, wall, passage, *, margin=0, ink="black", paper="white", marks=(), caption="", chipped=False):
    rows, cols = (np.cumsum([margin, *np.resize((wall, passage), length)]).tolist() for length in walls.shape)
    picture = Image.new("RGB", (cols[-1] + margin, rows[-1] + margin + (24 if caption else 0)), paper)
    draw = ImageDraw.Draw(picture)
    for row, col in np.argwhere(walls).tolist():
        draw.rectangle((cols[col], rows[row], cols[col + 1] - 1, rows[row + 1] - 1), ink)
    for (row, col), colour in dict(marks).items():
        draw.ellipse((cols[col], rows[row], cols[col + 1] - 1, rows[row + 1] - 1), colour)
    if chipped:
        draw.point([(x, y) for x in (cols[0], cols[-1] - 1) for y in (rows[0], rows[-1] - 1)], paper)
    draw.text((margin, rows[-1] + 8), caption, ink)
    return picture


def as_strokes(walls, side, thickness):
    """Lines from the middle of each wall square to the middle of the next, so that a wall's end is half a square."""
    picture = Image.new("L", (walls.shape[1] * side, walls.shape[0] * side), "white")
    inset = (side - thickness) // 2
    for row, col in np.argwhere(walls).tolist():
        for down, right in ((1, 0), (0, 1)):
            if walls[row + down : row + down + 1, col + right : col + right + 1].any():
                left, top = col * side + inset, row * side + inset
                picture.paste("black", (left, top, left + right * side + thickness, top + down * side + thickness))
    return picture


def saved(picture, kind="PNG", **settings):
    picture.save(stream := BytesIO(), kind, **settings)
    return stream.getvalue()


def random_picture(rng):
    """A picture file, with the walls, the start and the goal that it shows."""
    has_gaps = rng.random() < 0.6
    walls, start, goal = random_maze(rng, gaps=has_gaps)
    passage = rng.randint(6, 20)
    wall = rng.choice([2, 3, passage // 2, passage])
    ink, paper = rng.choice(INKS + LIGHT_INKS)
    margin = rng.choice([0, 3, 27, 40])
    picture = as_picture(
        walls,
        wall,
        passage,
        margin=margin,
        ink=ink,
        paper=paper,
        marks={} if has_gaps else {start: "#00a000", goal: "#2040e0" if ink == "#b02020" else "#e02020"},
        caption=rng.choice(["", "Puzzle 7"]) if margin else "",
        chipped=rng.random() < 0.3,
    )
    scale = rng.choice([1, rng.uniform(0.75, 2.5)])
    resampling = rng.choice([Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
    picture = picture.resize([round(side * scale) for side in picture.size], resampling)
    kind = rng.choice(["PNG", "JPEG", "JPEG", "BMP", "GIF"])
    return saved(picture, kind, quality=rng.randint(40, 95)), walls, start, goal
