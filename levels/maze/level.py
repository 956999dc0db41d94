"""A maze as a level."""

import math
from collections.abc import Collection
from functools import cached_property, partial
from typing import Any, ClassVar, Self, get_args

from hintwise.levels.errors import LevelError, suggestion
from hintwise.levels.json_text import with_string_rows
from hintwise.levels.level import Kind, Level, Option, Size
from hintwise.levels.maze.tracing import Tracing
from hintwise.solvers.answers import Square
from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.generator.items import KINDS, generate_with_items
from hintwise.solvers.maze.generator.plain import GENERATORS, generate
from hintwise.solvers.maze.items import ITEMS
from hintwise.solvers.maze.layout import MAX_SIDE, Layout, layout_of, rows_of
from hintwise.solvers.maze.puzzle import Maze
from hintwise.solvers.maze.rooms.ideas import IDEAS, ideas_in
from hintwise.solvers.maze.rooms.room import Room
from hintwise.solvers.maze.rooms.search import TARGETS, RoomSearch
from hintwise.solvers.maze.rules import NO_DIAGONALS, ItemPosition, Walls

_ROOM_SIDES = range(5, 13)
_MAX_ROOM_SQUARES, _MAX_ROOM_PRIZES = 225, 10  # past these, a level with items is no room, and is slow to measure
_ITEMS_HELP = f"Any of {', '.join(KINDS)}, with commas between them; or all."
_LOOKS: dict[object, str] = {
    "backtracker": "long and winding",
    "prim": "short branches (Prim)",
    "kruskal": "many forks (Kruskal)",
    "wilson": "even (Wilson)",
    "aldous-broder": "even (Aldous-Broder)",
    "eller": "row by row (Eller)",
    "hunt-and-kill": "few dead ends",
    "growing-tree": "winding, with forks",
    "recursive-division": "long straight walls",
}
_WALLS: dict[object, str] = {"tiles": "thick"}
_SHARES: dict[object, str] = {0.0: "none", 0.2: "some", 0.3: "some", 0.5: "plenty", 1.0: "plenty"}
_of_passages = partial(Option, for_style="maze")


