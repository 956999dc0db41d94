"""The Moving AI benchmarks: a .map is a grid, and a .scen is a pack of starts and goals on such maps.

Swamp is walked like ground. Water can be crossed, but not entered from land, so a walk keeps to where it starts.
"""

import re
from functools import cache, partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np

from hintwise.levels.errors import LevelError, errors_at
from hintwise.levels.format import Format, signature
from hintwise.levels.level import Size
from hintwise.levels.limits import MAX_LEVELS, check_count
from hintwise.levels.maze.level import MazeLevel, check_side
from hintwise.levels.maze.open_ends import far_ends, with_ends
from hintwise.levels.source import Source
from hintwise.levels.squares import check_row_lengths, square_or_none
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import MAX_SIDE, rows_of

MAX_MAPS = 100
MAX_SCALED_SQUARES = 20_000_000  # in all: a short line can ask for a huge map

# "type octile" and then a size; "version 1" and then a scenario.
_MAP_START = re.compile(r"^[ \t]*type[ \t]+octile\s+(height|width)\b", re.IGNORECASE | re.MULTILINE)
_SCENARIOS_START = re.compile(r"^[ \t]*version[ \t]+[\d.]+\s+\d+[ \t]+\S+\.map", re.IGNORECASE | re.MULTILINE)
# Bucket, map name, six whole numbers, and the length of the shortest path.
_SCENARIO = re.compile(r"\s*\d{1,9}\s+(\S.{0,300}?)" + r"\s+(\d{1,9})" * 6 + r"\s+\d[\d.,eE+-]*")
_ON_LAND = str.maketrans(".GS@OTW", "...####")
_ON_WATER = str.maketrans(".GS@OTW", "######.")
_UNKNOWN_CHARACTER = re.compile(r"[^.GS@OTW]", re.IGNORECASE | re.ASCII)

Rows = tuple[str, ...]


class _Scenario(NamedTuple):
    """One line of a .scen."""

    map_name: str
    size: Size  # that the map is scaled to
    start: Square
    goal: Square


class _Maps:
    """The maps beside a .scen. Each is read once, and scaled once to each size."""

    def __init__(self, source: Source) -> None:
        self._file = cache(partial(_map_beside, source))
        self._terrain = cache(self._scaled)
        self._walkable = cache(_walkable)
        self._scaled_squares = 0

    def grid(self, scenario: _Scenario) -> Rows:
        """The walls and floor of a scenario."""
        terrain = self._terrain(scenario.map_name, scenario.size)
        on_water = _is_water(terrain, scenario.start)
        if on_water != _is_water(terrain, scenario.goal):
            raise LevelError("one end is on water and the other is not, and no step leads from land to water")
        return self._walkable(terrain, on_water)

    def _scaled(self, name: str, size: Size) -> Rows:
        """Each new square takes the terrain at its top left corner, as in the benchmarks' own program, HOG2."""
        check_count(self._terrain.cache_info().currsize + 1, MAX_MAPS, "maps")
        terrain = self._file(name)
        height, width = size
        if size == (len(terrain), len(terrain[0])):
            return terrain
        if min(size) < 1 or max(size) > MAX_SIDE:
            raise LevelError(f"the width and the height must be from 1 to {MAX_SIDE}")
        self._scaled_squares += height * width
        check_count(self._scaled_squares, MAX_SCALED_SQUARES, "squares in scaled maps")
        signs = np.frombuffer("".join(terrain).encode(), np.uint8).reshape(len(terrain), -1)
        rows = np.arange(height) * signs.shape[0] // height
        cols = np.arange(width) * signs.shape[1] // width
        return rows_of(signs[rows][:, cols])


def read_map(source: Source) -> list[MazeLevel]:
    """A map names no start or goal, so they are put far apart."""
    terrain = _terrain(source)
    named_start = square_or_none(source.options.start)
    grid = _walkable(terrain, on_water=named_start is not None and _is_water(terrain, named_start))
    level = MazeLevel(title=Path(source.name).stem, grid=grid, diagonal=True)
    return [with_ends(level, source.options, far_ends, by_gaps=False)]


