"""The reader of any maze that is a grid of signs. Where a text has two readings, it asks."""

import re
from dataclasses import replace
from math import isqrt
from typing import Literal

import numpy as np

from hintwise.levels.errors import Choice, Doubt, LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.formats.legend import ENDS, WALLS, Legend, find_legend, is_pac_man
from hintwise.levels.maze.formats.signs import NUMBER, SignGrid, split_signs
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import corner_ends, square_at, steps_between, with_ends
from hintwise.levels.maze.outer_wall import count_gaps, gap_squares, is_walled
from hintwise.levels.source import SAMPLE, ReadOptions, Source
from hintwise.solvers.crossword.grid import LARGEST_SIDE
from hintwise.solvers.maze.items import GEM
from hintwise.solvers.maze.layout import FLOOR, WALL, rows_of

_MAX_SIGNS = 24
_JSON = re.compile(r"""[\s\[]*\{\s*["'“}]""")
_START_LABELS = ("start", "in", "entrance", "entry", "enter", "begin")
_GOAL_LABELS = ("end", "out", "exit", "finish", "goal")
_PUZZLES = Choice("maze", "Maze", "Walk between the walls"), Choice("crossword", "Crossword", "Fill it with words")

Verdict = Literal["maze", "maze or crossword", "no maze"]


