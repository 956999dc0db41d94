"""The robot's acting: how it walks, skids, bumps into things and is glad."""

import math

from hintwise.game.boards.maze.drawing.painter import Painter
from hintwise.game.boards.maze.play.agent import Agent, MazeView
from hintwise.game.ui.drawing import WHITE
from hintwise.game.ui.motion import swell
from hintwise.game.ui.robot import Pose
from hintwise.game.ui.theme import REFUSAL_SECONDS
from hintwise.solvers.maze.layout import DIRECTION
from hintwise.solvers.maze.rules import MazeRules

_WIN_HOPS, _HOP_SECONDS = 3, 0.4
_SPRAY = (0.3, 0.09), (0.5, 0.065), (0.7, 0.045), (0.9, 0.03)  # behind a skid: distances and radii, in squares


class Actor:
    """Chooses the robot's pose in each frame, and draws it."""

    def __init__(self, maze: MazeRules) -> None:
        self._maze = maze
        self._refused_for = 0.0

    def update(self, seconds: float, view: MazeView) -> None:
        """Let time pass."""
        self._refused_for = self._refused_for + seconds if view.refusal else 0

    def draw(self, painter: Painter, view: MazeView, agent: Agent, *, is_pleased: bool) -> None:
        """Draw the robot. It `is_pleased` for a moment after it has taken an item."""
        (row, col), (down, right) = agent.place, agent.facing
        pose, hop = Pose(agent.facing, "glad" if is_pleased else "calm"), 0.0
        if view.refusal and view.refusal.squares:
            down, right = (to - round(at) for to, at in zip(view.refusal.squares[0], agent.place, strict=True))
            if (down, right) in DIRECTION:
                reach = 0 if view.calm else 0.22 * swell(self._refused_for, length=REFUSAL_SECONDS / 2)
                row, col, pose = row + reach * down, col + reach * right, Pose((down, right), "hurt")
        elif view.motion and self._maze.item((round(row), round(col))).is_slippery:
            pose = Pose(agent.facing, "startled", lean=14 * right + 8 * down * math.sin(2 * row))
            for behind, radius in _SPRAY:
                for aside in (-0.3 * behind, 0.3 * behind):
                    place = row + 0.3 - behind * down + aside * right, col - behind * right + aside * down
                    painter.canvas.disc(painter.grid.centre(place), radius * painter.grid.side, WHITE)
        elif view.motion:
            swing = math.sin(math.pi * (row if down else col))  # to one side in this square, and the other in the next
            pose, hop = pose._replace(stride=round(swing), lean=6 * swing), 0.08 * abs(swing)
        elif view.won is not None:
            pose = Pose(mood="glad")
            hop = 0.3 * sum(swell(view.won, count * _HOP_SECONDS, _HOP_SECONDS) for count in range(_WIN_HOPS))
        painter.agent((row, col), pose=pose, hop=hop)
