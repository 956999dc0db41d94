"""A maze drawn in lines, with a post at every corner of every square.

    +--+--+     o---o---o
    |S    |     | G     |
    +--+  +     o---o   o
    |G    |     | S     |
    +--+--+     o---o---o

The second is the form of micromouse contests, whose mazes often leave out the usual ends.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.formats.legend import find_ends
from hintwise.levels.maze.formats.signs import SignGrid, find_rows
from hintwise.levels.maze.level import MazeLevel, check_side
from hintwise.levels.maze.open_ends import corner_ends, square_at, with_ends
from hintwise.levels.maze.outer_wall import gap_squares
from hintwise.levels.source import SAMPLE, Source
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR, GOAL, WALL, Bytes, Layout, rows_of

_BOX_DRAWING = str.maketrans("┌┬┐├┼┤└┴┘╴╵╶╷─│", "+++++++++++++-|")
_POST = re.compile(r"[+oO.]")
_TOP_WALL = re.compile(r"(?=.*[-=])[+oO.](?:[-= A-Za-z]{1,9}?[+oO.])++")
_MARK = re.compile(r"[^-=|+.\s]")
_CONTEST_SIZES = ((16, 16), (32, 32))


def recognises(source: Source) -> bool:
    """Whether the text begins with a line of posts, and has a second two lines below. A table has words in it."""
    lines = [line.lstrip() for line in map(str, _drawing(source.text[:SAMPLE]).rows.values())]
    if len(lines) < 3 or not _TOP_WALL.fullmatch(lines[0]) or not _POST.match(lines[2]):
        return False
    return source.options.wall is None and "|" in lines[1] and not re.search(r"\d|\w\w\w", "".join(lines[1:6:2]))


def read(source: Source) -> list[MazeLevel]:
    """The one maze in the text, with thin walls."""
    grid, options = _drawing(source.text), source.options
    numbers, lines = list(grid.rows), _aligned(grid)
    characters, marks = _walls_and_marks(lines, numbers)
    start, goal, _ = find_ends({sign: len(places) for sign, places in marks.items()}, options)
    for sign in marks.keys() - {start, goal} if None in (options.start, options.goal) else ():
        number = numbers[marks[sign][0][0]]
        raise LevelError(f"line {number}: {sign!r} is no wall, nor the only start or goal: add --start and --goal")
    layout = Layout(characters, thin=True)
    starts, goals = ([square_at(layout, place) for place in marks[sign]] for sign in (start, goal))

    assumed = []
    has_contest_form = lines[0][0] in "oO" or (layout.rows, layout.cols) in _CONTEST_SIZES
    is_contest = has_contest_form and not gap_squares(characters == WALL)
    if is_contest and not starts and options.start is None:
        starts = [(layout.rows - 1, 0)]
        assumed.append("no start is marked, so a micromouse's was assumed, at the bottom left: --start names another")
    if is_contest and not goals and options.goal is None:
        goals = list(product(((layout.rows - 1) // 2, layout.rows // 2), ((layout.cols - 1) // 2, layout.cols // 2)))
        assumed.append("no goal is marked, so a micromouse's was assumed, in the middle: --goal names another")
    for square in goals:
        characters[1::2, 1::2][square] = GOAL
    level = MazeLevel(title=grid.title, grid=rows_of(characters), walls="thin", start=min(starts, default=None))
    return [with_ends(level, options, corner_ends, labels=grid.labelled_places()).assuming(*assumed)]


def _drawing(text: str) -> SignGrid:
    """The lines of the drawing in a text, in plain characters."""
    grid = find_rows(text.translate(_BOX_DRAWING))
    lines = {number: str(line).replace('"', "").rstrip(" \t,;") for number, line in grid.rows.items()}
    return replace(grid, rows={number: line for number, line in lines.items() if line})


def _aligned(grid: SignGrid) -> list[str]:
    """The lines without their indent, and all as long as the top wall."""
    lines = list(map(str, grid.rows.values()))
    width, indent = len(lines[0]), len(lines[0]) - len(lines[0].lstrip())
    for number, line in zip(grid.rows, lines, strict=True):
        if line[:indent].strip() or len(line) > width:
            raise LevelError(f"line {number} reaches past the top wall")
    if len(lines) % 2 == 0:
        raise LevelError(f"line {max(grid.rows)}: the maze must end in a line of posts, after a line of squares")
    return [line.ljust(width)[indent:] for line in lines]


def _walls_and_marks(lines: list[str], numbers: list[int]) -> tuple[Bytes, dict[str, list[Square]]]:
    """The grid of thin walls, and the places in it of each other sign."""
    posts = {post.start() for line in lines[:40:2] for post in _POST.finditer(line)}
    pitch = int(np.gcd.reduce(list(posts)))  # from one post to the next, though a straight wall may leave some out
    if pitch < 2:
        raise LevelError(f"line {numbers[0]}: the posts from here on do not stand in evenly spaced columns")
    check_side(2 * len(lines[0]) // pitch - 2)
    marks = defaultdict(list)
    for row, line in enumerate(lines):
        if row % 2 and line.count("|") > line[::pitch].count("|"):
            raise LevelError(f"line {numbers[row]}: a | does not stand under a post")
        for mark in _MARK.finditer(line if row % 2 else _POST.sub(" ", line)):
            marks[mark[0]].append((row, 2 * (mark.start() // pitch)))
    signs = np.frombuffer("".join(lines).encode("ascii", "replace"), np.uint8).reshape(len(lines), -1)
    characters = np.full((len(lines), 2 * (len(lines[0]) // pitch) + 1), WALL, np.uint8)
    characters[1::2, 1::2] = FLOOR
    characters[1::2, ::2] = np.where(signs[1::2, ::pitch] == ord("|"), WALL, FLOOR)
    characters[::2, 1::2] = np.where(np.isin(signs[::2, pitch // 2 :: pitch], list(b"-=")), WALL, FLOOR)
    return characters, marks


FORMAT = Format(MazeLevel, recognises, read, takes_signs=True)
