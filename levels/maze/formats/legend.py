"""What the signs of a text maze mean: the known customs, the legend that they give, and the maze that it makes."""

from dataclasses import dataclass

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.maze.formats.signs import NUMBER, SignGrid, with_digits
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import corner_ends, joined_share, steps_between, tile_layout, with_ends
from hintwise.levels.maze.outer_wall import encloses, gap_squares, is_walled
from hintwise.levels.source import ReadOptions
from hintwise.levels.squares import square_or_none
from hintwise.solvers.maze.items import GEM
from hintwise.solvers.maze.layout import FLOOR, WALL, rows_of

WALLS = tuple("#█▓▒■⬛%X*+@W=|")
FLOORS = tuple(". _-·░□⬜")
ENDS = ("SG", "SE", "AB", "SF")
STARTS = "SAP@O"  # of two other marks, the one that comes first here is the start
PAC_MAN = set("%#P. OG1234")  # Berkeley's layouts: a dot is food, o a capsule, and G and 1 to 4 are ghosts
_JOINED = 0.75  # the least share of a maze's floor that lies in one region


@dataclass(frozen=True)
class Legend:
    """Which signs of a grid are what. The others are floor, where a digit is the cost."""

    grid: SignGrid
    walls: frozenset[str]
    start: str = ""
    goal: str = ""
    gem: str = ""
    free: str = ""  # digits that are no costs
    doubt: str = ""  # why this may be the wrong legend, and the flag that settles it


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
    level = MazeLevel(title=grid.title, grid=rows_of(characters))
    level = with_ends(level, options, corner_ends, labels=grid.labelled_places())
    has_a_mark = any(sign in grid.counts for sign in (legend.start, legend.goal, legend.gem))
    if has_a_mark and level.assumptions and not gap_squares(characters == WALL):  # then the other was forgotten
        missing = "goal" if level.layout.starts or options.start else "start"
        raise LevelError(f"no sign marks the maze's {missing}, and there is no --{missing}")
    has_unread_numbers = level.assumptions and any(note[0].isdigit() for note in grid.notes)
    return level.assuming("the numbers beside the rows were not read") if has_unread_numbers else level


def find_legend(grid: SignGrid, options: ReadOptions, *, is_layout: bool = False) -> Legend:
    """The legend that the flags give, completed from the customs. Raises LevelError."""
    # 1. The walls, unless they are a digit, and then the ends.
    counts = grid.counts
    walls = _usual_walls(grid) if options.wall is None else _named_walls(grid, options.wall)
    marks = {sign: count for sign, count in counts.items() if sign not in walls}
    if (is_layout or is_pac_man(grid)) and not _named_sign(marks, "--goal", options.goal):
        start = _named_sign(marks, "--start", options.start) or ("p" if counts["p"] else "P")
        goal, gem = ("", ".") if counts["."] > 1 else (".", "")
        strays = [sign for sign in marks if sign.upper() not in PAC_MAN | {start} and options.wall is None]
        return Legend(grid, walls, start, goal, gem, free="1234", doubt=_stray(grid, walls, strays))
    start, goal, usual = find_ends(marks, options)

    # 2. The other signs, which --wall makes floor. Without it, they must plainly be so.
    others = [sign for sign, _ in counts.most_common() if sign not in {*walls, start, goal, *usual}]
    is_matrix = sum(map(str.isdigit, counts)) > 1 and not (counts["."] or counts[" "] > counts["0"])
    if options.wall is not None:
        doubt = ""
    elif is_matrix and not walls:
        walls, doubt = _digit_walls(grid, options, others, [start, goal])
    else:
        doubt = _stray(grid, walls, _strays(grid, walls, others))

    # 3. Where no ends were found, two of those signs may be them.
    lone = [sign for sign in others if counts[sign] == 1 and _is_mark(sign)]
    if not (start or goal) and None in (options.wall, options.start, options.goal):
        if walls == {"1"} and counts["2"] == counts["3"] == 1:
            start, goal = "2", "3"
        elif len(lone) == 2 and not (options.start or options.goal):
            start, goal = lone
            doubt = f"{start} and {goal} could be the ends, either way round: name them with --start and --goal"
            doubt += ", and the wall with --wall" if options.wall is None else ""
    return Legend(grid, walls, start, goal, doubt=doubt)