def recognises(source: Source) -> bool:
    """Whether the text is a maze, or could well be one."""
    if _JSON.match(source.head) or len(set(source.head[SAMPLE // 10 :].upper())) > _MAX_SIGNS:
        return False
    try:
        return _judge(split_signs(source.text), source.options) != "no maze"
    except LevelError:  # it is too large, as `read` will say, unless it is a pack of something else
        if "\n\n" in source.head:
            return False
        return "###" in source.head or _judge(split_signs(source.head[: SAMPLE // 5]), source.options) == "maze"


def read(source: Source) -> list[MazeLevel]:
    """The one maze in the text. Raises Doubt."""
    grid, options = split_signs(source.text), source.options
    is_layout = source.suffix == ".lay"
    if not (options.wanted_puzzle or is_layout) and _judge(grid, options) != "maze":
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


def maze_of(legend: Legend, options: ReadOptions) -> MazeLevel:
    """The maze that a legend makes of a grid. Raises LevelError."""
    grid = legend.grid
    meanings = {sign: sign for sign in "23456789" if sign not in legend.free}
    meanings |= dict.fromkeys(legend.walls, "#") | {legend.gem: GEM.sign, legend.goal: "G", legend.start: "S"}
    characters = np.full(grid.squares.shape, FLOOR, np.uint8)
    for sign in grid.counts:
        if sign in meanings:
            np.putmask(characters, grid.where([sign]), ord(meanings[sign]))
        elif len(sign) > 1 and (NUMBER.fullmatch(sign) or grid.counts[sign] == 1):
            raise LevelError(f"line {grid.line_of(sign)}: {sign} is no cost from 1 to 9, and --wall does not name it")
    level = with_text_ends(MazeLevel(title=grid.title, grid=rows_of(characters)), grid, options)
    has_a_mark = any(sign in grid.counts for sign in (legend.start, legend.goal, legend.gem))
    if has_a_mark and level.assumptions and not gap_squares(characters == WALL):  # then the other was forgotten
        missing = "goal" if level.layout.starts or options.start else "start"
        raise LevelError(f"no sign marks the maze's {missing}, and there is no --{missing}")
    return level


def with_text_ends(level: MazeLevel, grid: SignGrid, options: ReadOptions) -> MazeLevel:
    """The level with both its ends. Where no sign marks one, a label beside the grid may."""
    layout = level.layout
    for word, (number, side) in grid.labels.items():
        if number in grid.rows:
            square = square_at(layout, (list(grid.rows).index(number), side % layout.characters.shape[1]))
            if layout.costs[square] and word in _START_LABELS and not (level.start or layout.starts):
                level = level.changed(start=square)
            if layout.costs[square] and word in _GOAL_LABELS and not (level.goal or layout.goals):
                level = level.changed(goal=square)
    level = with_ends(level, options, corner_ends)
    has_unread_numbers = level.assumptions and any(note[0].isdigit() for note in grid.notes)
    return level.assuming("the numbers beside the rows were not read") if has_unread_numbers else level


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


def _judge(grid: SignGrid, options: ReadOptions) -> Verdict:
    """What the grid can be, where no flag says so. Crosswords and sliding tiles are grids too."""
    counts, total = grid.counts, grid.counts.total()
    width = len(next(iter(grid.rows.values())))
    letters = "".join(sign * min(count, 2) for sign, count in counts.items() if sign.isalpha())
    has_ends = _are_ends(letters) or is_pac_man(grid)
    numbers = sorted(count for sign, count in counts.items() if NUMBER.fullmatch(sign))
    if 2 * sum(numbers) > total:
        return "maze" if has_ends or _numbers_repeat(grid, width, numbers) else "no maze"
    if len(numbers) > 2 and not letters and (max(numbers) == 1 or counts["|"]):
        return "no maze"  # but numbered tiles or squares, perhaps in a ruled table
    odd_signs = sum(counts[sign] for sign in counts if not (sign.isalpha() or sign in "#._ "))
    could_be_crossword = odd_signs <= total / 10 and any(counts[sign] for sign in "#._ ")
    has_row_of_words = any(len(note) == width and note.isupper() for note in grid.notes)
    if could_be_crossword and (options.likely_puzzle == "crossword" or (has_row_of_words and "G" not in letters)):
        return "no maze"
    if has_ends and total > 2:
        return "maze"
    most = [count for _, count in counts.most_common(3)]
    if sum(most) < 0.7 * total or len(counts) > _MAX_SIGNS or len(grid.rows) < 2:
        return "no maze"  # a maze is mostly wall and floor
    if not could_be_crossword:
        return "maze" if total > 8 and (len(counts) < 7 or any(sign in WALLS for sign in counts)) else "no maze"
    return "maze" if options.start or options.goal or grid.labels else _judge_by_shape(grid, width)


def _are_ends(letters: str) -> bool:
    return sorted(letters.upper()) in [sorted(pair) for pair in (*ENDS, "SGG")]


def _judge_by_shape(grid: SignGrid, width: int) -> Verdict:
    """The verdict on a grid whose signs would all do for a crossword."""
    counts = grid.counts
    plentiful = [sign for sign in counts if sign.isalpha() and counts[sign] > max(4, counts.total() / 5)]
    wall = "#" if counts["#"] else next(iter(plentiful), "#")
    marks = "".join(sign.upper() * count for sign, count in counts.items() if sign not in f"{wall}._ 0123456789")
    words = re.findall(r"[^\W\d_]+", "\n".join(map("".join, grid.rows.values())).replace(wall, "#"))
    has_words = any(len(set(word) - set(plentiful)) > 2 for word in words)
    if _are_ends(marks) or width > LARGEST_SIDE > len(marks) > 0:
        return "maze"
    if grid.has_empty_lines or has_words or (counts["_"] and not marks):  # a pack, words, or a blank crossword
        return "no maze"
    is_rectangle = all(len(row) == width for row in grid.rows.values())
    if is_rectangle and min(grid.squares.shape) > 2 and is_walled(walls := grid.where([wall])):
        has_posts = min(walls.shape) > 6 and walls[::2, ::2].all()
        has_way_in = marks.count("S") == 1 or len(marks) == 2 or {"A", "B"} <= set(marks) or count_gaps(walls) == 2
        return "maze" if has_posts or has_way_in or wall != "#" else "maze or crossword"
    could_be_ends = len(marks) == 2 or marks in ("S", "G") or any(set(pair) <= set(marks) for pair in ENDS)
    return "maze or crossword" if (could_be_ends and len(set(marks)) < 6) or plentiful else "no maze"


def _numbers_repeat(grid: SignGrid, width: int, counts: list[int]) -> bool:
    """Whether numbers repeat as a maze's do. Sliding tiles all differ, on a board or in each row of a list."""
    rows = list(grid.rows.values())[:100]
    tiles = {str(tile) for tile in range(1, isqrt(width) ** 2)}
    is_list = (width == 4 or width >= 9) and 2 * sum(tiles <= set(row) for row in rows) > len(rows)
    is_uneven = len(counts) <= 2 or counts[-1] > counts[0] + 1
    return min(len(rows), width) > 1 and grid.counts.total() > 6 and counts[-1] > 2 and is_uneven and not is_list


FORMAT = Format(MazeLevel, recognises, read, suffixes=(".lay",), read_rows=read, takes_signs=True)
