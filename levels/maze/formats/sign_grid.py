"""The reader of any maze that is a grid of signs. Where a text has two readings, it asks."""

import re
from dataclasses import replace

import numpy as np

from hintwise.levels.errors import Doubt, LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.formats.legend import Legend, find_legend
from hintwise.levels.maze.formats.likeness import MAX_SIGNS, judge
from hintwise.levels.maze.formats.marks import with_ends
from hintwise.levels.maze.formats.signs import NUMBER, SignGrid, split_signs
from hintwise.levels.maze.formats.text_rows import SAMPLE
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import steps_between
from hintwise.levels.maze.outer_wall import is_walled
from hintwise.levels.source import ReadOptions, Source
from hintwise.solvers.maze.items import GEM
from hintwise.solvers.maze.layout import FLOOR, rows_of

_JSON = re.compile(r"""[\s\[]*\{\s*["'“}]""")


class LegendDoubt(Doubt):
    """A grid whose legend is not settled. It holds the likeliest one."""

    def __init__(self, grid: SignGrid, legend: Legend) -> None:
        super().__init__(legend.doubt, "wall")
        self.grid = grid
        self.legend = legend


def recognises(source: Source) -> bool:
    """Whether the text is a maze, or could well be one."""
    if _JSON.match(source.head) or len(set(source.head[SAMPLE // 10 :].upper())) > MAX_SIGNS:
        return False
    try:
        return judge(split_signs(source.text), source.options) != "no maze"
    except LevelError:  # it is too large, as `read` will say, unless it is a pack of something else
        if "\n\n" in source.head:
            return False
        return "###" in source.head or judge(split_signs(source.head[: SAMPLE // 5]), source.options) == "maze"


def read(source: Source) -> list[MazeLevel]:
    """The one maze in the text. Raises Doubt."""
    grid = split_signs(source.text)
    is_named = source.options.wanted_puzzle is not None or source.suffix == ".lay"
    if not is_named and judge(grid, source.options) != "maze":
        question = "could be a maze or a crossword: say which with --puzzle, or name a maze's wall with --wall"
        raise Doubt(question, "puzzle", ("maze", "crossword"))
    return [_read_grid(grid, source)]


def read_rows(source: Source) -> MazeLevel:
    """The maze in a text that is known to be one."""
    return _read_grid(split_signs(source.text), source)


def maze_of(grid: SignGrid, legend: Legend, options: ReadOptions) -> MazeLevel:
    """The maze that a legend makes of a grid. Raises LevelError."""
    meanings = {sign: sign for sign in "23456789" if sign not in legend.free}
    meanings |= dict.fromkeys(legend.walls, "#") | {legend.gem: GEM.sign, legend.goal: "G", legend.start: "S"}
    characters = np.full(grid.squares.shape, FLOOR, np.uint8)
    for sign in grid.counts:
        if sign in meanings:
            characters[grid.squares == sign] = ord(meanings[sign])
        elif len(sign) > 1 and (NUMBER.fullmatch(sign) or grid.counts[sign] == 1):
            raise LevelError(f"line {grid.line_of(sign)}: {sign} is no cost from 1 to 9, and --wall does not name it")
    level = with_ends(MazeLevel(title=grid.text.title, grid=rows_of(characters)), grid.text, options)
    return level.assuming(legend.assumed) if legend.assumed else level


def _read_grid(grid: SignGrid, source: Source) -> MazeLevel:
    options = source.options
    legend = find_legend(grid, options, is_layout=source.suffix == ".lay")
    if legend.doubt:
        raise LegendDoubt(grid, legend)
    level = maze_of(grid, legend, options)
    if " " not in grid.counts or not (any(grid.margins) or grid.has_empty_lines):
        return level

    # Spaces are floor, so the blanks that were cut off may hold the only way, or a shorter one.
    walls = grid.where(legend.walls)
    if walls[:, [0, -1]].all() or (is_walled(walls) and _steps(level) is not None):
        return level
    wider = maze_of(grid.with_blanks(), legend, options)
    if _steps(wider) == _steps(level):
        return level
    if options.wall is not None:
        return wider
    cause = "blank columns or empty lines could be a margin or floor: delete them, or keep them as floor with --wall"
    raise LegendDoubt(grid.with_blanks(), replace(legend, doubt=cause))


def _steps(level: MazeLevel) -> int | None:
    maze = level.checked().maze
    return steps_between(maze.layout.costs == 0, maze.start_square, min(maze.goals, default=maze.start_square))


FORMAT = Format(MazeLevel, recognises, read, suffixes=(".lay",), read_rows=read_rows, takes_signs=True)
