"""The reader of any maze that is a grid of signs. Where a text has two readings, it asks."""

import re
from dataclasses import replace
from math import isqrt

from hintwise.levels.errors import Choice, Doubt, LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.formats.legend import ENDS, WALLS, Legend, find_legend, is_pac_man, maze_of
from hintwise.levels.maze.formats.signs import NUMBER, SignGrid, split_signs
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import steps_between
from hintwise.levels.maze.outer_wall import count_gaps, is_walled
from hintwise.levels.source import SAMPLE, ReadOptions, Source
from hintwise.solvers.crossword.grid import LARGEST_SIDE

_MAX_SIGNS = 24
_END_LETTERS = [sorted(ends) for ends in (*ENDS, "SGG")]
_PUZZLES = Choice("maze", "Maze", "Walk between the walls"), Choice("crossword", "Crossword", "Fill it with words")


def recognises(source: Source) -> bool:
    """Whether the text is a maze, or could well be one."""
    if source.is_json or len(set(source.head[SAMPLE // 10 :].upper())) > _MAX_SIGNS:
        return False
    try:
        return _is_maze(split_signs(source.text), source.options) is not False
    except LevelError:  # it is too large, as `read` will say, unless it is a pack of something else
        is_maze = "###" in source.head or _is_maze(split_signs(source.head[: SAMPLE // 5]), source.options)
        return bool(is_maze) and "\n\n" not in source.head


def read(source: Source) -> list[MazeLevel]:
    """The one maze in the text. Raises Doubt."""
    grid, options = split_signs(source.text), source.options
    is_layout = source.suffix == ".lay"
    if not (options.wanted_puzzle or is_layout or _is_maze(grid, options)):
        cause = "could be a maze or a crossword: say which with --puzzle, or name a maze's wall with --wall"
        raise Doubt(cause, "puzzle", "Which puzzle is this?", _PUZZLES)
    legend = find_legend(grid, options, is_layout=is_layout)
    if legend.doubt:
        raise Doubt(legend.doubt, likeliest=legend)
    level = _with_needed_blanks(legend, options)
    is_customary = (legend.start + legend.goal).upper() in (*ENDS, "P.", "23")
    if legend.start and legend.goal and not is_customary and None in (options.start, options.goal):
        taken = f"{legend.start} was taken for the start and {legend.goal} for the goal"
        level = level.assuming(f"{taken}: --start and --goal name others")
    return [level]


def _with_needed_blanks(legend: Legend, options: ReadOptions) -> MazeLevel:
    """The maze. Where spaces are floor, the blanks that were cut off may hold the only way, or a shorter one."""
    grid, level = legend.grid, maze_of(legend, options)
    if " " not in grid.counts or not (any(grid.margins) or grid.has_empty_lines):
        return level
    walls = grid.where(legend.walls)
    if walls[:, [0, -1]].all() or (is_walled(walls) and _steps(level) is not None):
        return level
    with_blanks = replace(legend, grid=grid.with_blanks())
    wider = maze_of(with_blanks, options)
    if _steps(wider) == _steps(level):
        return level
    if options.wall is not None:
        return wider
    cause = "blank columns or empty lines could be a margin or floor: delete them, or keep them as floor with --wall"
    raise Doubt(cause, likeliest=with_blanks)


def _steps(level: MazeLevel) -> int | None:
    maze = level.checked().maze
    return steps_between(maze.layout.costs == 0, maze.start_square, min(maze.goals, default=maze.start_square))


def _is_maze(grid: SignGrid, options: ReadOptions) -> bool | None:
    """Whether the grid is a maze, and not sliding tiles or a crossword. None if it could be a maze or a crossword."""
    counts, total = grid.counts, grid.counts.total()
    width = len(next(iter(grid.rows.values())))
    letters = "".join(sign * min(count, 2) for sign, count in counts.items() if sign.isalpha())
    has_ends = sorted(letters.upper()) in _END_LETTERS or is_pac_man(grid)
    numbers = sorted(count for sign, count in counts.items() if NUMBER.fullmatch(sign))
    if 2 * sum(numbers) > total:
        return has_ends or _numbers_repeat(grid, width, numbers)
    if len(numbers) > 2 and not letters and (max(numbers) == 1 or counts["|"]):
        return False  # but numbered tiles or squares, perhaps in a ruled table
    odd_signs = sum(counts[sign] for sign in counts if not (sign.isalpha() or sign in "#._ "))
    could_be_crossword = odd_signs <= total / 10 and any(counts[sign] for sign in "#._ ")
    has_row_of_words = any(len(note) == width and note.isupper() for note in grid.notes)
    if could_be_crossword and (options.likely_puzzle == "crossword" or (has_row_of_words and "G" not in letters)):
        return False
    if has_ends and total > 2:
        return True
    most = [count for _, count in counts.most_common(3)]
    if sum(most) < 0.7 * total or len(counts) > _MAX_SIGNS or len(grid.rows) < 2:
        return False  # a maze is mostly wall and floor
    if not could_be_crossword:
        return total > 8 and (len(counts) < 7 or any(sign in WALLS for sign in counts))
    return True if options.start or options.goal or grid.labels else _has_maze_shape(grid, width)


def _has_maze_shape(grid: SignGrid, width: int) -> bool | None:
    """The same, for a grid whose signs would all do for a crossword."""
    counts = grid.counts
    plentiful = [sign for sign in counts if sign.isalpha() and counts[sign] > max(4, counts.total() / 5)]
    wall = "#" if counts["#"] else next(iter(plentiful), "#")
    marks = "".join(sign.upper() * count for sign, count in counts.items() if sign not in f"{wall}._ 0123456789")
    words = re.findall(r"[^\W\d_]+", "\n".join(map("".join, grid.rows.values())).replace(wall, "#"))
    has_words = any(len(set(word) - set(plentiful)) > 2 for word in words)
    if sorted(marks) in _END_LETTERS or width > LARGEST_SIDE > len(marks) > 0:
        return True
    if grid.has_empty_lines or has_words or (counts["_"] and not marks):  # a pack, words, or a blank crossword
        return False
    is_rectangle = all(len(row) == width for row in grid.rows.values())
    if is_rectangle and min(grid.squares.shape) > 2 and is_walled(walls := grid.where([wall])):
        has_posts = min(walls.shape) > 6 and walls[::2, ::2].all()
        has_way_in = marks.count("S") == 1 or len(marks) == 2 or {"A", "B"} <= set(marks) or count_gaps(walls) == 2
        return True if has_posts or has_way_in or wall != "#" else None
    could_be_ends = len(marks) == 2 or marks in ("S", "G") or any(set(pair) <= set(marks) for pair in ENDS)
    return None if (could_be_ends and len(set(marks)) < 6) or plentiful else False


def _numbers_repeat(grid: SignGrid, width: int, counts: list[int]) -> bool:
    """Whether numbers repeat as a maze's do. Sliding tiles all differ, on a board or in each row of a list."""
    rows = list(grid.rows.values())[:100]
    tiles = {str(tile) for tile in range(1, isqrt(width) ** 2)}
    is_list = (width == 4 or width >= 9) and 2 * sum(tiles <= set(row) for row in rows) > len(rows)
    is_uneven = len(counts) <= 2 or counts[-1] > counts[0] + 1
    return min(len(rows), width) > 1 and grid.counts.total() > 6 and counts[-1] > 2 and is_uneven and not is_list


FORMAT = Format(MazeLevel, recognises, read, suffixes=(".lay",), read_rows=read, takes_signs=True)
