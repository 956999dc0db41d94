"""A level from a text grid whose walls are #. Each reader of tiles turns its own signs into these."""

import re
from dataclasses import replace

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import complete_ends, corner_ends
from hintwise.levels.maze.outer_wall import count_gaps, gap_squares, is_walled
from hintwise.levels.maze.text_grid import SEPARATORS, TextGrid
from hintwise.levels.rows import check_row_lengths
from hintwise.levels.source import Line, Source
from hintwise.solvers.maze.layout import MAX_GOALS, WALL, Mask, layout_of

_START_SIGNS = "SAP@O"  # of two marks, the one that comes first here is the start
_FLOOR_SIGNS = " _-01"
_NO_MARKS = f"#.23456789{_FLOOR_SIGNS}{SEPARATORS}\n"
_MARK = re.compile(f"[^{re.escape(_NO_MARKS)}]")
_USUAL_MARKS = re.compile(r"G*SG+|G+S|SE|ES|AB|BA")
_MIN_UNMARKED_SIDE = 5
_MIN_SIDE_WITH_POSTS = 7


class MarkError(LevelError):
    """A letter is missing, or is one too many. That would be no error in a crossword."""


def tile_level(source: Source, grid: TextGrid) -> MazeLevel:
    """The level of a grid whose walls are #. Walls are tiles, and steps are straight."""
    lines = [(number, row.upper()) for number, row in grid.rows()]
    marks = marks_in(grid.body)
    signs = end_signs(source, lines, marks)
    check_row_lengths(lines)
    as_grid = str.maketrans(_FLOOR_SIGNS + signs, "." * len(_FLOOR_SIGNS) + "SG")
    level = MazeLevel(title=grid.title, grid=tuple(row.translate(as_grid) for _, row in lines))
    if grid.has_numbers:
        source.assume("the numbers above the rows were not read: if they are the ends, give them as --start and --goal")
    return level if len(set(marks)) == 2 else _with_missing_ends(source, level)


def end_signs(source: Source, lines: list[Line], marks: str) -> str:
    """The sign of the start and then that of the goals, reported if unusual. Raises MarkError for any other mark."""
    signs = start_and_goal_signs(marks)
    if signs is None:
        _check_marks(lines, marks)
        return "SG"
    if not has_usual_ends(marks) and None in (source.options.start, source.options.goal):
        source.assume(f"{signs[0]} was taken for the start and {signs[1]} for the goal: --start and --goal name others")
    return signs


def marks_in(text: str) -> str:
    """The signs that are neither wall nor floor, in capitals. Past the most that a maze may have, they are cut."""
    marks = text.encode().translate(None, _NO_MARKS.encode())  # far quicker than a pattern, on a large grid
    return marks[: 4 * MAX_GOALS].decode(errors="ignore").upper()


def has_usual_ends(marks: str) -> bool:
    """Whether the marks are one S and some G, or S and E, or A and B."""
    return bool(_USUAL_MARKS.fullmatch(marks))


def start_and_goal_signs(marks: str) -> str | None:
    """The sign of the start and then that of the goals, if the marks are one start and some goals."""
    start = next((sign for sign in _START_SIGNS if sign in marks), None)
    if start is None or marks.count(start) > 1 or len(set(marks)) != 2:
        return None
    return start + marks.replace(start, "")[0]


def has_top_wall(grid: TextGrid) -> bool:
    """Whether the first row is nearly all wall, as a crossword's seldom is."""
    top = grid.body.lstrip().partition("\n")[0]
    ((_, row),) = replace(grid, body=top).rows()
    return row.count("#") > 0.75 * len(row) > 3


def is_unmarked_maze(grid: TextGrid) -> bool:
    """Whether a grid with no letters is a maze: it has an outer wall, with two gaps or with posts all over."""
    rows = [row for _, row in grid.rows()]
    if len(set(map(len, rows))) > 1 or min(len(rows), len(rows[0])) < _MIN_UNMARKED_SIDE:
        return False
    walls = walls_of(rows)
    has_posts = min(walls.shape) >= _MIN_SIDE_WITH_POSTS and bool(walls[::2, ::2].all())
    return is_walled(walls) and (count_gaps(walls) == 2 or has_posts)


def _with_missing_ends(source: Source, level: MazeLevel) -> MazeLevel:
    """Guess the ends that have no letter. One letter alone is a slip, unless the outer wall shows the other end."""
    layout = layout_of(level.grid, diagonal=False, thin=False)
    start = layout.starts[0] if layout.starts else None
    goal = layout.goals[0] if layout.goals else None
    if not gap_squares(layout.characters == WALL):
        if start is not None and source.options.goal is None:
            raise MarkError("the maze has no G, which marks a goal, and there is no --goal")
        if goal is not None and source.options.start is None:
            raise MarkError("the maze has no S, which marks the start, and there is no --start")
    start, goal = complete_ends(source, layout, start, goal, corner_ends)
    return level.changed(start=start, goal=None if layout.goals else goal)


def _check_marks(lines: list[Line], marks: str) -> None:
    if marks.strip("SG"):
        for number, row in lines:
            for mark in _MARK.findall(row):
                if mark not in "SG":
                    raise MarkError(f"line {number}: {mark!r} is none of a maze's # . S G and 2 to 9")
    if marks.count("S") > 1:
        raise MarkError("the maze has more than one S")


def walls_of(rows: list[str], sign: str = "#") -> Mask:
    """True for each wall sign in rows of one length."""
    characters = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8)
    walls: Mask = characters.reshape(len(rows), -1) == ord(sign)
    return walls
