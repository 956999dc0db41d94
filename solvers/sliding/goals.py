"""Well-known goals, for a board of any shape."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from hintwise.solvers.answers import listed
from hintwise.solvers.chance import Chance
from hintwise.solvers.sliding.rules import Shape, Tiles, inverse

Rows = Sequence[Sequence[int]]
GoalMaker = Callable[[int, int, Chance], Tiles]  # from the numbers of rows and columns


def _numbered_along(route: Callable[[Rows], Iterable[Iterable[int]]]) -> GoalMaker:
    """The goal that counts up along a route, and ends with the blank. `route` turns rows of squares into its legs."""

    def goal(rows: int, cols: int, chance: Chance) -> Tiles:
        usual = Shape.usual(rows, cols)
        legs = route(usual.as_rows(range(usual.size)))
        squares = [square for leg in legs for square in leg]
        return tuple(usual.goal[step] for step in inverse(squares))

    return goal


def _columns(rows: Rows) -> Rows:
    return list(zip(*rows, strict=True))


def _snake(rows: Rows) -> Rows:
    return [row[::-1] if number % 2 == 1 else row for number, row in enumerate(rows)]


def _spiral(rows: Rows) -> Iterable[Sequence[int]]:
    while rows:
        yield rows[0]
        rows = _columns(rows[1:])[::-1]  # the rest, turned so that its right side is on top


GOALS: dict[str, GoalMaker] = {
    "usual": _numbered_along(lambda rows: rows),
    "blank-first": lambda rows, cols, chance: tuple(range(rows * cols)),
    "columns": _numbered_along(_columns),
    "snake": _numbered_along(_snake),
    "spiral": _numbered_along(_spiral),
    "random": lambda rows, cols, chance: tuple(chance.shuffled(range(rows * cols))),
}

DESCRIPTIONS = {
    "usual": "In order, with the blank last",
    "blank-first": "The blank at the top left, and then the tiles in order",
    "columns": "In order down each column",
    "snake": "Along the top row, back along the next, and so on",
    "spiral": "Clockwise around the edge, and inward",
}
KNOWN_GOALS = tuple(DESCRIPTIONS)


@lru_cache(maxsize=32)
def known_shape(name: str, rows: int, cols: int) -> Shape:
    """The shape with one of KNOWN_GOALS, none of which depends on chance."""
    return Shape(rows, cols, GOALS[name](rows, cols, Chance(0)))


def reachable_goals(tiles: Tiles, rows: int, cols: int, among: Sequence[str] = KNOWN_GOALS) -> list[str]:
    """The names of the known goals that a position can reach."""
    return [name for name in among if known_shape(name, rows, cols).is_solvable(tiles)]


def any_of(names: Sequence[str]) -> str:
    """Goals for a sentence: "the columns, snake or spiral goal"."""
    return f"the {listed(names, 'or')} goal"