def read_scenarios(source: Source) -> list[MazeLevel]:
    """A level for each line. Levels on the same map share its rows, and so their rules share one layout."""
    check_count(source.text.count("\n") // 2 - 10, MAX_LEVELS, "levels")  # a first look; lines may be double spaced
    check_count(len(source.lines) - 2, MAX_LEVELS, "levels")
    version = next((at for at, (_, line) in enumerate(source.lines[:9]) if _words(line)[0] == "version"), -1)
    maps = _Maps(source)
    levels: list[MazeLevel] = []
    for number, line in source.lines[version + 1 :]:
        with errors_at(f"line {number}"):
            scenario = _scenario(line)
            grid = maps.grid(scenario)
        title = f"{Path(scenario.map_name).stem} {len(levels) + 1}"
        levels.append(MazeLevel(title=title, grid=grid, start=scenario.start, goal=scenario.goal, diagonal=True))
    if not levels:
        raise LevelError("holds no scenarios")
    return levels


def _scenario(line: str) -> _Scenario:
    fields = _SCENARIO.fullmatch(line.replace('"', "")) if len(line) < 500 else None
    if not fields:
        raise LevelError("a scenario is: bucket, map, width, height, start x and y, goal x and y, length")
    name = PureWindowsPath(fields[1]).name  # which takes both kinds of slash
    width, height, x, y, goal_x, goal_y = map(int, fields.groups()[1:])
    return _Scenario(name, (height, width), (y, x), (goal_y, goal_x))


def _is_water(terrain: Rows, square: Square) -> bool:
    row, col = square
    return row < len(terrain) and col < len(terrain[0]) and terrain[row][col] == "W"


def _walkable(terrain: Rows, on_water: bool) -> Rows:
    signs = _ON_WATER if on_water else _ON_LAND
    return tuple(row.translate(signs) for row in terrain)


def _map_beside(source: Source, name: str) -> Rows:
    """The path in a scenario is often stale, so only its last part counts, in any case."""
    try:
        files = [source.folder / name] if (source.folder / name).is_file() else sorted(source.folder.iterdir())
        path = next(file for file in files if file.name.lower() == name.lower() and file.is_file())
    except (OSError, StopIteration):
        raise LevelError(f"the map {name[:80]} must be in the same folder as the scenarios") from None
    with errors_at(name):
        return _terrain(Source.of_file(path, source.options))


def _terrain(source: Source) -> Rows:
    """The rows of a .map, in its own signs."""
    check_side(source.text.count("\n") // 4)
    head = [_words(line) for _, line in source.lines[:12]]
    if ["map"] not in head:
        raise LevelError('a Moving AI map begins with the lines "type octile", "height", "width" and "map"')
    first_row = head.index(["map"]) + 1
    rows = [(number, line.strip()) for number, line in source.lines[first_row:]]
    height, width = _dimension(head, "height"), _dimension(head, "width")
    if len(rows) != height:
        raise LevelError(f"the height is given as {height}, but {len(rows)} rows follow")
    for number, row in rows:
        if unknown := _UNKNOWN_CHARACTER.search(row):
            raise LevelError(f"line {number}: {unknown[0]!r} is none of . G S @ O T W")
    check_row_lengths(rows, width=width)
    return tuple(row.upper() for _, row in rows)


def _dimension(head: list[list[str]], key: str) -> int:
    value = next((words[1] for words in head if len(words) == 2 and words[0] == key), "")
    if not (value.isdecimal() and 0 < int(value) <= MAX_SIDE):
        raise LevelError(f"{key}: must be a whole number from 1 to {MAX_SIDE}")
    return int(value)


def _words(line: str) -> list[str]:
    return line[:200].lower().replace('"', "").split() or [""]


MAP_FORMAT = Format(MazeLevel, signature(_MAP_START), read_map, suffixes=(".map",))
SCENARIO_FORMAT = Format(MazeLevel, signature(_SCENARIOS_START), read_scenarios, suffixes=(".scen",))
