"""The ends of a text maze: as the flags name them, as its marks and labels show them, or else guessed."""

from hintwise.levels.errors import LevelError
from hintwise.levels.maze.formats.text_rows import TextRows
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import choose_ends, corner_ends
from hintwise.levels.maze.outer_wall import gap_squares
from hintwise.levels.source import ReadOptions
from hintwise.levels.squares import square_or_none
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import WALL, Layout, layout_of

_START_LABELS = ("start", "in", "entrance", "entry", "enter", "begin")
_GOAL_LABELS = ("end", "out", "exit", "finish", "goal")


def with_ends(level: MazeLevel, text: TextRows, options: ReadOptions) -> MazeLevel:
    """The level with both its ends. One mark alone is a slip, unless the outer wall shows the other end."""
    layout = layout_of(level.grid, diagonal=False, thin=level.walls == "thin")
    marked_start, marked_goal = level.start or min(layout.starts, default=None), min(layout.goals, default=None)
    start = square_or_none(options.start) or (level.start if marked_start else _labelled(layout, text, _START_LABELS))
    goal = square_or_none(options.goal) or (None if marked_goal else _labelled(layout, text, _GOAL_LABELS))
    level = level.changed(start=start, goal=goal)
    start, goal = start or marked_start, goal or marked_goal
    if start and (goal or layout.has_items):
        return level
    has_a_mark = marked_start or marked_goal or layout.has_items
    if has_a_mark and not layout.thin and not gap_squares(layout.characters == WALL):
        missing = "goal" if start else "start"
        raise LevelError(f"no sign marks the maze's {missing}, and there is no --{missing}")
    start, goal, assumed = choose_ends(layout, start, goal, corner_ends)
    if any(note[0].isdigit() for note in text.notes):
        assumed += "; the numbers beside the rows were not read"
    return level.changed(start=start, goal=level.goal if layout.goals else goal).assuming(assumed)


def _labelled(layout: Layout, text: TextRows, words: tuple[str, ...]) -> Square | None:
    """The open square that a label with one of these words points at."""
    rows = {number: min(row // (1 + layout.thin), layout.rows - 1) for row, (number, _) in enumerate(text.lines)}
    places = [place for word, place in text.labels.items() if word in words and place[0] in rows]
    squares = [(rows[number], side % layout.cols) for number, side in places]
    return next((square for square in squares if layout.costs[square]), None)
