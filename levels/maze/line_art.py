"""A maze drawn in lines, with a post at every corner of every square.

    +--+--+     o---o---o
    |S    |     | G     |
    +--+  +     o---o   o
    |G    |     | S     |
    +--+--+     o---o---o

The second is the form of micromouse contests, whose mazes often leave out the usual ends.
"""

import re

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import complete_ends, corner_ends, square_at
from hintwise.levels.maze.outer_wall import gap_squares
from hintwise.levels.maze.text_grid import SAMPLE, TextGrid
from hintwise.levels.maze.tiles import end_signs
from hintwise.levels.source import Line, Source
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR, GOAL, MAX_GOALS, WALL, Bytes, Layout, rows_of

_BOX_DRAWING = str.maketrans("┌┬┐├┼┤└┴┘╴╵╶╷─│", "+++++++++++++-|")
_POST = re.compile(r"[+oO.]")
_LINE_OF_POSTS = re.compile(r"[+oO.](?:[-= A-Za-z]{1,9}?[+oO.])++")
_MARK = re.compile(r"[^-=|+.\s]")
_CONTEST_SIDES = (16, 32)


def recognises(source: Source) -> bool:
    """Whether the text begins with a line of posts, and has a second two lines below. A table has words in it."""
    lines = _grid(source.text[: 5 * SAMPLE]).body.split("\n")
    lines = [line for line in lines if line.strip()]
    if len(lines) < 3 or not _is_top_wall(lines[0]) or not _POST.match(lines[2].strip(' "')):
        return False
    return "|" in lines[1] and not re.search(r"\d|\w\w\w", "".join(lines[1:6:2]))


def read(source: Source) -> list[MazeLevel]:
    """The one maze in the text, with thin walls."""
    grid = _grid(source.text)
    lines = _aligned(grid.lines())
    pitch = _pitch(lines)
    characters = _walls(lines, pitch)
    layout = Layout(characters, thin=True)
    starts, goals = _marked_ends(source, layout, lines, pitch)
    if _is_for_a_micromouse(layout, lines[0][1]):
        starts, goals = _with_contest_ends(source, layout, starts, goals)
    start, goal = complete_ends(source, layout, min(starts, default=None), min(goals, default=None), corner_ends)
    level = MazeLevel(title=grid.title, grid=(), walls="thin", start=start)
    if not goals:
        return [level.changed(grid=rows_of(characters), goal=goal)]
    for square in goals:
        characters[1::2, 1::2][square] = GOAL
    return [level.changed(grid=rows_of(characters))]


def _grid(text: str) -> TextGrid:
    return TextGrid.of(text, _is_top_wall).translated(_BOX_DRAWING)


def _is_top_wall(line: str) -> bool:
    line = line.strip(' \t,;"').translate(_BOX_DRAWING)
    return bool(re.search("[-=]", line) and _LINE_OF_POSTS.fullmatch(line))


def _aligned(lines: list[Line]) -> list[Line]:
    """The lines without their indent, and all as long as the top wall."""
    lines = [(number, line.replace('"', "").rstrip(" \t,;")) for number, line in lines]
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


def _marked_ends(source: Source, layout: Layout, lines: list[Line], pitch: int) -> tuple[list[Square], list[Square]]:
    """The squares with a start's letter, and those with a goal's. A letter in the outer wall marks the square by it."""
    marks: list[tuple[str, Square]] = []
    places: list[Line] = []
    for row, (number, line) in enumerate(lines):
        if row % 2 == 0:
            line = _POST.sub(" ", line)
        for mark in _MARK.finditer(line):
            if len(marks) > MAX_GOALS:
                raise LevelError(f"line {number}: there are more marks than the limit of {MAX_GOALS:,} goals")
            marks.append((mark[0].upper(), square_at(layout, (row, 2 * (mark.start() // pitch)))))
            places.append((number, mark[0].upper()))
    signs = end_signs(source, places, "".join(sign for sign, _ in marks))
    starts = [square for sign, square in marks if sign == signs[0]]
    goals = [square for sign, square in marks if sign == signs[1]]
    return starts, goals


def _is_for_a_micromouse(layout: Layout, top_wall: str) -> bool:
    if gap_squares(layout.characters == WALL):
        return False
    return top_wall[0] in "oO" or (layout.rows == layout.cols and layout.rows in _CONTEST_SIDES)


def _with_contest_ends(
    source: Source, layout: Layout, starts: list[Square], goals: list[Square]
) -> tuple[list[Square], list[Square]]:
    """A micromouse starts at the bottom left, and runs to any of the squares in the middle."""
    if not starts and source.options.start is None:
        starts = [(layout.rows - 1, 0)]
        source.assume("no start is marked, so a micromouse's was assumed, at the bottom left: --start names another")
    if not goals and source.options.goal is None:
        rows = {(layout.rows - 1) // 2, layout.rows // 2}
        cols = {(layout.cols - 1) // 2, layout.cols // 2}
        goals = [(row, col) for row in rows for col in cols]
        source.assume("no goal is marked, so a micromouse's was assumed, in the middle: --goal names another")
    return starts, goals


FORMAT = Format(MazeLevel, recognises, read)
