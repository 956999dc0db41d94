"""Whether a grid of signs is a maze, where no flag says so. Crosswords and sliding tiles are grids too."""

import re
from math import isqrt
from typing import Literal

from hintwise.levels.maze.formats.legend import ENDS, WALLS, is_pac_man
from hintwise.levels.maze.formats.signs import NUMBER, SignGrid
from hintwise.levels.maze.outer_wall import count_gaps, is_walled
from hintwise.levels.source import ReadOptions
from hintwise.solvers.crossword.grid import LARGEST_SIDE

MAX_SIGNS = 24

Verdict = Literal["maze", "maze or crossword", "no maze"]


def judge(grid: SignGrid, options: ReadOptions) -> Verdict:
    """What the grid can be."""
    counts, total = grid.counts, grid.counts.total()
    letters = "".join(sign * min(count, 2) for sign, count in counts.items() if sign.isalpha())
    has_ends = _are_ends(letters) or is_pac_man(grid)
    if 2 * sum(counts[sign] for sign in counts if NUMBER.fullmatch(sign)) > total:
        return "maze" if has_ends or _numbers_repeat(grid) else "no maze"
    numbers = [counts[sign] for sign in counts if NUMBER.fullmatch(sign)]
    if len(numbers) > 2 and not letters and (max(numbers) == 1 or counts["|"]):
        return "no maze"  # but numbered tiles or squares, perhaps in a ruled table
    odd_signs = sum(counts[sign] for sign in counts if not (sign.isalpha() or sign in "#._ "))
    could_be_crossword = odd_signs <= total / 10 and any(counts[sign] for sign in "#._ ")
    has_row_of_words = any(len(note) == len(grid.rows[0]) and note.isupper() for note in grid.text.notes)
    if could_be_crossword and (options.likely_puzzle == "crossword" or (has_row_of_words and "G" not in letters)):
        return "no maze"
    if has_ends and total > 2:
        return "maze"
    most = [count for _, count in counts.most_common(3)]
    if sum(most) < 0.7 * total or len(counts) > MAX_SIGNS or len(grid.rows) < 2:
        return "no maze"  # a maze is mostly wall and floor
    if not could_be_crossword:
        return "maze" if total > 8 and (len(counts) < 7 or any(sign in WALLS for sign in counts)) else "no maze"
    return "maze" if options.start or options.goal or grid.text.labels else _judge_by_shape(grid)


def _are_ends(letters: str) -> bool:
    return sorted(letters.upper()) in [sorted(pair) for pair in (*ENDS, "SGG")]


def _judge_by_shape(grid: SignGrid) -> Verdict:
    """The verdict on a grid whose signs would all do for a crossword."""
    counts = grid.counts
    plentiful = [sign for sign in counts if sign.isalpha() and counts[sign] > max(4, counts.total() / 5)]
    wall = "#" if counts["#"] else next(iter(plentiful), "#")
    marks = "".join(sign.upper() * count for sign, count in counts.items() if sign not in f"{wall}._ 0123456789")
    words = re.findall(r"[^\W\d_]+", "\n".join(map("".join, grid.rows)).replace(wall, "#"))
    has_words = any(len(set(word) - set(plentiful)) > 2 for word in words)
    if _are_ends(marks) or len(grid.rows[0]) > LARGEST_SIDE > len(marks) > 0:
        return "maze"
    if grid.has_empty_lines or has_words or (counts["_"] and not marks):  # a pack, words, or a blank crossword
        return "no maze"
    if len(set(map(len, grid.rows))) == 1 and min(grid.squares.shape) > 2 and is_walled(walls := grid.where([wall])):
        has_posts = min(walls.shape) > 6 and walls[::2, ::2].all()
        has_way_in = marks.count("S") == 1 or len(marks) == 2 or {"A", "B"} <= set(marks) or count_gaps(walls) == 2
        return "maze" if has_posts or has_way_in or wall != "#" else "maze or crossword"
    could_be_ends = len(marks) == 2 or marks in ("S", "G") or any(set(pair) <= set(marks) for pair in ENDS)
    return "maze or crossword" if (could_be_ends and len(set(marks)) < 6) or plentiful else "no maze"


def _numbers_repeat(grid: SignGrid) -> bool:
    """Whether numbers repeat as a maze's do. Sliding tiles all differ, on a board or in each row of a list."""
    width, rows = len(grid.rows[0]), grid.rows[:100]
    tiles = {str(tile) for tile in range(1, isqrt(width) ** 2)}
    is_list = (width == 4 or width >= 9) and 2 * sum(tiles <= set(row) for row in rows) > len(rows)
    counts = sorted(count for sign, count in grid.counts.items() if NUMBER.fullmatch(sign))
    is_uneven = len(counts) <= 2 or counts[-1] > counts[0] + 1
    return min(len(rows), width) > 1 and grid.counts.total() > 6 and counts[-1] > 2 and is_uneven and not is_list