def _named_sign(counts: dict[str, int], flag: str, text: str | None) -> str:
    """The sign that --start or --goal names, unless it names a square. Raises LevelError."""
    if text is None or square_or_none(text):
        return ""
    sign = text if text in counts else text.swapcase()
    if counts.get(sign) != 1:
        raise LevelError(f'{flag}: "{text[:40]}" is not ROW,COL, nor a sign that stands once in the grid')
    return sign


def find_ends(counts: dict[str, int], options: ReadOptions) -> tuple[str, str, tuple[str, str]]:
    """The signs of the start and the goal, or "", and the pair that custom alone gives. Raises LevelError."""
    start, goal = _named_sign(counts, "--start", options.start), _named_sign(counts, "--goal", options.goal)
    marks = {sign.upper(): sign for sign, count in counts.items() if _is_mark(sign) and (count == 1 or sign in "Gg")}
    pairs = [(marks[pair[0]], marks[pair[1]]) for pair in ENDS if set(pair) <= marks.keys()]
    if len(marks) == 2:
        ranked = sorted(marks, key=(STARTS + "".join(marks)).index)
        pairs += [(marks[ranked[0]], marks[ranked[1]])] if ranked[0] in STARTS or start or goal else []
    first, second = pairs[0] if pairs else (marks.get("S", ""), marks.get("G", marks.get("E", "")))
    if (start and start == second) or (goal and goal == first):
        first, second = second, first
    return start or first, goal or second, (first, second)


def _is_mark(sign: str) -> bool:
    return len(sign) == 1 and sign not in ". _-" and not sign.isdigit()


def is_pac_man(grid: SignGrid) -> bool:
    """Whether the grid has one P, some food, and only the signs of a Berkeley layout."""
    counts = grid.counts
    if counts["P"] + counts["p"] != 1 or not {sign.upper() for sign in counts} <= PAC_MAN:
        return False
    return counts["."] > 0 if "%" in counts else counts["."] == 1 and not set(counts) & set("oOgG")


def _named_walls(grid: SignGrid, text: str) -> frozenset[str]:
    """The signs in "X", "+-|" or "-1,#". Raises LevelError."""
    names = [name.strip() or name for name in with_digits(text).split(",")]
    signs = [sign for name in names for sign in ([name] if name in grid.counts or name[:2] == "-1" else name)]
    walls = frozenset(sign if sign in grid.counts else sign.swapcase() for sign in signs) & set(grid.counts)
    if not walls and sum(count > 1 for count in grid.counts.values()) > 1:
        raise LevelError(f'--wall: the grid has no "{text[:40]}"')
    return walls


def _usual_walls(grid: SignGrid) -> frozenset[str]:
    """The sign that encloses the maze, or else a customary one. A matrix of numbers has neither."""
    counts = grid.counts
    if counts["|"] and counts["-"]:  # lines that do not stand on even posts, or a frame with gaps
        return frozenset(counts) & frozenset("#+-|")
    signs = [sign for sign, count in counts.most_common(12) if count > 1 or sign == "#"]
    if sum(map(str.isdigit, counts)) > 1 or "1" not in signs:
        signs = [sign for sign in signs if not NUMBER.fullmatch(sign)]
    enclosing = [sign for sign in signs if sign not in FLOORS and encloses(grid.where([sign]))]
    customary = ["#"] if "#" in signs else [sign for sign in signs if sign.upper() in (*WALLS, "1")]
    return frozenset([*enclosing, *customary][:1])


