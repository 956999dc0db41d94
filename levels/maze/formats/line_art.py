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
from itertools import product

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.formats.legend import find_ends
from hintwise.levels.maze.formats.sign_grid import with_text_ends
from hintwise.levels.maze.formats.signs import SignGrid, find_rows
from hintwise.levels.maze.level import MazeLevel, check_side
from hintwise.levels.maze.open_ends import square_at
from hintwise.levels.maze.outer_wall import gap_squares
from hintwise.levels.source import SAMPLE, Line, ReadOptions, Source
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR, GOAL, WALL, Bytes, Layout, rows_of

_BOX_DRAWING = str.maketrans("┌┬┐├┼┤└┴┘╴╵╶╷─│", "+++++++++++++-|")
_POST = re.compile(r"[+oO.]")
_TOP_WALL = re.compile(r"(?=.*[-=])[+oO.](?:[-= A-Za-z]{1,9}?[+oO.])++")
_MARK = re.compile(r"[^-=|+.\s]")
_CONTEST_SIDES = (16, 32)


def recognises(source: Source) -> bool:
    """Whether the text begins with a line of posts, and has a second two lines below. A table has words in it."""
    found, _, _ = find_rows(source.text[:SAMPLE].translate(_BOX_DRAWING))
    lines = [line.strip(' \t,;"') for line in found.values() if line.strip()]
    if len(lines) < 3 or not _TOP_WALL.fullmatch(lines[0]) or not _POST.match(lines[2]):
        return False
    return source.options.wall is None and "|" in lines[1] and not re.search(r"\d|\w\w\w", "".join(lines[1:6:2]))


def read(source: Source) -> list[MazeLevel]:
    """The one maze in the text, with thin walls."""
    found, notes, labels = find_rows(source.text.translate(_BOX_DRAWING))
    lines, options = _aligned(found), source.options
    grid = SignGrid(dict(lines), notes, labels)
    pitch = _pitch(lines)
    check_side(2 * len(lines[0][1]) // pitch - 2)
    characters = _walls(lines, pitch)
    layout = Layout(characters, thin=True)
    start, goals = _marked_ends(options, layout, lines, pitch)
    assumed = []
    has_contest_form = lines[0][1][0] in "oO" or (layout.rows == layout.cols and layout.rows in _CONTEST_SIDES)
    is_contest = has_contest_form and not gap_squares(characters == WALL)
    if is_contest and start is None and options.start is None:
        start = layout.rows - 1, 0
        assumed.append("no start is marked, so a micromouse's was assumed, at the bottom left: --start names another")
    if is_contest and not goals and options.goal is None:
        goals = list(product(((layout.rows - 1) // 2, layout.rows // 2), ((layout.cols - 1) // 2, layout.cols // 2)))
        assumed.append("no goal is marked, so a micromouse's was assumed, in the middle: --goal names another")
    for square in goals:
        characters[1::2, 1::2][square] = GOAL
    level = MazeLevel(title=grid.title, grid=rows_of(characters), walls="thin", start=start)
    return [with_text_ends(level, grid, options).assuming(*assumed)]


def _aligned(found: dict[int, str]) -> list[Line]:
    """The lines without their indent, and all as long as the top wall."""
    lines = [(number, line.replace('"', "").rstrip(" \t,;")) for number, line in found.items() if line.strip()]
    top = lines[0][1]
    indent = len(top) - len(top.lstrip())
    for number, line in lines:
        if line[:indent].strip() or len(line) > len(top):
            raise LevelError(f"line {number} reaches past the top wall")
    if len(lines) % 2 == 0:
        raise LevelError(f"line {lines[-1][0]}: the maze must end in a line of posts, after a line of squares")
    return [(number, line[indent:].ljust(len(top) - indent)) for number, line in lines]


def _pitch(lines: list[Line]) -> int:
    """The characters from one post to the next. Some drawings leave out the posts along a straight wall."""
    columns = {post.start() for _, line in lines[:40:2] for post in _POST.finditer(line)}
    pitch = int(np.gcd.reduce(list(columns)))
    if pitch < 2:
        raise LevelError(f"line {lines[0][0]}: the posts from here on do not stand in evenly spaced columns")
    return pitch


def _walls(lines: list[Line], pitch: int) -> Bytes:
    """The grid of thin walls, with no marks."""
    text = "".join(line for _, line in lines).encode("ascii", "replace")
    signs = np.frombuffer(text, np.uint8).reshape(len(lines), -1)
    is_bar = signs[1::2] == ord("|")
    is_dash = np.isin(signs[::2], list(b"-="))
    is_astray = np.delete(is_bar, np.s_[::pitch], axis=1).any(axis=1)
    if is_astray.any():
        raise LevelError(f"line {lines[2 * is_astray.argmax() + 1][0]}: a | does not stand under a post")
    cols = signs.shape[1] // pitch
    characters = np.full((len(lines), 2 * cols + 1), WALL, np.uint8)
    characters[1::2, 1::2] = FLOOR
    characters[1::2, ::2] = np.where(is_bar[:, ::pitch], WALL, FLOOR)
    characters[::2, 1::2] = np.where(is_dash[:, pitch // 2 :: pitch], WALL, FLOOR)
    return characters


def _marked_ends(
    options: ReadOptions, layout: Layout, lines: list[Line], pitch: int
) -> tuple[Square | None, list[Square]]:
    """The square with the start's sign, and those with the goal's. A sign in the outer wall marks the square by it."""
    marks = defaultdict(list)
    for row, (_, line) in enumerate(lines):
        for mark in _MARK.finditer(line if row % 2 else _POST.sub(" ", line)):
            marks[mark[0]].append(square_at(layout, (row, 2 * (mark.start() // pitch))))
    counts = {sign: len(squares) for sign, squares in marks.items()}
    start, goal, _ = find_ends(counts, options)
    for sign in marks.keys() - {start, goal} if None in (options.start, options.goal) else ():
        number, _ = lines[2 * marks[sign][0][0] + 1]
        raise LevelError(f"line {number}: {sign!r} is no wall, nor the only start or goal: add --start and --goal")
    return min(marks[start], default=None), marks[goal]


FORMAT = Format(MazeLevel, recognises, read, takes_signs=True)
