"""The question of what a text maze's signs mean: a chip for each, which a click makes wall, floor, start or goal."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from hintwise.game.requests import Action, OpenLevel, Preview
from hintwise.game.session.wording import without_flags
from hintwise.levels import LevelError
from hintwise.levels.errors import Doubt
from hintwise.levels.maze.formats.legend import Legend, maze_of
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.source import ReadOptions, Source

_MAX_CHIPS = 24


def ask_for_legend(source: Source, doubt: LevelError) -> Preview | None:
    """Show the maze as the likeliest legend reads it."""
    if not (isinstance(doubt, Doubt) and isinstance(doubt.likeliest, Legend)):
        return None
    grid = doubt.likeliest.grid
    signs = sorted(sign for sign, _ in grid.counts.most_common(_MAX_CHIPS))
    advice = f"Please check: {without_flags(doubt.message)}. Click a sign to change what it means."

    def preview(legend: Legend, focus: int) -> Preview:
        chips = [
            Action(_label(legend, sign), partial(preview, _with_next_meaning(legend, sign), index))
            for index, sign in enumerate(signs)
        ]
        try:
            level = _playable(legend, source.options)
        except LevelError as error:
            problem = f"With these meanings, {without_flags(str(error))}."
            cannot_play = Action("Play", lambda: None, enabled=False)
            return Preview("Is this the maze?", problem, _with_one_end(legend), chips, cannot_play, focus)
        play = partial(OpenLevel, level, keep=not source.name)  # pasted text is in no file
        return Preview("Is this the maze?", advice, level, chips, Action("Play", play), focus)

    return preview(doubt.likeliest, 0)


def _playable(legend: Legend, options: ReadOptions) -> MazeLevel:
    level = maze_of(legend, options)
    rows, cols = level.kind.largest_in_window
    if level.size[0] > rows or level.size[1] > cols:
        raise LevelError(f"the maze is more than the window shows ({rows}×{cols})")
    return level.checked()


def _with_one_end(legend: Legend) -> MazeLevel | None:
    """Something to show while an end is missing: the maze with both ends on the one that is marked."""
    with suppress(LevelError, IndexError):  # the rows are uneven, or neither end is marked
        row, col = np.argwhere(legend.grid.where([legend.start, legend.goal]))[0]
        return _playable(legend, ReadOptions(start=f"{row},{col}", goal=f"{row},{col}"))
    return None


def _meaning(legend: Legend, sign: str) -> str:
    ends = {legend.start: "start", legend.goal: "goal"}
    return "wall" if sign in legend.walls else ends.get(sign, "floor")


def _label(legend: Legend, sign: str) -> str:
    meaning = _meaning(legend, sign)
    if meaning == "floor" and sign == legend.gem:
        meaning = "gem"
    elif meaning == "floor" and sign in set("23456789") - set(legend.free):
        meaning = f"cost {sign}"
    return f"{'Space' if sign == ' ' else sign} = {meaning}"


def _with_next_meaning(legend: Legend, sign: str) -> Legend:
    """The legend after a click. A sign that stands once can be a free end, and the start swaps with the goal."""
    if sign == legend.start and legend.grid.counts[legend.goal] == 1:
        return replace(legend, start=legend.goal, goal=sign)
    ends = {"start": legend.start, "goal": legend.goal} if legend.grid.counts[sign] == 1 else {}
    meanings = ["wall", "floor", *(end for end, holder in ends.items() if holder in ("", sign))]
    now = _meaning(legend, sign)
    meaning = meanings[(meanings.index(now) + 1) % len(meanings)] if now in meanings else "wall"
    start, goal = ("" if end == sign else end for end in (legend.start, legend.goal))
    return replace(
        legend,
        walls=legend.walls | {sign} if meaning == "wall" else legend.walls - {sign},
        start=sign if meaning == "start" else start,
        goal=sign if meaning == "goal" else goal,
        gem="" if sign == legend.gem else legend.gem,
    )