def _strays(grid: SignGrid, walls: frozenset[str], others: list[str]) -> list[str]:
    """Of the signs that are no wall and no end, the commonest first, those that may not be floor."""
    strays = [sign for sign in others if sign not in set("23456789")]
    floor = next(iter(strays), "")  # if any sign is, it is the commonest
    if walls and (floor in ". " or "#" in walls):
        strays = [sign for sign in strays if sign not in (". 01" if "#" in walls else ". ")]
    is_enclosed = floor != "#" and encloses(grid.where(walls))
    is_floor = floor in FLOORS or (grid.counts[floor] > 1 and (is_enclosed or (walls == {"#"} and floor not in WALLS)))
    is_outdone = floor != " " and " " in others and bool(walls)  # where there are spaces, those are the floor
    return [sign for sign in strays if sign != floor or not is_floor or is_outdone]


def _stray(grid: SignGrid, walls: frozenset[str], strays: list[str]) -> str:
    if not strays:
        return ""
    example = ",".join(sorted(walls)) or strays[0]
    cause = f"line {grid.line_of(strays[0])}: {strays[0]!r} could be wall or floor"
    return f"{cause}: name every wall sign with --wall, as in --wall '{example}'"


def _digit_walls(grid: SignGrid, options: ReadOptions, signs: list[str], ends: list[str]) -> tuple[frozenset[str], str]:
    """The wall of a matrix of numbers, and any doubt about it. Programs differ, though most take 1."""
    if strays := [sign for sign in signs if sign != " " and not NUMBER.fullmatch(sign)]:
        return frozenset("1"), _stray(grid, frozenset("1"), strays)
    costs = sorted(set(signs) - {"0", "1", " "})
    are_ends = costs == ["2", "3"] and grid.counts["2"] == grid.counts["3"] == 1 and not any(ends)
    wall = _zero_or_one(grid, options, costs if are_ends else ends)
    if are_ends and wall != "1":
        flags = "--wall 0 makes them costs, and with --start 2 --goal 3 they are the ends; or else add --wall 1"
        return frozenset("0"), f"2 and 3 could be the ends or costs: {flags}"
    if costs and not are_ends:
        wall = "-1" if "-1" in costs else wall or "0"
        cause = f"line {grid.line_of(costs[0])} has a {costs[0]}, so the numbers may be costs, and any could be wall"
        return frozenset([wall]), f"{cause}: name it with --wall, as in --wall {wall}"
    return frozenset(wall or "1"), "" if wall else "0 or 1 could be the wall: say which with --wall 0 or --wall 1"


def _zero_or_one(grid: SignGrid, options: ReadOptions, ends: list[str]) -> str:
    """The digit that is plainly the wall, or ""."""
    zeros, ones = grid.where("0"), grid.where("1")
    start = square_or_none(options.start)
    if start is not None and start[0] < len(ones) and start[1] < len(ones[0]) and (zeros | ones)[start]:
        return "0" if ones[start] else "1"
    if encloses(ones) or not ones.any():
        return "1"
    share_of_ones, share_of_zeros = joined_share(tile_layout(zeros)), joined_share(tile_layout(ones))
    if is_walled(ones) and share_of_zeros > share_of_ones:
        return "1"
    if encloses(zeros):
        return "0" if share_of_ones >= max(share_of_zeros, _JOINED) else ""
    marked = [(row, col) for row, col in np.argwhere(grid.where(ends)).tolist()]
    first, last = marked[:2] if len(marked) > 1 else ((0, 0), (len(ones) - 1, len(ones[0]) - 1))
    by_zeros, by_ones = (steps_between(walls, first, last) is not None for walls in (ones, zeros))
    if by_zeros and not by_ones and share_of_zeros >= min(share_of_ones, _JOINED):
        return "1"
    # Marked ends that only the 1s join may as well be walled off from each other.
    return "0" if by_ones and not marked and share_of_ones > share_of_zeros else ""
