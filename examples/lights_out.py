"""A fifth puzzle, whole: Lights Out. Run this file to play it, or give it any of hintwise's commands.

Pressing a square switches it and its four neighbours. Put every light out.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, ClassVar, Self

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.board import Board, View
from hintwise.game.boards.descriptor import Descriptor
from hintwise.game.boards.registry import register
from hintwise.game.cli import main
from hintwise.game.requests import HANDLED, Play, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.keys import ARROWS, is_click, key_of
from hintwise.game.ui.layout import inset
from hintwise.game.ui.theme import mix
from hintwise.levels.level import Kind, Level, Size
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.puzzle import Puzzle
from hintwise.solvers.rules import IllegalMove
from hintwise.solvers.teacher import Teacher

Lit = frozenset[Square]


# The rules. Breadth-first search solves any puzzle that has them, so hints need no more code.


class Lights(Puzzle[Lit, Square]):
    """A position is the set of lit squares, and a move is the square pressed."""

    def __init__(self, grid: Sequence[str]) -> None:
        if not grid or not grid[0] or any(len(row) != len(grid[0]) or set(row) - set("*.") for row in grid):
            raise ValueError("grid: needs rows of one length, with * for a light and . for none")
        self.rows, self.cols = len(grid), len(grid[0])
        self.squares = [(row, col) for row in range(self.rows) for col in range(self.cols)]
        self.start = frozenset((row, col) for row, col in self.squares if grid[row][col] == "*")

    def legal_moves(self, position: Lit) -> Iterator[Square]:
        return iter(self.squares)

    def play(self, position: Lit, move: Square) -> Lit:
        if move not in self.squares:
            raise IllegalMove("is off the board")
        return position ^ {(r, c) for r, c in self.squares if abs(r - move[0]) + abs(c - move[1]) <= 1}

    def is_finished(self, position: Lit) -> bool:
        return not position

    def describe(self, position: Lit, move: Square) -> str:
        return f"Press row {move[0] + 1}, column {move[1] + 1}"

    def text(self, position: Lit) -> str:
        rows = ("".join(".*"[(row, col) in position] for col in range(self.cols)) for row in range(self.rows))
        return "\n".join(rows)

    @property
    def teacher(self) -> "LightChaser":
        return LightChaser(self)


# The teacher gives the hints of "Teach me". Each names a technique, which has a lesson in lights_lessons.json.


class LightChaser(Teacher[Lit, Square]):
    """Press under each light, row by row. If that would leave some on, first press the right squares at the top."""

    rules: Lights

    def hint(self, position: Lit, moves: tuple[Square, ...], plan: tuple[Square, ...], run: Run) -> Hint[Square] | None:
        top_row = self.rules.squares[: self.rules.cols]
        for count in range(len(top_row) + 1):
            for presses in combinations(top_row, count):
                if not self._left_by_chase(self.rules.after(presses, position)):
                    return self._step(position, presses)
        return None  # no solution, which the usual hint will say

    def _step(self, position: Lit, presses: tuple[Square, ...]) -> Hint[Square]:
        if presses:
            technique, aim, why = "top-row", "Begin in the top row", "Chasing alone would leave lights on."
        else:
            row = min(position)[0]
            presses = _under(position, row)
            technique, aim, why = "chase", f"Chase the lights out of row {row + 1}", "Press under each of them."
        nudge = Hint[Square]("move", aim, why, technique=technique)
        return Hint("move", aim, f"{why} The squares are marked.", presses, nudges=(nudge,), technique=technique)

    def _left_by_chase(self, position: Lit) -> Lit:
        for row in range(self.rules.rows - 1):
            position = self.rules.after(_under(position, row), position)
        return position


def _under(position: Lit, row: int) -> tuple[Square, ...]:
    """The squares under one row's lights."""
    return tuple(sorted((row + 1, col) for lit_row, col in position if lit_row == row))


# The level: {"puzzle": "lights", "grid": ["*..", "...", ".**"]}


class LightsLevel(Level, tag="lights", kw_only=True, frozen=True):
    """The keys of a level, and how to make a new one."""

    kind: ClassVar[Kind] = Kind(
        title="Lights Out",
        tagline="Put every light out",
        sizes=((3, 3), (3, 4)),
        usual_size=(3, 3),
        smallest=(2, 2),
        largest=(4, 4),
        largest_in_window=(8, 8),
    )

    grid: tuple[str, ...]
    moves: tuple[Square, ...] = ()

    def build(self) -> Lights:
        return Lights(self.grid)

    @property
    def size(self) -> Size:
        return len(self.grid), len(self.grid[0])

    @classmethod
    def generate(cls, size: Size, seed: int, difficulty: str | None, **options: Any) -> Self:
        dark = Lights(["." * size[1]] * size[0])
        presses = Chance(seed).shuffled(dark.squares)[:3]
        return cls(title="Lights Out", grid=tuple(dark.text(dark.after(presses)).split()))


# The board draws a position, and turns input into moves.


class LightsBoard(Board[LightsLevel, Lit, Square]):
    """Lamps, and a cursor for the keyboard."""

    help = "Pressing a square switches it and its four neighbours. Put every light out."

    grid = Grid()
    cursor = 0, 0

    def draw(self, canvas: Canvas, area: FRect, view: View[Lit, Square]) -> None:
        theme, motion = canvas.theme, view.motion
        self.grid = Grid.fitted(canvas, area, *self.level.size)
        for square in self.grid.squares():
            glow = float(square in view.position)
            if motion:
                glow += ((square in motion.before) - glow) * (1 - motion.progress)
            lamp = inset(self.grid.rect(square), self.grid.side / 16)
            canvas.box(lamp, mix(theme.well, theme.player, glow), lamp.width / 6)
            if view.hint and square in view.hint.moves:
                canvas.box(lamp, theme.hint, lamp.width / 6, outline=5)
            if square == self.cursor and not view.picture:
                canvas.disc(lamp.center, lamp.width / 8, theme.text, outline=3)

    def respond(self, event: Event, view: View[Lit, Square]) -> Request | None:
        if is_click(event) and (square := self.grid.square_at(event.pos)):
            return Play([square])
        if step := ARROWS.get(key_of(event)):
            rows, cols = self.level.size
            self.cursor = (self.cursor[0] + step[0]) % rows, (self.cursor[1] + step[1]) % cols
            return HANDLED
        return Play([self.cursor]) if key_of(event) == "Enter" else None

    def keys(self, view: View[Lit, Square]) -> Sequence[tuple[str, str]]:
        return ("Arrows", "choose"), ("Enter", "press")


HERE = Path(__file__).parent
CAMPAIGN, LESSONS = HERE / "lights_campaign.json", HERE / "lights_lessons.json"
register(Descriptor(LightsLevel, LightsBoard, campaign=CAMPAIGN, lessons=LESSONS))

if __name__ == "__main__":
    main()