class MazeLevel(Level[Square | ItemPosition, Square], tag="maze", kw_only=True, frozen=True):
    """A grid to walk through, from the start to any goal."""

    kind: ClassVar[Kind] = Kind(
        title="Maze",
        tagline="Find the way out",
        sizes=((8, 8), (12, 16), (18, 24), (30, 40), (60, 80), (150, 200), (500, 500)),
        usual_size=(12, 16),
        smallest=(3, 3),
        largest=(2000, 2000),
        largest_in_window=(1024, 1024),
        options=(
            Option("style", "A maze of passages, or a small room that turns on one idea.", "maze", ("maze", "room")),
            Option("idea", f"A room's idea: any, or one of {', '.join(IDEAS)}.", "any"),
            _of_passages("generator", "How the maze is dug.", "backtracker", GENERATORS, "Passages", _LOOKS),
            _of_passages("walls", "Walls between squares, or on them.", "thin", ("thin", "tiles"), words=_WALLS),
            _of_passages("loops", "The share of dead ends that are opened up.", 0.0, (0.0, 0.3, 1.0), words=_SHARES),
            _of_passages("terrain", "The share of costly floor.", 0.0, (0.0, 0.2, 0.5), "Rough ground", _SHARES),
            _of_passages("diagonal", "Allow diagonal steps.", False, (False, True), "Diagonal steps"),
            Option("items", _ITEMS_HELP, "none", ("none", *KINDS, "gems, keys", "ice, arrows", "all"), is_list=True),
            Option("fog", "Show only what the agent has seen.", False, (False, True)),
        ),
        style_sizes={"room": (7, 9)},
        how_to_type="rows of # . S and G with | between them",
    )

    walls: Walls = "tiles"
    diagonal: bool = False
    fog: bool = False
    start: Square | None = None
    goal: Square | None = None
    grid: tuple[str, ...]
    moves: tuple[Square, ...] = ()

    def build(self) -> Maze:
        return Maze(self.grid, start=self.start, goal=self.goal, diagonal=self.diagonal, walls=self.walls, fog=self.fog)

    @property
    def maze(self) -> Maze:
        """The rules, with their precise type."""
        assert isinstance(self.rules, Maze)
        return self.rules

    @cached_property
    def layout(self) -> Layout:
        """The walls and floor, which a reader needs before the ends are known."""
        return layout_of(self.grid, diagonal=False, thin=self.walls == "thin")

    @property
    def tracing(self) -> Tracing | None:
        """The picture that the walls were read from. It is no key, and is not saved."""
        tracing: Tracing | None = self.__dict__.get("traced")
        return tracing

    def traced_from(self, tracing: Tracing) -> Self:
        """A copy that knows its picture."""
        return self._noting("traced", tracing)

    def changed(self, **keys: object) -> Self:
        copy = super().changed(**keys)
        if keys.keys().isdisjoint(("grid", "walls")):
            copy.__dict__.update({name: self.__dict__[name] for name in ("traced", "layout") if name in self.__dict__})
        return copy

    @property
    def size(self) -> Size:
        scale = 2 if self.walls == "thin" else 1
        return len(self.grid) // scale, len(self.grid[0]) // scale

    @classmethod
    def generate(cls, size: Size, seed: int, difficulty: str | None, **options: Any) -> Self:
        generator, diagonal, fog = options["generator"], options["diagonal"], options["fog"]
        thin = options["walls"] == "thin" and generator != "caves"
        passages = {name: options[name] for name in ("generator", "loops", "terrain")}
        kinds = _kinds_of_item(options["items"])
        is_room = options["style"] == "room"
        if (kinds or is_room) and diagonal:
            raise LevelError(NO_DIAGONALS)
        if is_room:
            if passages != {"generator": "backtracker", "loops": 0, "terrain": 0}:
                raise LevelError("style: a room takes no generator, loops or terrain")
            room = cls.room(size, seed, TARGETS[difficulty or "medium"], kinds or KINDS, options["idea"])
            return room.changed(fog=fog)
        if options["idea"] != "any":
            raise LevelError('idea: goes only with the style "room"')
        if kinds:
            grid = generate_with_items(*size, seed, kinds, thin=thin, difficulty=difficulty, **passages)
        else:
            grid = rows_of(generate(*size, seed, thin=thin, difficulty=difficulty, **passages).after)
        title = f"{generator_title(generator)}, {size[0]} × {size[1]}, seed {seed}"
        return cls(title=title, grid=grid, walls="thin" if thin else "tiles", diagonal=diagonal, fog=fog)

    def another(self, seed: int, idea: str = "") -> Self:
        items = self.maze.items.values()
        kinds = [kind for kind in KINDS if any(item.technique == kind for item in items)]
        is_small = math.prod(self.size) <= _MAX_ROOM_SQUARES and sum(i.is_taken for i in items) <= _MAX_ROOM_PRIZES
        if kinds and (idea or is_small) and (room := Room(self.maze)).finishes:
            stated = [name for name in IDEAS if IDEAS[name].about == self.about]
            if ideas := [idea] if idea else stated + ideas_in(room):
                kinds += [ITEMS[sign].technique for sign in IDEAS[ideas[0]].signs if sign in ITEMS]
                longest = _ROOM_SIDES[-1] if "ice" in kinds else 9  # on more floor, the search takes too long
                rows, cols = (min(max(side, _ROOM_SIDES[0]), longest) for side in self.size)
                return self.room((rows, cols), seed, min(room.difficulty(), TARGETS["hard"]), kinds, ideas[0])
        terrain = 0.2 if any(sign in "23456789" for row in self.grid for sign in row) else 0.0
        looks = {"walls": self.walls, "fog": self.fog, "diagonal": self.diagonal}
        names = ",".join(kinds) or "none"
        return self._generated(seed, None, items=names, terrain=terrain, loops=1.5 * terrain, **looks)

    @classmethod
    def room(cls, size: Size, seed: int, target: int, kinds: Collection[str] = KINDS, idea: str = "any") -> Self:
        """A new room with only these kinds of item, whose measured difficulty is near `target`. Raises ValueError."""
        if not all(side in _ROOM_SIDES for side in size):
            raise LevelError(f"size: a room is 5x5 to 12x12, not {size[0]}x{size[1]}")
        chance = Chance(seed)
        signs = {"G", *(sign for sign, item in ITEMS.items() if item.technique in kinds)}
        allowed = [name for name in IDEAS if signs.issuperset(IDEAS[name].signs)]
        if idea == "any":
            idea = chance.choice([name for name in allowed if IDEAS[name].hardest >= target] or allowed)
        if idea not in allowed:
            raise LevelError(f'there is no idea "{idea}" for these items: {suggestion(idea, allowed)}')
        grid = RoomSearch(size, chance, target, kinds, IDEAS[idea]).run()
        return cls(title=f"Room, {size[0]} × {size[1]}, seed {seed}", about=IDEAS[idea].about, grid=grid)

    @classmethod
    def normalize_keys(cls, keys: dict[str, object]) -> dict[str, object]:
        walls = keys.get("walls", "tiles")
        if not isinstance(walls, str) or walls.strip().lower() not in get_args(Walls):
            raise LevelError('walls: must be "tiles" or "thin"')
        return with_string_rows(keys, "grid") | {"walls": walls.strip().lower()}


def check_side(squares: int) -> None:
    """Refuse a side that is longer than any grid may have."""
    if squares > MAX_SIDE:
        raise LevelError(f"is past the limit of {MAX_SIDE} squares a side")


def _kinds_of_item(text: str) -> list[str]:
    """The kinds that the option `items` names. Raises LevelError."""
    if not isinstance(text, str):
        raise LevelError('items: must be one text, such as "gems,keys"')
    names = text.lower().replace(",", " ").split()
    known = (*KINDS, "all", "none")
    for name in names:
        if name not in known:
            raise LevelError(f'there is no item "{name}": {suggestion(name, known)}')
    return [kind for kind in KINDS if kind in names or "all" in names]


def generator_title(generator: str) -> str:
    """A generator's name as a heading."""
    return "Aldous-Broder" if generator == "aldous-broder" else generator.replace("-", " ").capitalize()
