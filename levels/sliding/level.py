"""A sliding-tile level: its keys, and new ones."""

from typing import ClassVar, Self

from hintwise.levels.errors import LevelError, errors_at, suggestion
from hintwise.levels.level import Kind, Level, Option, Size
from hintwise.levels.sliding import typed
from hintwise.levels.sliding.cells import Rows
from hintwise.levels.source import Source
from hintwise.solvers.answers import plural
from hintwise.solvers.chance import Chance
from hintwise.solvers.sliding import Sliding, generator
from hintwise.solvers.sliding.goals import GOALS, KNOWN_GOALS, known_shape
from hintwise.solvers.sliding.rules import LONGEST_SIDE, SHORTEST_SIDE, Shape, Tiles


class SlidingLevel(Level[Tiles, int], tag="sliding", kw_only=True, frozen=True):
    """Rows of tiles with 0 for the blank, and a goal that is in order with the blank last unless given."""

    kind: ClassVar[Kind] = Kind(
        "Sliding tiles",
        "Put the tiles in order",
        sizes=((2, 3), (3, 3), (3, 4), (4, 4), (5, 5), (6, 6), (8, 8), (10, 10), (15, 15), (20, 20)),
        usual_size=(4, 4),
        smallest=(SHORTEST_SIDE, SHORTEST_SIDE),
        largest=(LONGEST_SIDE, LONGEST_SIDE),
        largest_in_window=(20, 20),
        how_to_type="the tiles row by row, with 0 for the blank",
        options=(
            Option("goal", "The order to put the tiles in.", "usual", tuple(GOALS), label="Order of the tiles"),
            Option(
                "distance",
                "Moves in the shortest solution; 0 for any.",
                0,
                (0, 5, 10, 20, 30, 40, 50),
                label="Moves to solve",
                words={0: "any"},
            ),
        ),
    )

    tiles: Rows
    goal: Rows | None = None
    moves: tuple[int, ...] = ()

    def build(self) -> Sliding:
        return Sliding(self.tiles, self.goal)

    @property
    def size(self) -> Size:
        return len(self.tiles), len(self.tiles[0])

    @property
    def shape(self) -> Shape:
        """The board's shape and goal."""
        assert isinstance(self.rules, Sliding)
        return self.rules.shape

    @classmethod
    def of(cls, shape: Shape, tiles: Tiles, title: str = "") -> Self:
        """The level that starts from `tiles`."""
        goal = None if shape.is_usual else shape.as_rows(shape.goal)
        return cls(title=title, tiles=shape.as_rows(tiles), goal=goal)

    @classmethod
    def generate(
        cls, size: Size, seed: int, difficulty: str | None, *, goal: str = "usual", distance: int = 0, **_: object
    ) -> Self:
        chance = Chance(seed)
        shape = Shape(*size, GOALS[goal](*size, chance))
        if distance:
            tiles = generator.at_distance(shape, distance, chance)
            label = plural(distance, "move")
        else:
            tiles = generator.of_difficulty(shape, difficulty, chance)
            label = difficulty if difficulty else "shuffled"
        return cls.of(shape, tiles, f"{shape.rows}×{shape.cols}, {label}, no. {seed}")

    def another(self, seed: int, idea: str = "") -> Self:
        tiles = generator.as_far_as(self.shape, self.rules.start, Chance(seed))
        return self.of(self.shape, tiles, "{}×{}, no. {}".format(*self.size, seed))

    def with_goal(self, text: str) -> Self:
        """The goal is a known one's name, or a typed position."""
        rows, cols = self.checked().size
        name = text.strip().lower()
        if name in KNOWN_GOALS:
            return self.changed(goal=self.shape.as_rows(known_shape(name, rows, cols).goal))
        if not any(map(str.isdigit, name)):
            raise LevelError(f'there is no goal "{name[:40]}": {suggestion(name, KNOWN_GOALS)}')
        return self.changed(goal=typed.read(Source.of_text(text), (rows, cols))[0].tiles)

    @classmethod
    def typed(cls, size: Size, text: str) -> Self | None:
        source = Source.of_text(text)
        if not typed.recognises(source):
            return None
        title, tiles, goal, _ = typed.read(source, size)[0]
        return cls(title=title, tiles=tiles, goal=goal)

    @classmethod
    def normalize_keys(cls, keys: dict[str, object]) -> dict[str, object]:
        result = dict(keys)
        if "tiles" in keys:
            with errors_at("tiles"):
                result["tiles"] = typed.from_json(keys["tiles"])
        if "goal" in keys:
            with errors_at("goal"):
                result["goal"] = typed.from_json(keys["goal"], _size_of(result.get("tiles")))
        return result


def _size_of(rows: object) -> Size | None:
    """The size of a JSON value that is rows of tiles."""
    match rows:
        case [[_, *_] as first_row, *_]:
            return len(rows), len(first_row)
    return None
