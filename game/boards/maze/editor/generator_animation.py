"""Generators in the editor: their menu, and the animation of one at work."""

from functools import partial
from typing import Any

from hintwise.game.boards.maze.drawing.painter import Painter
from hintwise.game.boards.maze.drawing.palette import Tint
from hintwise.game.requests import Action, Choose, Compute, Replace, Request
from hintwise.game.tasks.task import task_of
from hintwise.levels.maze.level import MazeLevel, generator_title
from hintwise.levels.registry import random_seed
from hintwise.solvers.maze.generator.plain import GENERATORS, GeneratedMaze, generate
from hintwise.solvers.maze.layout import Layout, rows_of

_SHARES = {option.name: option.choices for option in MazeLevel.kind.options if option.name in ("loops", "terrain")}
_STEPS_PER_SECOND = 40
_MAX_SECONDS = 6
_GLOW_SECONDS = 0.3


class GeneratorAnimation:
    """Runs a generator, and plays its steps until they are over or the draft changes."""

    def __init__(self) -> None:
        self._chosen = dict.fromkeys(_SHARES, 0)  # for each option, which of its shares
        self._generated: GeneratedMaze | None = None
        self._grid: tuple[str, ...] = ()
        self._step = self._pace = 0.0

    def menu(self, draft: MazeLevel) -> Request:
        """The options, and then every generator."""
        options = [
            Action(f"{name.title()}: {_SHARES[name][chosen]:.0%}", partial(self._next_share, draft, name))
            for name, chosen in self._chosen.items()
        ]
        generators = [Action(generator_title(name), partial(self._run, draft, name)) for name in GENERATORS]
        return Choose("Generate", [*options, *generators])

    def stop(self) -> None:
        """Skip to the finished maze."""
        self._generated = None

    def update(self, seconds: float, calm: bool) -> bool:
        """Let time pass, and say whether the picture changed."""
        if self._generated is None:
            return False
        self._step += seconds * self._pace
        if calm or self._step > self._generated.steps + _GLOW_SECONDS * self._pace:
            self.stop()
        return True

    def layout(self, draft: MazeLevel) -> Layout | None:
        """The maze as far as it has grown, while the draft is still growing."""
        if self._generated is None or draft.grid != self._grid:
            return None
        return Layout(self._generated.at(self._step), thin=draft.walls == "thin")

    def tint(self, painter: Painter) -> None:
        """Light the squares where the generator has just been."""
        if self._generated is None:
            return
        when = self._generated.when
        is_fresh = (when <= self._step) & (when > max(0, self._step - _GLOW_SECONDS * self._pace))
        if painter.layout.thin:
            is_fresh = is_fresh[1::2, 1::2] | is_fresh[2::2, 1::2] | is_fresh[1::2, 2::2]
        painter.tints[is_fresh[painter.window]] = Tint.VISITED if painter.has_room else Tint.PATH

    def _next_share(self, draft: MazeLevel, name: str) -> Request:
        self._chosen[name] = (self._chosen[name] + 1) % len(_SHARES[name])
        return self.menu(draft)

    def _run(self, draft: MazeLevel, generator: str) -> Request:
        thin = draft.walls == "thin" and generator != "caves"
        shares: dict[str, Any] = {name: _SHARES[name][chosen] for name, chosen in self._chosen.items()}

        def begin(generated: GeneratedMaze) -> Request:
            self._generated, self._grid, self._step = generated, rows_of(generated.after), 0
            self._pace = max(_STEPS_PER_SECOND, generated.steps / _MAX_SECONDS)
            walls = "thin" if thin else "tiles"
            return Replace(draft.changed(grid=self._grid, walls=walls, start=None, goal=None))

        rows, cols = (max(3, side) for side in draft.size)
        task = task_of(generate, rows, cols, random_seed(), generator=generator, thin=thin, **shares)
        return Compute("Generating", task, begin)
